"""NewsIE's F1 on CaRB's development set, by the metric of Bhardwaj, Aggarwal and Mausam (2019).

Usage: python benchmarks/tuples.py CARB    (the folder with dev.txt and dev-gold.tsv)
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from politigraph.core.settings import Settings
from politigraph.ingest.newsie.texts import extract_lines
from politigraph.ingest.parser_model import parser_model

# The words of a predicate, a subject, and all the other arguments.
Slots = tuple[Counter[str], ...]
REPORTING = re.compile("said|told|added|adds|says")


def slots(predicate: str, subject: str, *others: str) -> Slots:
    return tuple(Counter(text.split()) for text in (predicate, subject, " ".join(others)))


def agreement(gold: Slots, ours: Slots) -> tuple[float, float]:
    """Precision and recall in words. The predicates must share one, and a gold argument needs an answer."""
    if not gold[0] & ours[0] or (gold[2] and not ours[2]):
        return 0, 0
    counted = ours if gold[2] else ours[:2]
    common = sum((theirs & mine).total() for theirs, mine in zip(gold, counted, strict=False))
    return common / sum(map(Counter.total, counted)), common / sum(map(Counter.total, gold))


def best_agreement(gold: Slots, ours: Slots) -> tuple[float, float]:
    """A speaker and what they said may come in either order."""
    is_speech = ours[2] and REPORTING.search(" ".join(gold[0]))
    orders = [ours, (ours[0], ours[2], ours[1])] if is_speech else [ours]
    return max(agreement(gold, order) for order in orders)


def sentence_credit(gold: list[Slots], ours: list[Slots]) -> tuple[float, float]:
    """For precision each gold tuple is used once, best pairs first.

    For recall one of ours may serve several.
    """
    if not (gold and ours):
        return 0, 0
    grid = np.array([[best_agreement(theirs, mine) for mine in ours] for theirs in gold], dtype=float)
    precision, credit = grid[..., 0].copy(), 0.0
    for _ in range(min(precision.shape)):
        row, column = np.unravel_index(precision.argmax(), precision.shape)
        credit += precision[row, column]
        precision[row, :] = precision[:, column] = -1
    return credit, grid[..., 1].max(axis=1).sum()


def letters(sentence: str) -> str:
    """The two files spell brackets and spaces differently."""
    return "".join(filter(str.isalnum, re.sub(r"-[LR][RSC]B-", "", sentence)))


def main(folder: str) -> None:
    lines = Path(folder, "dev.txt").read_text(encoding="utf-8").splitlines()
    gold, ours = defaultdict(list), defaultdict(list)
    for row in Path(folder, "dev-gold.tsv").read_text(encoding="utf-8").splitlines():
        sentence, predicate, *arguments = row.strip().split("\t")
        # "C: " marks context, which is not scored.
        gold[letters(sentence)].append(
            slots(predicate, *[text for text in arguments if "C: " not in text] or [""])
        )
    for found in extract_lines(parser_model(Settings()), lines):
        ours[letters(found.sentence)].append(
            slots(found.predicate, found.subject, found.object or "", *found.extra)
        )
    for name, part in (("All", lines), ("Odd lines", lines[::2]), ("Even lines", lines[1::2])):
        keys = {letters(line) for line in part} & gold.keys()
        credit = np.sum([sentence_credit(gold[key], ours[key]) for key in keys], axis=0)
        precision, recall = credit / [sum(len(tuples[key]) for key in keys) for tuples in (ours, gold)]
        print(
            f"{name}: F1 {2 / (1 / precision + 1 / recall):.1%}, precision {precision:.1%}, recall "
            f"{recall:.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
