"""What was written past the product's checks, in Neo4j Browser or by a script, and needs an analyst's eye."""

from collections.abc import Iterator

from ..core.records import Record
from .editing.draft import OUTSIDE, Draft, drafting
from .graph import Graph
from .rules import fact_problems


class Finding(Record):
    kind: str
    id: str | None
    subject: str
    problem: str


def audit(graph: Graph) -> list[Finding]:
    def work(draft: Draft) -> list[Finding]:
        draft.load_everything()
        draft.commit(OUTSIDE, "outside")
        return [*_about_entities(draft), *_about_facts(draft)]

    return drafting(graph, work)


def _about_entities(draft: Draft) -> Iterator[Finding]:
    for id, state in draft.entities.current.items():
        if (
            sum(label == label.capitalize() and label.lower() in draft.schema.kinds for label in state.labels)
            != 1
        ):
            labels = ", ".join(map(str.capitalize, draft.schema.kinds))
            yield Finding(
                kind="entity", id=id, subject=state.name, problem=f"needs one of the labels {labels}"
            )
        if not state.properties.get("name"):
            yield Finding(kind="entity", id=id, subject=state.name, problem="has no name")
    for name in draft.transaction.run("audit/strays"):
        yield Finding(
            kind="node", id=None, subject=name, problem="lacks the label Entity, so its facts are not used"
        )


def _about_facts(draft: Draft) -> Iterator[Finding]:
    kinds = {id: draft.schema.kind_of(state.labels) for id, state in draft.entities.current.items()}
    first_with_key: dict[str, str] = {}
    for id, state in draft.facts.current.items():
        fact = state.fact
        problems = list(fact_problems(draft.schema, fact, kinds[fact.head], kinds[fact.tail]).values())
        if not (fact.source or "").strip():
            problems.append("has no source")
        if (first := first_with_key.setdefault(repr(state.key), id)) != id:
            problems.append(f"repeats another fact with the id {first}")
        if problems:
            yield Finding(kind="fact", id=id, subject=draft.describe(fact), problem="; ".join(problems))
