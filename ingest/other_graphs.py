"""Another knowledge graph, read from a table to stand in for the store's in a training."""

from collections import defaultdict
from pathlib import Path

from ..core.errors import InvalidInputError
from ..core.names import name_key
from ..kg.entities import profiles
from ..kg.graph import Graph
from ..kg.subgraphs import Triple
from .inputs import InputFile
from .tables.table import Columns, read_table
from .triples import HEADINGS

PARTS = ("head", "relation", "tail")


def read_other_graph(graph: Graph, path: Path) -> list[Triple]:
    """Any relations will do.

    An end that is the id or a name of exactly one of our entities becomes that entity.
    """
    file = InputFile.read(path.expanduser())
    has_no_header = file.path.suffix.lower() in (".tsv", ".txt")
    columns = Columns(
        {name: HEADINGS[name] for name in PARTS},
        [PARTS],
        lambda cells: has_no_header and len(cells) >= 3 and not any(cells[3:]),
    )
    rows = read_table(file, columns).whole()
    if problems := [
        f"{row.place}: it needs a head, a relation and a tail" for row in rows if len(row.cells) < 3
    ]:
        raise InvalidInputError.from_rows(problems)
    ours = defaultdict(set)
    for entity in profiles(graph):
        for name in (entity.id, entity.name, *entity.aliases):
            ours[name_key(name.replace("_", " "))].add(entity.id)
    ids = {}
    for name in {row.cells[side] for row in rows for side in ("head", "tail")}:
        matches = ours.get(name_key(name.replace("_", " ")), ())
        ids[name] = next(iter(matches)) if len(matches) == 1 else f"other:{name}"
    if all(id.startswith("other:") for id in ids.values()):
        raise InvalidInputError(
            f"{file.name} names none of the store's entities, so no mention would have a vector."
        )
    return sorted({(ids[cells["head"]], cells["relation"], ids[cells["tail"]]) for _, cells, _ in rows})
