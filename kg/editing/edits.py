"""What an analyst can ask for. The API, the command line, batches and the review queue all use these."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, FiniteFloat

from ...core.dates import Day
from ...core.records import Name, Record, Text
from ..datasets import Aliases, EntityId, EntityName, Fact, OutsideIds

MAX_BATCH = 1000


def _none_if_blank(value: Any) -> Any:
    return None if isinstance(value, str) and not value.strip() else value


# A form or a command line has no null.
Blank = BeforeValidator(_none_if_blank)
Reference = Annotated[Name, Field(description="An entity's id, name or alias.")]
Reason = Annotated[Text | None, Blank, Field(description="Why; kept in the history.")]
IfMatch = Annotated[Text | None, Field(description="The `etag` that was read; refused if it has changed.")]


class _FactDetails(Record):
    source: Annotated[Text | None, Blank] = None
    start: Annotated[Day | None, Blank] = None
    end: Annotated[Day | None, Blank] = None
    known_until: Annotated[Day | None, Blank] = None
    score: Annotated[FiniteFloat | None, Blank] = None
    reason: Reason = None


class NewTriple(_FactDetails):
    head: Reference
    relation: Name
    tail: Reference


class TripleChanges(_FactDetails):
    """Fields that are left out stay as they are; null clears one."""

    head: Reference | None = None
    relation: Name | None = None
    tail: Reference | None = None


class NewEntity(Record):
    name: EntityName
    type: Name
    id: EntityId | None = Field(default=None, description="Without one, it is made from the name.")
    aliases: Aliases = ()
    external_ids: OutsideIds = Field(default_factory=dict)
    role: Annotated[Name | None, Blank] = None
    namesake: bool = Field(default=False, description="It is not the entity that has this name already.")
    reason: Reason = None


class EntityChanges(Record):
    """Fields that are left out stay as they are. The old name becomes an alias unless `aliases` is given."""

    name: EntityName | None = None
    type: Name | None = None
    aliases: Aliases | None = None
    external_ids: OutsideIds | None = None
    add_aliases: Aliases = ()
    remove_aliases: Aliases = ()
    add_external_ids: OutsideIds = Field(default_factory=dict)
    remove_external_ids: tuple[Name, ...] = Field(default=(), description="Schemes, such as `wikidata`.")
    role: Annotated[Name | None, Blank] = None
    reason: Reason = None


class AddTriple(NewTriple):
    op: Literal["add_triple"] = "add_triple"

    @classmethod
    def of(cls, fact: Fact) -> AddTriple:
        given = fact._asdict().items()
        return cls.model_validate(
            {name: value for name, value in given if name in cls.model_fields and value is not None}
        )


class ChangeTriple(TripleChanges):
    op: Literal["change_triple"] = "change_triple"
    id: Name
    if_match: IfMatch = None


class RetractTriple(Record):
    op: Literal["retract_triple"] = "retract_triple"
    id: Name
    if_match: IfMatch = None
    reason: Reason = None


class AddEntity(NewEntity):
    op: Literal["add_entity"] = "add_entity"
    unless_known: bool = Field(default=False, description="Do nothing if one of this name and kind is there.")


class ChangeEntity(EntityChanges):
    op: Literal["change_entity"] = "change_entity"
    entity: Reference
    if_match: IfMatch = None


class RetractEntity(Record):
    op: Literal["retract_entity"] = "retract_entity"
    entity: Reference
    with_facts: bool = Field(default=False, description="Retract its facts too.")
    if_match: IfMatch = None
    reason: Reason = None


class Merge(Record):
    op: Literal["merge"] = "merge"
    entity: Reference
    into: Reference
    if_match: IfMatch = None
    reason: Reason = None


Edit = Annotated[
    AddTriple | ChangeTriple | RetractTriple | AddEntity | ChangeEntity | RetractEntity | Merge,
    Field(discriminator="op"),
]


class Batch(Record):
    """All or nothing, in order: an edit can name an entity that an earlier one adds."""

    edits: list[Edit] = Field(min_length=1, max_length=MAX_BATCH)
    reason: Reason = None
