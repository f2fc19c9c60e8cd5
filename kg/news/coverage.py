"""How stored articles lean, by entity, outlet, topic or month."""

from collections import Counter
from typing import Any, Literal

from pydantic import Field

from ...core.records import Keyword, Name, Record
from ..articles import DEFAULT_TASK
from ..entities import resolve
from ..graph import Runner
from .stored_articles import Selection

LABELLED, CONFIDENT, UNSURE, DECLINED, UNREAD = range(5)


class CoverageQuery(Selection):
    by: Literal["entity", "outlet", "topic", "month"] = "outlet"
    entity: Name | None = Field(default=None, description="Only the articles that mention it.")
    task: Keyword = DEFAULT_TASK
    limit: int = Field(default=50, ge=1, le=1000, description="The largest groups, or the latest months.")


class Tally(Record):
    articles: int = Field(description="With every copy of a syndicated story.")
    stories: int = Field(description="The denominator: each story once. All that follows counts stories.")
    labels: dict[str, int] = Field(description="From labels and predictions, the unsure ones included.")
    unsure: int = Field(description="How many in `labels` are predictions that are not confident.")
    unsure_labels: dict[str, int]
    labelled: int = Field(description="How many in `labels` were labelled, not predicted.")
    declined: int = Field(description="Too short, not English or not about politics.")
    unread: int = Field(description="No model has read them yet.")


class Group(Tally):
    key: str | None = Field(description="Null for the articles that have none.")
    name: str | None


class Coverage(Record):
    by: str
    task: str
    total: Tally
    groups: list[Group]
    group_count: int


def coverage(graph: Runner, query: CoverageQuery) -> Coverage:
    entity = query.entity and resolve(graph, query.entity).id
    rows = graph.rows(
        graph.cypher("predictions/coverage"), **query.selection, entity=entity, by=query.by, task=query.task
    )
    tallies = {key: _tally(readings) for is_total, key, readings in rows if not is_total}
    if query.by == "month":
        keys = sorted(tallies, key=lambda key: key or "")[-query.limit :]
    else:
        keys = sorted(tallies, key=lambda key: (-tallies[key]["stories"], key or ""))[: query.limit]
    names = dict(graph.run("entities/names", ids=keys)) if query.by == "entity" else {}
    return Coverage(
        by=query.by,
        task=query.task,
        total=Tally(**_tally(next((readings for is_total, _, readings in rows if is_total), []))),
        groups=[Group(key=key, name=names.get(key, key), **tallies[key]) for key in keys],
        group_count=len(tallies),
    )


def _tally(readings: list[list[Any]]) -> dict[str, Any]:
    kinds: list[Counter[str]] = [Counter() for _ in range(UNREAD + 1)]
    for kind, label, stories, _ in readings:
        kinds[kind][label] += stories
    return {
        "articles": sum(articles for *_, articles in readings),
        "stories": sum(kind.total() for kind in kinds),
        "labels": dict(sorted((kinds[LABELLED] + kinds[CONFIDENT] + kinds[UNSURE]).items())),
        "unsure": kinds[UNSURE].total(),
        "unsure_labels": dict(sorted(kinds[UNSURE].items())),
        "labelled": kinds[LABELLED].total(),
        "declined": kinds[DECLINED].total(),
        "unread": kinds[UNREAD].total(),
    }
