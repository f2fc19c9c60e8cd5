"""Fill a home with a tenth of a large load, then with the rest, and compare the cost of an item.

Usage: python benchmarks/size.py articles HOME ALLSIDES
       python benchmarks/size.py facts HOME

The home is kept, and so is a copy of it at a tenth, as HOME-tenth-of-articles or -facts, for `routes.py`.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from commands import cost, settings_for
from generated import write_graph

from politigraph.kg.counts import count
from politigraph.kg.store import open_store

Commands = list[tuple[object, ...]]


def articles(_: Path, allsides: str) -> Iterator[Commands]:
    yield [("ingest", allsides, "--no-predict", "--per-publisher", 36)]
    yield [("ingest", allsides, "--no-predict")]


def facts(_: Path) -> Iterator[Commands]:
    with tempfile.TemporaryDirectory() as folder:
        first, *rest = write_graph(Path(folder))
        yield [("import", "triples", first)]
        yield [("import", "triples", file) for file in rest]


def main(kind: str, folder: str, *arguments: str) -> None:
    home = Path(folder).resolve()
    for part, commands in zip(
        ("first tenth", "rest"), {"articles": articles, "facts": facts}[kind](home, *arguments), strict=True
    ):
        with open_store(settings_for(home), linger=False) as store:
            before = getattr(count(store.graph), kind)
            costs = [cost(home, *command) for command in commands]
            added = getattr(count(store.graph), kind) - before
        clock, cores, memory = zip(*map(astuple, costs), strict=True)
        each = (f"{sum(seconds) / added * 1000:.3f} ms |" for seconds in (clock, cores))
        print(f"| {kind}, {part} | {added:,} |", *each, f"{max(memory):.2f} GB |", flush=True)
        if part == "first tenth":
            shutil.copytree(home, f"{home}-tenth-of-{kind}")


if __name__ == "__main__":
    main(*sys.argv[1:])
