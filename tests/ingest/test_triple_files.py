import csv
import io
import json
from datetime import datetime

import networkx
import openpyxl
import pytest
import rdflib

from politigraph.core.errors import InvalidInputError
from politigraph.kg.editing import edits
from politigraph.kg.exporting.run import MEDIA_TYPES

from desk import HEADER, Desk

CLEAN = (
    "head,relation,tail,start,end,score\n"
    "José Peña,member_of,Senate,2013-01-03,2019-01-25,\n"
    "José Peña,strongly_favor,Green values,2013-02-01,,95.5\n"
)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        sheet["F4"].number_format = "0.0%"
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED_AS = {
    "Excel in Germany": "sep=;\r\nHead;Relation;Tail;Start;End;Score\r\nJosé "
    "Peña;member_of;Senate;03.01.2013;25.01.2019;"
    "\r\nJosé Peña;strongly_favor;Green values;01.02.2013;;95,5\r\n;;;;;\r\n".encode("cp1252"),
    "typed": "Our facts, 2024\n\n HEAD , Relation,tail,Start date,End date,Score (%)\n\n José  Peña "
    ", Member of , senate,"
    '"Jan 3, 2013",1/25/19,n/a\njosé peña,STRONGLY_FAVOR,Green values,2/1/2013,present,95.5%\n'.encode(
        "utf-8-sig"
    ),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "JSON Lines": "\n".join(map(json.dumps, csv.DictReader(io.StringIO(CLEAN)))),
    "a JSON list": json.dumps(list(csv.DictReader(io.StringIO(CLEAN))), indent=1),
    "xlsx": workbook(
        [["Notes"]],
        [
            ["Our facts"],
            ["head", "relation", "tail", "start", "end", "score"],
            ["José Peña", "member_of", "Senate", datetime(2013, 1, 3), datetime(2019, 1, 25)],
            ["José Peña", "strongly_favor", "Green values", datetime(2013, 2, 1), None, 0.955],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_graph(desk, way):
    clean = desk.load(CLEAN)
    expected = desk.everything()
    desk.undo(clean)
    desk.load(SAVED_AS[way])
    assert desk.everything() == expected


def test_three_columns_need_no_header(desk):
    assert desk.load("Bo Marsh\tfrom\tOhio\nAda Vale\tfrom\tUtah\n").counts["facts_added"] == 2


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Bo Marsh,from,Iowa,01/02/2020,,", "line 3: start: '01/02/2020' could be day-month or month-day"),
        ("Bo Marsh,from,Iowa,43831,,", "line 3: start: '43831' may be a spreadsheet's day number"),
        ("Bo Marsh,from,Iowa,2020-01-02,2020-01-01,", "line 3: end: 2020-01-01 is before the start"),
        ("Bo Marsh,likes,Iowa,,,", "line 3: relation: 'likes' is not a relation"),
        ("Ohio,from,Bo Marsh,,,", "line 3: head: 'Ohio' is a state, but here it must be a person"),
        ("Bo Marsh,from,,,,", "line 3: tail: it is empty"),
        ("Marsh, Jr., Bo,from,Iowa,,,book", "line 3: has 8 cells under 6 headings"),
        (f"{'x' * 200_000},from,Iowa,,,", "line 3: head: it is over 300 characters"),
        ("Cy Reed,from,Iowa,,,", r"line 3: head: 2 entities are called 'Cy Reed'.*cy-reed-2 \(person\)"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_named_and_stops_the_import_unless_it_is_skipped(desk, row, message):
    for _ in range(2):
        desk.person("Cy Reed", namesake=True)
    text, before = f"{HEADER}Ada Vale,from,Utah,,,\n{row}\n", desk.everything()
    with pytest.raises(InvalidInputError, match=message):
        desk.load(text)
    assert desk.everything() == before
    report = desk.load(text, skip_bad=True)
    assert (report.counts["facts_added"], report.new_entities, len(report.left_out)) == (1, [], 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (HEADER, "has no rows"),
        ("who,what\na,b\n", "needs a header row with the columns head, relation, tail"),
        (
            HEADER + 'Ada Vale,from,Utah,,,"a book\nBo Marsh,from,Ohio,,,\n',
            "line 2: a quote opens and never closes",
        ),
        ("head,relation,tail,from,since\n", "both mean the column start"),
        (b"PK\x03\x04 cut short", "not a whole"),
        (b"\x89PNG\0\0\0", "not a text file"),
        ('{"head": "Ada Vale"\n', "line 1: not valid JSON"),
    ],
)
def test_a_file_that_is_no_table_of_facts_is_refused(desk, content, message):
    with pytest.raises(InvalidInputError, match=message):
        desk.load(content)


def test_the_date_order_can_be_given(desk):
    desk.load(HEADER + "Bo Marsh,appoint,Ada Vale,01/02/2020,,\n", date_order="dmy")
    assert desk.fact("Bo Marsh", "appoint").start == "2020-02-01"


def test_a_dry_run_shows_what_would_change_and_writes_nothing(desk):
    before, changes = desk.everything(), desk.history()
    report = desk.load(
        "head,relation,tail,remark\nAdah Vale,from,Utah,hm\n", dataset="seed", replace=True, dry_run=True
    )
    assert {"added Adah Vale (person)", "removed Bo Marsh from Utah"} < {
        step.summary for step in report.steps
    }
    assert report.ignored_columns == ["remark"]
    assert (desk.everything(), desk.history(), desk.proposals()) == (before, changes, [])


def test_a_name_typed_over_an_exported_row_must_agree_with_its_id(desk):
    with pytest.raises(InvalidInputError, match="the id utah is 'Utah', not 'Ohio'"):
        desk.load(desk.export().replace(b"from,Utah", b"from,Ohio"))


@pytest.fixture
def awkward(desk):
    desk.person("=HYPERLINK(1)", aliases=["a|b", "'@c", '["d"]'], external_ids={"fec": "007"})
    desk.person("Ada Vale", namesake=True)
    desk.edit(edits.AddEntity, name="-1", type="office", role="+whip")
    desk.add(
        "hyperlink-1", "member_of", "-1", source='@line one\\"\r\nline\x0btwo _x000A_', start="1899-01-01"
    )
    desk.add("ada-vale-2", "appoint", "ada-vale", source="#N/A!", known_until="2020-02-29")
    desk.edit(edits.AddEntity, name="In no fact", type="ideology")
    desk.load(CLEAN)
    desk.merge("Ohio", "Utah")
    desk.graph.rows("MATCH (a:Entity {id: 'bo-marsh'})-[f:FROM]->() REMOVE f.source SET f.derived = true")
    return desk


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "jsonl"])
def test_export_then_import_gives_the_same_graph(awkward, format):
    before, exported = awkward.everything(), awkward.export(format)
    awkward.load(exported)
    assert awkward.everything() == before
    awkward.graph.rows("MATCH (n:!Store) DETACH DELETE n")
    awkward.load(exported)
    assert awkward.everything() == before


def test_the_starter_graph_makes_the_round_trip(graph, blank):
    exported = Desk(graph).export()
    Desk(blank).load(exported)
    assert Desk(blank).export() == exported


def test_no_spreadsheet_cell_is_a_formula(awkward):
    cells = [cell for row in csv.reader(io.StringIO(awkward.export().decode(), newline="")) for cell in row]
    assert "'=HYPERLINK(1)" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    sheet = openpyxl.load_workbook(io.BytesIO(awkward.export("xlsx"))).active
    assert {cell.data_type for row in sheet.rows for cell in row if cell.value is not None} == {"s", "n"}


def test_other_tools_read_the_network_formats(awkward):
    assert set(MEDIA_TYPES) == {"csv", "tsv", "xlsx", "jsonl", "nt", "graphml"}
    facts = awkward.graph.run("store/counts")["facts"]
    rdf = rdflib.Graph().parse(data=awkward.export("nt"), format="nt")
    assert len(set(rdf.subjects(rdflib.RDF.type, rdflib.RDF.Statement))) == facts
    assert (
        tuple(
            rdflib.URIRef(f"urn:politigraph:{name}")
            for name in ("entity:bo-marsh", "relation:from", "entity:utah")
        )
        in rdf
    )
    assert '@line one\\"\r\nline\x0btwo _x000A_' in map(str, rdf.objects())
    network = networkx.read_graphml(io.BytesIO(awkward.export("graphml")), force_multigraph=True)
    assert (network.number_of_edges(), network.nodes["jose-pena"]["name"]) == (facts, "José Peña")


def test_an_export_can_be_of_one_day(desk):
    rows = list(csv.DictReader(io.StringIO(desk.export(at="2020-01-01").decode())))
    assert [row["head"] for row in rows if row["relation"] == "member_of"] == ["Ada Vale"]
