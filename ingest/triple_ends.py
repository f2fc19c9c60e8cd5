"""Which entity each head and tail in a table of facts means: a known one, or one that the table brings."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import InvalidInputError
from ..core.names import name_key
from ..core.records import MAX_NAME
from ..core.spreadsheets import cell_as_list
from ..kg.datasets import DETAILS, Entity, checked_id
from ..kg.entities import candidates
from ..kg.importing.directory import Directory
from ..kg.rules import a_kind
from .tables.table import Row

_COLUMNS = {side: [f"{side}_{name}" for name in ("id", "type", *DETAILS)] for side in ("head", "tail")}


@dataclass
class _Described:
    id: str
    name: str
    # Those that every row so far allows.
    kinds: tuple[str, ...]
    details: dict[str, Any] = field(default_factory=dict)


class Ends:
    def __init__(self, directory: Directory) -> None:
        self._directory, self._schema = directory, directory.schema
        self._described: dict[str, _Described] = {}
        self._by_name: dict[str, list[_Described]] = defaultdict(list)
        self._resolved: dict[tuple[Any, ...], str] = {}

    def define(self, rows: Iterable[Row]) -> None:
        """Read first the entities that rows give with an id, so that any row can then use their names."""
        for _, cells, _ in rows:
            for side, (id_column, *_) in _COLUMNS.items():
                if id_column in cells and cells[id_column] not in self._described:
                    # A bad row is reported when it is read as a fact.
                    with suppress(ValueError, InvalidInputError):
                        self.id_of(cells, side, self._schema.kinds)

    def id_of(self, cells: dict[str, str], side: str, kinds: tuple[str, ...]) -> str:
        given = () if cells.keys().isdisjoint(_COLUMNS[side]) else tuple(map(cells.get, _COLUMNS[side]))
        key = (cells.get(side), kinds, *given)
        if key not in self._resolved:
            try:
                self._resolved[key] = self._resolve(" ".join((key[0] or "").split()), kinds, *given)
            except (ValueError, InvalidInputError) as error:
                raise ValueError(f"{side}: {error}") from None
        return self._resolved[key]

    def kind(self, id: str) -> str | None:
        """None for an entity that an analyst retracted."""
        known = self._directory.with_id(id)
        return self._directory.kind(known) if known else self._described[id].kinds[0]

    def was_merged(self, id: str) -> bool:
        state = self._directory.draft.entities.get(id)
        return bool(state and state.listed("former_ids"))

    def entities(self, ids: Iterable[str]) -> list[Entity]:
        described = filter(None, map(self._described.get, dict.fromkeys(ids)))
        return [
            Entity(id=entity.id, name=entity.name, type=kind, **entity.details)
            for entity in described
            if (kind := self.kind(entity.id)) in self._schema.kinds
        ]

    def _resolve(
        self,
        name: str,
        kinds: tuple[str, ...],
        id: str | None = None,
        kind: str | None = None,
        *cells: str | None,
    ) -> str:
        if not (name or id):
            raise ValueError("it is empty")
        if len(name) > MAX_NAME:
            raise ValueError(f"it is over {MAX_NAME} characters")
        details = {
            name: cell if name == "role" else cell_as_list(cell)
            for name, cell in zip(DETAILS, cells, strict=False)
            if cell
        }
        if details:
            Entity.parse({"id": "-", "name": "-", "type": "-", **details})
        if malformed := [text for text in details.get("external_ids", ()) if not all(text.partition(":"))]:
            raise ValueError(f"write the outside id {malformed[0]!r} as scheme:value")
        kinds = (self._schema.kind(kind),) if kind else kinds
        id = (
            self._by_id(id, name, kinds, details)
            if id
            else self._by_name_alone(name, kinds, bool(kind), details)
        )
        if details and id not in self._described:
            self._described[id] = _Described(id, self._directory.draft.name(id), kinds)
        if entity := self._described.get(id):
            entity.details = details | entity.details
            entity.kinds = tuple(allowed for allowed in entity.kinds if allowed in kinds) or entity.kinds
        return self._directory.with_id(id) or id

    def _by_id(self, id: str, name: str, kinds: tuple[str, ...], details: dict[str, Any]) -> str:
        directory, known = self._directory, self._directory.with_id(id)
        earlier = self._described.get(id)
        if not name and not (known or earlier):
            raise ValueError(f"no entity has the id {id[:80]!r}; give its name too")
        is_its_name = not name or (known and known in directory.named(name))
        if earlier and not is_its_name and name_key(name) != name_key(earlier.name):
            raise ValueError(
                f"the id {id} is {earlier.name!r} in another row, but {name!r} here; clear or correct it"
            )
        if known and not (is_its_name or earlier):
            # It may have been renamed where the file was made, or someone typed over the name and left the
            # id.
            is_renamed = any(known in directory.named(alias) for alias in details.get("aliases", ()))
            if directory.named(name, kinds) or not (is_renamed or details.get("external_ids")):
                raise ValueError(
                    f"the id {id} is {directory.draft.name(known)!r}, not {name!r}; clear or correct it"
                )
        if name and not earlier:
            self._describe(id if known else directory.reserve(checked_id(id)), name, kinds)
        return id

    def _by_name_alone(
        self, name: str, kinds: tuple[str, ...], is_stated: bool, details: dict[str, Any]
    ) -> str:
        directory = self._directory
        found = directory.with_outside_ids(details.get("external_ids", ())) or directory.named(name, kinds)
        brought = [
            entity for entity in self._by_name[name_key(name) or name] if not directory.with_id(entity.id)
        ]
        found += [entity.id for entity in brought if not set(entity.kinds).isdisjoint(kinds)]
        if name in self._described:
            return name
        if len(found) > 1:
            details_by_id = {
                known.id: known.description for known in candidates(directory.draft.transaction, found)
            }
            choices = "; ".join(f"{id} ({details_by_id[id]})" if id in details_by_id else id for id in found)
            raise ValueError(f"{len(found)} entities are called {name!r}; give the id of one: {choices}")
        if found:
            return found[0]
        if not is_stated and (others := [*directory.named(name), *(entity.id for entity in brought)]):
            problem = (
                f"{name!r} is {a_kind(self.kind(others[0]) or 'entity')}, but here it must be "
                f"{a_kind(*kinds)}"
            )
            raise ValueError(f"{problem}; for another of that name, give its type in head_type or tail_type")
        return self._describe(directory.new_id(name), name, kinds).id

    def _describe(self, id: str, name: str, kinds: tuple[str, ...]) -> _Described:
        entity = self._described[id] = _Described(id, name, kinds)
        self._by_name[name_key(name) or name].append(entity)
        return entity
