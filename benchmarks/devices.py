"""An epoch of each model, and the encoder, on the CPU and on the GPU of one machine.

Usage: python benchmarks/devices.py TRAINING_SET ENCODER TRIPLES
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.models.embeddings.embeddings import Embeddings, Vocabulary
from politigraph.models.options import CategoryOptions, EmbeddingOptions, PerspectiveOptions
from politigraph.models.perspective.ensemble import MEMBERS
from politigraph.models.perspective.lessons import prepare
from politigraph.models.training_sets import read_training_set

ARTICLES = 2000


def jobs(
    settings: Settings, path: str, encoder: str, triples: str
) -> Iterator[tuple[str, Callable[[], object]]]:
    facts = sorted({tuple(line.split()) for line in Path(triples).read_text().splitlines()})
    model = Embeddings(Vocabulary.of(facts), EmbeddingOptions(), torch.device(settings.device))
    yield f"Embeddings, {len(facts)} facts", partial(next, model.epochs(model.vocabulary.mapped(facts)))
    _, examples = read_training_set(Path(path))
    for options in (PerspectiveOptions(encoder=encoder, members=["kgap"]), CategoryOptions(encoder=encoder)):
        prepared, (name,) = prepare(examples, settings, options, silent), options.members
        yield name, partial(next, MEMBERS[name].epochs(prepared.lesson, np.arange(ARTICLES), silent))
        if prepared.encoder:
            texts = [paragraph.text for subgraph in examples.subgraphs for paragraph in subgraph.paragraphs]
            yield f"Encoding {len(texts)} paragraphs", partial(prepared.encoder.encode, texts)


if __name__ == "__main__":
    for device in ("cuda", "cpu"):
        with tempfile.TemporaryDirectory() as home:
            for job, work in jobs(Settings(home=Path(home), device=device), *sys.argv[1:]):
                work()
                torch.cuda.synchronize()
                start = time.perf_counter()
                work()
                torch.cuda.synchronize()
                print(f"{device} | {job} | {time.perf_counter() - start:.2f} s", flush=True)
