"""Members of Congress, presidents and vice presidents, from unitedstates/congress-legislators."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from ...core.errors import InvalidInputError
from ..inputs import InputFile, as_text, reading
from ..tables.table import Columns, read_table
from . import reference
from .roster import Claim, Person, Roster, everyday_name

SOURCE = "unitedstates/congress-legislators"
PATTERNS = tuple(f"{name}.{form}" for name in ("legislators-[ch]*", "executive") for form in ("yaml", "json"))
ID_SCHEMES = ("bioguide", "govtrack", "wikidata", "wikipedia", "icpsr")
# Presidents this far back appointed the justices who still sat.
LONGEST_TENURE = timedelta(days=33 * 365)

Document = dict[str, Any]


def add_legislators(
    roster: Roster, files: Sequence[InputFile], since: date, former: dict[str, Person]
) -> None:
    """Each file is the executive, all past members, or the members who sat when it was made."""
    snapshots, past, executives = [], [], []
    for file in files:
        with reading(file.name):
            members = file.document()
            if not (isinstance(members, list) and members and isinstance(members[0], dict)):
                raise InvalidInputError(
                    f"{file.name} is not a list of members with terms. Give the YAML or JSON files."
                )
            day = _day_made(file, members)
            if members[0]["terms"][0]["type"] in ("prez", "viceprez"):
                executives.append((day, members))
            elif 2 * sum(member["terms"][-1]["end"] > day.isoformat() for member in members) > len(members):
                snapshots.append((day, members))
            else:
                past += members
    snapshots.sort(key=lambda snapshot: snapshot[0])
    with reading(", ".join(file.name for file in files[:3])):
        for day, holders in executives:
            as_of = max([day, *(made for made, _ in snapshots)])
            for holder in _serving_after(
                holders, date.fromordinal(max((since - date.min - LONGEST_TENURE).days, 1))
            ):
                roster.add(_person(holder, [claim.as_of(as_of) for claim in _claims(holder)]))
        recent = _serving_after(past, since)
        if len(recent) < len(past):
            roster.left_out.append(
                f"{len(past) - len(recent):,} members who left by {since}; `since` brings them in"
            )
        # Its ends are those that came to pass, so it overrules the snapshots.
        ended = {member["id"]["bioguide"] for member in past}
        for person in (
            *(_person(member, _claims(member)) for member in recent),
            *_sitting(snapshots, former, ended),
        ):
            roster.add(person)


def _serving_after(members: list[Document], day: date) -> list[Document]:
    return [member for member in members if date.fromisoformat(member["terms"][-1]["end"]) > day]


def _claims(member: Document) -> list[Claim]:
    return [claim for term in member["terms"] for claim in _term_claims(term)]


def _sitting(
    snapshots: list[tuple[date, list[Document]]], former: dict[str, Person], ended: set[str]
) -> list[Person]:
    """Everyone in any snapshot, oldest snapshot first."""
    last_seen = {member["id"]["bioguide"]: (day, member) for day, members in snapshots for member in members}
    seat_starts: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for _, member in last_seen.values():
        for term in member["terms"]:
            seat_starts[_seat(term)].add(term["start"])

    people = []
    for bioguide, (day, member) in last_seen.items():
        if bioguide in ended:
            continue
        claims = _claims(member)
        if day == snapshots[-1][0]:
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
    return people


def read_former_members(file: InputFile) -> dict[str, Person]:
    """By bioguide id. This table has each one's last seat and party, but no dates."""
    others = [
        *(f"{scheme}_id" for scheme in ID_SCHEMES),
        *(f"{part}_name" for part in _NAME_PARTS),
        *_NAME_PARTS,
    ]
    columns = Columns.exactly("bioguide_id", "birthday", "type", optional=[*others, "state", "party"])
    with reading(file.name):
        return {
            row["bioguide_id"]: _person(
                {
                    "id": {scheme: row.get(f"{scheme}_id") for scheme in ID_SCHEMES},
                    "name": {part: row.get(f"{part}_name") or row.get(part) for part in _NAME_PARTS},
                },
                list(_term_claims(row)),
            )
            for _, row, _ in read_table(file, columns).whole()
            # Those born earlier share names with today's officeholders, and cannot be them.
            if row.get("birthday", "") > "1920"
        }


_NAME_PARTS = ("first", "middle", "last", "suffix", "nickname")


def _day_made(file: InputFile, members: list[Document]) -> date:
    """A file does not say, but it cannot be older than its newest term or the month in its name."""
    starts = [term["start"] for member in members for term in member["terms"]]
    named = [f"{month}-01" for month in re.findall(r"\d{4}-[01]\d", file.path.name)]
    return date.fromisoformat(max(starts + named))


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
        if span.get("party") not in (None, "", "no party"):
            party = reference.party(span["party"]) or reference.named(span["party"], "party")
            yield Claim("affiliated_to", party, SOURCE, *dates(span))


def _person(member: Document, claims: list[Claim]) -> Person:
    ids = {scheme: as_text(value) for scheme in ID_SCHEMES if (value := member["id"].get(scheme))}
    first, middle, last, suffix, nickname = (as_text(member["name"].get(part) or "") for part in _NAME_PARTS)
    if not (first or last):
        raise KeyError("name")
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
