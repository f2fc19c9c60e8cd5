import pytest

from politigraph.core.errors import ConflictError, InvalidInputError
from politigraph.kg.articles import Article, Entry
from politigraph.kg.duplicates import suggest_duplicates
from politigraph.kg.news.storing import store_articles

from desk import HEADER
from support import findings, store

TWIN = (
    HEADER
    + "Adah Vale,from,Ohio,,,blog\nAdah Vale,appoint,Bo Marsh,,,blog\nAda Vale,appoint,Adah Vale,,,blog\n"
)


def mentions(desk):
    return dict(desk.graph.rows("MATCH ()-[m:MENTIONS]->(e:Person) RETURN m.text, e.id"))


def test_a_merge_moves_facts_mentions_and_names_and_the_old_id_still_resolves(desk):
    desk.load(TWIN)
    store(desk.graph, [{"text": "Adah Vale spoke."}])
    merged = desk.merge("Adah Vale", "Ada Vale").result
    assert (merged.aliases, merged.former_ids) == (("Adah Vale",), ("adah-vale",))
    assert desk.fact("adah-vale", "from").source == "almanac; blog"
    assert desk.spans("Ada Vale", "appoint") == [("Bo Marsh", None, None)]
    assert mentions(desk) == {"Adah Vale": "ada-vale"}
    assert desk.load(TWIN).counts["facts_added"] == 0
    assert len(desk.history(entity="adah-vale")) == 3


def test_merges_chain_and_are_undone_in_turn_keeping_later_work(desk):
    desk.load(TWIN)
    store(desk.graph, [{"text": "Adah Vale, Ada Vale and Bo Marsh spoke."}])
    apart = mentions(desk)
    first, second = desk.merge("Adah Vale", "Ada Vale"), desk.merge("Ada Vale", "Bo Marsh")
    assert desk.profile("adah-vale").id == "bo-marsh"
    with pytest.raises(ConflictError, match="merged or retracted"):
        desk.undo(first)
    desk.undo(second)
    desk.change("Ada Vale", "affiliated_to", end="2020-01-01")
    desk.undo(first)
    assert mentions(desk) == apart
    assert desk.fact("Ada Vale", "affiliated_to").end == "2020-01-01"
    assert (desk.fact("Adah Vale", "from").source, desk.fact("Ada Vale", "from").source) == (
        "blog",
        "almanac",
    )


def test_an_article_linked_just_before_a_merge_keeps_its_mention(desk):
    linked = Entry(Article(text="Ada Vale spoke."), "here"), findings(desk.graph, "Ada Vale spoke.")
    desk.merge("Ada Vale", "Bo Marsh")
    store_articles(desk.graph, [linked], None)
    assert mentions(desk) == {"Ada Vale": "bo-marsh"}


def test_namesakes_and_different_kinds_do_not_merge(desk):
    one, other = (
        desk.person("Cy Reed", namesake=True, external_ids={"bioguide": id}).result.id for id in "AB"
    )
    with pytest.raises(ConflictError, match="two different entities"):
        desk.merge(one, other)
    with pytest.raises(InvalidInputError, match="a person, and Ohio a state"):
        desk.merge(one, "Ohio")
    assert suggest_duplicates(desk.graph) == 0


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ("Robert Lane", "Bob Lane", "forms of one name"),
        ("Jeff Van Horn", "Jefferson VanHorn", "forms of one name"),
        ("Maria Cantrell", "Maria Cantrel", "one letter"),
        ("José Luján", "Jose Lujan", "Both are called"),
        ("Ann Lane", "Tom Lane", None),
        ("Tom Lane Jr.", "Thomas Lane III", None),
    ],
)
def test_what_counts_as_a_likely_duplicate(desk, one, other, reason):
    for name in (one, other):
        desk.person(name, namesake=True)
    suggest_duplicates(desk.graph)
    assert [reason in proposal.reason for proposal in desk.proposals()] == ([True] if reason else [])


def test_the_starter_graph_has_none(graph):
    assert suggest_duplicates(graph) == 0


def test_a_misspelt_import_waits_in_the_queue_until_it_is_accepted(desk):
    assert desk.load(TWIN).counts["proposed"] == 1
    (proposal,) = desk.proposals()
    assert proposal.summary == "merge Adah Vale (adah-vale) into Ada Vale (ada-vale)"
    assert desk.profile("adah-vale").id == "adah-vale"
    accepted = desk.decide(proposal, "accepted")
    assert (desk.profile("adah-vale").id, desk.proposals(), desk.history()[0].by) == ("ada-vale", [], "ana")
    with pytest.raises(ConflictError, match="ana has accepted"):
        desk.decide(proposal, "rejected")
    desk.undo(accepted)
    assert (desk.profile("adah-vale").id, len(desk.proposals())) == ("adah-vale", 1)


def test_a_rejection_is_remembered_even_after_a_merge(desk):
    desk.load(TWIN)
    desk.decide(desk.proposals()[0], "rejected")
    desk.person("Zed Quill")
    desk.merge("Adah Vale", "Zed Quill")
    assert (suggest_duplicates(desk.graph), desk.proposals()) == (0, [])
    assert [proposal.decided_by for proposal in desk.proposals(status="rejected")] == ["ana"]
