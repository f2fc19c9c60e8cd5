from collections import Counter

from politigraph.kg.counts import count
from politigraph.kg.datasets import STARTER_FOLDER, Dataset
from politigraph.kg.schema import parse_schema

STARTER = Dataset.read(STARTER_FOLDER)
BY_ID = {entity.id: entity for entity in STARTER.entities}


def test_all_of_it_is_in_neo4j(graph):
    assert (count(graph).entities, count(graph).facts) == (
        len(BY_ID),
        len({fact.natural_id for fact in STARTER.facts}),
    )
    assert (len(BY_ID), count(graph).facts) == (len(STARTER.entities), len(STARTER.facts))


def test_every_fact_fits_the_schema_and_has_a_source():
    relations = parse_schema().relations
    assert {fact.relation for fact in STARTER.facts} == set(relations)
    for fact in STARTER.facts:
        assert BY_ID[fact.head].type in relations[fact.relation].head
        assert BY_ID[fact.tail].type in relations[fact.relation].tail
        assert fact.source
        assert not (fact.start and fact.end) or fact.start <= fact.end
        # An open-ended fact says how long it is vouched for.
        assert not fact.start or fact.end or fact.known_until


def test_each_person_is_one_entity():
    owners = Counter(external for entity in STARTER.entities for external in entity.external_ids)
    assert max(owners.values()) == 1
    assert all(entity.external_ids for entity in STARTER.entities if entity.type == "person")


def test_every_congress_has_a_full_house_and_senate():
    sitting = Counter(fact.tail for fact in STARTER.facts if fact.relation == "overlap_with")
    assert sorted(sitting) == [f"{number}th-congress" for number in range(112, 120)]
    assert min(sitting.values()) > 535
