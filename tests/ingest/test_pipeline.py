from concurrent.futures import ThreadPoolExecutor

import pytest

from politigraph.ingest import pipeline
from politigraph.kg.articles import Article
from politigraph.kg.counts import count
from politigraph.kg.news.labels import read_labels
from politigraph.kg.subgraphs import Subgraph, read_subgraphs

from support import ARTICLE, findings, labelled_articles, store


def size(graph):
    return graph.rows("RETURN COUNT { () }, COUNT { ()-->() }")[0].values()


def test_ingesting_twice_adds_nothing(graph):
    rows = [*labelled_articles(250), ARTICLE, ARTICLE]
    first = store(graph, rows, "mine")
    before = size(graph)
    second = store(graph, rows, "mine")
    assert (first.added, first.skipped, second.added, second.skipped) == (251, 1, 0, 252)
    assert size(graph) == before


def test_two_ingests_at_once_store_each_article_once(graph):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: store(graph, labelled_articles(200), "mine"), range(2)))
    assert sum(result.added for result in results) == 200
    assert graph.rows("RETURN COUNT { (:Paragraph) }")[0][0] == 400


def test_training_reads_the_subgraph_that_serving_builds(graph):
    article = Article(**ARTICLE, id="one")
    store(graph, [ARTICLE | {"id": "one"}])
    served = Subgraph.of(article, findings(graph, **ARTICLE), None)
    assert read_subgraphs(graph, ["one"], with_tuples=True) == {"one": served}
    assert [paragraph.entities for paragraph in served.paragraphs] == [
        ["ted-cruz", "texas", "united-states-senate"],
        ["democratic-party", "ted-cruz"],
    ]


def test_an_id_with_other_text_is_refused_and_the_stored_article_kept(graph):
    store(graph, [{"id": "one", "text": "The first text."}])
    result = store(graph, [{"id": "one", "text": "Another text."}, {"id": "two", "text": "Fine."}])
    assert (result.added, result.failed) == (1, 1)
    assert read_subgraphs(graph, ["one"])["one"].paragraphs[0].text == "The first text."


def test_each_corpus_keeps_its_own_label_and_a_correction_replaces_it(graph):
    for corpus, label in (("theirs", "left"), ("mine", "center"), ("mine", "right")):
        store(graph, [ARTICLE | {"label": label}], corpus)
    assert [read_labels(graph, corpus, None)[0].label for corpus in ("theirs", "mine")] == ["left", "right"]
    assert count(graph).articles == 1


def test_text_that_looks_like_cypher_stays_text(graph):
    text = "'}) DETACH DELETE n // $ids %relations"
    store(graph, [{"id": text, "text": text, "outlet": text}], text)
    assert read_subgraphs(graph, [text])[text].paragraphs[0].text == text


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        (
            {"text": "Updated.", "url": "http://www.paper.example/a/?utm_source=x#top"},
            "its URL has been seen before",
        ),
        ({"text": "THE first  text", "url": "https://paper.example/b"}, "its text has been seen before"),
        ({"text": "The first text."}, "its text has been seen before"),
        ({"text": "The first text.", "url": "https://wire.test/a"}, None),
        ({"text": "The first text.", "id": "a benchmark's row"}, None),
        ({"text": "Another.", "url": "https://paper.example/a?page=2"}, None),
    ],
)
def test_an_article_is_recognised_by_url_or_content(graph, second, reason):
    first = {"text": "The first text.", "url": "https://paper.example/a"}
    assert store(graph, [first, second]).articles[1].reason == reason
    assert store(graph, [second]).skipped == 1


def test_a_sites_front_page_is_no_articles_address(graph):
    assert (
        store(graph, [{"text": text, "url": "https://paper.example/"} for text in ("One.", "Two.")]).added
        == 2
    )


def test_what_is_not_english_fails_with_its_cause_and_the_rest_goes_on(graph):
    result = store(
        graph, [{"text": "El presidente habló ayer en el Senado sobre la nueva ley de salud."}, ARTICLE]
    )
    assert (result.added, result.failed) == (1, 1)
    assert "not in English" in result.articles[0].reason


def test_several_processes_store_what_one_does(graph, monkeypatch):
    monkeypatch.setattr(pipeline, "ARTICLES_PER_BATCH", 5)
    query = "MATCH (a:Article)-->(p)-[r]->(x) RETURN a.id, p.index, properties(r), coalesce(x.id, x.parse)"
    stored = []
    for workers in (1, 2):
        graph.rows("MATCH (n:Article|Paragraph|Tuple) DETACH DELETE n")
        assert store(graph, labelled_articles(), workers=workers).added == 40
        stored.append(sorted(repr([*row[:2], sorted(row[2].items()), row[3]]) for row in graph.rows(query)))
    assert stored[0] == stored[1]


def test_a_whole_text_replaces_its_feeds_summary_and_keeps_its_corpus_and_label(graph):
    summary, whole = (
        {"text": text, "url": "https://paper.example/a"} for text in ("In short.", "At length.")
    )
    store(graph, [summary | {"label": "left"}], "wire", is_excerpt=True)
    id = store(graph, [whole]).id
    assert store(graph, [summary], is_excerpt=True).id == id
    assert [(row.id, row.label) for row in read_labels(graph, "wire", None)] == [(id, "left")]
    assert (count(graph).articles, read_subgraphs(graph, [id])[id].paragraphs[0].text) == (1, "At length.")
