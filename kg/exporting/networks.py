"""N-Triples for triple stores, and GraphML for network tools."""

import json
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote

from ...core.spreadsheets import NOT_XML, list_as_cell
from ..datasets import Fact
from ..rules import is_iso_date
from ..snapshot import Snapshot
from ..states import DATES


def write_ntriples(snapshot: Snapshot, file: IO[bytes]) -> None:
    """Each fact is a plain triple, and again a reified statement that carries its dates and source."""
    rdf, rdfs = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2000/01/rdf-schema#"

    def own(space: str, name: object) -> str:
        return f"<urn:politigraph:{space}:{quote(str(name), safe='')}>"

    def literal(value: Any, is_date: bool = False) -> str:
        kind = (
            "date"
            if is_date and is_iso_date(value)
            else {bool: "boolean", float: "double", int: "double"}.get(type(value))
        )
        text = json.dumps(str(value).lower() if kind else str(value), ensure_ascii=False)
        return f"{text}^^<http://www.w3.org/2001/XMLSchema#{kind}>" if kind else text

    def statements() -> Iterator[tuple[str, str, str]]:
        for id, entity in sorted(snapshot.entities.items()):
            node = own("entity", id)
            yield node, f"<{rdf}type>", own("kind", entity.type)
            yield node, f"<{rdfs}label>", literal(entity.name)
            yield from (
                (node, "<http://www.w3.org/2004/02/skos/core#altLabel>", literal(alias))
                for alias in entity.aliases
            )
            for name, values in (
                ("external_id", entity.external_ids),
                ("former_id", entity.former_ids),
                ("role", [entity.role]),
            ):
                yield from ((node, own("property", name), literal(value)) for value in values if value)
        for fact in snapshot.facts:
            triple = own("entity", fact.head), own("relation", fact.relation), own("entity", fact.tail)
            node = own("fact", fact.id or fact.natural_id)
            yield triple
            yield node, f"<{rdf}type>", f"<{rdf}Statement>"
            yield from (
                (node, f"<{rdf}{part}>", term)
                for part, term in zip(("subject", "predicate", "object"), triple, strict=True)
            )
            yield from (
                (node, own("property", name), literal(value, name in DATES))
                for name, value in _details(fact).items()
            )

    file.writelines(f"{' '.join(statement)} .\n".encode() for statement in dict.fromkeys(statements()))


def write_graphml(snapshot: Snapshot, file: IO[bytes]) -> None:
    import networkx

    def attributes(fields: dict[str, Any]) -> dict[str, Any]:
        cells = {
            name: list_as_cell([*map(str, value)]) if isinstance(value, tuple | list) else value
            for name, value in fields.items()
            if value not in (None, ())
        }
        return {
            name: NOT_XML.sub("\ufffd", value) if type(value) is str else value
            for name, value in cells.items()
        }

    network = networkx.MultiDiGraph()
    for id, entity in sorted(snapshot.entities.items()):
        network.add_node(id, **attributes(entity.model_dump(exclude={"id"}) | {"label": entity.name}))
    for fact in snapshot.facts:
        # Readers confuse an attribute called `source` with the edge's own.
        fields = {"sources" if name == "source" else name: value for name, value in _details(fact).items()}
        network.add_edge(
            fact.head,
            fact.tail,
            fact.id or fact.natural_id,
            **attributes({"relation": fact.relation, "label": fact.relation} | fields),
        )
    networkx.write_graphml_xml(network, file, named_key_ids=False)


def _details(fact: Fact) -> dict[str, Any]:
    fields = {name: getattr(fact, name) for name in ("source", *DATES, "score", "derived")}
    return {name: value for name, value in fields.items() if value is not None and value is not False}
