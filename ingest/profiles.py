"""A table of creators' profiles."""

from collections.abc import Sequence
from typing import Any

from ..core.errors import InvalidInputError
from ..core.names import name_key
from ..kg.graph import Graph
from ..kg.news.creators import MOST_TEXTS, NamedProfile, ProfilesStored, store_profiles
from .inputs import InputFile
from .tables.cells import is_blank
from .tables.table import Columns, read_table

PATTERNS = ("*.csv", "*.tsv", "*.xlsx", "*.jsonl", "*.json")
LISTS = {
    "posts": ("post", "tweets", "tweet"),
    "followers": ("follower", "follower descriptions", "followers descriptions", "followed by"),
    "followees": ("followee", "following", "followee descriptions", "followees descriptions", "follows"),
}
HEADINGS = {"name": ("creator", "author"), "description": ("bio", "biography", "profile"), **LISTS}
COLUMNS = Columns(HEADINGS, [("name", other) for other in HEADINGS if other != "name"], prose=tuple(LISTS))


def import_profiles(graph: Graph, files: Sequence[InputFile]) -> ProfilesStored:
    """All or nothing."""
    return store_profiles(graph, profiles_in(files))


def profiles_in(files: Sequence[InputFile]) -> list[NamedProfile]:
    """A list has a text on each line of its cell, and several rows for one creator add up."""
    found: dict[str, dict[str, Any]] = {}
    problems = []
    for place, cells, _ in (row for file in files for row in read_table(file, COLUMNS).whole()):
        fields: dict[str, Any] = {name: cell for name, cell in cells.items() if not is_blank(cell)}
        fields |= {"name": " ".join(fields["name"].split())} if "name" in fields else {}
        for name in LISTS.keys() & fields.keys():
            fields[name] = [line for line in fields[name].splitlines() if line.strip()][:MOST_TEXTS]
        try:
            profile = NamedProfile.parse(fields)
        except InvalidInputError as error:
            problems.append(f"{place}: {error}")
            continue
        earlier = found.get(name_key(profile.name), {})
        lists = {name: [*earlier.get(name, ()), *profile.texts(name)][:MOST_TEXTS] or None for name in LISTS}
        found[name_key(profile.name)] = earlier | {
            name: value for name, value in (profile.model_dump() | lists).items() if value
        }
    if problems:
        raise InvalidInputError.from_rows(problems)
    if not found:
        raise InvalidInputError(f"{files[0].name} has no rows to import.")
    return [NamedProfile(**fields) for fields in found.values()]
