"""Reading entities and facts beside the ledger: what Politigraph last knew of each.

Any difference is an analyst's edit that was made elsewhere, in Neo4j Browser or by a script. It is noticed
here, before anything is built on it, and enters the history like any other.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json, to_json

from ..graph import Transaction
from ..states import NO_NOTES, EntityState, FactState, Notes, Step, Veto
from ..values import to_plain
from .marks import notes_after, veto_after
from .table import HeadedTable, Table

# In place of a ledger's count of problems, until the next sweep.
UNCHECKED = -1


class Ledger:
    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self.entities = Table[EntityState]("entity")
        self.notes = Table[Notes]("notes")
        self.facts = HeadedTable[FactState]("fact")
        self.vetoes = HeadedTable[Veto]("veto")
        # The edits made elsewhere, by the entity that they are about.
        self.noticed: dict[str, list[Step]] = defaultdict(list)
        self._loaded_entities: set[str] = set()
        self._loaded_heads: set[str] = set()
        self._has_all_entities = False

    def load_entities(self, ids: Iterable[str]) -> None:
        wanted = set(ids) - self._loaded_entities
        self._loaded_entities |= wanted
        if not wanted or self._has_all_entities:
            return
        gone = []
        for id, labels, properties, entry in self.transaction.run("ledger/entities", ids=sorted(wanted)):
            live = labels and EntityState(sorted({*labels} - {"Entity"}), to_plain(properties))
            known, notes = from_json(entry) if entry else (None, None)
            known, notes = known and EntityState(*known), notes and Notes(*notes)
            if live != known:
                earlier, notes = notes, notes_after(notes or NO_NOTES, known, live)
                self.noticed[id] += [Step("entity", id, known, live), Step("notes", id, earlier, notes)]
                gone += [] if live else [id]
            self.entities.know(id, live)
            self.notes.know(id, notes)
        if gone:
            self.load_facts([*gone, *self.heads_that_name(gone)])

    def load_all_entities(self) -> None:
        self.transaction.run("entities/identify")
        self.load_entities(self.transaction.run("ledger/ids", after="", limit=2**62))
        self._has_all_entities = True

    def load_facts(self, heads: Iterable[str]) -> None:
        """The facts that run from these entities, and the entities at both ends."""
        wanted = set(heads) - self._loaded_heads
        self._loaded_heads |= wanted
        if not wanted:
            return
        known: dict[str, FactState] = {}
        rows = self._identified_facts(sorted(wanted))
        for _, entry, _ in rows:
            facts, vetoes = from_json(entry) if entry else ([], {})
            known |= {state[3]["id"]: FactState(*state) for state in facts}
            for id, veto in vetoes.items():
                self.vetoes.know(id, Veto(*veto))
        differences = []
        for head, _, facts in rows:
            for relationship, tail, properties, _ in facts:
                id, visible = properties["id"], (head, relationship, tail, to_plain(properties))
                state = before = known.pop(id, None)
                if before is None or before.visible != visible:
                    state = FactState(
                        *visible, before.datasets if before else {}, before.edits + 1 if before else 1
                    )
                    differences.append(Step("fact", id, before, state))
                self.facts.know(id, state)
        differences += [Step("fact", id, before, None) for id, before in known.items()]
        tails = (fact[1] for _, _, facts in rows for fact in facts)
        self.load_entities([*wanted, *tails, *(id for step in differences for id in step.entities)])
        for step in differences:
            self._notice(step)

    def heads_that_name(self, texts: Iterable[str]) -> list[str]:
        """The heads whose ledger may hold one of these ids or data sets' names."""
        return self.transaction.run("ledger/containing", texts=[to_json(text).decode() for text in texts])

    def write(self, steps: Iterable[Step], *, to_check: bool) -> None:
        """Bring the ledger up to date for all that these steps changed."""
        rows: dict[str, dict[str, Any]] = defaultdict(dict)
        for step in steps:
            if step.kind in ("entity", "notes"):
                rows[step.id]["entity"] = None
            elif step.kind in ("fact", "veto"):
                for state in filter(None, step[2:]):
                    rows[state.head]["facts"] = None
        for id, row in rows.items():
            entity, notes = self.entities.get(id), self.notes.get(id)
            if "entity" in row and (entity or notes):
                row["entity"] = to_json((entity, notes)).decode()
            if "facts" in row:
                row["facts"] = to_json(
                    (list(self.facts.by_head[id].values()), self.vetoes.by_head[id])
                ).decode()
            row |= {"id": id, "name": entity.name} if entity else {"id": id}
            row |= {"problems": UNCHECKED} if to_check else {}
        self.transaction.run("ledger/write", ledgers=list(rows.values()))

    def _notice(self, step: Step) -> None:
        # The facts that went with an entity are part of its removal.
        about = next((id for id in step.entities if not self.entities.get(id)), step.entities[0])
        self.noticed[about].append(step)
        if (veto := veto_after(step.before, step.after)) and not self.vetoes.get(veto[0]):
            self.vetoes.know(*veto)
            self.noticed[about].append(Step("veto", veto[0], None, veto[1]))

    def _identified_facts(self, heads: list[str]) -> list[Any]:
        rows = self.transaction.rows(self.transaction.cypher("ledger/facts"), ids=heads)
        seen, unnamed, unnamed_tails = set(self.facts.current), [], False
        new = {
            id
            for _, entry, facts in rows
            for fact in facts
            if type(id := fact[2].get("id")) is str and id not in (entry or "")
        }
        # The fact that one was copied from may run from an entity that is not among these.
        copied = set(self.transaction.run("facts/copied", ids=list(new))) if new else set()
        # Of two facts with one id, the one that the ledger knows keeps it.
        for _, entry, facts in sorted(rows, key=lambda row: row[1] is None):
            ids = [fact[2].get("id") for fact in facts]
            if entry and len({*map(str, ids)}) < len(ids):
                known = {(state[1], state[2], state[3]["id"]) for state in from_json(entry)[0]}
                facts.sort(key=lambda fact: (fact[0], fact[1], str(fact[2].get("id"))) not in known)
            for _, tail, properties, element in facts:
                unnamed_tails |= type(tail) is not str
                if (
                    type(id := properties.get("id")) is not str
                    or id in seen
                    or (id in copied and id not in (entry or ""))
                ):
                    unnamed.append(element)
                else:
                    seen.add(id)
        if not (unnamed or unnamed_tails):
            return rows
        self.transaction.run("entities/identify")
        self.transaction.run("facts/identify", elements=unnamed, copies=True)
        return self._identified_facts(heads)
