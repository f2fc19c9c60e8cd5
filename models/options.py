"""What can be asked of training. The API and the command line validate with these, without loading torch."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ..core.records import Keyword, Name, Record

# A calibrated probability from here up counts as confident, if validation bears it out.
CONFIDENT_PROBABILITY = 0.75

Seed = Annotated[int, Field(ge=0, lt=2**32)]
Method = Annotated[Literal["transe", "rotate"], BeforeValidator(lambda name: str(name).lower())]


class EmbeddingOptions(Record):
    method: Method = "transe"
    dimensions: int = Field(default=200, ge=2, le=2048)
    epochs: int = Field(default=30, ge=1, le=10_000)
    seed: Seed = 0


class PerspectiveOptions(Record):
    corpus: Name | None = Field(default=None, description="Without one, every labelled article.")
    task: Keyword | None = Field(
        default=None, description="Needed only where the labels are for several tasks."
    )
    encoder: Name = Field(default="distilbert/distilroberta-base", description="A hub name or a folder.")
    max_words: int = Field(default=1000, ge=20, le=100_000, description="How much of an article is read.")
    hidden: int = Field(default=512, ge=2, le=2048)
    layers: int = Field(default=2, ge=0, le=8)
    epochs: int = Field(default=50, ge=1, le=1000, description="At most; validation picks how many.")
    seed: Seed = 0


TrainingOptions = EmbeddingOptions | PerspectiveOptions
OPTIONS_BY_MODEL: dict[str, type[TrainingOptions]] = {
    "embeddings": EmbeddingOptions,
    "perspective": PerspectiveOptions,
}
