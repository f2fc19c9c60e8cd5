"""Each source, read against a graph, on invented people in the sources' formats."""

import io
import json
import zipfile
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest
import rdflib
import yaml

from politigraph.core.errors import InvalidInputError, UnavailableError
from politigraph.ingest.importers import IMPORTERS
from politigraph.ingest.inputs import read_paths
from politigraph.ingest.sources.fetching import fetch

from desk import Desk
from support import web_server


def member(key, name, kind, state, party, start="2019-01-03", end="2025-01-03", **term):
    first, last = name.split(" ", 1)
    terms = [{"type": kind, "state": state, "party": party, "start": start, "end": end, **term}]
    return {
        "id": {"bioguide": key, "govtrack": ord(key)},
        "name": {"first": first, "last": last},
        "terms": terms,
    }


SWITCH = [
    {"start": "2019-01-03", "end": "2019-12-19", "party": "Democrat"},
    {"start": "2019-12-20", "end": "2025-01-03", "party": "Republican"},
]
MEMBERS = [
    member("A", "Robert Lane", "sen", "OH", "Democrat"),
    member("B", "Jo Van Horn", "rep", "NJ", "Republican", party_affiliations=SWITCH),
    member("C", "Sam Reed", "rep", "AL", "Republican"),
    member("D", "Sam Reed", "rep", "MI", "Republican", start="2021-01-03"),
]
PRESIDENTS = [
    member("P", "Pat Stone", "prez", "", "Democrat", "2017-01-20", "2021-01-20"),
    member("Q", "Quinn Ash", "prez", "", "Whig", "2021-01-20"),
]
GOVERNOR = yaml.dump(
    {
        "id": "ocd-person/1",
        "name": "Robert Lane",
        "party": [{"name": "Democratic"}],
        "roles": [
            {
                "type": "governor",
                "start_date": "2025-01-13",
                "jurisdiction": "ocd-jurisdiction/country:us/state:oh/government",
            }
        ],
    }
)
VOTEVIEW = "congress,chamber,bioguide_id,bioname,state_abbrev,party_code,nominate_dim1\n" + (
    "117,House,B,,NJ,200,0.2\n117,House,C,,AL,200,0.4\n117,House,D,,MI,200,0.9\n"
    '117,House,Z,"NEW, Zoe",ME,100,-0.5\n'
    "117,President,,,USA,100,0\n99,House,Y,,ME,100,0\n"
)
KGAP = {
    "entity2id.data": "bob lane 0\njo van 1\nsam reed 2\nohio 3\nnew jersey 4\nliberal "
    "5\n116thcongress 6\nvacant 7\nrepublican 8\n",
    "relation2id.data": "overlap_with 1\nfrom 3\naffiliated_to 4\nfavor 6\n",
    "triples.data": "e0 r3 e3\ne0 r6 e5\ne0 r6 e5\ne0 r4 e8\ne1 r3 e4\ne6 r1 e1\ne1 r6 e5\ne2 r6 "
    "e5\ne7 r6 e5\n",
}
HOLDERS = "position,person,personID,start,end\n"


@pytest.fixture
def congress(blank):
    desk = Desk(blank)
    desk.load(
        {"legislators-current.yaml": yaml.dump(MEMBERS), "executive.json": json.dumps(PRESIDENTS)},
        "legislators",
    )
    return desk


def test_a_party_switch_and_namesakes_come_through(congress):
    parties = [
        congress.spans("Jo Van Horn", "affiliated_to", at=day)[0][0] for day in ("2019-06-01", "2021-01-01")
    ]
    assert parties == ["Democratic Party", "Republican Party"]
    assert congress.fact("sam-reed-alabama", "from").entity.name == "Alabama"
    assert congress.fact("Quinn Ash", "affiliated_to").entity.name == "Whig"


def test_a_later_file_closes_a_term_in_place_and_an_older_one_changes_nothing(congress):
    id = congress.fact("Robert Lane", "member_of").triple_id
    past = [
        member("A", "Robert Lane", "sen", "OH", "Democrat", end="2023-05-01"),
        member("O", "Old Timer", "sen", "OH", "Whig", "1840-01-01", "1846-01-01"),
    ]
    past[0]["terms"].insert(
        0, past[0]["terms"][0] | {"type": "rep", "start": "2011-01-05", "end": "2013-01-03"}
    )
    past += [member("N", "Nan Brief", "rep", "OH", "Democrat", "2023-06-01", "2023-06-01")]
    assert "1 members who left" in congress.load(yaml.dump(past), "legislators").left_out[0]
    before = congress.spans("Robert Lane", "member_of")
    assert before == [
        ("United States House of Representatives", "2011-01-05", "2013-01-03"),
        ("United States Senate", "2019-01-03", "2023-05-01"),
    ]
    assert congress.around("Robert Lane", "member_of")[1].triple_id == id
    assert congress.load(yaml.dump(MEMBERS), "legislators", name="old.yaml").counts["facts_added"] == 0
    assert congress.spans("Robert Lane", "member_of") == before


def test_office_holders_bring_derived_appointments_and_only_vouched_ones(congress):
    rows = (
        "Secretary of Defence,Ada B. Vale,Q1,2019-07-23,2020-11-09\nSecretary of Defence,Al "
        "Acting,Q2,2020-11-09,2021-01-20\n"
        "Attorney General,Lee Late,Q3,2024-01-01,\nambassador to Peru,Lu "
        "Far,Q4,2021-03-01,\nSecretary of State,Vi Vague,Q5,2020,\n"
    )
    assert len(congress.load(HOLDERS + rows, "officeholders").left_out) == 1
    appointment = congress.fact("Pat Stone", "appoint")
    assert (appointment.entity.name, appointment.derived) == ("Ada Vale", True)
    assert congress.around("Quinn Ash", "appoint") == []
    assert [(fact.entity.name, fact.derived) for fact in congress.around("Ada Vale", "member_of")] == [
        ("Department of Defense", True),
        ("Secretary of Defense", False),
    ]
    assert congress.fact("Lu Far", "member_of").entity.name == "Ambassador to Peru"


def test_dates_that_a_source_disputes_wait_for_review(congress):
    congress.load(
        HOLDERS + "ambassador to Peru,Lu Far,Q4,2015-03-01,2016-03-01\nPope,X Y,Q9,2020-01-01,\n",
        "officeholders",
    )
    congress.load(
        HOLDERS + "ambassador to Peru,Lu Far,Q4,2014-03-01,2016-03-01\nPope,X Y,Q9,2020-01-01,\n",
        "officeholders",
        name="b.csv",
    )
    assert congress.fact("Lu Far", "member_of").start == "2015-03-01"
    (proposal,) = congress.proposals()
    congress.decide(proposal, "accepted")
    assert congress.fact("Lu Far", "member_of").start == "2014-03-01"


def test_a_users_own_table_of_holders_goes_by_unambiguous_names(congress):
    congress.load(
        "Office;Name;From;To\nAttorney General;Robert Lane;13.03.2025;01.10.2025\n", "officeholders"
    )
    assert ("Attorney General", "2025-03-13", "2025-10-01") in congress.spans("Robert Lane", "member_of")
    with pytest.raises(InvalidInputError, match="line 2: 2 people are called 'Sam Reed'"):
        congress.load("office,name,from\nAttorney General,Sam Reed,2026-01-01\n", "officeholders")


def test_a_governor_joins_the_person_from_that_state(congress):
    congress.load({"oh/executive/lane.yml": GOVERNOR}, "governors")
    assert [term.office for term in congress.profile("Robert Lane").terms] == [
        "United States Senate",
        "Governor of Ohio",
    ]


def scores(desk):
    rows = desk.graph.rows(
        "MATCH (p)-[f]->(:Ideology) RETURN p.id, toLower(type(f)), f.score ORDER BY p.id, f.score"
    )
    return list(map(tuple, rows))


def test_a_scorecard_matches_by_name_state_and_party_and_lists_the_rest(congress):
    rows = (
        'Sen. Bob Lane,OH,D,90%\n"Van Horn, Jo",New Jersey,Republican,89.9\n'
        "Rep. Sam Reed,MI,R,25\nRep. Sam Reed,AL,D,10\n"
        "Sen. Tom Lane,OH,D,0\nRep. Robert Lane,OH,D,0\nSam Reed,,,0\nRep. Sam Reed,AL,R,n/a\n"
    )
    report = congress.load(
        "Name,State,Party,Score\n" + rows, "scorecard", name="Union 2022.csv", ideology="liberal"
    )
    assert scores(congress) == [
        ("jo-van-horn", "favor", 89.9),
        ("robert-lane", "strongly_favor", 90),
        ("sam-reed-michigan", "neutral", 25),
    ]
    assert [note.split(":")[0][-6:] for note in report.left_out] == [
        f"line {number}" for number in range(5, 10)
    ]
    assert sorted(proposal.entities[0] for proposal in congress.proposals()) == [
        "robert-lane",
        "sam-reed-alabama",
    ]
    assert congress.spans("Robert Lane", "strongly_favor") == [("Liberal values", "2022-01-01", "2022-12-31")]
    assert congress.around("Robert Lane", "strongly_favor", at="2023-01-01") == []


def test_two_groups_scores_for_one_period_both_keep_their_number(congress):
    congress.load(
        "name,score\nRobert Lane,80\n", "scorecard", ideology="Green values", congress=117, group="One"
    )
    congress.load(
        "bioguide,score\nA,8.5\n", "scorecard", ideology="green values", congress=117, group="Two", out_of=10
    )
    assert scores(congress) == [("robert-lane", "favor", 80), ("robert-lane", "favor", 85)]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("Robert Lane,80", {"year": 2022}, "ideology: say what"),
        ("Robert Lane,80", {"ideology": "liberal"}, "year: give"),
        ("Robert Lane,0.8", {"ideology": "liberal", "year": 2022}, "out of 1 or out of 100"),
        (
            "Robert Lane,120",
            {"ideology": "liberal", "year": 2022},
            "line 2: score: 120 is not between 0 and 100",
        ),
        ("Robert Lane,B+", {"ideology": "liberal", "year": 2022}, "line 2: score: 'B\\+' is not a number"),
    ],
)
def test_a_scorecard_is_not_guessed_at(congress, rows, options, message):
    with pytest.raises(InvalidInputError, match=message):
        congress.load(f"name,score\n{rows}\n", "scorecard", **options)


def test_voteview_gives_percentiles_and_proposes_whom_it_does_not_know(congress):
    congress.load(VOTEVIEW, "voteview")
    assert scores(congress) == [
        ("jo-van-horn", "neutral", 37.5),
        ("sam-reed-alabama", "neutral", 62.5),
        ("sam-reed-michigan", "favor", 87.5),
    ]
    assert "DW-NOMINATE 0.9" in congress.fact("sam-reed-michigan", "favor").source
    (proposal,) = congress.proposals(kind="entity")
    congress.decide(proposal, "accepted")
    assert congress.fact("bioguide:Z", "oppose").score == 12.5


def test_kgaps_people_are_mapped_onto_ours_or_proposed(congress):
    report = congress.load(KGAP, "kgap")
    assert (report.counts["people"], report.counts["people_matched"]) == (3, 2)
    assert scores(congress) == [("jo-van-horn", "favor", None), ("robert-lane", "favor", None)]
    assert (
        len(congress.around("Robert Lane", "from"))
        == len(congress.around("Robert Lane", "affiliated_to"))
        == 1
    )
    assert sorted(proposal.kind for proposal in congress.proposals()) == ["entity", "fact"]


def test_kgaps_graph_can_stand_alone(blank):
    assert Desk(blank).load(KGAP, "kgap", add_unknown=True).counts["facts_added"] == 7


WIKIDATA = """
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix ps: <http://www.wikidata.org/prop/statement/> .
@prefix pqv: <http://www.wikidata.org/prop/qualifier/value/> . @prefix wb: <http://wikiba.se/ontology#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
wd:Q900 wdt:P31 wd:Q889821 ; rdfs:label "governor of Utah"@en .
"""


def held(person, label, position, start, end=None, rank="Normal", precision=11):
    def moment(day):
        return f'[ wb:timeValue "{day}T00:00:00Z"^^xsd:dateTime ; wb:timePrecision {precision} ]'

    ending = f"; pqv:P582 {moment(end)}" if end else ""
    term = f"ps:P39 wd:{position} ; wb:rank wb:{rank}Rank ; pqv:P580 {moment(start)} {ending}"
    return f"wd:{person} wdt:P31 wd:Q5 ; rdfs:label {label} ; p:P39 [ {term} ] .\n"


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


@pytest.fixture
def makers(blank_settings, tmp_path):
    """A server on loopback with each maker's files, and a real SPARQL engine in place of Wikidata's."""
    wikidata = rdflib.Graph().parse(
        data=WIKIDATA
        + held("Q1", '"Ada Vale"@en, "A. Vale"@de', "Q14213", "2021-01-26", "2025-01-20")
        + held("Q2", '"Dan Peak"@mul', "Q900", "2021-01-04")
        + held("Q3", '"Wrongly Listed"@en', "Q14213", "2022-01-01", rank="Deprecated")
        + held("Q4", '"Long Ago"@en', "Q14213", "1900-01-01", "1904-01-01")
        + held("Q5", '"Vi Vague"@en', "Q636207", "2020-01-01", precision=9)
    )
    card = (
        "name: The Club for Growth\nupdated: 2022-01-01\nbased-on: votes in the 117th Congress\n...\n65, "
        "9,Lane, R.\n"
    )
    pages = {
        "legislators-current.json": json.dumps(MEMBERS),
        "legislators-historical.json": json.dumps(
            [member("O", "Ole Gone", "rep", "OH", "Democrat", "2011-01-05", "2011-01-05")]
        ),
        "executive.json": json.dumps(PRESIDENTS),
        "members/HSall_members.csv": VOTEVIEW,
        "people/archive/HEAD.zip": zipped(
            {
                "x/data/oh/executive/a.yml": GOVERNOR,
                "x/data/oh/legislature/b.yml": "",
                "../../executive/c.yml": GOVERNOR,
            }
        ),
        "scorecards/archive/HEAD.zip": zipped({"x/scorecards/Club.yaml": card}),
        **KGAP,
    }

    def answer(request):
        address = urlsplit(request.path)
        page = next((page for name, page in pages.items() if address.path.endswith(name)), None)
        if address.path == "/query.wikidata.org/sparql":
            page = wikidata.query(parse_qs(address.query)["query"][0]).serialize(format="json")
        request.reply(page or "", 200 if page else 404)

    with web_server(answer) as mirror:
        yield blank_settings.model_copy(update={"source_mirror": mirror, "cache": tmp_path / "cache"}), pages


def test_what_is_fetched_imports(blank, makers):
    desk, (settings, _) = Desk(blank), makers
    for dataset in ("legislators", "officeholders", "governors", "voteview", "kgap", "scorecards"):
        kind = dataset.replace("cards", "card")
        files = read_paths([fetch(settings, dataset)], IMPORTERS[kind].patterns)
        assert desk.load({file.name: file.content for file in files}, kind).counts["facts_added"], dataset
    assert ("Secretary of State", "2021-01-26", "2025-01-20") in desk.spans("Ada Vale", "member_of")
    term = desk.fact("Dan Peak", "member_of")
    assert (term.entity.name, term.source, term.known_until) == (
        "Governor of Utah",
        "Wikidata",
        str(date.today()),
    )
    names = {name for (name,) in blank.rows("MATCH (person:Person) RETURN person.name")}
    assert names.isdisjoint({"Wrongly Listed", "Long Ago", "Vi Vague"})
    assert {path.name for path in settings.cache.iterdir()} == {"sources"}


def test_a_failed_fetch_keeps_the_earlier_copy(makers):
    settings, pages = makers
    folder = fetch(settings, "kgap")
    del pages["triples.data"]
    with pytest.raises(UnavailableError, match="answered 404"):
        fetch(settings, "kgap")
    assert (folder / "triples.data").read_text() == KGAP["triples.data"]
