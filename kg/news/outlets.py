"""Outlets and their ratings. A rating is what "side" means in queries; no model reads it."""

import csv
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field

from ...core.names import name_words
from ...core.records import MAX_NAME, Record
from ..graph import Runner

SEED_FILE = Path(__file__).with_name("outlets.csv")
UNRATED = "unrated"
_FILLERS = ("the", "online", "web", "news", "com", "blog")
SEED_SOURCE = "AllSides' labels, through Baly et al. (2020)"


class Outlet(Record):
    name: str
    side: str | None
    source: str | None
    corrected: bool | None = Field(default=None, description="An analyst set the rating.")
    articles: int = 0


class Outlets(Record):
    outlets: list[Outlet]


def outlets(graph: Runner) -> Outlets:
    """Those with the most articles first, then the rated ones that have none yet."""
    stored = [Outlet(**row) for row in graph.run("outlets/list", name=None)]
    names = {outlet_key(outlet.name) for outlet in stored}
    seeded = [_seeded(row) for key, row in _seeds()[0].items() if key not in names]
    return Outlets(
        outlets=sorted(stored + seeded, key=lambda outlet: (-outlet.articles, outlet.name.lower()))
    )


def find_outlet(graph: Runner, name: str) -> Outlet:
    """An outlet that the graph does not know is one without a rating."""
    name = usual_spelling(name)
    stored = sorted(graph.run("outlets/list", name=name), key=lambda row: row["name"] != name)
    if stored:
        return Outlet(**stored[0])
    seed = _seeds()[0].get(outlet_key(name))
    return _seeded(seed) if seed else Outlet(name=name, side=None, source=None)


def outlet_of(name: str | None, url: str | None) -> dict[str, Any] | None:
    """The properties of an article's outlet, should it be new.

    Its rating goes by its name, or else its domain.
    """
    by_name, by_domain = _seeds()
    host = _host(url)
    named = by_name.get(outlet_key(name or ""))
    domains = (host.split(".", dots)[-1] for dots in range(host.count(".")))
    seed = named or next(filter(None, map(by_domain.get, domains)), None)
    if not (name or seed or host):
        return None
    spelling = seed["name"] if seed and (named or not name) else name or host[:MAX_NAME]
    if not seed:
        return {"name": spelling}
    whose = "" if spelling == seed["name"] else f", for {seed['name']}, on whose site it appeared"
    return {"name": spelling, "side": seed["side"], "source": SEED_SOURCE + whose}


def usual_spelling(name: str) -> str:
    seed = _seeds()[0].get(outlet_key(name))
    return seed["name"] if seed else name


def seeded_names() -> list[str]:
    return [row["name"] for row in _seeds()[0].values()]


def outlet_key(name: str) -> str:
    """ "The New York Times" and "New York Times (Online News)" are one outlet."""
    return "".join(word for word in name_words(name) if word not in _FILLERS).removesuffix("news")


def _host(url: str | None) -> str:
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _seeded(row: dict[str, str]) -> Outlet:
    return Outlet(name=row["name"], side=row["side"], source=SEED_SOURCE)


@cache
def _seeds() -> tuple[dict[str, dict[str, str]], dict[str, dict[str, str]]]:
    with SEED_FILE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    # Of two spellings, the one with the domain wins.
    by_name = {outlet_key(row["name"]): row for row in sorted(rows, key=lambda row: bool(row["domain"]))}
    return by_name, {row["domain"]: row for row in rows if row["domain"]}
