"""All that a training reads, as one file for a machine with no database."""

import json
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import IO

from pydantic import Field, TypeAdapter

from ..core.errors import InvalidInputError, NewerFormatError
from ..core.memory import without_collection
from ..core.progress import Progress
from ..core.records import Keyword, Name, Record
from ..kg.graph import Graph
from .examples import Examples, read_examples, usable
from .options import (
    CategoryOptions,
    CreatorOptions,
    EmbeddingOptions,
    PerspectiveOptions,
    ReaderOptions,
    TrainingOptions,
)

FORMAT = 1
MANIFEST, EXAMPLES = "manifest.json", "examples.json"


class TrainingSetQuery(Record):
    corpus: Name | None = Field(default=None, description="Without one, every labelled article.")
    task: Keyword | None = Field(
        default=None, description="Needed only where the labels are for several tasks."
    )
    tuples: bool = Field(default=True, description="Only `train category` needs them, and they are large.")


def write_training_set(
    graph: Graph, query: TrainingSetQuery, file: IO[bytes], progress: Progress
) -> Examples:
    """Where no article has a label, it has the facts alone."""
    options: TrainingOptions = EmbeddingOptions()
    if query.corpus or query.task or graph.run("articles/labelled", corpus=None):
        options = (CategoryOptions if query.tuples else PerspectiveOptions)(
            corpus=query.corpus, task=query.task
        )
    examples = read_examples(graph, options, progress)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, **query.model_dump()}))
        archive.writestr(EXAMPLES, TypeAdapter(Examples).dump_json(examples, warnings=False))
    return examples


def read_training_set(path: Path) -> tuple[TrainingSetQuery, Examples]:
    try:
        with zipfile.ZipFile(path) as archive, without_collection():
            manifest = json.loads(archive.read(MANIFEST))
            if (found := manifest.pop("format")) > FORMAT:
                raise NewerFormatError(str(path), found, FORMAT)
            return TrainingSetQuery(**manifest), TypeAdapter(Examples).validate_json(archive.read(EXAMPLES))
    except zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError:
        raise InvalidInputError(
            f"{path} is not a whole training set. Write one with `politigraph export pyg`."
        ) from None


def examples_in(path: Path, options: TrainingOptions) -> Examples:
    query, examples = read_training_set(path)
    if not isinstance(options, ReaderOptions):
        return examples
    if fixed := [name for name in ("corpus", "task", "graph") if getattr(options, name, None)]:
        raise InvalidInputError.from_fields({fixed[0]: "a training set has its own; leave this out"})
    if not examples.articles:
        raise InvalidInputError(f"{path} has no labelled articles. Export it again with --corpus.")
    if isinstance(options, CategoryOptions) and not query.tuples:
        raise InvalidInputError(f"{path} has no tuples. Export it again without --no-tuples.")
    subgraphs = {subgraph.id: subgraph for subgraph in examples.subgraphs}
    signed = {id for id, subgraph in subgraphs.items() if subgraph.creators}
    articles = usable(examples.articles, signed if isinstance(options, CreatorOptions) else None)
    return replace(examples, articles=articles, subgraphs=[subgraphs[article.id] for article in articles])
