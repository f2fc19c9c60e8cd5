"""Members of Congress, presidents and vice presidents, from unitedstates/congress-legislators."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from ...core.files import read_text
from ..tables import parse_yaml, read_csv, reading
from . import reference
from .roster import Claim, Person, everyday_name

SOURCE = "unitedstates/congress-legislators"
ID_SCHEMES = ("bioguide", "govtrack", "wikidata", "wikipedia", "icpsr")
# Presidents back to this date appointed the justices who sat during the congresses covered.
FIRST_PRESIDENCY = date(1977, 1, 20)

Document = dict[str, Any]


def read_members(paths: list[Path], former: dict[str, Person]) -> tuple[list[Person], date]:
    """Everyone in any snapshot of the sitting members, and the date of the newest snapshot."""
    snapshots = sorted(map(_read_snapshot, paths), key=lambda snapshot: snapshot[0])
    newest = snapshots[-1][0]
    last_seen = {member["id"]["bioguide"]: (day, member) for day, members in snapshots for member in members}
    seat_starts: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for _, member in last_seen.values():
        for term in member["terms"]:
            seat_starts[_seat(term)].add(term["start"])

    people = []
    for bioguide, (day, member) in last_seen.items():
        claims = [claim for term in member["terms"] for claim in _term_claims(term)]
        if day == newest:
            claims = [claim.as_of(day) for claim in claims]
        else:
            # A snapshot shows when a term was due to end; it ended by the next holder's start at the latest.
            last = member["terms"][-1]
            left = date.fromisoformat(
                min({last["end"], *(s for s in seat_starts[_seat(last)] if s > last["start"])})
            )
            claims = [
                replace(claim, end=min(claim.end, left), known_until=day)
                if claim.end and claim.end > day
                else claim
                for claim in claims
            ]
        person = _person(member, claims)
        if known := former.get(bioguide):
            # Early snapshots have no Wikipedia titles, and titles change.
            person = Person(list(dict.fromkeys(known.names + person.names)), person.ids | known.ids, claims)
        people.append(person)
    return people, newest


def read_executives(path: Path, as_of: date) -> list[Person]:
    with reading(path):
        return [
            _person(holder, [claim.as_of(as_of) for term in holder["terms"] for claim in _term_claims(term)])
            for holder in parse_yaml(read_text(path))
            if date.fromisoformat(holder["terms"][-1]["end"]) > FIRST_PRESIDENCY
        ]


def read_former_members(path: Path) -> dict[str, Person]:
    """By bioguide id. This table has each one's last seat and party, but no dates."""
    with reading(path):
        return {
            row["bioguide_id"]: _person(
                {
                    "id": {scheme: row.get(f"{scheme}_id") for scheme in ID_SCHEMES},
                    "name": {part: row.get(f"{part}_name") or row.get(part) for part in _NAME_PARTS},
                },
                list(_term_claims(row)),
            )
            for row in read_csv(path)
            # Those born earlier share names with today's officeholders, and cannot be them.
            if row["birthday"] > "1920"
        }


_NAME_PARTS = ("first", "middle", "last", "suffix", "nickname")


def _read_snapshot(path: Path) -> tuple[date, list[Document]]:
    with reading(path):
        members = parse_yaml(read_text(path))
        # A file does not say when it was made, but it cannot be older than its newest term or its name.
        starts = [term["start"] for member in members for term in member["terms"]]
        named = [f"{month}-01" for month in re.findall(r"\d{4}-\d\d", path.name)]
        return date.fromisoformat(max(starts + named)), members


def _seat(term: Document) -> tuple[str, ...]:
    return term["type"], term.get("state", ""), term.get("class") or term.get("district", "")


def _term_claims(term: Document) -> Iterator[Claim]:
    def dates(span: Document) -> tuple[date | None, date | None]:
        start, end = (date.fromisoformat(span[key]) if key in span else None for key in ("start", "end"))
        return start, end

    if office := reference.office(term["type"]):
        yield Claim("member_of", office.entity, SOURCE, *dates(term))
    if state := reference.states().get(term.get("state", "")):
        yield Claim("from", state, SOURCE, *dates(term))
    for span in term.get("party_affiliations") or [term]:
        if party := reference.party(span.get("party")):
            yield Claim("affiliated_to", party, SOURCE, *dates(span))


def _person(member: Document, claims: list[Claim]) -> Person:
    ids = {scheme: value for scheme in ID_SCHEMES if (value := member["id"].get(scheme))}
    first, middle, last, suffix, nickname = (member["name"].get(part) or "" for part in _NAME_PARTS)
    title = re.sub(r"\s*\(.*\)$", "", ids.get("wikipedia", ""))
    names = [
        # The initial stays for presidents, whom it tells apart.
        title if any(claim.tail.role == "president" for claim in claims) else everyday_name(title),
        f"{nickname or first} {last}",
        title,
        f"{first} {last}",
        f"{first} {middle} {last} {suffix}",
        re.sub(r'".*?"|“.*?”|\(.*?\)|,', " ", member["name"].get("official_full", "")),
    ]
    return Person(list(dict.fromkeys(" ".join(name.split()) for name in names if name.strip())), ids, claims)
