"""A parliament from a schema file and a CSV, as the guide describes it."""

import json
import re

import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.kg.schema import parse_schema

from support import ROOT, run

(SCHEMA,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/schema.md").read_text(), flags=re.S)


def test_it_is_built_without_the_starter_graph_and_embeddings_train_on_it(blank, blank_settings, tmp_path):
    blank.run("store/set", properties={"starter": None})
    rows = ["head;relation;tail;start"]
    for number in range(60):
        rows += [f"Mitglied {number};sits_with;{('Grüne', 'Union', 'SPD')[number % 3]};26.10.2021"]
        rows += [f"Mitglied {number};represents;Wahlkreis {number % 20};"]
    (tmp_path / "schema.toml").write_text(SCHEMA)
    (tmp_path / "bundestag.csv").write_text("\n".join(rows), encoding="cp1252")
    (tmp_path / "Klima 2022.csv").write_text("name;score\nMitglied 0;7,5\nMitglied 1;2\n")

    def do(*arguments):
        result = run(blank_settings, *arguments)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    do("schema", "set", "schema.toml")
    do("import", "triples", "bundestag.csv")
    do("import", "scorecard", "Klima 2022.csv", "--ideology", "Klimaschutz")
    status = do("status", "--json")
    assert (status["entities"], status["facts"], status["problems"], status["to_review"]) == (84, 122, [], 0)
    around = do("neighbors", "Mitglied 0", "--at", "2022-06-01", "--json")["neighbors"]
    assert [(fact["relation"], fact["entity"]["type"], fact["score"]) for fact in around] == [
        ("backs", "ideology", 7.5),
        ("represents", "constituency", None),
        ("sits_with", "group", None),
    ]
    assert do("train", "embeddings", "--epochs", "3", "--json")["details"]["triples"] == 122


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"group", "constituency"', '"constituency"', "joins 'group', which is not among the kinds"),
        ("constituency", "article", "Politigraph's own labels"),
        ("sits_with", '"x]->() DELETE"', "relations"),
        ("min_score = 5", "min_score = 0", "each min_score must be different"),
        ("[relations]", "[relations", "not valid TOML"),
    ],
)
def test_a_bad_schema_is_explained(old, new, message):
    with pytest.raises(InvalidInputError, match=message):
        parse_schema(SCHEMA.replace(old, new))
