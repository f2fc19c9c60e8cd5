"""Recent governors, from openstates/people."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ...core.errors import InvalidInputError
from ..inputs import InputFile, as_text, reading
from . import reference
from .officeholders import same_term, term_claims
from .roster import Claim, Person, Roster

SOURCE = "openstates/people"
PATTERNS = ("executive/*.yml", "retired/*.yml")


def add_governors(roster: Roster, files: Sequence[InputFile]) -> None:
    """Open States shares no id with the others: take the same term, or the same name in no other state."""
    governors = _read_governors(files)
    if not governors:
        raise InvalidInputError(
            f"{files[0].name} has no governor. Give Open States' executive and retired folders."
        )
    for governor in governors:
        states = governor.tails("from")
        known = roster.with_id("openstates", governor.ids["openstates"]) or same_term(roster, governor)
        roster.add(
            governor,
            known
            or roster.called(governor.names[0], lambda other, states=states: other.tails("from") <= states),
        )


def _read_governors(files: Sequence[InputFile]) -> list[Person]:
    people = [
        (file.path.parent.name == "retired", _read_person(file)) for file in files if "governor" in file.text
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


def _read_person(file: InputFile) -> Person:
    with reading(file.name):
        document, claims = file.document(), []
        for role in document["roles"]:
            # "ocd-jurisdiction/country:us/state:nh/government"
            code = role["jurisdiction"].split("/")[2].partition(":")[2] if role["type"] == "governor" else ""
            if "start_date" in role and (office := reference.governorship(code)):
                end = date.fromisoformat(role["end_date"]) if "end_date" in role else None
                claims += term_claims(office, SOURCE, date.fromisoformat(role["start_date"]), end)
        parties = (reference.party(party["name"]) for party in document.get("party", []))
        claims += [Claim("affiliated_to", party, SOURCE) for party in parties if party]
        return Person([as_text(document["name"])], {"openstates": as_text(document["id"])}, claims)
