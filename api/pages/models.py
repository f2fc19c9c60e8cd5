"""Training, runs, and the map of the embeddings."""

from collections import Counter
from typing import NamedTuple

from flask import request

from ...core.errors import InvalidInputError
from ...kg.counts import count
from ...kg.history import latest_change
from ...models.embeddings.atlas import atlas
from ...models.embeddings.served import run_in_use
from ...models.options import OPTIONS_BY_MODEL
from ..jobs import UNFINISHED
from ..services import services
from ..sessions import visitor
from .common import blueprint, page

routes = blueprint("models")
JOBS_LISTED, MOST_COMPARED, PARTIES_SHOWN = 5, 5, 4
USUAL_SIDES = {"Democratic Party": "left", "Republican Party": "right"}


class Plot(NamedTuple):
    name: str
    low: float
    high: float
    last_epoch: int
    # For each run, its points in per cent from the top left.
    lines: list[list[tuple[float, float]]]


@routes.get("/models")
def overview() -> str:
    graph = services().graph
    return page("models/overview", options=OPTIONS_BY_MODEL, corpora=count(graph).corpora, **_activity())


@routes.get("/activity")
def activity() -> str:
    return page("models/activity", **_activity())


@routes.get("/compare")
def compare() -> str:
    if not 0 < len(ids := list(dict.fromkeys(request.args.getlist("run")))) <= MOST_COMPARED:
        raise InvalidInputError(f"Tick between 1 and {MOST_COMPARED} runs to compare.")
    found = services().runs.compare(ids)
    plots = [
        _plot(name, [curve or {} for curve in curves]) for name, curves in found.curves.items() if any(curves)
    ]
    return page("models/compare", found=found, plots=plots)


@routes.get("/map")
def embedding_map() -> str:
    runs = services().runs
    places = atlas(services().graph, runs, run := run_in_use(runs))
    parties = dict(Counter(place.party for place in places if place.party).most_common(PARTIES_SHOWN))
    # The axis has no direction of its own, and readers expect the left on the left.
    if sum(place.x - 0.5 for place in places if USUAL_SIDES.get(place.party or "") == "left") > 0:
        places = [place._replace(x=1 - place.x) for place in places]
    return page("models/map", run=run, places=places, parties=parties, usual=USUAL_SIDES)


def _activity() -> dict[str, object]:
    jobs = services().jobs.checked().all()[::-1] if visitor() else []
    return {
        "jobs": [job for number, job in enumerate(jobs) if number < JOBS_LISTED or job.status in UNFINISHED],
        "is_busy": any(job.status in UNFINISHED for job in jobs),
        "has_worker": services().jobs.has_worker(),
        "runs": services().runs.all(),
        "latest": latest_change(services().graph),
    }


def _plot(name: str, curves: list[dict[int, float]]) -> Plot:
    values = [value for curve in curves for value in curve.values()]
    low, high, last = min(values), max(values), max(epoch for curve in curves for epoch in curve)
    lines = [
        [
            (round(100 * epoch / (last or 1), 2), round(100 * (high - value) / (high - low or 1), 2))
            for epoch, value in sorted(curve.items())
        ]
        for curve in curves
    ]
    return Plot(name, low, high, last, lines)
