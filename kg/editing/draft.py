"""A change in the making. It holds the write lock, and is written with its history or not at all."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any

from ...core.errors import ConflictError
from ..datasets import Fact
from ..entities import EntityRef, with_other_id
from ..graph import Graph, Transaction
from ..news.annotations import STORES
from ..schema import Schema
from ..states import (
    ANNOTATIONS,
    NO_NOTES,
    Annotation,
    EntityState,
    FactState,
    Notes,
    SchemaText,
    Step,
    Verdict,
)
from ..triples import Triple, describe, no_such_triple
from ..values import Properties
from .journal import Author, record_change
from .ledger import Ledger
from .marks import notes_after, veto_after
from .table import Table
from .writer import write_steps

OUTSIDE = Author(by="Neo4j Browser or a script")
# Past this many entities, what was done elsewhere was a bulk load, and is recorded as one change.
MOST_SEPARATE_CHANGES = 50


class Draft(Ledger):
    def __init__(self, transaction: Transaction) -> None:
        super().__init__(transaction)
        self.verdicts = Table[Verdict]("proposal")
        self.schemas = Table[SchemaText]("schema")
        annotations = (Table[Annotation](kind) for kind in ANNOTATIONS)
        tables = (
            self.entities,
            self.facts,
            *annotations,
            self.verdicts,
            self.schemas,
            self.notes,
            self.vetoes,
        )
        self.tables: dict[str, Table[Any]] = {table.kind: table for table in tables}

    @property
    def schema(self) -> Schema:
        return self.transaction.schema

    def entity(self, id: str) -> EntityState:
        self.load_entities([id])
        if (state := self.entities.get(id)) is None:
            raise ConflictError(f"The entity {id!r} has been retracted or merged. Its history says when.")
        return state

    def kind(self, id: str) -> str:
        return self.schema.kind_of(self.entity(id).labels)

    def name(self, id: str) -> str:
        state = self.entities.get(id)
        return state.name if state else next(iter(self.notes_on(id).former_names), id)

    def ref(self, id: str) -> EntityRef:
        return EntityRef(id=id, name=self.entity(id).name, type=self.kind(id))

    def notes_on(self, id: str) -> Notes:
        return self.notes.get(id) or NO_NOTES

    def successor(self, id: str) -> str | None:
        """The entity itself, or the one that it was merged into."""
        self.load_entities([id])
        if not self.entities.get(id):
            self.load_entities(row["id"] for row in with_other_id(self.transaction, id))
            merged = (now for now, state in self.entities.current.items() if id in state.listed("former_ids"))
            return next(merged, None)
        return id

    def fact(self, id: str) -> FactState:
        self.load_facts_with_ids([id])
        if (state := self.facts.get(id)) is None:
            raise no_such_triple(id)
        return state

    def load_facts_with_ids(self, ids: Iterable[str]) -> None:
        if unknown := [id for id in ids if not self.facts.get(id)]:
            self.load_facts(self.transaction.run("facts/heads_of", ids=unknown))

    def facts_around(self, entities: Iterable[str]) -> dict[str, FactState]:
        ids = set(entities)
        self.load_facts([*ids, *self.transaction.run("facts/heads_towards", ids=list(ids))])
        return {
            id: state for id, state in self.facts.current.items() if state.head in ids or state.tail in ids
        }

    def in_facts(self, entities: Iterable[str]) -> set[str]:
        """Includes those of `entities` that some fact joins."""
        return {end for state in self.facts_around(entities).values() for end in (state.head, state.tail)}

    def twin(self, state: FactState) -> str | None:
        """The id of another fact that says the same."""
        self.load_facts([state.head])
        key, own = state.key, state.properties.get("id")
        same = (
            id
            for id, other in self.facts.by_head[state.head].items()
            if other.tail == state.tail and other.key == key
        )
        return next((id for id in same if id != own), None)

    def free_id(self, fact: Fact) -> str:
        """Call `load_facts_with_ids` first. An edited fact keeps its id, so a natural one can be taken."""
        if fact.id and not self.facts.get(fact.id):
            return fact.id
        return secrets.token_hex(10) if self.facts.get(id := fact.natural_id) else id

    def triple(self, state: FactState) -> Triple:
        return Triple.of(state, self.ref(state.head), self.ref(state.tail))

    def describe(self, fact: Fact) -> str:
        return describe(fact, self.name(fact.head), self.name(fact.tail))

    def edit_fact(self, id: str, after: FactState | None) -> None:
        """Change a fact as an analyst, whose word then stands against imports."""
        if (veto := veto_after(self.facts.get(id), after)) and not self.vetoes.get(veto[0]):
            self.vetoes.put(*veto)
        self.facts.put(id, after and after._replace(edits=after.edits + 1))

    def edit_entity(self, id: str, after: EntityState | None) -> None:
        """Change an entity as an analyst, whose word then stands against imports."""
        self.notes.put(id, notes_after(self.notes_on(id), self.entities.get(id), after))
        self.entities.put(id, after)

    def annotate(self, kind: str, id: str, change: Callable[[Properties], Properties]) -> None:
        """Correct a paragraph's mentions, a tuple, a rating or a label.

        It is written at once, and recorded at the commit.
        """
        read, write = STORES[kind]
        before = read(self.transaction, id)
        write(self.transaction, id, change(before.properties))
        after = read(self.transaction, id)
        self.load_entities([*before.entities, *after.entities])
        if self.tables[kind].get(id) is None:
            self.tables[kind].know(id, before)
        self.tables[kind].put(id, after)

    def steps(self) -> list[Step]:
        return [step for table in self.tables.values() for step in table.steps()]

    def flush(self) -> None:
        """Let the transaction's own statements see what has been drafted so far."""
        write_steps(self.transaction, self.entities.take_unwritten(), self.facts.take_unwritten())

    def commit(self, author: Author, action: str, **details: Any) -> int | None:
        """The number of the change, or None if nothing changed."""
        steps, outside = self.steps(), list(self.noticed.values())
        noticed = [step for group in outside for step in group]
        if not (steps or noticed):
            return None
        self.flush()
        # An import has checked its own facts.
        self.write([*noticed, *steps], to_check=bool(noticed) or action != "import")
        if verdicts := [{"id": step.id, **step.after._asdict()} for step in self.verdicts.steps()]:
            self.transaction.run("review/decide", verdicts=verdicts)
        for step in self.schemas.steps():
            self.transaction.run("store/set", properties={"schema": step.after and step.after.text})
            # Facts that were right may now be wrong.
            self.transaction.run("store/set", properties={"swept": None, "sweep_after": None})
        names = {
            step.id: step.before.name for step in [*noticed, *steps] if step.kind == "entity" and step.before
        }
        names |= {id: state.name for id, state in self.entities.current.items()}
        for group in outside if len(outside) <= MOST_SEPARATE_CHANGES else [noticed]:
            record_change(self.transaction, OUTSIDE, "outside", group, names)
        return record_change(self.transaction, author, action, steps, names, **details) if steps else None


def drafting[T](graph: Graph, work: Callable[[Draft], T]) -> T:
    return graph.exclusively(lambda transaction: work(Draft(transaction)))
