"""Every entity that the graph has or has had, indexed in memory, since an import looks up many."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from ...core.names import PersonName, name_key
from ..datasets import Entity
from ..editing.draft import Draft
from ..editing.entity_edits import fresh_id
from ..entities import best_named


class Directory:
    """An id that it gives may be of an entity that an analyst retracted. Facts about those are withheld."""

    def __init__(self, draft: Draft) -> None:
        draft.load_all_entities()
        self.draft, self.schema = draft, draft.schema
        self.retracted = {id for id, notes in draft.notes.current.items() if notes.retracted}
        self._ids: dict[str, str] = {}
        self._outside_ids: dict[str, list[str]] = defaultdict(list)
        self._given: set[str] = set()
        for id in self.retracted:
            self._ids |= dict.fromkeys(
                [*(old for old in draft.notes_on(id).dropped if draft.notes.get(old)), id], id
            )
            for dropped in draft.notes_on(id).dropped:
                self._outside_ids[dropped].append(id)
        for id, state in draft.entities.current.items():
            self._ids |= dict.fromkeys(state.listed("former_ids"), id)
            for external_id in state.listed("external_ids"):
                self._outside_ids[external_id].append(id)
        self._ids |= {id: id for id in draft.entities.current}

    def with_id(self, id: str) -> str | None:
        """Follows merges."""
        return self._ids.get(id)

    def with_outside_ids(self, external_ids: Sequence[str]) -> list[str]:
        """Those that share the most of them."""
        shared = Counter(id for external_id in external_ids for id in self._outside_ids.get(external_id, ()))
        live = Counter({id: number for id, number in shared.items() if id not in self.retracted}) or shared
        return sorted(id for id, number in live.items() if number == max(live.values()))

    def kind(self, id: str) -> str | None:
        state = self.draft.entities.get(id)
        return state and self.schema.kind_of(state.labels)

    def named(self, name: str, kinds: Collection[str] = ()) -> list[str]:
        """By the API's rules, and failing those by a name that an analyst has since changed."""

        def wanted(ids: Collection[str]) -> list[str]:
            return [id for id in ids if not kinds or self.kind(id) in (None, *kinds)]

        if found := wanted(
            [id] if (id := self.with_id(name)) else self.with_outside_ids([name]) if ":" in name else []
        ):
            return found
        key, entities = name_key(name) or name, self.draft.entities.current
        alike = {*self._names.get(key, ()), *self._names.get("".join(PersonName.parse(name).core), ())}
        found = best_named(
            name, wanted(sorted(alike)), lambda id: entities[id].names, lambda id: self.kind(id) == "person"
        )
        return found or wanted(self._former_names.get(key, ()))

    def identify(self, entity: Entity, is_provisional: bool, dataset: str) -> str:
        """The id that an incoming entity has in this graph, or is to have."""
        same_id, sharing = self.with_id(entity.id), self.with_outside_ids(entity.external_ids)
        if same_id and (same_id in sharing or not is_provisional):
            return same_id
        if sharing:
            return sharing[0]
        if same_id and dataset in self.draft.notes_on(entity.id).datasets:
            return same_id
        # A name alone never makes two people one.
        if is_provisional and entity.type != "person":
            if same_id and self.kind(same_id) in (None, entity.type):
                return same_id
            if len(named := self.named(entity.name, [entity.type])) == 1:
                return named[0]
        is_taken = same_id or (is_provisional and entity.id in self._given)
        return self.new_id(entity.id) if is_taken else self.reserve(entity.id)

    def new_id(self, name: str) -> str:
        return self.reserve(fresh_id(name, lambda id: id in self._ids or id in self._given))

    def reserve(self, id: str) -> str:
        """Keep `new_id` from giving it."""
        self._given.add(id)
        return id

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for id, state in self.draft.entities.current.items():
            for name in state.names:
                index[name_key(name) or name].append(id)
                if "Person" in state.labels:
                    index["".join(PersonName.parse(name).core)].append(id)
        return index

    @cached_property
    def _former_names(self) -> dict[str, set[str]]:
        index = defaultdict(set)
        for id, notes in self.draft.notes.current.items():
            for name in notes.former_names if id in self._ids else ():
                index[name_key(name) or name].add(self._ids[id])
        return index
