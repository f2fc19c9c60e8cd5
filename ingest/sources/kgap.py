"""The graph published with KGAP. It has the parties of governors and officials whom other sources miss."""

from pathlib import Path

from ...core.files import read_lines
from ...core.names import name_key
from ..tables import reading
from . import reference
from .roster import Claim

SOURCE = "KGAP's graph (BunsenFeng/PAR)"


def read_parties(folder: Path) -> dict[str, Claim]:
    """By name key, since the file's spacing is damaged ("terry mc auliffe")."""
    with reading(folder):
        names = {
            f"e{line.split()[-1]}": line.rsplit(maxsplit=1)[0]
            for line in read_lines(folder / "entity2id.data")
        }
        relations = dict(line.split() for line in read_lines(folder / "relation2id.data"))
        return {
            name_key(names[head]): Claim("affiliated_to", party, SOURCE)
            for head, relation, tail in map(str.split, read_lines(folder / "triples.data"))
            if relation == f"r{relations['affiliated_to']}" and (party := reference.party(names[tail]))
        }
