from datetime import UTC, datetime

import pytest

from politigraph.core.errors import ConflictError, NotFoundError
from politigraph.kg.editing import edits
from politigraph.kg.history import HistoryQuery, StepQuery, get_change, history

from desk import HEADER
from support import store


def test_a_change_records_who_when_why_before_and_after(desk):
    desk.change("Ada Vale", "from", tail="Utah", by="ben", reason="she moved")
    change = desk.history()[0]
    (step,) = change.steps
    assert (change.by, change.reason) == ("ben", "she moved")
    assert abs((datetime.now(UTC) - datetime.fromisoformat(change.at)).total_seconds()) < 600
    assert change.summary == "changed Ada Vale from Ohio: tail Ohio -> Utah"
    assert (step.before["tail"]["name"], step.after["tail"]["name"]) == ("Ohio", "Utah")


def test_it_is_listed_by_entity_by_analyst_by_fact_and_in_pages(desk):
    moved = desk.change("Ada Vale", "from", tail="Utah", by="ben")
    ended = desk.change("Bo Marsh", "member_of", end="2016-01-01")

    def ids(**query):
        return [change.id for change in desk.history(**query)]

    assert ids(entity="Ohio") == ids(triple=moved.result.id) == [moved.change, 1]
    assert ids(by="ana") == ids(entity="Senate", by="ana") == [ended.change]
    assert [step.summary for step in desk.history(entity="Ohio")[1].steps] == [
        "added Ohio (state)",
        "added Ada Vale from Ohio",
    ]
    first = history(desk.graph, HistoryQuery(limit=2))
    assert ids(cursor=first.next) == [1]


def test_a_retracted_entity_keeps_its_history(desk):
    desk.edit(edits.RetractEntity, entity="Bo Marsh", with_facts=True)
    assert "removed Bo Marsh from Utah" in [step.summary for step in desk.history(entity="Bo Marsh")[0].steps]


def test_a_large_change_is_read_in_pages(desk):
    report = desk.load(HEADER + "".join(f"Member {number},from,Ohio,,,\n" for number in range(400)))
    pages = [
        get_change(desk.graph, report.change, StepQuery(offset=offset, limit=300)) for offset in (0, 300, 600)
    ]
    assert len({step.id for page in pages for step in page.steps}) == pages[0].step_count == 800
    assert len(desk.history(entity="Member 399")[0].steps) == 2


@pytest.mark.parametrize(
    "act",
    [
        lambda desk: desk.add("Bo Marsh", "affiliated_to", "Green Party"),
        lambda desk: desk.add("Bo Marsh", "from", "Utah", source="again"),
        lambda desk: desk.change("Ada Vale", "member_of", head="Bo Marsh", start="2019-01-03"),
        lambda desk: desk.retract("Ada Vale", "member_of"),
        lambda desk: desk.person("Cy Reed", aliases=["Cyrus"]),
        lambda desk: desk.edit(edits.ChangeEntity, entity="Green Party", name="Greens", type="organization"),
        lambda desk: desk.edit(edits.RetractEntity, entity="Ada Vale", with_facts=True),
        lambda desk: desk.merge("Ada Vale", "Bo Marsh"),
        lambda desk: desk.load(HEADER + "Cy Reed,from,Ohio,,,\nAda Vale,from,Ohio,,,census\n"),
        lambda desk: desk.load(
            HEADER + "Ada Vale,member_of,Senate,2013-01-03,2019-01-03,\n", dataset="seed", replace=True
        ),
    ],
)
def test_any_change_can_be_undone_and_redone(desk, act):
    store(desk.graph, [{"text": "Ada Vale met Bo Marsh in Ohio."}])
    before = desk.everything()
    done = act(desk)
    after = desk.everything()
    assert after != before
    undone = desk.undo(done)
    assert desk.everything() == before
    with pytest.raises(ConflictError, match="undone already"):
        desk.undo(done)
    desk.undo(undone)
    assert desk.everything() == after
    assert [change.undone for change in desk.history()[:3]] == [False, True, False]


def test_an_undo_leaves_a_later_change_to_another_field_and_its_protection(desk):
    ended = desk.change("Ada Vale", "member_of", end="2019-01-03")
    desk.change("Ada Vale", "member_of", source="the Senate")
    desk.undo(ended)
    desk.load(HEADER + "Bo Marsh,from,Utah,,,\n", dataset="seed", replace=True)
    fact = desk.fact("Ada Vale", "member_of")
    assert (fact.end, fact.source) == (None, "the Senate")


def test_an_undo_that_would_lose_later_work_is_refused(desk):
    first = desk.change("Ada Vale", "member_of", end="2019-01-03")
    desk.change("Ada Vale", "member_of", end="2020-01-03")
    made = desk.person("Cy Reed")
    desk.add("Cy Reed", "from", "Ohio")
    before = desk.everything()
    for change, cause in ((first, "the end of"), (made, "in facts that came later")):
        with pytest.raises(ConflictError, match=cause):
            desk.undo(change)
    assert desk.everything() == before
    with pytest.raises(NotFoundError):
        desk.undo(999)


def test_undoing_an_import_keeps_what_analysts_and_other_data_sets_hold(desk):
    desk.change("Ada Vale", "member_of", end="2019-01-03")
    other = desk.load(HEADER + "Bo Marsh,from,Utah,,,census\n", dataset="census")
    undone = desk.undo(1)
    assert [fact.relation for fact in desk.around("Ada Vale")] == ["member_of"]
    assert [(fact.relation, fact.source) for fact in desk.around("Bo Marsh")] == [("from", "census")]
    assert any("an analyst" in note for note in undone.kept)
    desk.undo(other)
    assert desk.graph.rows("MATCH (n:Entity) RETURN n.name ORDER BY n.name") == [("Ada Vale",), ("Senate",)]
