"""An analyst's corrections to mentions, tuples, ratings and labels, and making a fact of a tuple.

Each can be undone.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from ...core.errors import ConflictError, InvalidInputError, NotFoundError
from ...core.records import MAX_TEXT, Keyword, Name, Record, Text
from ..articles import DEFAULT_TASK
from ..editing.apply import Edited
from ..editing.draft import Draft, drafting
from ..editing.edits import AddTriple, Blank, Reason, TripleChanges
from ..editing.fact_edits import add_triple
from ..editing.journal import Author
from ..entities import EntityRef, resolve
from ..graph import Graph
from ..values import Properties
from .annotations import TUPLE_FIELDS, read_paragraph, span_key, span_of
from .outlets import Outlet, find_outlet
from .selection import Lower
from .stored_tuples import StoredTuple, get_tuple

Offset = Annotated[int, Field(ge=0, le=10**9)]


class MentionCorrection(Record):
    paragraph: Offset
    start: Offset
    end: Offset
    entity: Annotated[Name | None, Blank] = Field(
        description="Whom these words mean; null for nobody in the graph."
    )
    reason: Reason = None


class TupleCorrection(Record):
    """Fields that are left out stay as they are; null clears one."""

    subject: Text | None = None
    predicate: Text | None = None
    object: Annotated[Text | None, Blank] = None
    extra: list[Text] | None = Field(default=None, max_length=50)
    negated: bool | None = None
    modality: Annotated[Keyword | None, Blank] = None
    attributed_to: Annotated[Text | None, Blank] = None
    lemma: Keyword | None = None
    subjects: list[Name] | None = Field(
        default=None, max_length=50, description="Without it, whom a new subject names."
    )
    objects: list[Name] | None = Field(default=None, max_length=50)
    rejected: bool | None = None
    reason: Reason = None


class FactFromTuple(TripleChanges):
    """The head and tail are the tuple's subject and object, unless they are given."""

    relation: Name  # pyright: ignore[reportGeneralTypeIssues, reportIncompatibleVariableOverride]
    despite_marks: bool = Field(default=False, description="Even though it is negated, hedged or attributed.")


class Rating(Record):
    side: Annotated[Keyword | None, Blank] = Field(
        description="Such as left, center or right; null for none."
    )
    source: Text
    reason: Reason = None


class AnalystLabel(Record):
    label: Annotated[Lower | None, Blank] = Field(description="Null takes an analyst's label away.")
    task: Keyword = DEFAULT_TASK
    new: bool = Field(default=False, description="It is meant as a label that the task does not have yet.")
    reason: Reason = None


def label_article(graph: Graph, id: str, asked: AnalystLabel, by: str) -> int | None:
    """A slip of the keyboard must not become a class that models are trained on."""

    def work(draft: Draft) -> None:
        known = draft.transaction.run("articles/labels_of_task", id=id, task=asked.task)
        if asked.label and len(known) > 1 and asked.label not in known and not asked.new:
            problem = f"the {asked.task} labels are {', '.join(sorted(known)[:30])}; for another, say `new`"
            raise InvalidInputError.from_fields({"label": problem})
        draft.annotate("label", f"{id}~{asked.task}", lambda _: {"label": asked.label})

    return _recorded(graph, work, by, asked.reason)[1]


def correct_mention(graph: Graph, article: str, asked: MentionCorrection, by: str) -> int | None:
    def work(draft: Draft) -> None:
        id = f"{article}~{asked.paragraph}"
        text = read_paragraph(draft.transaction, id)["text"]
        if not asked.start < asked.end <= len(text):
            raise InvalidInputError.from_fields(
                {"end": f"it must be after the start, and at most {len(text)}"}
            )
        entity = asked.entity and resolve(draft.transaction, asked.entity).id
        corrected = {span_key(text, asked.start, asked.end): {"entity": entity, "corrected": True}}
        draft.annotate("mention", id, lambda mentions: overruled(mentions, corrected))

    return _recorded(graph, work, by, asked.reason)[1]


def overruled(mentions: Properties, corrections: Properties) -> Properties:
    """With the corrections in place of any mention that they touch."""
    spans = list(map(span_of, corrections))

    def is_clear(start: int, end: int) -> bool:
        return all(end <= first or last <= start for first, last in spans)

    return {key: value for key, value in mentions.items() if is_clear(*span_of(key))} | corrections


def correct_tuple(graph: Graph, id: str, asked: TupleCorrection, by: str) -> tuple[StoredTuple, int | None]:
    given = asked.model_dump(include={*TUPLE_FIELDS, "rejected"} & asked.model_fields_set)
    if cleared := [
        name
        for name in ("subject", "predicate", "negated", "lemma", "rejected")
        if given.get(name, "") is None
    ]:
        raise InvalidInputError.from_fields({cleared[0]: "it cannot be cleared"})

    def work(draft: Draft) -> StoredTuple:
        def change(old: Properties) -> Properties:
            new = {name: value for name, value in (old | given).items() if value is not None}
            for side in ("subject", "object"):
                if (names := getattr(asked, f"{side}s")) is not None:
                    new[f"{side}s"] = sorted({resolve(draft.transaction, name).id for name in names})
                elif new.get(side) != old.get(side):
                    new[f"{side}s"] = _named_by(draft, new.get(side))
            return new | {"corrected": old["corrected"] or new | {"rejected": old["rejected"]} != old}

        draft.annotate("tuple", id, change)
        return get_tuple(draft.transaction, id)

    return _recorded(graph, work, by, asked.reason)


def make_fact(graph: Graph, id: str, asked: FactFromTuple, by: str) -> Edited:
    def work(draft: Draft) -> Edited:
        found = get_tuple(draft.transaction, id)
        if (
            found.negated or found.modality or found.attributed_to or found.rejected
        ) and not asked.despite_marks:
            problem = "was rejected" if found.rejected else f"is no plain claim: {found.in_words()}"
            raise ConflictError(f"That tuple {problem}. To make a fact of it anyway, say `despite_marks`.")
        joined = draft.schema.relations[draft.schema.relation(asked.relation)]
        # In "Gorsuch was appointed by Trump", the one who appoints is the object.
        is_turned = found.passive and found.predicate.endswith(" by")
        heads, tails = (found.objects, found.subjects) if is_turned else (found.subjects, found.objects)
        if (article := found.article).sample:
            raise ConflictError("That tuple is from a sample article, whose events are invented.")
        citation = ", ".join(
            filter(
                None, (article.outlet, article.title, article.date, article.url or f"article {article.id}")
            )
        )
        fields = asked.model_dump(exclude={"despite_marks"}, exclude_none=True) | {
            "head": asked.head or _only("head", heads, joined.head),
            "tail": asked.tail or _only("tail", tails, joined.tail),
            "source": asked.source or citation.replace("; ", ", ")[-MAX_TEXT:],
        }
        state, created = add_triple(draft, AddTriple.parse(fields), by)
        reason = asked.reason or f"The article says: {found.sentence}"[:MAX_TEXT]
        return Edited(draft.triple(state), created, draft.commit(Author(by=by, reason=reason), "edit"))

    return drafting(graph, work)


def rate_outlet(graph: Graph, name: str, rating: Rating, by: str) -> tuple[Outlet, int | None]:
    def work(draft: Draft) -> Outlet:
        known = find_outlet(draft.transaction, _Named.parse({"name": name}).name).name
        draft.annotate(
            "rating", known, lambda _: {"side": rating.side, "source": rating.source, "corrected": True}
        )
        return find_outlet(draft.transaction, known)

    return _recorded(graph, work, by, rating.reason)


class _Named(Record):
    name: Name


def _recorded[T](
    graph: Graph, work: Callable[[Draft], T], by: str, reason: str | None
) -> tuple[T, int | None]:
    return drafting(graph, lambda draft: (work(draft), draft.commit(Author(by=by, reason=reason), "edit")))


def _named_by(draft: Draft, words: str | None) -> list[str]:
    with suppress(NotFoundError, ConflictError, InvalidInputError):
        return [resolve(draft.transaction, words or "").id]
    return []


def _only(side: str, entities: list[EntityRef], kinds: tuple[str, ...]) -> str:
    fitting = [entity.id for entity in entities if entity.type in kinds]
    if len(fitting) != 1:
        raise InvalidInputError.from_fields(
            {side: f"the tuple names {len(fitting)} entities that fit; give the one you mean"}
        )
    return fitting[0]
