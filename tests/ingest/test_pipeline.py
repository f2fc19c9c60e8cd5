from concurrent.futures import ThreadPoolExecutor

from politigraph.ingest.linking.linker import LiveLexicon, link
from politigraph.kg.articles import Article
from politigraph.kg.counts import count
from politigraph.kg.subgraphs import Subgraph, read_labels, read_subgraphs

from support import ARTICLE, labelled_articles, store


def size(graph):
    return graph.rows("RETURN COUNT { () }, COUNT { ()-->() }")[0].values()


def test_ingesting_twice_adds_nothing(graph):
    rows = [*labelled_articles(250), ARTICLE, ARTICLE]
    first = store(graph, rows, "mine")
    before = size(graph)
    second = store(graph, rows, "mine")
    assert (first.added, first.already_stored, second.added, second.already_stored) == (251, 1, 0, 252)
    assert size(graph) == before


def test_two_ingests_at_once_store_each_article_once(graph):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: store(graph, labelled_articles(200), "mine"), range(2)))
    assert sum(result.added for result in results) == 200
    assert graph.rows("RETURN COUNT { (:Paragraph) }")[0][0] == 400


def test_training_reads_the_subgraph_that_serving_builds(graph):
    article = Article(**ARTICLE, id="one")
    store(graph, [ARTICLE | {"id": "one"}])
    served = Subgraph.of(article, link(article, LiveLexicon(graph).current()))
    assert read_subgraphs(graph, ["one"]) == {"one": served}
    assert served.entities == [
        ["ted-cruz", "texas", "united-states-senate"],
        ["democratic-party", "ted-cruz"],
    ]


def test_an_id_with_other_text_is_refused_and_the_stored_article_kept(graph):
    store(graph, [{"id": "one", "text": "The first text."}])
    result = store(graph, [{"id": "one", "text": "Another text."}, {"id": "two", "text": "Fine."}])
    assert (result.added, len(result.problems)) == (1, 1)
    assert read_subgraphs(graph, ["one"])["one"].paragraphs == ["The first text."]


def test_each_corpus_keeps_its_own_label_and_a_correction_replaces_it(graph):
    for corpus, label in (("theirs", "left"), ("mine", "center"), ("mine", "right")):
        store(graph, [ARTICLE | {"label": label}], corpus)
    assert [read_labels(graph, corpus, None)[0].label for corpus in ("theirs", "mine")] == ["left", "right"]
    assert count(graph).articles == 1


def test_text_that_looks_like_cypher_stays_text(graph):
    text = "'}) DETACH DELETE n // $ids %relations"
    store(graph, [{"id": text, "text": text, "outlet": text}], text)
    assert read_subgraphs(graph, [text])[text].paragraphs == [text]
