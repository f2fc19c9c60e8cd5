"""Whom a scorecard's row is about. A wrong match is a false claim, so a doubtful one waits for review."""

import re
from collections.abc import Callable
from datetime import date

from ...core.names import SUFFIXES, may_be_called, name_key
from ...core.people import may_be_same_person, shares_surname
from . import reference
from .roster import Claim, Person, Roster, only

ID_COLUMNS = ("bioguide", "govtrack", "icpsr", "wikidata")
ROLES = {
    **dict.fromkeys(("sen", "senator", "senate", "s"), "senator"),
    **dict.fromkeys(("rep", "representative", "house", "h", "del", "delegate"), "congressperson"),
    **dict.fromkeys(("gov", "governor"), "governor"),
}
# "(R-TX)", "(D-Calif.)", "(R-TX-02)"
_TAG = re.compile(r"\s*[(\[]([DRI])\s*[-–,]\s*([A-Za-z. ]+?)[-\s\d]*[)\]]")
INDEPENDENT = "independent"


def match_row(roster: Roster, place: str, cells: dict[str, str], claim: Claim) -> None:
    written = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    if ids := [(scheme, cells[scheme].upper()) for scheme in ID_COLUMNS if scheme in cells]:
        if person := next(filter(None, (roster.with_id(*key) for key in ids)), None):
            return person.claims.append(claim)
        if "state" not in cells:
            return roster.left_out.append(f"{place}: nobody has the {' id '.join(ids[0])} ({written})")
    name, role, state, party = _parts(written, cells)
    bearers = [person for person in roster.surnamed(name) if shares_surname(name, person.names)]
    seated = list(filter(_sat(role, state, claim), bearers))
    members = [person for person in seated if _was_in(person, party, claim)]
    called = [person for person in members if may_be_called(name, person.names)]
    if not called and state:
        called = [person for person in members if may_be_same_person(name, person.names)]
    if person := only(called):
        return person.claims.append(claim)
    row = ", ".join(filter(None, (written or "a row with no name", state, party)))
    roster.left_out.append(f"{place}: {row} matches {'more than one person' if called else 'nobody'}")
    if state and (near := only(seated)):
        roster.doubts.append((near, claim, f"{place} has {row}, whose given name or party differs"))


def _parts(written: str, cells: dict[str, str]) -> tuple[str, str | None, str | None, str | None]:
    """The name as "Given Surname", the role, the state and the party."""
    tag = _TAG.search(written)
    name = re.sub(r'\(.*?\)|["“].*?["”]|\*', " ", _TAG.sub("", written)).strip()
    title, _, rest = name.partition(" ")
    role = ROLES.get(name_key(title)) if len(name_key(title)) > 1 and rest else None
    parts = [part.strip() for part in (rest if role else name).split(",")]
    suffixes = [part for part in parts if name_key(part) in SUFFIXES]
    name = " ".join([*reversed([part for part in parts if part not in suffixes]), *suffixes])
    role = role or ROLES.get(name_key(cells.get("chamber", "")))
    return name, role, cells.get("state") or (tag and tag[2]), cells.get("party") or (tag and tag[1])


def _sat(role: str | None, state: str | None, claim: Claim) -> Callable[[Person], bool]:
    span = claim.start or date.min, claim.end or date.max
    home = state and (reference.state(state) or reference.state(re.sub(r"[-\s\d]+$", "", state)))

    def sat(person: Person) -> bool:
        terms = [term for term in person.all_claims("member_of") if role in (None, term.tail.role)]
        in_office = any(term.touches(*span) for term in terms) or not (role or terms)
        places = [fact.tail for fact in person.all_claims("from")]
        is_local = any(
            place.id == home.id if home else name_key(place.name) == name_key(state or "") for place in places
        )
        return in_office and (is_local or not state)

    return sat


def _was_in(person: Person, party: str | None, claim: Claim) -> bool:
    """Scorecards often list an independent under the party that they sit with."""
    held = [
        fact.tail
        for fact in person.all_claims("affiliated_to")
        if fact.touches(claim.start or date.min, claim.end or date.max)
    ]
    if not (party and held):
        return True
    listed = reference.party(party)
    keys = {name_key(name) for entity in held for name in (entity.id, entity.name, *entity.aliases)}
    return INDEPENDENT in keys or name_key(listed.id if listed else party) in keys
