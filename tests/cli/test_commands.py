import json
import socket

import pytest

from support import ARTICLE, json_lines, run


def test_neighbors_as_a_table_and_as_json(settings):
    assert "Republican Party" in run(settings, "neighbors", "ted", "cruz").stdout
    found = json.loads(run(settings, "neighbors", "Ted Cruz", "--relation", "from", "--json").stdout)
    assert [fact["entity"]["name"] for fact in found["neighbors"]] == ["Texas"]


def test_ingest_stores_the_good_lines_names_the_bad_and_fails(settings):
    result = run(settings, "ingest", "-", "--corpus", "mine", stdin=json_lines([ARTICLE]) + "{oops\n")
    assert (result.returncode, result.stdout) == (2, "1 added, 0 skipped, 1 failed.\n")
    assert "line 2: not valid JSON" in result.stderr
    assert json.loads(run(settings, "status", "--json").stdout)["corpora"] == {"mine": 1}
    total = json.loads(run(settings, "coverage", "--json").stdout)["total"]
    assert (total["stories"], total["unread"]) == (1, 0)


def test_analyze_prints_one_json_line_for_each_article(settings):
    result = run(
        settings, "analyze", "-", "--json", stdin=json_lines([ARTICLE | {"id": "a"}, ARTICLE | {"id": "b"}])
    )
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["id"], second["id"], first["perspective"]["run"]) == ("a", "b", "starter")
    assert "Warning" not in result.stderr and "leaked" not in result.stderr


def test_a_title_cannot_drive_the_terminal(settings):
    result = run(
        settings, "analyze", "-", stdin=json_lines([{"title": "\x1b[2J[bold]Hi", "text": "Ted Cruz."}])
    )
    assert result.stdout.startswith(" [2J[bold]Hi\n")


def test_a_token_is_printed_alone_and_listed_by_name(settings):
    (secret,) = run(settings, "token", "create", "ana").stdout.splitlines()
    listing = run(settings, "token", "list").stdout
    assert "ana" in listing
    assert secret not in listing


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["neighbors", "Ted Crux"], 1, "ted-cruz: Ted Cruz"),
        (["neighbors", "Texas", "--at", "never"], 2, "at: 'never' is not a date"),
        (["analyze", "-"], 2, "missing or empty"),
        (["ingest", "missing.jsonl"], 2, "does not exist"),
        (["train", "perspective"], 2, "no labelled articles"),
        (["train", "embeddings", "--method", "magic"], 2, "'distmult' or 'hole'"),
        (["train", "perspective", "--preset", "mine"], 2, "choose paper"),
        (["evaluate", "--fusion", "max"], 2, "fusion"),
        (["evaluate", "--plot", "plot.bmp"], 2, ".png"),
        (["jobs", "log", "nope"], 1, "no job"),
        (["evaluate", "--corpus", "none"], 2, "no corpus"),
        (["runs", "activate", "nope"], 1, "no run"),
        (["worker", "--check"], 3, "No worker"),
        (["starter", "graph", ".", "--output", "out"], 2, "legislators"),
    ],
)
def test_bad_input_gets_a_message_and_an_exit_code(settings, arguments, code, cause):
    result = run(settings, *arguments)
    assert (result.returncode, result.stdout) == (code, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_port_in_use_is_reported_before_anything_is_started(private_settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(private_settings, "serve", "--port", taken.getsockname()[1])
    assert (result.returncode, result.stderr.count("\n")) == (3, 1)
    assert "is in use" in result.stderr
    assert not private_settings.home.exists()
