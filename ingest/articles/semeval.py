"""SemEval-2019 task 4 as KGAP lays it out: parallel files with one article a line, and ten folds."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...core.errors import InvalidInputError
from ...core.files import read_lines
from .entries import Item, entry, failure

TASK = "hyperpartisan"
LABELS = {"true": "hyperpartisan", "false": "mainstream"}


def is_semeval(folder: Path) -> bool:
    return (folder / "article.txt").is_file() and (folder / "ground_truth.txt").is_file()


def read_semeval(folder: Path) -> Iterator[Item]:
    texts = read_lines(folder / "article.txt")
    verdicts = _parallel(folder / "ground_truth.txt", len(texts))
    has_titles = (folder / "titles.txt").is_file()
    titles = _parallel(folder / "titles.txt", len(texts)) if has_titles else [""] * len(texts)
    folds = _read_folds(folder / "fold", len(texts))
    for row, (text, title, verdict) in enumerate(zip(texts, titles, verdicts, strict=True)):
        label = LABELS.get(verdict.strip().lower())
        if label is None:
            yield failure(f"{folder / 'ground_truth.txt'}, line {row + 1}", "write True or False")
            continue
        fields = {"id": f"semeval-{row}", "title": title, "text": text.replace("<SEP>", "\n"), "label": label}
        yield entry(fields, f"{folder / 'article.txt'}, line {row + 1}", task=TASK, fold=folds.get(row))


def _parallel(path: Path, articles: int) -> list[str]:
    lines = read_lines(path)
    if len(lines) != articles:
        raise InvalidInputError(
            f"{path} has {len(lines)} lines for the {articles} of article.txt, so they cannot be paired. "
            "Give it one line for each article."
        )
    return lines


def _read_folds(folder: Path, articles: int) -> dict[int, int]:
    folds: dict[int, int] = {}
    for fold, path in enumerate(sorted(folder.glob("fold_*.txt"), key=lambda path: (len(path.name), path))):
        for row in filter(None, map(str.strip, read_lines(path))):
            if not re.fullmatch(r"\d{1,18}", row) or int(row) >= articles or int(row) in folds:
                raise InvalidInputError(
                    f"{path}: {row[:20]!r} is not a line number from 0 to {articles - 1}, or is in two folds."
                )
            folds[int(row)] = fold
    return folds
