"""Terms of office, from a table of position, person, start and end: Wikidata's, or a user's own."""

import re
from collections.abc import Sequence
from datetime import date

from ...core.dates import DateOrder
from ...core.errors import InvalidInputError
from ...core.names import name_key
from ...core.people import shares_surname
from ...core.records import MAX_NAME
from ...kg.importing.spans import SAME_STRETCH
from ..inputs import InputFile
from ..tables.cells import Dates, is_blank
from ..tables.table import Columns, read_table
from . import reference
from .roster import Claim, Person, Roster, everyday_name, only

PATTERNS = ("*.csv", "*.tsv", "*.xlsx")
COLUMNS = Columns(
    {
        "position": ("office", "post", "position label"),
        "person": ("name", "holder", "person label"),
        "wikidata": ("personID", "qid", "wikidata id"),
        "start": ("start date", "from", "since"),
        "end": ("end date", "to", "until"),
        "source": (),
        "retrieved": ("known until", "as of"),
    },
    [("position", "person", "start")],
)
DAYS = ("start", "end", "retrieved")


def read_officeholders(
    roster: Roster, file: InputFile, source: str, order: DateOrder | None = None
) -> list[Person]:
    """Rows that cannot be used are reported to the roster."""
    table = read_table(file, COLUMNS)
    roster.bad_rows += table.problems
    dates, terms = Dates(table.rows, DAYS, order), []
    for place, cells, _ in table.rows:
        # A term known only to the month or year is left out, not given an invented day.
        is_vague = any(re.fullmatch(r"\d{4}(-\d\d)?", cells.get(column, "")) for column in ("start", "end"))
        if is_vague or any(is_blank(cells.get(column)) for column in ("person", "start")):
            roster.left_out.append(f"{place}: the term lacks a holder, or the day that it began or ended")
            continue
        try:
            terms.append((place, cells, _office(cells), *_days(cells, dates)))
        except (ValueError, InvalidInputError) as error:
            roster.bad_rows.append(f"{place}: {error}")
    # A file cannot be older than its newest term.
    newest = min(max((start for *_, start, _, _ in terms), default=date.min), date.today())
    people: dict[str, Person] = {}
    for place, cells, office, start, end, retrieved in terms:
        name, wikidata = (
            " ".join(cells["person"].split()),
            re.findall(r"Q\d+$", cells.get("wikidata", "").upper()),
        )
        names = list(dict.fromkeys([everyday_name(name), name.replace(",", "")]))
        person = people.setdefault(
            "".join(wikidata) or name_key(name),
            Person(names, {"wikidata": wikidata[0]} if wikidata else {}, place=place),
        )
        # An end that has come to pass since a hand-kept file's last start is no plan.
        as_of = retrieved or (end if end and not wikidata and end <= date.today() else max(newest, start))
        person.claims += [
            claim.as_of(as_of) for claim in term_claims(office, cells.get("source", source), start, end)
        ]
    return list(people.values())


def add_officeholders(roster: Roster, holders: Sequence[Person]) -> None:
    for holder in holders:
        known = roster.with_id("wikidata", holder.ids.get("wikidata", "")) or same_term(roster, holder)
        if not known and holder.ids:
            # Wikidata's label for a person is the title of their Wikipedia page, unless namesakes share it.
            titled = roster.with_id("wikipedia", holder.names[-1])
            known = titled if titled and "wikidata" not in titled.ids else None
        elif not known and len(called := roster.all_called(holder.names[-1])) > 1:
            problem = (
                f"{len(called)} people are called {holder.names[0]!r}; add a column `wikidata` with their "
                "Q number"
            )
            roster.bad_rows.append(f"{holder.place}: {problem}")
            continue
        elif not known:
            known = only(roster.all_called(holder.names[-1]))
        roster.add(holder, same_as=known)


def same_term(roster: Roster, holder: Person) -> Person | None:
    """The one person with that surname who took the same office on about the same day, and no other id."""
    starts = [(claim.tail.id, claim.start) for claim in holder.all_claims("member_of") if claim.start]

    def fits(person: Person) -> bool:
        return any(
            claim.tail.id == office and claim.start and abs(claim.start - start) <= SAME_STRETCH
            for claim in person.all_claims("member_of")
            for office, start in starts
        )

    unclaimed = (
        person for person in roster.surnamed(holder.names[0]) if person.ids.keys().isdisjoint(holder.ids)
    )
    return only(
        person for person in unclaimed if shares_surname(holder.names[0], person.names) and fits(person)
    )


def term_claims(office: reference.Office, source: str, start: date, end: date | None) -> list[Claim]:
    tails = {"member_of": office.entity, "from": office.state}
    return [Claim(relation, tail, source, start, end) for relation, tail in tails.items() if tail]


def _office(cells: dict[str, str]) -> reference.Office:
    if "position" not in cells:
        raise ValueError("position: it is empty")
    if any(len(cells[column]) > MAX_NAME for column in cells.keys() - DAYS):
        raise ValueError(f"a cell is over {MAX_NAME} characters")
    name = cells["position"]
    return reference.office(name) or reference.Office(reference.named(name[0].upper() + name[1:], "office"))


def _days(cells: dict[str, str], dates: Dates) -> tuple[date, date | None, date | None]:
    start, end, retrieved = (dates.read(cells, column) for column in DAYS)
    assert start
    if end and end < start:
        raise ValueError(f"end: {end} is before the start, {start}")
    return start, end, retrieved
