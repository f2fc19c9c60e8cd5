"""What an analysis says."""

from typing import Annotated

from pydantic import Field

from ..core.records import Record
from ..kg.articles import Mention
from ..kg.entities import EntityRef
from ..kg.news.claims import Tuple
from ..kg.news.predictions import Verdict

Effect = Annotated[
    float,
    Field(description="How far the label's probability falls without it. Below zero, it speaks against."),
]


class ParagraphEvidence(Record):
    paragraph: int
    text: str | None = Field(description="Its opening.")
    effect: Effect


class EntityEvidence(Record):
    entity: EntityRef
    effect: Effect


class FactEvidence(Record):
    triple_id: str | None
    head: EntityRef
    relation: str
    tail: EntityRef
    start: str | None
    end: str | None
    effect: Effect


class Evidence(Record):
    """Each list runs from what speaks most for the label to what speaks most against it."""

    paragraphs: list[ParagraphEvidence] = Field(default=[])
    entities: list[EntityEvidence] = Field(default=[])
    facts: list[FactEvidence] = Field(default=[])


class Explanation(Record):
    perspective: Verdict
    evidence: Evidence


class Analysis(Record):
    id: str
    perspective: Verdict = Field(
        description="From the text and the graph; never from the outlet or the author."
    )
    creators: Verdict | None = Field(
        description="From the creator network, if one is active and there is a byline."
    )
    category: Verdict | None = Field(description="From the category model, if one is active.")
    other_tasks: dict[str, Verdict] = Field(description="From the active runs of other tasks, by task.")
    topic: str | None = Field(description="The article's own, or else the likeliest.")
    mentions: list[Mention]
    tuples: list[Tuple]
    evidence: Evidence
