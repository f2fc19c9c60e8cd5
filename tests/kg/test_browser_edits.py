"""What is written past the product, in Neo4j Browser or by a script."""

import re

import pytest

from politigraph.core.errors import StaleError
from politigraph.kg.audit import audit
from politigraph.kg.browser import ready_queries, style_sheet
from politigraph.kg.editing import edits
from politigraph.kg.subgraphs import read_triples
from politigraph.kg.sweep import sweep
from politigraph.kg.triples import get_triple

from support import ARTICLE, ROOT, store

PEOPLE = "MATCH (ada:Entity {id: 'ada-vale'}), (bo:Entity {id: 'bo-marsh'}), (ohio:Entity {id: 'ohio'}) "


def test_a_fact_in_plain_cypher_works_everywhere_at_once(desk):
    desk.graph.rows(PEOPLE + "CREATE (ada)-[:APPOINT]->(:Entity:Person {name: 'Cy Reed'})")
    fact = desk.fact("Ada Vale", "appoint")
    assert ("ada-vale", "appoint", fact.entity.id) in read_triples(desk.graph)
    assert b"Ada Vale,appoint,Cy Reed" in desk.export()
    assert get_triple(desk.graph, fact.triple_id).tail.name == "Cy Reed"
    assert desk.change("Ada Vale", "appoint", source="gazette").result.id == fact.triple_id
    assert [change.by for change in desk.history(entity="Cy Reed")] == [
        "ana",
        *["Neo4j Browser or a script"] * 2,
    ]


def test_the_guides_py2neo_script_works(desk, blank_store, capsys):
    (script,) = re.findall(
        r"```python\n(.*?py2neo.*?)```", (ROOT / "docs/browser.md").read_text(), flags=re.S
    )
    script = script.replace("Ted Cruz", "Ada Vale").replace("Heritage Foundation", "Green Party")
    exec(script, {"address": desk.graph.uri, "password": blank_store.lease.instance.password})
    assert "Ohio" in capsys.readouterr().out
    assert ("Green Party", "2024-05-01", None) in desk.spans("Ada Vale", "affiliated_to")


def test_an_edit_in_browser_makes_an_etag_stale(desk):
    triple = get_triple(desk.graph, desk.fact("Ada Vale", "from").triple_id)
    desk.graph.rows(PEOPLE + "MATCH (ada)-[fact:FROM]->() SET fact.source = 'mine'")
    with pytest.raises(StaleError):
        desk.edit(edits.RetractTriple, id=triple.id, if_match=triple.etag)


def test_a_deletion_in_browser_is_in_the_history_and_can_be_undone(desk):
    before = desk.everything()
    desk.graph.rows("MATCH (senate:Entity {id: 'senate'}) DETACH DELETE senate")
    change = desk.history()[0]
    assert (change.action, change.summary) == ("outside", "removed 1 entity, removed 2 facts")
    desk.undo(change.id)
    assert desk.everything() == before


def test_an_analysts_own_properties_and_relationships_survive_a_retraction_and_a_merge(desk):
    desk.graph.rows(
        PEOPLE + "MATCH (ada)-[fact:FROM]->() SET ada:Watched, ada.born = date('1970-01-01'), "
        "ada.ratio = 0.0 / 0.0, "
        "fact.seen = datetime('2020-01-01T10:00:00[Europe/Paris]'), fact.at = point({latitude: 1, "
        "longitude: 2}), "
        "fact.gaps = [duration('P1M2DT3.5S')], fact.start = 'long ago', fact.when = "
        "localdatetime('2020-01-01T10:00'), "
        "fact.utc = datetime('2020-01-01T10:00:00.123456789+02:00'), fact.hour = time('10:00+01:00') "
        "CREATE (ada)-[:`gave to` {id: 'gift', sum: 5}]->(bo), (:Note {text: 'call her'})-[:ON]->(ada)"
    )
    before = desk.everything()
    desk.undo(desk.edit(edits.RetractEntity, entity="Ada Vale", with_facts=True))
    assert desk.everything() == before
    desk.undo(desk.merge("Ada Vale", desk.person("Cy Reed").result.id))
    assert [row for row in desk.everything() if "cy-reed" not in row] == before
    assert sum(change.action == "outside" for change in desk.history()) == 1


def test_a_copied_fact_gets_an_id_of_its_own(desk):
    id = desk.fact("Bo Marsh", "from").triple_id
    desk.graph.rows(
        PEOPLE + "MATCH (bo)-[fact:FROM]->() CREATE (bo)-[copy:FROM]->(ohio) SET copy = properties(fact)"
    )
    desk.edit(edits.RetractTriple, id=id)
    assert desk.spans("Bo Marsh", "from") == [("Ohio", None, None)]


def test_status_lists_what_breaks_the_schema_or_has_no_source(desk):
    sweep(desk.graph)
    assert audit(desk.graph) == ([], 0)
    desk.graph.rows(
        PEOPLE + "CREATE (bo)-[:FROM]->(ohio), (ohio)-[:APPOINT {source: 's'}]->(bo), "
        "(ada)-[:LIKES {source: 's'}]->(bo), (bo)-[:appoint {source: 's'}]->(ada), "
        "(ada)-[:FROM {source: 's'}]->(ohio), (ada)-[:APPOINT {source: 's', start: 'May'}]->(bo), "
        "(:Entity {id: 7}), (:Person {name: 'Loose'})-[:FROM]->(ohio)"
    )
    sweep(desk.graph)
    found = {(finding.subject, finding.problem[:24]) for finding in audit(desk.graph)[0]}
    assert found == {
        ("Bo Marsh from Ohio", "has no source"),
        ("Ohio appoint Bo Marsh", "the head of appoint must"),
        ("Ada Vale likes Bo Marsh", "'likes' is not in the sc"),
        ("Bo Marsh `appoint` Ada Vale", "'`appoint`' is not in th"),
        ("Ada Vale from Ohio", "repeats another fact wit"),
        ("Ada Vale appoint Bo Marsh (since May)", "'May' is not a date"),
        ("7", "needs one of the labels "),
        ("7", "has no name"),
        ("Loose", "lacks the label Entity, "),
    }


@pytest.mark.parametrize("query", ready_queries(), ids=lambda query: query.title)
def test_each_ready_query_finds_something_in_the_starter_graph(graph, query):
    store(graph, [ARTICLE])
    assert graph.rows(query.cypher)


def test_there_are_a_dozen_queries_and_a_style_for_every_kind_and_relation(graph):
    assert len(ready_queries()) == 12
    styled = set(re.findall(r"^\w+\.(\w+)", style_sheet(), flags=re.M))
    assert {*map(str.capitalize, graph.schema.kinds), *map(str.upper, graph.schema.relations)} <= styled
