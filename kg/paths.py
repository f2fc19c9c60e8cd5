"""How two entities are connected, other than through something that nearly everyone is connected to."""

from collections.abc import Iterator
from itertools import islice, pairwise

from pydantic import Field

from ..core.dates import Day
from ..core.errors import InvalidInputError
from ..core.records import Name, Record
from .entities import EntityRef, reference, resolve
from .graph import Runner
from .neighbors import MAX_FACTS_FOLLOWED

MAX_LENGTH = 6
# On the starter graph, every state is smaller than this and each chamber larger.
USUAL_HUB = 200


class PathQuery(Record):
    to: Name = Field(description="The other entity.")
    at: Day | None = Field(default=None, description="Only the facts that held on this date.")
    hub: int = Field(
        default=USUAL_HUB, ge=1, le=10_000, description="Avoid entities that more facts than this lead to."
    )
    limit: int = Field(default=10, ge=1, le=100)


class Hop(Record):
    relations: list[str] = Field(description="Those that run from the entity before to this one.")
    inverse_relations: list[str] = Field(description="Those that run the other way.")
    entity: EntityRef


class Paths(Record):
    entity: EntityRef
    to: EntityRef
    paths: list[list[Hop]] = Field(description=f"The shortest, if any has at most {MAX_LENGTH} facts.")


def shortest_paths(graph: Runner, name: str, query: PathQuery) -> Paths:
    """It searches from both ends, each time from the one with less to follow."""
    start, goal = resolve(graph, name), resolve(graph, query.to)
    if start == goal:
        raise InvalidInputError.from_fields({"to": "choose two different entities"})
    entities = {start.id: start, goal.id: goal}
    facts: dict[tuple[str, str], set[str]] = {}
    # From each end: the entities reached, each with those that are one step nearer that end.
    reached: list[dict[str, set[str]]] = [{start.id: set()}, {goal.id: set()}]
    frontiers, met = [[start.id], [goal.id]], set()
    parameters = {"ends": list(entities), "hub": query.hub, "at": query.at and query.at.isoformat()}
    for _ in range(MAX_LENGTH):
        ahead = [graph.run("facts/count_around", ids=frontier) for frontier in frontiers]
        side = int(ahead[1] < ahead[0])
        rows = graph.run(
            "facts/towards", frontier=frontiers[side], limit=MAX_FACTS_FOLLOWED + 1, **parameters
        )
        if len(rows) > MAX_FACTS_FOLLOWED:
            raise InvalidInputError.from_fields(
                {"hub": "too many facts lie between them; lower it, or give a date"}
            )
        new: dict[str, set[str]] = {}
        for near, relation, is_outgoing, far in rows:
            if (id := str(far["id"])) not in reached[side]:
                entities[id] = entities.get(id) or reference(graph, far)
                new.setdefault(id, set()).add(near)
                facts.setdefault((near, id) if is_outgoing else (id, near), set()).add(relation.lower())
        reached[side] |= new
        frontiers[side] = list(new)
        if (met := new.keys() & reached[1 - side].keys()) or not new:
            break

    def hop(before: str, id: str) -> Hop:
        forwards, backwards = (sorted(facts.get(ends, ())) for ends in ((before, id), (id, before)))
        return Hop(relations=forwards, inverse_relations=backwards, entity=entities[id])

    routes = (
        [*reversed(first), *second[1:]]
        for middle in sorted(met)
        for first in _ways_back(reached[0], middle)
        for second in _ways_back(reached[1], middle)
    )
    paths = [[hop(*ends) for ends in pairwise(route)] for route in islice(routes, query.limit)]
    return Paths(entity=start, to=goal, paths=paths)


def _ways_back(nearer: dict[str, set[str]], id: str) -> Iterator[list[str]]:
    if not nearer[id]:
        yield [id]
    for other in sorted(nearer[id]):
        yield from ([id, *rest] for rest in _ways_back(nearer, other))
