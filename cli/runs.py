"""Commands that list, compare and choose trained models."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Json
from .output import say, say_fields, table

if TYPE_CHECKING:
    from ..models.runs import Run, Runs

runs = typer.Typer(help="List, compare, activate, roll back and delete trained models.")
RunId = Annotated[str, typer.Argument(metavar="RUN")]
HEADLINE = ("mrr", "hits_at_10", "frequency_mrr", "accuracy", "macro_f1")


@runs.callback(invoke_without_command=True)
def list_runs(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    found = _runs().all()
    print(json.dumps({"runs": [run.model_dump(mode="json") for run in found]})) if as_json else show_runs(
        found
    )


@runs.command()
def show(run_id: RunId, as_json: Json = False) -> None:
    """Show a run's settings and figures."""
    run = _runs().get(run_id)
    if as_json:
        return print(run.model_dump_json())
    by_relation = run.details.pop("by_relation", None)
    say_fields(run.model_dump(exclude={"curves"}))
    if by_relation:
        header = ["RELATION", *map(str.upper, next(iter(by_relation.values())))]
        table(header, ([name, *map(_cell, row.values())] for name, row in by_relation.items()))


@runs.command()
def compare(run_ids: Annotated[list[str], typer.Argument(metavar="RUN...")], as_json: Json = False) -> None:
    """Show runs' figures side by side, with the options in which they differ."""
    found = _runs().compare(run_ids)
    if as_json:
        return print(found.model_dump_json())
    table(
        ["", *found.runs], ([name, *map(_cell, row)] for name, row in (found.metrics | found.options).items())
    )
    if not found.same_data:
        say("They were trained on different data, so their figures may be on different items.")


@runs.command()
def activate(run_id: RunId) -> None:
    """Use this run for its task. A server follows at its next request."""
    show_runs([_runs().activate(run_id)])


@runs.command()
def rollback(run_id: RunId) -> None:
    """Put an active run aside, for the one that was in use before it."""
    before = _runs().roll_back(run_id)
    show_runs([before]) if before else say("No run was in use before it, so now none is.")


@runs.command()
def delete(run_id: RunId) -> None:
    """Delete a run that is not in use. This cannot be undone."""
    _runs().delete(run_id)
    say(f"Deleted {run_id}.")


def show_runs(found: list[Run]) -> None:
    def row(run: Run) -> list[str]:
        scores = ", ".join(f"{name} {run.metrics[name]:.3f}" for name in HEADLINE if name in run.metrics)
        about = run.options["method"] if run.model == "embeddings" else run.task
        return [
            run.id,
            "yes" if run.active else "",
            run.model,
            about,
            scores or run.note or "too few to score",
        ]

    table(["RUN", "ACTIVE", "MODEL", "TASK OR METHOD", "HELD-OUT SCORES"], map(row, found))


def _cell(value: Any) -> str:
    return "" if value is None else ",".join(value) if isinstance(value, list) else str(value)


def _runs() -> Runs:
    from ..core.settings import load_settings
    from ..models.runs import Runs

    return Runs(load_settings())
