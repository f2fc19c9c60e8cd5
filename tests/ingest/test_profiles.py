"""The profiles here are made up."""

import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.ingest.inputs import InputFile
from politigraph.ingest.profiles import import_profiles
from politigraph.kg.news.creators import read_profiles
from politigraph.kg.news.stored_articles import delete_article
from politigraph.kg.subgraphs import read_subgraphs

from support import ARTICLE, json_lines, store

TABLE = 'Author;Bio;Tweets\nann lee;Covers ports.;"First\nSecond"\nann lee;;Third\nBo Ray;Writes.;\n'
LINES = json_lines(
    [
        {
            "name": "Ann Lee",
            "description": "Covers ports.",
            "posts": ["First", "Second", "Third"],
        },
        {"name": "Bo Ray", "description": "Writes.", "posts": []},
    ]
)


@pytest.mark.parametrize(("name", "content"), [("a.csv", TABLE), ("a.jsonl", LINES)])
def test_profiles_join_their_bylines_and_outlast_the_articles(graph, name, content):
    store(graph, [ARTICLE | {"id": "one", "authors": ["Ann Lee"]}])
    stored = import_profiles(graph, [InputFile(name, content.encode())])
    assert (stored.profiles, stored.with_articles) == (2, 1)
    subgraphs = read_subgraphs(graph, ["one"]).values()
    delete_article(graph, "one")
    found = read_profiles(graph, subgraphs)["Ann Lee"]
    assert (found.description, found.followers) == ("Covers ports.", None)
    assert found.posts == ["First", "Second", "Third"]


def test_a_bad_row_is_named_and_nothing_is_stored(graph):
    with pytest.raises(InvalidInputError, match="3"):
        import_profiles(graph, [InputFile("a.csv", b"name,description\nAnn Lee,Fine.\n,No name.\n")])
    assert graph.run("creators/names") == []
