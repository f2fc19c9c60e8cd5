"""One import: all or nothing, as one change that can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import Field, model_validator

from ...core.errors import InvalidInputError
from ...core.progress import Progress, silent
from ...core.records import Name, Record
from ..datasets import Dataset, Fact
from ..duplicates import propose_duplicates
from ..editing.draft import Draft, drafting
from ..editing.edits import Reason
from ..editing.journal import Author
from ..editing.wording import headline, tally
from ..graph import Graph
from ..history import StepView
from ..review import Suggestion, propose
from ..rules import fact_problems
from .directory import Directory
from .entities import import_entity, retire_entities
from .facts import FactImport

MOST_LISTED = 10_000


class ImportOptions(Record):
    dataset: Name | None = Field(default=None, description="The data set's name. Without one, the file's.")
    replace: bool = Field(default=False, description="Also retire what this data set no longer has.")
    dry_run: bool = Field(default=False, description="Show what would change, and write nothing.")
    skip_bad: bool = Field(default=False, description="Import the good rows even if others are bad.")
    reason: Reason = None

    @model_validator(mode="after")
    def _retires_only_what_is_gone(self) -> Self:
        if self.replace and self.skip_bad:
            raise ValueError("replace cannot skip bad rows, since it would retire their facts; correct them")
        return self


@dataclass
class Incoming:
    """What a reader makes of a file, once it knows the graph's entities."""

    dataset: Dataset
    # See `FactImport`.
    reconcile: bool = False
    # Each with its place and the cause. Bad rows stop the import, unless they are to be skipped.
    bad_rows: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)


class ImportReport(Record):
    dataset: str
    dry_run: bool
    change: int | None = Field(description="Its number in the history; null if nothing was written.")
    summary: str
    counts: dict[str, int]
    new_entities: list[str]
    withheld: list[str] = Field(description="Facts that an analyst's work, or other dates, kept out.")
    left_out: list[str] = Field(description="Rows that are bad, or that match nobody.")
    ignored_columns: list[str]
    steps: list[StepView] = Field(description="For a dry run, what would change. Each list stops at 10,000.")


def run_import(
    graph: Graph,
    read: Callable[[Directory], Incoming],
    options: ImportOptions,
    by: str,
    progress: Progress = silent,
    store_properties: dict[str, Any] | None = None,
) -> ImportReport:
    name = options.dataset or "upload"

    def work(draft: Draft) -> ImportReport:
        progress("Importing", 0, 3)
        directory = Directory(draft)
        incoming = read(directory)
        if incoming.bad_rows and not options.skip_bad:
            raise InvalidInputError.from_rows(incoming.bad_rows)
        incoming.left_out += incoming.bad_rows
        progress("Importing", 1, 3)
        facts = _draft_import(directory, incoming, name, options.replace)
        steps = [step for step in draft.steps() if step.is_shown]
        new = {step.id: step.after for step in steps if step.kind == "entity" and step.before is None}
        names = {id: state.name for id, state in draft.entities.current.items()}
        names |= {step.id: step.before.name for step in steps if step.kind == "entity" and step.after is None}
        suggestions = [*incoming.suggestions, *facts.suggestions]
        change, proposed = None, len(suggestions)
        progress("Importing", 2, 3)
        if not options.dry_run:
            change = draft.commit(Author(by=by, reason=options.reason), "import", dataset=name)
            proposed = propose(draft.transaction, suggestions, f"import of {name}")
            proposed += propose_duplicates(draft, new) if new else 0
            draft.transaction.run("store/set", properties=store_properties or {})
        progress("Importing", 3, 3)
        others = {"withheld": len(facts.withheld), "left_out": len(incoming.left_out), "proposed": proposed}
        return ImportReport(
            dataset=name,
            dry_run=options.dry_run,
            change=change,
            summary=headline(steps, names),
            counts={
                "facts_added": 0,
                **tally(steps),
                "facts_already_there": facts.already_there,
                **others,
                **incoming.counts,
            },
            new_entities=[
                f"{state.name} ({state.labels[0].lower()})" for state in [*new.values()][:MOST_LISTED]
            ],
            withheld=facts.withheld[:MOST_LISTED],
            left_out=incoming.left_out[:MOST_LISTED],
            ignored_columns=incoming.ignored_columns,
            steps=[StepView.of(step, names) for step in steps[: MOST_LISTED * options.dry_run]],
        )

    return drafting(graph, work)


def _draft_import(directory: Directory, incoming: Incoming, name: str, replace: bool) -> FactImport:
    draft, dataset = directory.draft, incoming.dataset
    ids: dict[str, str] = {}
    for entity in dataset.entities:
        draft.schema.kind(entity.type)
        id = ids[entity.id] = directory.identify(entity, entity.id in dataset.provisional, name)
        free = tuple(old for old in entity.former_ids if directory.with_id(old) in (None, id))
        import_entity(
            draft,
            id,
            entity.model_copy(update={"former_ids": free}) if entity.former_ids else entity,
            name,
            replace,
        )
    kinds = {id: draft.schema.kind_of(state.labels) for id, state in draft.entities.current.items()}
    facts: list[Fact] = []
    for fact in dataset.facts:
        head, tail = ids.get(fact.head, fact.head), ids.get(fact.tail, fact.tail)
        if head != fact.head or tail != fact.tail:
            if head == tail:
                # The two have been merged, and the merge dropped the fact between them.
                continue
            fact = fact._replace(head=head, tail=tail)
        if incoming.reconcile and head in kinds and tail in kinds:
            if fact.relation not in draft.schema.relations:
                raise InvalidInputError(
                    f"This source needs the relation {fact.relation}, which the schema lacks."
                )
            if problems := fact_problems(draft.schema, fact, kinds[head], kinds[tail]):
                incoming.left_out.append(f"{draft.describe(fact)}: {'; '.join(problems.values())}")
                continue
        facts.append(fact)
    work = FactImport(directory, name, replace, incoming.reconcile)
    work.run(facts)
    if replace:
        retire_entities(
            draft, name, {*ids.values(), *(end for fact in facts for end in (fact.head, fact.tail))}
        )
    return work
