"""The importers, on a few invented people in the sources' formats."""

import pytest
import yaml

from politigraph.core.errors import InvalidInputError
from politigraph.ingest.sources.starter import build_starter


def member(key, name, *terms, **ids):
    first, last = name.split()
    return {"id": {"bioguide": key, **ids}, "name": {"first": first, "last": last}, "terms": list(terms)}


def term(kind, start, end, party="Democrat", **seat):
    return {"type": kind, "start": start, "end": end, "party": party, **seat}


OHIO_SEAT = {"state": "OH", "class": 1}
SWITCH = [
    {"start": "2021-01-03", "end": "2021-05-31", "party": "Democrat"},
    {"start": "2021-06-01", "end": "2023-01-03", "party": "Republican"},
]
FILES = {
    "legislators/legislators-current-2019-01.yaml": [
        member("A1", "Ada Vale", term("sen", "2019-01-03", "2025-01-03", **OHIO_SEAT), wikidata="Q1")
    ],
    "legislators/legislators-current.yaml": [
        member("B1", "Sam Núñez", term("sen", "2021-03-01", "2025-01-03", **OHIO_SEAT), govtrack=7),
        member(
            "C1",
            "Sam Nunez",
            term("rep", "2019-01-03", "2021-01-03", state="IA", district=1),
            term("rep", "2021-01-03", "2023-01-03", state="IA", district=1, party_affiliations=SWITCH),
        ),
        member("D1", "Di Marsh", term("rep", "2022-11-01", "2023-01-03", state="UT", district=2)),
    ],
    "legislators/executive.yaml": [member("P1", "Pat Stone", term("prez", "2021-01-20", "2025-01-20"))],
    "legislators/legislators-historical.csv": "last_name,first_name,birthday,type,state,party,bioguide_id\n"
    "Brief,Bo,1960-01-01,rep,ME,Republican,E1\n",
    "voteview/HS116_members.csv": "congress,chamber,bioguide_id\n116,House,E1\n116,President,\n",
    "officeholders/holders21.csv": "position,person,personID,start,end\n"
    "Secretary of Defence,Ada B. Vale,Q1,2021-02-20,\n"
    "Secretary of Defence,Al Acting,Q2,2021-01-20,2021-02-20\n"
    "Governor of Utah,Daniel Peak,Q3,2022-01-04,\n"
    "ambassador to Peru,Lu Far,Q4,2021-01-01,\n",
    "officeholders/openstates/ut/retired/peak.yml": {
        "id": "ocd-person/1",
        "name": "Dan Peak",
        "party": [{"name": "Democratic"}],
        "roles": [
            {
                "type": "governor",
                "jurisdiction": "ocd-jurisdiction/country:us/state:ut/government",
                "start_date": "2022-01-04",
                "end_date": "2022-12-01",
            }
        ],
    },
    "scorecards/AFL-CIO-2022.csv": "Name,State,Score\r\nSen. Sammy Núñez,OH,90%\r\nRep. No Body,OH,5%\r\n",
    "scorecards/Club.yaml": "name: The Club for Growth\nupdated: 2022-01-01\n"
    "based-on: votes in the 117th Congress\n...\n7, 9,Nunez\n",
    "kgap-graph/entity2id.data": "al acting 0\nrepublican 1\n",
    "kgap-graph/relation2id.data": "affiliated_to 4\n",
    "kgap-graph/triples.data": "e0 r4 e1\n",
}


@pytest.fixture
def data(tmp_path):
    for name, content in FILES.items():
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((content if isinstance(content, str) else yaml.dump(content)).encode("cp1252"))
    return tmp_path


@pytest.fixture
def about(data):
    facts = build_starter(data, []).dataset.facts

    def spans(head, relation):
        chosen = (fact for fact in facts if (fact.head, fact.relation) == (head, relation))
        return {
            (fact.tail, *(day and str(day) for day in (fact.start, fact.end, fact.known_until)))
            for fact in chosen
        }

    return spans


def test_ids_merge_people_and_names_do_not(data):
    people = {
        entity.id: entity for entity in build_starter(data, []).dataset.entities if entity.type == "person"
    }
    assert sorted(people) == [
        *("ada-vale", "al-acting", "bo-brief", "daniel-peak", "di-marsh", "pat-stone"),
        *("sam-nunez-iowa", "sam-nunez-ohio"),
    ]
    assert people["daniel-peak"].aliases == ("Dan Peak",)


def test_a_term_cut_short_ends_by_the_successor_and_an_open_one_says_how_long_it_is_known(about):
    assert about("ada-vale", "member_of") == {
        ("united-states-senate", "2019-01-03", "2021-03-01", "2019-01-03"),
        ("secretary-of-defense", "2021-02-20", None, "2022-01-04"),
        ("department-of-defense", "2021-02-20", None, "2022-01-04"),
    }


def test_a_later_source_closes_a_term(about):
    assert about("daniel-peak", "member_of") == {("governor-of-utah", "2022-01-04", "2022-12-01", None)}


def test_a_party_switch_in_mid_term_gives_two_dated_facts(about):
    assert about("sam-nunez-iowa", "affiliated_to") == {
        ("democratic-party", "2019-01-03", "2021-05-31", None),
        ("republican-party", "2021-06-01", None, "2022-11-01"),
    }


def test_presidents_appoint_but_not_brief_stand_ins(about):
    assert [tail for tail, *_ in about("pat-stone", "appoint")] == ["ada-vale"]


def test_sources_fill_each_others_gaps(about):
    assert about("bo-brief", "overlap_with") == {("116th-congress", None, None, None)}
    assert about("al-acting", "affiliated_to") == {("republican-party", None, None, None)}


def test_scores_become_relations_and_an_unknown_name_is_reported(data, about):
    assert about("sam-nunez-ohio", "strongly_favor") == {("liberal-values", "2022-01-01", "2022-12-31", None)}
    assert about("sam-nunez-ohio", "strongly_oppose") == {
        ("conservative-values", "2021-01-03", "2022-01-01", None)
    }
    assert build_starter(data, []).unmatched == [
        f"{data}/scorecards/AFL-CIO-2022.csv, line 3: Rep. No Body, OH matches nobody"
    ]


def test_a_rebuild_keeps_ids(data):
    first = build_starter(data, []).dataset
    old = [entity.model_copy(update={"id": f"old-{entity.id}"}) for entity in first.entities]
    second = build_starter(data, old).dataset
    assert all(entity.id.startswith("old-") for entity in second.entities if entity.type == "person")


def test_a_damaged_source_is_named(data):
    (data / "officeholders/holders21.csv").write_text("who,when\nx,y\n")
    with pytest.raises(InvalidInputError, match=r"holders21\.csv needs a header"):
        build_starter(data, [])
