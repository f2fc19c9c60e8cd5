"""From what several sources claim about a person to one fact for each stretch of time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from ...kg.importing.spans import SAME_STRETCH
from . import reference
from .roster import Claim

# A party or home state outlasts the term that shows it.
LASTING = ("affiliated_to", "from")


def consolidate(claims: list[Claim]) -> list[Claim]:
    facts = [claim for claim in claims if claim.score is not None]
    groups: dict[tuple[str, str | None], list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.score is None:
            # Parties are taken together, because joining one ends the last.
            groups[claim.relation, None if claim.relation == "affiliated_to" else claim.tail.id].append(claim)
    for (relation, _), group in groups.items():
        stretches: list[Claim] = []
        for claim in sorted(
            (claim for claim in group if claim.start), key=lambda claim: claim.start or date.min
        ):
            if stretches and _continues(stretches[-1], claim):
                stretches[-1] = _joined(stretches[-1], claim)
            else:
                stretches.append(claim)
        if stretches and relation in LASTING:
            last = stretches[-1]
            stretches[-1] = replace(last, end=None, known_until=last.known_until or last.end)
        dated = {stretch.tail for stretch in stretches}
        facts += stretches + list({claim.tail: claim for claim in group if claim.tail not in dated}.values())
    return facts


def overlaps(term: Claim, since: date) -> Iterator[Claim]:
    """The part of a dated term that falls in each congress from that of `since`."""
    first, last = (
        max(term.start or since, since, reference.congress_dates(1)[0]),
        min(_reach(term), date.today()),
    )
    for number in range(reference.congress_on(first), reference.congress_on(last) + 1):
        opened, closed = reference.congress_dates(number)
        if term.start and term.start < closed and (term.end or date.max) > opened:
            part = replace(
                term,
                relation="overlap_with",
                tail=reference.congress(number),
                start=max(term.start, opened),
                derived=True,
            )
            if _reach(term) < closed:
                yield part
            else:
                yield replace(
                    part, end=closed, known_until=None if _vouched(term) >= closed else term.known_until
                )


def _reach(claim: Claim) -> date:
    return claim.end or claim.known_until or date.max


def _vouched(claim: Claim) -> date:
    return claim.known_until or _reach(claim)


def _continues(earlier: Claim, later: Claim) -> bool:
    if earlier.tail != later.tail:
        return False
    return earlier.relation in LASTING or (later.start or date.min) - SAME_STRETCH <= _reach(earlier)


def _joined(earlier: Claim, later: Claim) -> Claim:
    sources = dict.fromkeys([*earlier.source.split("; "), *later.source.split("; ")])
    furthest = max(earlier, later, key=_vouched)
    return replace(furthest, start=earlier.start, source="; ".join(sources))
