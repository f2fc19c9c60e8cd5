"""Advocacy groups' scores for members of Congress, as KGAP's five scoreboard relations."""

import csv
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from ...core.files import read_text, split_lines
from ...core.names import PersonName
from ...kg.datasets import Entity
from ...kg.schema import default_schema
from ..tables import parse_yaml, read_csv, reading
from . import reference
from .roster import Claim, Person, Roster, only

# What a high score from each group stands for.
IDEOLOGIES = {
    "AFL-CIO": reference.LIBERAL,
    "League of Conservation Voters": reference.LIBERAL,
    "The Club for Growth": reference.CONSERVATIVE,
}

# The person, or None where the row matches nobody, with the row's own name for them.
Scored = tuple[Person | None, str, Claim]


def read_govtrack_scorecard(path: Path, roster: Roster) -> list[Scored]:
    """A YAML header, a line of three dots, then rows of GovTrack id, score and name."""
    with reading(path):
        lines = [line.strip() for line in split_lines(read_text(path))]
        divider = lines.index("...")
        header = parse_yaml("\n".join(lines[:divider]))
        number = int(re.split(r"\w\w Congress", header["based-on"])[0].split()[-1])
        start, end = reference.congress_dates(number)
        span = (start, min(end, date.fromisoformat(header["updated"])))
        source = f"{header['name'].removeprefix('The ')}, {reference.congress(number).name}"
        return [
            (roster.with_id("govtrack", govtrack.strip()), " ".join(name).strip(), claim)
            for govtrack, score, *name in csv.reader(filter(None, lines[divider + 1 :]))
            for claim in _claim(score, IDEOLOGIES[header["name"]], source, span)
        ]


def read_aflcio_scorecard(path: Path, roster: Roster) -> list[Scored]:
    """The table as published, with the year in the file's name. It gives names but no ids."""
    with reading(path):
        (year,) = map(int, re.findall(r"\d{4}", path.name))
        span = (date(year, 1, 1), date(year, 12, 31))
        return [
            (_member(roster, row["name"], reference.states()[row["state"].upper()], span), row["name"], claim)
            for row in read_csv(path)
            for claim in _claim(row["score"], IDEOLOGIES["AFL-CIO"], f"AFL-CIO, {year}", span)
        ]


def _claim(cell: str, ideology: Entity, source: str, span: tuple[date, date]) -> Iterator[Claim]:
    """Nothing for a member who was not scored."""
    if re.fullmatch(r"\s*\d+(\.\d+)?\s*%?\s*", cell):
        score = float(cell.replace("%", ""))
        yield Claim(default_schema().relation_for_score(score), ideology, source, *span, score=score)


def _member(roster: Roster, titled_name: str, state: Entity, span: tuple[date, date]) -> Person | None:
    title, _, name = titled_name.partition(" ")
    role = "senator" if title == "Sen." else "congressperson"

    def sat_then(person: Person) -> bool:
        terms = (claim for claim in person.claims if claim.tail.role == role)
        return any(
            (term.start or date.min) <= span[1] and (term.end or date.max) >= span[0] for term in terms
        ) and state in person.tails("from")

    # Within one delegation a surname nearly always settles a nickname that no source lists.
    surname = PersonName.parse(name).core[-1:]
    sitting = list(filter(sat_then, roster.people))
    return roster.called(name, sitting.__contains__) or only(
        person
        for person in sitting
        if any(PersonName.parse(other).core[-1:] == surname for other in person.names)
    )
