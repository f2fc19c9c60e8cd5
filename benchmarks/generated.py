"""A made-up political graph, as skewed as a real one: two parties hold nearly everybody."""

import csv
import random
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

from politigraph.ingest.tables.table import MAX_ROWS

PEOPLE, ORGANIZATIONS = 100_000, 5000
# No two are one slip apart, or the duplicate finder would rightly queue most of the graph.
SYLLABLES = "bar cot dal fen gus hol jak kim lev mow nip ost pell quin rud sten tav ulf wyr zeb".split()  # noqa: SIM905
HEADER = ("head", "relation", "tail", "tail_type", "start", "end", "source")


def write_graph(folder: Path) -> Iterator[Path]:
    """Ten facts a person: a tenth of them, then the rest in files as long as an import takes."""
    chance = random.Random(0)
    given, family = (["".join(word).title() for word in product(SYLLABLES, repeat=n)] for n in (2, 3))
    numbers = chance.sample(range(len(given) * len(family)), PEOPLE)
    people = [f"{given[number % len(given)]} {family[number // len(given)]}" for number in numbers]
    for first, last in pairwise((0, *range(PEOPLE // 10, PEOPLE + 1, MAX_ROWS // 10))):
        with (file := folder / f"from-{first}.csv").open("w", newline="") as out:
            writer = csv.writer(out)
            writer.writerow(HEADER)
            for person in people[first:last]:
                writer.writerows((person, *fact, "generated") for fact in _facts(chance, given, family))
        yield file


def _facts(chance: random.Random, states: list[str], bodies: list[str]) -> Iterator[tuple[str, ...]]:
    def years() -> tuple[str, str]:
        first = chance.randrange(1950, 2020)
        return f"{first}-01-03", f"{first + chance.randint(1, 6)}-01-03"

    yield "affiliated_to", chance.choice(("Harbour Party", "Upland Party")), "party", *years()
    yield "from", f"{chance.choice(states[:50])} Province", "state", "", ""
    joined: set[int] = set()
    while len(joined) < 8:
        joined.add(int(ORGANIZATIONS ** chance.random()))
    for number in joined:
        yield "member_of", f"{bodies[number]} Council", "organization", *years()
