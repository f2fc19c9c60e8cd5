"""Whether Politigraph's KGAP is as accurate as the one on RGCNConv that `speed.py` times it against.

Usage: python benchmarks/kgap_accuracy.py TRAINING_SET    (from `export pyg`, with two labels and folds)

Both get the same vectors, no traits and a fixed number of epochs, so nothing is chosen on a fold.
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
import torch
import usual
from torch_geometric.data import Batch

from politigraph.core.progress import silent, terminal_progress
from politigraph.core.settings import load_settings
from politigraph.models.device import has_fast_bfloat16
from politigraph.models.kgap.graphs import ArticleGraphs
from politigraph.models.kgap.member import KGAPMember
from politigraph.models.options import PerspectiveOptions
from politigraph.models.perspective.lessons import prepare
from politigraph.models.training_sets import read_training_set

EPOCHS = 15
OPTIONS = PerspectiveOptions(members=["kgap"], batch_size=16, facts=False, balance=False)


def main(path: str) -> None:
    _, examples = read_training_set(Path(path))
    with terminal_progress() as progress:
        prepared = prepare(examples, load_settings().model_copy(update={"device": "cpu"}), OPTIONS, progress)
        lesson, graphs = prepared.lesson, prepared.lesson.inputs.once(ArticleGraphs.of)
    rows, truth = np.arange(len(lesson.truth)), lesson.truth.tolist()
    flat = [usual.flatten(graphs.batch(rows[[row]], rows[:0]), truth[row]) for row in rows]
    right = []
    for fold, (train, test) in enumerate(prepared.splitter.outer("given")[0]):
        torch.manual_seed(fold)
        stock = usual.StockKGAP(graphs.texts.shape[1], graphs.entity_vectors.shape[1], OPTIONS.hidden)
        trainings = (
            usual.epochs(stock, [flat[row] for row in train], has_fast_bfloat16(lesson.device)),
            KGAPMember.epochs(lesson, train, silent),
        )
        theirs, ours = (next(islice(epochs, EPOCHS - 1, None)) for epochs in trainings)
        with torch.no_grad():
            logits = theirs.eval()(Batch.from_data_list([flat[row] for row in test])).numpy()
        both = np.stack([logits, ours.scores(lesson.inputs, test)[:, 0]])
        right.append(both.argmax(2) == lesson.truth[test])
        print(f"Fold {fold}: RGCNConv and Politigraph", right[-1].mean(1).round(3), flush=True)
    print("Pooled:", np.concatenate(right, axis=1).mean(1).round(3))


if __name__ == "__main__":
    main(*sys.argv[1:])
