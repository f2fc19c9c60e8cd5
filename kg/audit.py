"""What was written past the product's checks, in Neo4j Browser or by a script, and needs an analyst's eye."""

from collections.abc import Collection, Iterator

from ..core.records import Record
from .editing.draft import Draft, drafting
from .graph import Graph
from .rules import fact_problems

MOST_LISTED = 1000


class Finding(Record):
    kind: str
    id: str | None
    subject: str
    problem: str


def audit(graph: Graph) -> tuple[list[Finding], int]:
    """The first of those that the sweeps have found, as they now are, and how many there are in all."""
    flawed, others = graph.run("ledger/flawed", limit=MOST_LISTED)

    def work(draft: Draft) -> list[Finding]:
        draft.load_facts(flawed)
        draft.load_entities(flawed)
        return [finding for _, finding in findings_in(draft, flawed)]

    findings = drafting(graph, work) if flawed else []
    findings += [
        Finding(
            kind="node", id=None, subject=name, problem="lacks the label Entity, so its facts are not used"
        )
        for name in graph.run("store/state").get("strays", ())
    ]
    return findings[:MOST_LISTED], len(findings) + others


def findings_in(draft: Draft, ids: Collection[str]) -> Iterator[tuple[str, Finding]]:
    """About these entities and the facts that run from them, each after its entity's id."""
    kinds = {id: draft.schema.kind_of(state.labels) for id, state in draft.entities.current.items()}
    labels = [kind.capitalize() for kind in draft.schema.kinds]
    for id in sorted(ids):
        if not (entity := draft.entities.get(id)):
            continue
        if sum(label in labels for label in entity.labels) != 1:
            problem = f"needs one of the labels {', '.join(labels)}"
            yield id, Finding(kind="entity", id=id, subject=entity.name, problem=problem)
        if not entity.properties.get("name"):
            yield id, Finding(kind="entity", id=id, subject=entity.name, problem="has no name")
        yield from ((id, finding) for finding in _about_facts(draft, id, kinds))


def _about_facts(draft: Draft, head: str, kinds: dict[str, str]) -> Iterator[Finding]:
    first_with_key: dict[str, str] = {}
    for id, state in draft.facts.by_head[head].items():
        fact = state.fact
        problems = list(fact_problems(draft.schema, fact, kinds[fact.head], kinds[fact.tail]).values())
        if not (fact.source or "").strip():
            problems.append("has no source")
        if (first := first_with_key.setdefault(repr(state.key), id)) != id:
            problems.append(f"repeats another fact with the id {first}")
        if problems:
            yield Finding(kind="fact", id=id, subject=draft.describe(fact), problem="; ".join(problems))
