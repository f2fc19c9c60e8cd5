"""BERTGraph beside its baselines, with one encoder and one budget.

    python benchmarks/categories.py articles SOURCE.jsonl > articles.jsonl
    politigraph ingest articles.jsonl --corpus NAME --task category --no-predict
    politigraph export pyg --corpus NAME --output NAME.zip
    python benchmarks/categories.py compare NAME.zip... --results results.jsonl

SOURCE is Rishabh Misra's PolitiFact or HuffPost set. A stopped comparison resumes from its results.
"""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache
from itertools import islice, product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from politigraph.core.progress import silent
from politigraph.core.settings import load_settings
from politigraph.models.categories.member import BERTGraphMember
from politigraph.models.device import choose_device
from politigraph.models.evaluation.scores import score
from politigraph.models.options import CategoryOptions
from politigraph.models.perspective.lessons import prepare
from politigraph.models.perspective.member import Lesson
from politigraph.models.training_sets import examples_in

VARIANTS = {
    "BERT": {"architecture": "bert"},
    "BERTGraph": {"with_text": False},
    "BERTGraph with the text (default)": {},
    "BERTGraph, last layer": {"with_text": False, "fine_tune": "last"},
    "BERTGraph, frozen": {"with_text": False, "fine_tune": "frozen"},
    "GCN": {"architecture": "gcn"},
    "GraphConv": {"architecture": "graphconv"},
}
# By the share trained on. A tenth picks the epoch, and the rest is the test.
EPOCHS = {0.1: 10, 0.8: 4}


def write_articles(source: Path) -> None:
    for number, row in enumerate(map(json.loads, source.read_text(encoding="utf-8").splitlines())):
        text = row.get("statement") or f"{row['headline']}\n{row['short_description']}"
        print(
            json.dumps(
                {
                    "id": f"{source.stem}-{number}",
                    "text": text,
                    "label": row.get("verdict") or row["category"],
                }
            )
        )


@cache
def _lesson(path: Path, encoder: str) -> Lesson:
    options = CategoryOptions(encoder=encoder, max_words=400)
    return prepare(examples_in(path, options), load_settings(), options, silent).lesson


def _trial(path: Path, share: float, variant: str, seed: int, encoder: str) -> dict[str, Any]:
    base = _lesson(path, encoder)
    options = base.options.model_copy(update=VARIANTS[variant] | {"seed": seed})
    lesson, count = Lesson(base.inputs, base.articles, options, base.device), len(base.articles)
    order = np.random.default_rng(seed).permutation(count)
    train, validation, test = np.split(order, [int(share * count), int((share + 0.1) * count)])
    best, found = -1.0, {}
    for epoch, member in enumerate(
        islice(BERTGraphMember.epochs(lesson, train, silent), EPOCHS[share]), start=1
    ):
        right = np.mean(member.scores(lesson.inputs, validation)[:, 0].argmax(1) == lesson.truth[validation])
        if right > best:
            tested = score(lesson.truth[test], member.scores(lesson.inputs, test)[:, 0].argmax(1))
            best, found = right, tested.model_dump() | {"epoch": epoch}
    return found | {"key": [path.stem, share, variant, seed]}


def compare(asked: argparse.Namespace) -> None:
    asked.results.touch()
    rows = [json.loads(line) for line in asked.results.read_text().splitlines()]
    done = [row["key"] for row in rows]
    with ProcessPoolExecutor(asked.processes, get_context("spawn")) as pool, asked.results.open("a") as file:
        trials = [
            pool.submit(_trial, path, share, variant, seed, asked.encoder)
            for seed, path, share, variant in product(range(asked.seeds), asked.sets, EPOCHS, VARIANTS)
            if [path.stem, share, variant, seed] not in done
        ]
        for trial in as_completed(trials):
            rows.append(trial.result())
            print(json.dumps(rows[-1]), file=file, flush=True)
    figures = defaultdict(list)
    for row in rows:
        figures[tuple(row["key"][:3])].append((row["accuracy"], row["macro_f1"]))
    print(
        f"On {choose_device(load_settings().device)}: accuracy and macro-F1, each with its spread over seeds"
    )
    for key, values in sorted(figures.items()):
        spreads = (f"{100 * one.mean():.1f} ± {100 * one.std():.1f}" for one in np.array(values).T)
        print(*key, *spreads, sep=" | ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=["articles", "compare"])
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--results", type=Path, default=Path("results.jsonl"))
    parser.add_argument("--encoder", default=CategoryOptions().encoder)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    write_articles(arguments.sets[0]) if arguments.command == "articles" else compare(arguments)
