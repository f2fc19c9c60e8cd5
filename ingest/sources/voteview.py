"""Voteview's member files: who sat in each congress, and how conservatively they voted."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ...core.names import name_key
from ...kg.schema import Schema
from ..inputs import InputFile
from ..tables.cells import read_number
from ..tables.table import Columns, read_table
from . import reference
from .roster import Claim, Person, Roster

SOURCE = "Voteview"
PATTERNS = ("*_members.csv",)
COLUMNS = Columns.exactly(
    "congress", "chamber", "bioguide_id",
    optional=("bioname", "state_abbrev", "party_code", "nominate_dim1", "nominate_number_of_votes"),
)  # fmt: skip
PARTIES = {100: "Democrat", 200: "Republican", 328: "Independent"}
OFFICES = {"house": "rep", "senate": "sen"}


@dataclass(frozen=True)
class Seat:
    place: str
    bioguide: str
    congress: int
    chamber: str
    cells: dict[str, str]
    # DW-NOMINATE's first dimension, from -1 (liberal) to 1 (conservative).
    nominate: float | None
    votes: float
    party_code: int


def read_seats(roster: Roster, files: Sequence[InputFile]) -> Iterator[Seat]:
    for file in files:
        table = read_table(file, COLUMNS)
        roster.bad_rows += table.problems
        for place, cells, _ in table.rows:
            if (chamber := name_key(cells.get("chamber", ""))) == "president":
                continue
            if chamber not in OFFICES or "bioguide_id" not in cells:
                roster.left_out.append(
                    f"{place}: it lacks a bioguide_id, or its chamber is not House or Senate"
                )
                continue
            try:
                congress, nominate = read_number(cells, "congress"), read_number(cells, "nominate_dim1")
                if (
                    not (congress and 1 <= congress <= reference.congress_on(date.today()) + 1)
                    or abs(nominate or 0) > 1
                ):
                    raise ValueError("congress or nominate_dim1 is out of range")
                votes = read_number(cells, "nominate_number_of_votes") or 0
                party = int(read_number(cells, "party_code") or 0)
                yield Seat(
                    place, cells["bioguide_id"].upper(), int(congress), chamber, cells, nominate, votes, party
                )
            except (ValueError, OverflowError) as error:
                roster.bad_rows.append(f"{place}: {error}")


def add_voteview(roster: Roster, files: Sequence[InputFile], schema: Schema, since: date) -> None:
    """The score is a member's percentile in their chamber, as few lie near the ends of DW-NOMINATE."""
    everyone = sorted(read_seats(roster, files), key=lambda seat: seat.votes)
    # One who changed party has a row for each; the one with more votes counts.
    seats = {
        (seat.congress, seat.chamber, seat.bioguide): seat
        for seat in everyone
        if seat.congress >= reference.congress_on(since)
    }
    if earlier := sum(seat.congress < reference.congress_on(since) for seat in everyone):
        roster.left_out.append(f"{earlier:,} rows from before {since}; `since` brings them in")
    chambers: dict[tuple[int, str], list[float]] = defaultdict(list)
    for seat in sorted(seats.values(), key=lambda seat: seat.nominate or 0):
        if seat.nominate is not None:
            chambers[seat.congress, seat.chamber].append(seat.nominate)
    strangers: dict[str, Person] = {}
    for _, seat in sorted(seats.items()):
        if not (person := roster.with_id("bioguide", seat.bioguide) or strangers.get(seat.bioguide)):
            person = strangers[seat.bioguide] = _stranger(seat)
            roster.strangers.append(
                (person, f"{seat.place}: nobody has the bioguide id of {person.names[0]}")
            )
        congress = reference.congress(seat.congress)
        person.claims.append(Claim("overlap_with", congress, SOURCE))
        if seat.nominate is not None:
            scores = chambers[seat.congress, seat.chamber]
            score = round(
                50 * (bisect_left(scores, seat.nominate) + bisect_right(scores, seat.nominate)) / len(scores),
                1,
            )
            source = (
                f"{SOURCE}, {congress.name}: percentile of DW-NOMINATE {seat.nominate:g} in the "
                f"{seat.chamber.title()}"
            )
            span = reference.congress_dates(seat.congress)
            person.claims.append(
                Claim(
                    schema.relation_for_score(score),
                    reference.CONSERVATIVE,
                    source,
                    *span,
                    score=score,
                    derived=True,
                )
            )


def _stranger(seat: Seat) -> Person:
    # "BEGICH, Nicholas J., III"
    surname, given, suffix = (
        part.strip() for part in [*seat.cells.get("bioname", seat.bioguide).split(",", 2), "", ""][:3]
    )
    office = reference.office(OFFICES[seat.chamber])
    tails = {
        "member_of": office and office.entity,
        "from": reference.state(seat.cells.get("state_abbrev", "")),
        "affiliated_to": reference.party(PARTIES.get(seat.party_code)),
    }
    claims = [Claim(relation, tail, SOURCE) for relation, tail in tails.items() if tail]
    return Person(
        [" ".join(f"{given} {surname.title()} {suffix}".split())], {"bioguide": seat.bioguide}, claims
    )
