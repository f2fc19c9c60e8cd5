"""Giving a store a schema of its own."""

from ...core.errors import ConflictError
from ..graph import Graph
from ..indexes import index_relations
from ..schema import default_schema_text, parse_schema
from ..states import SchemaText
from .draft import Draft, drafting
from .journal import Author


def schema_text(graph: Graph) -> str:
    return graph.run("store/schema") or default_schema_text()


def set_schema(graph: Graph, text: str, author: Author) -> int | None:
    def work(draft: Draft) -> int | None:
        set_schema_text(draft, text)
        return draft.commit(author, "schema")

    index_relations(graph, parse_schema(text))
    change = drafting(graph, work)
    graph.read_schema()
    return change


def set_schema_text(draft: Draft, text: str | None) -> None:
    """Refused where it would hide what the graph holds."""
    old, new, used = draft.schema, parse_schema(text), draft.transaction.run("store/in_use")
    lost = [name for name in old.relations if name not in new.relations and name.upper() in used["types"]]
    lost += [kind for kind in old.kinds if kind not in new.kinds and kind.capitalize() in used["labels"]]
    if lost:
        raise ConflictError(
            f"The graph uses {', '.join(lost)}, which this schema lacks. Keep them in it, or undo the "
            "imports "
            "that brought them, or set the schema as the first command in a new home."
        )
    stored = draft.transaction.run("store/schema")
    draft.schemas.know("schema", stored and SchemaText(stored))
    draft.schemas.put("schema", None if text is None else SchemaText(text))
