"""Recent governors, from openstates/people."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from ...core.files import read_text
from ..tables import parse_yaml, reading
from . import reference
from .officeholders import term_claims
from .roster import Claim, Person

SOURCE = "openstates/people"


def read_governors(folder: Path) -> list[Person]:
    """`folder` holds STATE/executive/*.yml and STATE/retired/*.yml."""
    people = [
        (path.parent.name == "retired", _read_person(path)) for path in sorted(folder.glob("*/*/*.yml"))
    ]
    terms = [claim for _, person in people for claim in person.claims if claim.relation == "member_of"]
    as_of = max((term.start for term in terms if term.start), default=date.min)

    def dated(claim: Claim, retired: bool) -> Claim:
        if claim.start is None or retired:
            return claim
        succeeded = any(term.tail == claim.tail and term.start and term.start > claim.start for term in terms)
        # A sitting governor's end is when a term was due to end, and the files miss some re-elections.
        return claim if succeeded else replace(claim, end=None, known_until=min(claim.end or as_of, as_of))

    return [
        replace(person, claims=[dated(claim, retired) for claim in person.claims])
        for retired, person in people
        if person.tails("member_of")
    ]


def _read_person(path: Path) -> Person:
    with reading(path):
        document = parse_yaml(read_text(path))
        office = reference.governorship(path.parents[1].name)
        claims = []
        for role in document["roles"]:
            if office and role["type"] == "governor":
                end = date.fromisoformat(role["end_date"]) if "end_date" in role else None
                claims += term_claims(office, SOURCE, date.fromisoformat(role["start_date"]), end)
        parties = (reference.party(party["name"]) for party in document.get("party", []))
        claims += [Claim("affiliated_to", party, SOURCE) for party in parties if party]
        return Person([document["name"]], {"openstates": document["id"]}, claims)
