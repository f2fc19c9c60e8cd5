from concurrent.futures import ThreadPoolExecutor

import pytest

from politigraph.core.errors import ConflictError, InvalidInputError, NotFoundError, StaleError
from politigraph.kg.editing import edits
from politigraph.kg.editing.apply import apply_batch
from politigraph.kg.triples import get_triple


def test_a_new_fact_is_in_the_next_answer_with_real_dates_and_a_source(desk):
    added = desk.add("ada vale", "Member of", "Senate", start="3 Jan 2001", end="2007-01-03")
    assert (added.created, added.result.source) == (True, "stated by ana")
    assert desk.spans("Ada Vale", "member_of")[0] == ("Senate", "2001-01-03", "2007-01-03")
    typed = "MATCH ()-[fact {id: $id}]->() RETURN fact.start = date('2001-01-03')"
    assert desk.graph.rows(typed, id=added.result.id)[0][0]


def test_adding_twice_gives_one_fact_with_both_sources(desk):
    again = desk.add("Ada Vale", "from", "Ohio", source="her website")
    assert (again.created, desk.fact("Ada Vale", "from").source) == (False, "almanac; her website")
    assert desk.add("Ada Vale", "from", "Ohio", source="her website").change is None


def test_sixteen_analysts_adding_one_fact_at_once_make_one(desk):
    with ThreadPoolExecutor(16) as pool:
        results = list(pool.map(lambda _: desk.add("Bo Marsh", "affiliated_to", "Green Party"), range(16)))
    assert sum(result.created for result in results) == 1
    assert {result.result.id for result in results} == {desk.fact("Bo Marsh", "affiliated_to").triple_id}


def test_of_analysts_who_read_the_same_fact_exactly_one_may_change_it(desk):
    triple = get_triple(desk.graph, desk.fact("Ada Vale", "member_of").triple_id)

    def end_in(year):
        try:
            return desk.edit(
                edits.ChangeTriple, id=triple.id, end=f"{year}-01-03", if_match=triple.etag
            ).result.end
        except StaleError:
            return None

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(end_in, range(2015, 2023)))
    assert desk.fact("Ada Vale", "member_of").end == winner


@pytest.mark.parametrize(
    ("fact", "fields", "message"),
    [
        (("Ohio", "from", "Utah"), {}, "head: the head of from must be a person, not a state"),
        (("Ada Vale", "affiliated_to", "Utah"), {}, "tail: .* a party or organization, not a state"),
        (("Ada Vale", "likes", "Utah"), {}, "relation: 'likes' is not a relation"),
        (("Ada Vale", "appoint", "Ada Vale"), {}, "same entity"),
        (
            ("Ada Vale", "from", "Utah"),
            {"start": "2020-01-02", "end": "2020-01-01"},
            "end: .* before the start",
        ),
        (("Ada Vale", "from", "Utah"), {"start": "01/02/2020"}, "day-month or month-day"),
        (("Ada Vale", "from", "Utah"), {"score": 5}, "from takes no score"),
    ],
)
def test_the_schema_refuses(desk, fact, fields, message):
    before = desk.everything()
    with pytest.raises(InvalidInputError, match=message):
        desk.add(*fact, **fields)
    assert desk.everything() == before


def test_the_relation_picks_between_a_state_and_a_person_of_one_name(desk):
    desk.person("Utah")
    assert desk.add("Ada Vale", "from", "Utah").result.tail.type == "state"
    assert desk.add("Ada Vale", "appoint", "Utah").result.tail.type == "person"


def test_a_changed_fact_keeps_its_id_and_may_not_become_another(desk):
    id = desk.fact("Ada Vale", "from").triple_id
    assert desk.change("Ada Vale", "from", tail="Utah").result.id == id
    again = desk.add("Ada Vale", "from", "Ohio").result
    assert again.id != id
    with pytest.raises(ConflictError, match="already"):
        desk.edit(edits.ChangeTriple, id=again.id, tail="Utah")


def test_a_new_score_moves_the_fact_to_its_band(desk):
    desk.edit(edits.AddEntity, name="Green values", type="ideology")
    with pytest.raises(InvalidInputError, match="80 is favor, not neutral"):
        desk.add("Ada Vale", "neutral", "Green values", score=80)
    desk.add("Ada Vale", "favor", "Green values", score=80)
    assert desk.change("Ada Vale", "favor", score=90).result.relation == "strongly_favor"


def test_a_retracted_fact_is_gone(desk):
    id = desk.retract("Ada Vale", "from").result.id
    assert desk.around("Ada Vale", "from") == []
    with pytest.raises(NotFoundError):
        get_triple(desk.graph, id)


def test_a_person_leaves_an_office_and_returns(desk):
    desk.add("Bo Marsh", "member_of", "Senate", start="2023-01-03")
    held = [
        bool(desk.around("Bo Marsh", "member_of", at=f"{year}-06-01")) for year in (2010, 2015, 2020, 2024)
    ]
    assert held == [False, True, False, True]


def test_a_renamed_entity_answers_to_its_id_and_to_its_old_name_and_outside_ids(desk):
    desk.edit(edits.ChangeEntity, entity="Ada Vale", name="Ada Stone", add_external_ids={"wikidata": 'Q"1\\'})
    assert {desk.profile(name).name for name in ("ada-vale", "Ada Vale", 'wikidata:Q"1\\')} == {"Ada Stone"}
    with pytest.raises(ConflictError, match="merge them"):
        desk.person("Cy Reed", external_ids={"wikidata": 'Q"1\\'})


def test_a_namesake_is_made_only_on_purpose_and_then_told_apart(desk):
    with pytest.raises(ConflictError, match="namesake"):
        desk.person("ADA VALE")
    assert desk.person("Ada Vale", namesake=True).result.id == "ada-vale-2"
    with pytest.raises(ConflictError) as refusal:
        desk.add("Ada Vale", "from", "Utah")
    described = {found["id"]: found["description"] for found in refusal.value.details["candidates"]}
    assert described == {"ada-vale": "Senate 2013–, Ohio, Green Party", "ada-vale-2": "person"}


def test_an_entity_keeps_its_kind_and_itself_while_facts_need_them(desk):
    with pytest.raises(InvalidInputError, match="would break"):
        desk.edit(edits.ChangeEntity, entity="Ohio", type="party")
    assert (
        desk.edit(edits.ChangeEntity, entity="Green Party", type="organization").result.type == "organization"
    )
    with pytest.raises(ConflictError, match="with_facts"):
        desk.edit(edits.RetractEntity, entity="Senate")
    desk.edit(edits.RetractEntity, entity="Senate", with_facts=True)
    assert desk.around("Bo Marsh", "member_of") == []
    assert desk.edit(edits.AddEntity, name="Senate", type="office").result.id == "senate-2"


def test_a_name_in_another_script_gets_an_id_and_resolves(desk):
    id = desk.person("Νίκος Δήμου").result.id
    assert desk.add("Νίκος Δήμου", "from", "Ohio").result.head.id == id


def test_a_batch_builds_on_itself_and_is_all_or_nothing(desk):
    steps = [
        {"op": "add_entity", "name": "Cy Reed", "type": "person", "aliases": ["Cyrus Reed"]},
        {"op": "add_triple", "head": "cyrus reed", "relation": "from", "tail": "Ohio"},
        {"op": "retract_triple", "id": desk.fact("Bo Marsh", "from").triple_id},
    ]
    before, changes = desk.everything(), len(desk.history())
    bad = {"op": "add_triple", "head": "Nobody", "relation": "from", "tail": "Ohio"}
    with pytest.raises(NotFoundError, match="Edit 4 of 4"):
        apply_batch(desk.graph, edits.Batch(edits=[*steps, bad]), "ana")
    assert (desk.everything(), len(desk.history())) == (before, changes)

    applied = apply_batch(desk.graph, edits.Batch(edits=steps), "ana")
    assert (desk.spans("Cy Reed", "from"), len(desk.history())) == ([("Ohio", None, None)], changes + 1)
    desk.undo(applied)
    assert desk.everything() == before
