"""The ways that only a large store takes, on a small one with the limits lowered."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from politigraph.api.app import create_app
from politigraph.api.services import Services
from politigraph.ingest.linking import live_lexicon
from politigraph.kg import sweep
from politigraph.kg.news import stored_tuples
from politigraph.kg.news.stored_tuples import TupleQuery, list_tuples

from support import labelled_articles, store


@pytest.mark.parametrize("asked", [{}, {"entity": "Ted Cruz"}, {"verb": "cheer", "outlet": "Paper 1"}])
def test_walking_the_newest_articles_finds_the_same_tuples(graph, monkeypatch, asked):
    store(graph, [row | {"date": f"2024-01-0{1 + n % 7}"} for n, row in enumerate(labelled_articles(24))])

    def pages(cursor=None):
        page = list_tuples(graph, TupleQuery(**asked, limit=7, cursor=cursor))
        return [one.id for one in page.tuples] + (pages(page.next) if page.next else [])

    at_once = pages()
    monkeypatch.setattr(stored_tuples, "MOST_TUPLES", 0)
    monkeypatch.setattr(stored_tuples, "MOST_ARTICLES", 2)
    assert at_once and pages() == at_once
    assert list_tuples(graph, TupleQuery(**asked)).sides is None


def test_a_sweep_that_a_request_began_is_finished_later(desk, monkeypatch):
    monkeypatch.setattr(sweep, "ENTITIES_PER_PART", 2)
    desk.graph.rows("MATCH (n:Entity {name: 'Utah'}) SET n.name = 'Deseret'")
    assert not sweep.catch_up(desk.graph)
    assert sweep.is_under_way(desk.graph)
    sweep.sweep(desk.graph)
    assert not sweep.is_under_way(desk.graph)
    assert "Deseret" in desk.history()[0].summary


def test_the_lexicon_follows_edits_from_anywhere(desk, monkeypatch):
    monkeypatch.setattr(live_lexicon, "PATIENCE_SECONDS", float("inf"))
    lexicon = live_lexicon.LiveLexicon(desk.graph)
    assert "cy-dunn" not in lexicon.current().by_id
    added = desk.person("Cy Dunn")
    assert "cy-dunn" in lexicon.current().by_id
    desk.undo(added)
    assert "cy-dunn" not in lexicon.current().by_id
    desk.graph.rows("MATCH (n:Entity {id: 'ada-vale'}) SET n.name = 'Ada Frost'")
    assert lexicon.current().by_id["ada-vale"].name == "Ada Frost"


def test_neighbours_are_never_stale_whoever_writes(desk, blank_settings):
    client = create_app(Services.of(desk.graph, blank_settings), listens_on_loopback=True).test_client()

    def source():
        return client.get("/entities/Ohio/neighbors").json["neighbors"][0]["source"]

    for number in range(40):
        assert source() == source()
        if number % 2:
            desk.change("Ada Vale", "from", source=str(number))
        else:
            desk.graph.driver.execute_query(
                "MATCH ()-[fact:FROM]->() SET fact.source = $new", new=str(number)
            )
        assert source() == str(number)


def test_readers_that_share_a_version_each_see_their_own_write(desk):
    def is_seen(number):
        before = desk.graph.version()
        desk.graph.rows("MATCH (n:Entity {name: 'Utah'}) SET n.visits = $number", number=number)
        return desk.graph.version() != before

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(is_seen, range(80)))
