"""Undoing a change, as a new change that can be undone in turn.

An edit is undone whole or refused. An import or a merge touches much, so there what analysts have
changed since is kept, and the rest is undone.
"""

from contextlib import suppress

from pydantic import Field

from ...core.errors import ConflictError, NotFoundError
from ...core.records import Record
from ..graph import Graph
from ..rules import fact_problems
from ..states import ANNOTATIONS, NO_NOTES, FactState, SchemaText, Step, Verdict
from .draft import Draft, drafting
from .journal import Author, read_change, read_steps
from .merging import folded
from .reverting import Overtaken, reverted
from .schema_edits import set_schema_text
from .wording import headline

MOST_LISTED = 1000


class Undone(Record):
    change: int | None = Field(description="The number of the undo; null if nothing was left to undo.")
    summary: str
    kept: list[str] = Field(description="What stays because later work rests on it.")


def undo(graph: Graph, change_id: int, author: Author) -> Undone:
    def work(draft: Draft) -> Undone:
        change = read_change(draft.transaction, change_id)
        if change["undone"]:
            raise ConflictError(f"Change {change_id} has been undone already.")
        steps = [step for step, _ in read_steps(draft.transaction, change_id)]
        origin = change.get("origin", change["action"])
        kept = _Undo(draft, change_id, origin).run(steps)
        id = draft.commit(author, "undo", undoes=change_id, origin=origin)
        summary = read_change(draft.transaction, id)["summary"] if id else headline([], {})
        return Undone(change=id, summary=summary, kept=kept[:MOST_LISTED])

    undone = drafting(graph, work)
    graph.read_schema()
    return undone


class _Undo:
    def __init__(self, draft: Draft, change: int, origin: str) -> None:
        self.draft, self.change = draft, change
        self.of_import, self.of_merge = origin == "import", origin == "merge"
        self.kept: list[str] = []

    def run(self, steps: list[Step]) -> list[str]:
        draft = self.draft
        entities, facts = ([step for step in steps if step.kind == kind] for kind in ("entity", "fact"))
        draft.load_entities(id for step in steps for id in step.entities)
        headed = (step for step in steps if step.kind in ("fact", "veto"))
        draft.load_facts(state.head for step in headed for state in step[2:] if state)
        draft.load_facts_with_ids(step.id for step in facts)
        for step in entities:
            if step.before:
                self._restore_entity(step)
        restored = [step for step in facts if self._revert_fact(step)]
        for step in restored:
            self._require_sound(step)
        for step in steps:
            self._revert_record(step)
        self._remove_entities([step for step in entities if step.before is None])
        if self.of_import:
            self._remove_leftovers({id for step in facts for id in step.entities})
        return self.kept

    def _refuse(self, problem: str, may_stay: bool) -> None:
        if not may_stay:
            raise ConflictError(
                f"Change {self.change} cannot be undone now: {problem}. Undo the later change first, "
                "or make the edit by hand. The history shows who made it."
            )
        self.kept.append(problem)

    def _restore_entity(self, step: Step) -> None:
        current = self.draft.entities.get(step.id)
        if (current is None) != (step.after is None):
            event = "exists again" if current else "has since been merged or retracted"
            return self._refuse(f"{step.before.name} {event}", self.of_import)
        try:
            self.draft.entities.put(step.id, reverted(step.before, step.after, current))
        except Overtaken as field:
            self._refuse(f"the {field} of {step.before.name} has changed since", self.of_import)

    def _revert_fact(self, step: Step) -> bool:
        """Whether the fact is now back, or changed."""
        draft, (_, id, before, after) = self.draft, step
        current, may_stay = draft.facts.get(id), self.of_import or self.of_merge
        if self.of_import and before is None:
            self._withdraw(id, after)
        elif current is None and after is not None:
            if not may_stay:
                self._refuse(f"{draft.describe(after.fact)} has been removed since", False)
        elif current is None:
            draft.facts.put(id, before)
            return True
        elif after is None:
            self._refuse(f"{draft.describe(before.fact)} is back already", may_stay)
        elif before is None:
            if current.edits != after.edits:
                self._refuse(f"{draft.describe(current.fact)} has changed since", may_stay)
            else:
                draft.facts.put(id, None)
        else:
            return self._revert_fields(step, current)
        return False

    def _revert_fields(self, step: Step, current: FactState) -> bool:
        draft = self.draft
        try:
            if self.of_import and current.edits > step.after.edits:
                raise Overtaken("content")
            state = reverted(step.before, step.after, current)
        except Overtaken as field:
            if step.is_shown:
                problem = f"the {field} of {draft.describe(current.fact)} has changed since"
                self._refuse(problem, self.of_import or self.of_merge)
            datasets = reverted(step.before.datasets, step.after.datasets, current.datasets, "datasets")
            state = current._replace(datasets=datasets)
        # Nothing holds a fact whose first import was undone before this one.
        draft.facts.put(step.id, state if state.datasets or state.edits else None)
        return bool(draft.facts.get(step.id)) and state.key != current.key

    def _withdraw(self, id: str, added: FactState) -> None:
        """The import's backing goes. So does the fact, unless an analyst or another data set holds it."""
        draft = self.draft
        if not draft.facts.get(id) and (moved := self._on_successors(added)):
            # A merge may have folded it into another.
            id = draft.twin(moved) or id
        if (current := draft.facts.get(id)) is None or current.datasets.keys().isdisjoint(added.datasets):
            return
        state = current.without(added.datasets)
        if state:
            self.kept.append(
                f"{draft.describe(state.fact)} is {'an analyst’s' if state.edits else 'in another data set'}"
            )
        draft.facts.put(id, state)

    def _on_successors(self, state: FactState) -> FactState | None:
        head, tail = self.draft.successor(state.head), self.draft.successor(state.tail)
        return state._replace(head=head, tail=tail) if head and tail else None

    def _require_sound(self, step: Step) -> None:
        draft, may_stay = self.draft, self.of_import or self.of_merge
        wanted = draft.fact(step.id)
        if (state := self._on_successors(wanted)) is None:
            self._refuse(f"an entity of {draft.describe(wanted.fact)} has been retracted", may_stay)
        elif twin := draft.twin(state):
            if not may_stay:
                self._refuse(f"the graph has {draft.describe(state.fact)} already", False)
            draft.facts.put(twin, folded(draft.fact(twin), state))
            state = None
        elif state.visible != step.before.visible:
            # What was there before may come back as it was, but no new mixture may break the schema.
            problems = fact_problems(draft.schema, state.fact, draft.kind(state.head), draft.kind(state.tail))
            if problems and not may_stay:
                self._refuse(next(iter(problems.values())), False)
        draft.facts.put(step.id, state)

    def _revert_record(self, step: Step) -> None:
        draft, (kind, id, before, after) = self.draft, step
        if kind == "notes":
            with suppress(Overtaken):
                notes = reverted(before or NO_NOTES, after or NO_NOTES, draft.notes_on(id))
                draft.notes.put(id, None if notes == NO_NOTES else notes)
        elif kind == "veto" and draft.vetoes.get(id) == after:
            draft.vetoes.put(id, before)
        elif kind in ANNOTATIONS:
            try:
                draft.annotate(
                    kind, id, lambda now: reverted(before.properties, after.properties, now, "properties")
                )
            except Overtaken, NotFoundError:
                self._refuse(f"{before.subject} has changed or been deleted since", False)
        elif kind == "proposal":
            stored = draft.transaction.run("review/get", id=id)
            draft.verdicts.know(id, Verdict(stored["status"], stored.get("decided_by"), stored["summary"]))
            draft.verdicts.put(id, before)
        elif kind == "schema":
            stored = draft.transaction.run("store/schema")
            if (stored and SchemaText(stored)) != after:
                self._refuse("the schema has changed since", False)
            set_schema_text(draft, before and before.text)

    def _remove_entities(self, steps: list[Step]) -> None:
        draft = self.draft
        steps = [step for step in steps if draft.entities.get(step.id) or self._is_missed(step)]
        in_use = draft.in_facts(step.id for step in steps)
        for _, id, _, added in steps:
            notes = draft.notes_on(id)
            if id in in_use:
                self._refuse(f"{draft.name(id)} is in facts that came later", self.of_import)
            elif (notes.edits or notes.datasets) if self.of_import else draft.entities.get(id) != added:
                self._refuse(f"{draft.name(id)} has changed since", self.of_import)
            else:
                draft.entities.put(id, None)

    def _remove_leftovers(self, ends: set[str]) -> None:
        """Entities that outlived their own import's undo only for the sake of these facts."""
        ownerless = {id for id in ends if self.draft.entities.get(id) and not self.draft.notes.get(id)}
        for id in sorted(ownerless - self.draft.in_facts(ownerless)):
            self.draft.entities.put(id, None)

    def _is_missed(self, step: Step) -> bool:
        if not self.of_import:
            self._refuse(f"{step.after.name} has since been merged or retracted", False)
        return False
