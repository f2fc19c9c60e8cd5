import json
import shlex

import pytest
from typer.testing import CliRunner

from politigraph.cli.main import app

from desk import HEADER, SEED
from support import run, web_server


@pytest.fixture
def do(desk, blank_settings, tmp_path, monkeypatch):
    """In this process, since starting one for each command would be most of the time."""
    monkeypatch.chdir(tmp_path)

    def command(line, stdin=None):
        result = CliRunner().invoke(
            app, shlex.split(line), stdin, blank_settings.environment(), catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in line else result.stdout

    return command


def test_a_days_edits(do, desk, tmp_path):
    do("entities add 'Cy Reed' --type person --alias Cyrus --external-id wikidata:Q5")
    fact = do(
        "triples add Cyrus member_of Senate --start 2019-01-03 --end 2020-01-01 --source gazette --json"
    )
    assert fact["id"] in do("neighbors Cy Reed --ids")
    assert do(f"triples change {fact['id']} --end '' --if-match {fact['etag']} --json")["end"] is None
    assert "gazette" in do(f"triples show {fact['id']}")
    do("entities change wikidata:Q5 --name 'Bob Marsh' --remove-alias Cyrus --add-external-id fec:1")
    assert do("entities show cy-reed --json")["aliases"] == ["Cy Reed"]
    assert "bo-marsh" in do("entities search marsh")
    do("duplicates")
    (proposal,) = do("review --json")["proposals"]
    do(f"review reject {proposal['id']}")
    do("entities merge cy-reed --into 'Bo Marsh' --reason 'same man'")
    listed = do("history 'Bo Marsh' --by ana")
    assert "ana  merged: " in listed and "reason: same man" in listed
    do(f"undo {desk.history()[0].id}")
    do(f"triples retract {fact['id']}")
    (tmp_path / "edits.jsonl").write_text('{"edits": [\n{"op": "retract_entity", "entity": "cy-reed"}]}')
    assert "removed Bob Marsh (person)" in do(f"change {do('batch edits.jsonl --json')['change']}")
    do("entities retract Utah --with-facts")
    assert do("status --json")["entities"] == 5


def test_files_in_and_out(do, desk, tmp_path):
    (tmp_path / "seed").write_text(SEED.replace("Utah", "Iowa"))
    assert "removed Bo Marsh from Utah" in do("import triples seed --replace --dry-run")
    assert "New entities:\n  Cy Reed (person)" in do(
        "import triples -", stdin=HEADER + "Cy Reed,from,Ohio,,,\n"
    )
    do("export triples --output out.xlsx")
    assert (tmp_path / "out.xlsx").read_bytes().startswith(b"PK")
    assert do("export triples --format ntriples").startswith("<urn:politigraph:entity:")
    before, saved = desk.everything(), do("backup").strip()
    desk.graph.rows("MATCH (n:!Store) DETACH DELETE n")
    assert "facts 6" in do(f"restore {saved}")
    assert desk.everything() == before


def test_a_bad_row_exits_with_2_and_its_line(desk, blank_settings):
    result = run(blank_settings, "import", "triples", "-", stdin=HEADER + "Cy Reed,likes,Ohio,,,\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert "standard input, line 2: relation" in result.stderr


def test_a_day_with_the_news(do, tmp_path):
    (tmp_path / "news.csv").write_text(
        "id,Words,source\none,Bo Marsh joined the Green Party. Smith says Ada Vale lied.,Crier\n"
    )
    assert do("ingest news.csv --column text=Words") == "1 added, 0 skipped, 0 failed.\n"
    assert "Ada Vale | lied [according to Smith]" in do("extract news.csv --column text=Words")
    assert "DUMMY" in do("extract - --graph", stdin="The talks failed.")
    do("outlets rate Crier left --source survey")
    assert "survey" in do("outlets")
    assert "By side: left 1\n" in do("tuples search --actor 'Ada Vale'")
    assert do("tuples fact one~0~0 affiliated_to --json")["source"] == "Crier, article one"
    assert "[negated]" in do("tuples correct one~0~0 --negated")
    do("tuples reject one~0~0")
    assert "joined" not in do("export tuples") and "lied" in do("export tuples --format jsonl")
    do("articles mention one 0 33 38 --entity 'Bo Marsh'")
    assert do("articles relink") == "Articles whose mentions changed: 0.\n"
    assert "Smith: bo-marsh (corrected)" in do("articles show one")
    assert do("articles search joined --json")["articles"][0]["side"] == "left"
    assert do("articles unlinked --json") == {"people": []}
    assert "Mayor of Dayton" in do("propose - --about 'Bo Marsh'", stdin="He served as mayor of Dayton.")
    do("articles delete one")
    assert do("export articles") == ""
    with web_server(
        lambda request: request.reply("<rss><item><title>Ada Vale spoke.</title></item></rss>")
    ) as url:
        do(f"feeds add {url} --corpus wire")
        assert "1 added" in do("feeds poll")
    do(f"feeds remove {url}")
    assert do("feeds --json") == {"feeds": []}
