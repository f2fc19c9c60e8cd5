"""People whom articles name and the graph lacks."""

from collections.abc import Iterator
from itertools import compress, islice

from pydantic import Field

from ...core.names import name_key
from ...core.records import MAX_NAME, Record
from ..editing.edits import AddEntity
from ..entities import called
from ..graph import Runner
from ..review import Suggestion, propose, were_proposed

LOOKED_AT, PROPOSED_AT_ONCE = 2000, 20


class Stranger(Record):
    name: str
    articles: int
    example: str = Field(description="The id of one of them.")


class Strangers(Record):
    people: list[Stranger]


def strangers(graph: Runner, limit: int) -> Strangers:
    """Those whom the most articles name, leaving out any who have been added since."""
    return Strangers(people=list(islice(_still_unknown(graph, _most_named(graph, 3 * limit)), limit)))


def propose_strangers(graph: Runner) -> int:
    """Put the next few in the review queue, and say how many."""
    if "person" not in graph.schema.kinds:
        return 0
    named = [one for one in _most_named(graph, LOOKED_AT) if len(one.name) <= MAX_NAME]
    are_new = (not was for was in were_proposed(graph, "entity", [name_key(one.name) for one in named]))
    suggestions = (
        Suggestion(
            "entity",
            [name_key(one.name)],
            f"add the person {one.name}",
            f"The graph has nobody of this name. Articles that name them: {one.articles:,}.",
            [AddEntity(name=one.name, type="person", unless_known=True)],
            [],
        )
        for one in islice(_still_unknown(graph, list(compress(named, are_new))), PROPOSED_AT_ONCE)
    )
    return propose(graph, suggestions, "the linker")


def _most_named(graph: Runner, limit: int) -> list[Stranger]:
    return [Stranger(**row) for row in graph.run("articles/strangers", limit=limit)]


def _still_unknown(graph: Runner, named: list[Stranger]) -> Iterator[Stranger]:
    return (one for one in named if not called(graph, one.name, "person"))
