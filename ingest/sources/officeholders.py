"""Cabinet members, justices and governors, from every-politician-scrapers/us-cabinet (Wikidata)."""

import re
from datetime import date
from pathlib import Path

from ...core.dates import parse_date
from ..tables import read_csv, reading
from . import reference
from .roster import Claim, Person, everyday_name

SOURCE = "every-politician-scrapers/us-cabinet"


def read_officeholders(path: Path) -> list[Person]:
    """Those who held one of the reference offices during the congresses covered, with all their terms."""
    with reading(path):
        rows = [row for row in read_csv(path) if row["person"] and row["start"] and not _is_vague(row)]
        as_of = max(parse_date(row["start"]) for row in rows)
        people: dict[str, Person] = {}
        for row in rows:
            if office := reference.office(row["position"]):
                names = list(dict.fromkeys([everyday_name(row["person"]), row["person"].replace(",", "")]))
                person = people.setdefault(row["personid"], Person(names, {"wikidata": row["personid"]}))
                end = parse_date(row["end"]) if row["end"] else None
                person.claims += [
                    claim.as_of(as_of) for claim in term_claims(office, SOURCE, parse_date(row["start"]), end)
                ]
    first_day = reference.congress_dates(reference.CONGRESSES[0])[0]
    return [
        person
        for person in people.values()
        if any((claim.end or as_of) > first_day for claim in person.claims)
    ]


def term_claims(office: reference.Office, source: str, start: date, end: date | None) -> list[Claim]:
    tails = {"member_of": office.entity, "from": office.state}
    return [Claim(relation, tail, source, start, end) for relation, tail in tails.items() if tail]


def _is_vague(row: dict[str, str]) -> bool:
    """A term known only to the month or year is left out, not given an invented day."""
    return any(re.fullmatch(r"\d{4}(-\d\d)?", row[column]) for column in ("start", "end"))
