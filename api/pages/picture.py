"""Laying out a neighbourhood as a tree on both sides of its entity, so that no two names overlap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...kg.entities import EntityRef
from ...kg.neighbors import Neighbor

ROW, GAP, MARGIN = 26, 12, 16
# From the middle to a relation's name, to its entities, and on to theirs. Then the room for a name.
BRANCH, RING, STEP, LABEL = 138, 232, 260, 230
MOST_IN_A_BRANCH = 7
Point = tuple[float, float]


@dataclass
class Node:
    entity: EntityRef
    caption: str
    # Only where it has been opened.
    children: list[Node] | None = None
    is_outer: bool = False
    x: float = 0
    y: float = 0

    @property
    def height(self) -> int:
        return ROW * max(1, len(self.children or ()))


@dataclass
class Branch:
    relation: str
    direction: str
    nodes: list[Node]
    hidden: int
    x: float = 0
    y: float = 0

    @property
    def height(self) -> int:
        return sum(node.height for node in self.nodes) + ROW * bool(self.hidden) + GAP


@dataclass
class Picture:
    entity: EntityRef
    branches: list[Branch]
    # Left, top, width and height.
    box: tuple[float, float, float, float]
    lines: list[tuple[Point, Point]] = field(default_factory=list)

    @property
    def nodes(self) -> Iterator[Node]:
        for branch in self.branches:
            for node in branch.nodes:
                yield from (node, *(node.children or ()))


def draw(entity: EntityRef, facts: Sequence[Neighbor], opened: Mapping[str, Sequence[Neighbor]]) -> Picture:
    sides: dict[int, list[Branch]] = {1: [], -1: []}
    for branch in sorted(_branches(entity, facts, opened), key=lambda branch: -len(branch.nodes)):
        min(sides.values(), key=lambda side: sum(len(one.nodes) + 1 for one in side)).append(branch)
    height = max(3 * ROW, *(sum(branch.height for branch in side) for side in sides.values())) + 2 * MARGIN
    reach = {
        sign: RING + LABEL + STEP * any(node.children for branch in side for node in branch.nodes)
        for sign, side in sides.items()
    }
    picture = Picture(entity, sides[1] + sides[-1], (-reach[-1], -height / 2, reach[-1] + reach[1], height))
    for sign, side in sides.items():
        top = -sum(branch.height for branch in side) / 2 + GAP / 2
        for branch in side:
            branch.x, branch.y = sign * BRANCH, top + sum(node.height for node in branch.nodes) / 2
            picture.lines.append(((0, 0), (sign * (BRANCH - 52), branch.y)))
            _place(branch, sign, top, picture.lines)
            top += branch.height
    return picture


def _place(branch: Branch, sign: int, top: float, lines: list[tuple[Point, Point]]) -> None:
    for node in branch.nodes:
        node.x, node.y = sign * RING, top + node.height / 2
        lines.append(((sign * (BRANCH + 52), branch.y), (node.x, node.y)))
        for row, child in enumerate(node.children or ()):
            child.x, child.y = sign * (RING + STEP), top + ROW * (row + 0.5)
            lines.append(((sign * (RING + LABEL - 20), node.y), (child.x, child.y)))
        top += node.height


def _branches(
    entity: EntityRef, facts: Sequence[Neighbor], opened: Mapping[str, Sequence[Neighbor]]
) -> Iterator[Branch]:
    groups: dict[tuple[str, str], list[Neighbor]] = {}
    for fact in facts:
        groups.setdefault((fact.relation, fact.direction), []).append(fact)
    unopened = dict(opened)
    for (relation, direction), group in groups.items():
        nodes = _nodes(group)
        for node in nodes[:MOST_IN_A_BRANCH]:
            if (further := unopened.pop(node.entity.id, None)) is not None:
                node.children = _nodes([fact for fact in further if fact.entity != entity], True)[
                    :MOST_IN_A_BRANCH
                ]
        yield Branch(relation, direction, nodes[:MOST_IN_A_BRANCH], len(nodes[MOST_IN_A_BRANCH:]))


def _nodes(facts: Sequence[Neighbor], is_outer: bool = False) -> list[Node]:
    """Each entity once, the latest facts first."""
    nodes: dict[str, Node] = {}
    for fact in sorted(facts, key=lambda fact: (fact.end or "9", fact.start or ""), reverse=True):
        years = f", {(fact.start or '')[:4]}–{(fact.end or '')[:4]}" if fact.start or fact.end else ""
        caption = f"{fact.entity.name} ({fact.entity.type}): {fact.relation.replace('_', ' ')}{years}"
        nodes.setdefault(fact.entity.id, Node(fact.entity, caption, is_outer=is_outer))
    return list(nodes.values())
