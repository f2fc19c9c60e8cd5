import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.kg.neighbors import NeighborQuery, neighbors
from politigraph.kg.subgraphs import read_triples

from support import ARTICLE, store


def facts(graph, name, **query):
    return neighbors(graph, name, NeighborQuery.parse(query)).neighbors


def names(graph, name, **query):
    return [fact.entity.name for fact in facts(graph, name, **query)]


def test_only_political_facts_come_back(graph):
    before = facts(graph, "Ted Cruz")
    store(graph, [ARTICLE])
    assert facts(graph, "Ted Cruz") == before
    assert {("from", "Texas"), ("affiliated_to", "Republican Party")} <= {
        (fact.relation, fact.entity.name) for fact in before
    }


def test_direction_and_relation_filter(graph):
    assert names(graph, "Elena Kagan", direction="in") == ["Barack Obama"]
    assert names(graph, "Ted Cruz", relation="FROM, affiliated_to") == ["Republican Party", "Texas"]


@pytest.mark.parametrize(
    ("day", "party"), [("2019-06-01", "Democratic Party"), ("2020-06-01", "Republican Party")]
)
def test_a_date_picks_the_party_of_the_day(graph, day, party):
    assert names(graph, "Jeff Van Drew", relation="affiliated_to", at=day) == [party]


def test_a_fact_is_unverified_past_the_date_of_its_source(graph):
    assert not facts(graph, "Antony Blinken", relation="member_of", at="2022-01-01")[0].unverified
    assert facts(graph, "Antony Blinken", relation="member_of")[0].unverified


def test_an_undated_fact_gives_way_to_dated_ones(graph):
    assert names(graph, "Hillary Clinton", relation="member_of", at="2010-01-01") == [
        "Department of State",
        "Secretary of State",
    ]


@pytest.mark.parametrize(("name", "depth"), [("Texas", 1), ("Elena Kagan", 2)])
def test_pages_add_up_to_the_whole(graph, name, depth):
    query = {"depth": depth, "relation": "from,appoint"}
    paged, cursor = [], None
    while not paged or cursor:
        page = neighbors(graph, name, NeighborQuery(limit=7, cursor=cursor, **query))
        paged, cursor = paged + page.neighbors, page.next
    assert paged == facts(graph, name, limit=1000, **query)
    assert len(paged) > 7


def test_a_bare_fact_written_in_browser_shows_at_once_and_is_trained_on(graph):
    graph.rows(
        "MATCH (cruz:Entity {id: 'ted-cruz'}) "
        "CREATE (cruz)-[:MEMBER_OF]->(:Entity:Organization {name: 'Debate Club', test: true})"
    )
    (fact,) = facts(graph, "debate club")
    assert (fact.entity.id, fact.direction, fact.source) == ("ted-cruz", "in", None)
    assert ("ted-cruz", "member_of", fact.via) in read_triples(graph)


@pytest.mark.parametrize(
    "query", [{"relation": "x]->() DELETE"}, {"cursor": "nonsense"}, {"limit": 1001}, {"at": "1/2/2020"}]
)
def test_a_bad_query_names_its_field(graph, query):
    with pytest.raises(InvalidInputError, match=f"^{next(iter(query))}: "):
        facts(graph, "Ted Cruz", **query)
