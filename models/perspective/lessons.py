"""From what was read in Neo4j to what the members are fitted on."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ...core.cluster import Cluster
from ...core.memory import without_collection
from ...core.progress import Progress
from ...core.settings import Settings
from ..device import choose_device
from ..embeddings.pinning import entity_vectors
from ..evaluation.splits import Splitter
from ..examples import Examples
from ..options import PerspectiveOptions, ReaderOptions
from ..runs import Runs
from ..text.copies import sketch_of, stories_of
from ..text.encoder import Encoders, TextEncoder
from ..text.ridge import LEAST_ARTICLES
from ..text.vector_cache import encode_cached
from .inputs import REPORT_EVERY, Inputs
from .member import Lesson
from .reading import DEFAULT_WORDS, read

# The encoder's share of an article by the size of the corpus, which keeps encoding to about an hour.
WORDS_UP_TO = {4000: DEFAULT_WORDS, 12_000: 300}
LEAST_WORDS = 120
NEED_THE_ENCODER = {"vectors", "kgap", "network"}
# Texts that are alike on this scale come from a form or a template, and are no wire copy.
LARGEST_STORY, LARGEST_SHARE = 10, 0.1


@dataclass(frozen=True)
class Prepared:
    lesson: Lesson
    encoders: Encoders
    encoder: TextEncoder | None
    # The run that its entities' vectors are from, if any.
    embeddings_run: str | None

    @cached_property
    def sketches(self) -> list[np.ndarray]:
        readings = self.lesson.inputs.readings[: len(self.lesson.articles)]
        return [sketch_of(passage.plain for passage in reading.passages) for reading in readings]

    @cached_property
    def splitter(self) -> Splitter:
        stories = stories_of(self.sketches)
        if np.bincount(stories).max() > max(LARGEST_STORY, LARGEST_SHARE * len(stories)):
            stories = stories_of(self.sketches, shared=1)
        return Splitter(self.lesson.articles, stories, self.lesson.options.seed)


def prepare(examples: Examples, settings: Settings, options: ReaderOptions, progress: Progress) -> Prepared:
    """The lesson's options have nothing left open, so a run reads articles as it did in training."""
    device, count = choose_device(settings.device), len(examples.subgraphs)
    words = next((words for size, words in WORDS_UP_TO.items() if count <= size), LEAST_WORDS)
    # A folder must still be found when the run is used from another directory.
    folder = Path(options.encoder).expanduser()
    options = options.model_copy(
        update={
            "max_words": options.max_words or words,
            "encoder": str(folder.resolve()) if folder.is_dir() else options.encoder,
        }
    )
    encoders, encoder, entities, source = Encoders(device, progress), None, None, None
    if NEED_THE_ENCODER.intersection(options.members):
        encoder = encoders.get(options.encoder, options.pooling)
    if isinstance(options, PerspectiveOptions) and "kgap" in options.members:
        entities, source = entity_vectors(examples.triples, options, Runs(settings), device, progress)
    readings = []
    with without_collection():
        for row, subgraph in enumerate(examples.subgraphs):
            readings.append(read(subgraph, examples.around, options))
            if row % REPORT_EVERY == 0:
                progress("Cleaning articles", row, count)
    cached = partial(encode_cached, encoder, folder=settings.folder("vectors"), progress=progress)  # pyright: ignore
    encode = partial(cached, cluster=Cluster.at(settings.ray_address))
    inputs = Inputs(
        readings, encode, entities, examples.profiles, least_articles=LEAST_ARTICLES, progress=progress
    )
    return Prepared(Lesson(inputs, examples.articles, options, device), encoders, encoder, source)
