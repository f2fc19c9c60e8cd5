"""A relational tuple: what one clause of an article claims. It is no fact until an analyst makes it one."""

from typing import NamedTuple

from pydantic import Field

from ...core.records import Record

# Characters within a paragraph.
Span = tuple[int, int]


class Chunk(NamedTuple):
    # The paper's S, V, Od, Oi, Op, C or A.
    role: str
    head: list[Span]
    phrase: list[Span]


class Skeleton(NamedTuple):
    """What an article's graph needs of a tuple."""

    paragraph: int
    clause_type: str
    predicate: str
    # Each chunk's role and head.
    heads: list[tuple[str, list[Span]]]


class Claim(NamedTuple):
    """A plain tuple, since an article has about a hundred."""

    subject: str
    predicate: str
    object: str | None
    extra: list[str]
    clause_type: str
    negated: bool
    modality: str | None
    attributed_to: str | None
    confidence: float
    passive: bool
    verb: str
    lemma: str
    paragraph: int
    sentence: Span
    chunks: list[Chunk]
    # Where the words that head its participants start, to find their mentions by: SUBJECT or OBJECT, the
    # offset, and whether that one acts, as a subject does unless the clause is passive.
    participants: list[tuple[str, int, bool]]
    speaker_start: int | None

    @property
    def skeleton(self) -> Skeleton:
        heads = [(chunk.role, chunk.head) for chunk in self.chunks]
        return Skeleton(self.paragraph, self.clause_type, self.predicate, heads)


class Tuple(Record):
    subject: str
    predicate: str
    object: str | None
    extra: list[str] = Field(description="Further arguments and adverbials.")
    clause_type: str
    negated: bool
    modality: str | None = Field(description="Null where the clause is plainly asserted.")
    attributed_to: str | None = Field(description="Who says or thinks so, if not the article itself.")
    confidence: float
    passive: bool
    lemma: str
    paragraph: int
    sentence: str

    @classmethod
    def of(cls, claim: Claim, paragraph: str) -> Tuple:
        fields = {name: value for name, value in claim._asdict().items() if name in cls.model_fields}
        return cls.model_validate(fields | {"sentence": paragraph[slice(*claim.sentence)]})

    def in_words(self) -> str:
        """Never without its marks."""
        marks = ["negated"] * self.negated + [self.modality] * bool(self.modality)
        marks += [f"according to {self.attributed_to}"] * bool(self.attributed_to)
        parts = " | ".join(filter(None, (self.subject, self.predicate, self.object, *self.extra)))
        return f"{parts} [{', '.join(map(str, marks))}]" if marks else parts
