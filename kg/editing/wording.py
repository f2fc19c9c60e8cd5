"""Steps and changes in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..states import ANNOTATIONS, Annotation, EntityState, FactState, Step
from ..triples import describe

PLURALS = {"entity": "entities"}


def verb(step: Step) -> str:
    if step.kind == "proposal":
        return "reopened" if step.after.status == "pending" else step.after.status
    if step.kind == "schema" or (step.before and step.after):
        if step.kind == "fact" and step.before.visible == step.after.visible:
            return "confirmed" if step.after.edits > step.before.edits else "unconfirmed"
        return "changed"
    return "added" if step.after else "removed"


def fields(state: EntityState | FactState | Annotation, names: Mapping[str, str]) -> dict[str, Any]:
    """Every property, including any that an analyst added in Browser."""
    if isinstance(state, Annotation):
        return state.properties
    if isinstance(state, EntityState):
        return {"type": ", ".join(state.labels).lower(), **state.properties}
    head, tail = ({"id": id, "name": names.get(id, id)} for id in (state.head, state.tail))
    return state.properties | {"head": head, "relation": state.fact.relation, "tail": tail}


def sentence(step: Step, names: Mapping[str, str]) -> str:
    state = step.before or step.after
    if step.kind == "schema":
        return "changed the schema"
    if step.kind == "proposal":
        return f"{verb(step)} the proposal to {state.summary}"
    if step.kind == "entity":
        subject = f"{state.name} ({', '.join(state.labels).lower() or 'entity'})"
    elif step.kind in ANNOTATIONS:
        subject = state.subject
    else:
        subject = describe(state.fact, names.get(state.head, state.head), names.get(state.tail, state.tail))
    if verb(step) != "changed":
        return f"{verb(step)} {subject}"
    before, after = fields(step.before, names), fields(step.after, names)
    differences = (
        f"{name} {_shown(before.get(name))} -> {_shown(after.get(name))}"
        for name in before | after
        if before.get(name) != after.get(name)
    )
    return f"changed {subject}: {'; '.join(differences)}"


def tally(steps: Sequence[Step]) -> dict[str, int]:
    """Such as `{"facts_added": 2}`."""
    counts = Counter((step.kind, verb(step)) for step in steps)
    return {f"{PLURALS.get(kind, f'{kind}s')}_{done}": number for (kind, done), number in counts.items()}


def headline(steps: Sequence[Step], names: Mapping[str, str]) -> str:
    edits = [step for step in steps if step.kind != "proposal"] or steps
    if len(edits) == 1:
        return sentence(edits[0], names)
    counts = Counter((verb(step), step.kind) for step in edits)
    parts = (
        f"{done} {number:,} {kind if number == 1 else PLURALS.get(kind, f'{kind}s')}"
        for (done, kind), number in counts.items()
    )
    return ", ".join(parts) or "changed no fact or entity"


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return (
        "none"
        if value is None
        else str(value.get("name") or value.get("entity") or "nobody" if isinstance(value, dict) else value)
    )
