"""Imports against analysts' work, done through the product or in Neo4j Browser."""

import pytest

from politigraph.kg.datasets import Dataset, Entity, Fact
from politigraph.kg.editing import edits
from politigraph.kg.importing.starter import update_starter

from desk import HEADER, SEED

ADA = "(ada:Entity {id: 'ada-vale'})"
WORK = {
    "retraction": lambda desk: desk.retract("Ada Vale", "from"),
    "new end": lambda desk: desk.change("Ada Vale", "member_of", end="2019-01-03"),
    "new tail": lambda desk: desk.change("Ada Vale", "from", tail="Utah"),
    "new source": lambda desk: desk.change("Ada Vale", "from", source="census"),
    "own fact": lambda desk: desk.add("Bo Marsh", "affiliated_to", "Green Party"),
    "rename": lambda desk: desk.edit(edits.ChangeEntity, entity="Ada Vale", name="Ada Stone", aliases=[]),
    "retracted entity": lambda desk: desk.edit(edits.RetractEntity, entity="Ohio", with_facts=True),
    "merge": lambda desk: desk.merge("Ohio", "Utah"),
    "deleted in Browser": lambda desk: desk.graph.rows(f"MATCH {ADA}-[fact:FROM]->() DELETE fact"),
    "dated in Browser": lambda desk: desk.graph.rows(
        f"MATCH {ADA}-[f:MEMBER_OF]->() SET f.start = date('2014-01-01')"
    ),
    "noted in Browser": lambda desk: desk.graph.rows(
        f"MATCH {ADA}-[fact:FROM]->() SET fact.note = 'checked'"
    ),
    "renamed in Browser": lambda desk: desk.graph.rows(f"MATCH {ADA} SET ada.name = 'A. Stone'"),
    "entity deleted in Browser": lambda desk: desk.graph.rows(f"MATCH {ADA} DETACH DELETE ada"),
}


@pytest.mark.parametrize(
    "options", [{"dataset": "seed"}, {"dataset": "seed", "replace": True}, {"dataset": "other"}]
)
@pytest.mark.parametrize("work", WORK)
def test_importing_again_leaves_the_work_as_it_is(desk, work, options):
    WORK[work](desk)
    before = desk.everything()
    desk.load(SEED, **options)
    assert desk.everything() == before


def test_an_import_only_adds_and_replace_retires_only_its_own_untouched_facts(desk):
    desk.change("Ada Vale", "from", source="checked")
    desk.load(HEADER + "Ada Vale,affiliated_to,Green Party,2013-01-03,,party list\n", dataset="party")
    shorter = HEADER + "Ada Vale,member_of,Senate,2013-01-03,,almanac\n"
    before = desk.everything()
    assert desk.load(shorter, dataset="seed").change is None
    assert desk.everything() == before

    report = desk.load(shorter, dataset="seed", replace=True)
    assert (report.counts["facts_removed"], report.counts["entities_removed"]) == (2, 2)
    assert {fact.relation: fact.source for fact in desk.around("Ada Vale")} == {
        "from": "checked",
        "affiliated_to": "party list",
        "member_of": "almanac",
    }
    # Retiring is no analyst's verdict, so the facts can return.
    assert desk.load(SEED, dataset="seed").counts["facts_added"] == 2


def test_replace_updates_a_fact_in_place(desk):
    id = desk.fact("Ada Vale", "member_of").triple_id
    desk.load(
        SEED.replace("Senate,2013-01-03,", "Senate,2013-01-03,2025-01-03"), dataset="seed", replace=True
    )
    fact = desk.fact("Ada Vale", "member_of")
    assert (fact.triple_id, fact.end) == (id, "2025-01-03")


def test_a_retracted_fact_under_other_dates_waits_for_review_and_a_later_term_does_not(desk):
    desk.retract("Bo Marsh", "member_of")
    rows = "Bo Marsh,member_of,Senate,2011-01-05,2016-12-01,\nBo Marsh,member_of,Senate,2021-01-03,,\n"
    assert desk.load(HEADER + rows).counts["withheld"] == 1
    assert desk.spans("Bo Marsh", "member_of") == [("Senate", "2021-01-03", None)]
    (proposal,) = desk.proposals(kind="fact")
    desk.decide(proposal, "accepted")
    assert desk.spans("Bo Marsh", "member_of")[0] == ("Senate", "2011-01-05", "2016-12-01")


def test_closing_a_term_does_not_bar_the_next(desk):
    desk.change("Ada Vale", "member_of", end="2019-01-03")
    assert desk.load(HEADER + "Ada Vale,member_of,Senate,2023-01-03,,\n").counts["facts_added"] == 1


def test_undoing_a_retraction_or_an_import_bars_nothing(desk):
    desk.undo(desk.retract("Ada Vale", "from"))
    desk.undo(1)
    assert desk.everything() == []
    assert desk.load(SEED).counts["facts_added"] == 5


def release(folder, *, end=None, name="Cy Reed", people=("cy", "di")):
    entities = [
        Entity(id="senate", name="Senate", type="office"),
        *(
            Entity(
                id=id,
                name=name if id == "cy" else f"Person {id}",
                type="person",
                aliases=(f"Old {id}",),
                external_ids=(f"bioguide:{id}",),
            )
            for id in people
        ),
    ]
    known = None if end else "2020-01-01"
    Dataset(
        entities, [Fact(id, "member_of", "senate", "2015-01-03", end, known, source="rolls") for id in people]
    ).write(folder)
    return folder


def test_a_newer_starter_graph_updates_what_analysts_left_and_proposes_the_rest(desk, tmp_path):
    desk.undo(1)
    desk.graph.run("store/set", properties={"starter": None})
    update_starter(desk.graph, True, folder=release(tmp_path / "1", people=("cy", "di", "ed", "flo", "gus")))
    kept_id = desk.fact("cy", "member_of").triple_id
    desk.change("di", "member_of", end="2019-01-01")
    desk.graph.rows("MATCH (ed:Entity {id: 'ed'})-[fact]->() DELETE fact SET ed.aliases = []")
    desk.edit(edits.RetractEntity, entity="flo", with_facts=True)
    desk.person("Someone Else", id="hal")

    newer = release(
        tmp_path / "2", end="2021-01-03", name="Cyrus Reed", people=("cy", "di", "ed", "flo", "hal")
    )
    update_starter(desk.graph, False, folder=newer)
    fact = desk.fact("Cyrus Reed", "member_of")
    assert (fact.triple_id, fact.end, fact.known_until) == (kept_id, "2021-01-03", None)
    assert desk.fact("di", "member_of").end == "2019-01-01"
    assert (desk.around("ed"), desk.profile("ed").aliases, desk.around("hal")) == ([], (), [])
    ids = {id for (id,) in desk.graph.rows("MATCH (n:Person) RETURN n.id")}
    assert ids == {"cy", "di", "ed", "hal", "hal-2"}
    assert sorted(proposal.entities[0] for proposal in desk.proposals(kind="fact")) == ["di", "ed"]

    latest = desk.history()[0].id
    update_starter(desk.graph, True, folder=newer)
    assert desk.history()[0].id == latest
    desk.undo(latest)
    update_starter(desk.graph, True, folder=release(tmp_path / "3", name="C. Reed"))
    assert desk.profile("cy").name == "Cy Reed"


def test_a_store_that_began_without_the_starter_graph_stays_without(blank, tmp_path):
    blank.run("store/set", properties={"starter": None})
    for wanted in (False, True):
        update_starter(blank, wanted, folder=release(tmp_path))
    assert blank.run("store/counts")["entities"] == 0
