"""Analysing articles, and training the models that do it."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response, url_for
from pydantic import ConfigDict, Field

from ..core.errors import InvalidInputError
from ..core.records import Record
from ..ingest.articles.intake import Intake
from ..ingest.web import Web
from ..kg.articles import Article
from ..models.examples import check_trainable
from ..models.options import OPTIONS_BY_MODEL, Model
from ..models.runs import Comparison, Run
from ..models.verdicts import Analysis
from .access import caller, needs_token
from .jobs import Job
from .services import services

routes = APIBlueprint("models", __name__)


class TrainRequest(Record):
    """The other fields are that model's options: those of `politigraph train`, with underscores."""

    model_config = ConfigDict(extra="allow")

    model: Model


class AnalyzeRequest(Record):
    """Give `text`, `html` or `url`. The other fields are an article's, such as `title` and `date`."""

    model_config = ConfigDict(extra="allow")

    text: Any = Field(
        default=None, description="Paragraphs on separate lines.", json_schema_extra={"type": "string"}
    )
    html: str | None = Field(default=None, description="A saved page.")
    url: str | None = Field(default=None, description="Fetched if there is no text.")


class JobList(Record):
    jobs: list[Job]


class RunList(Record):
    runs: list[Run]


class RunsAsked(Record):
    ids: str = Field(max_length=1000, description="Runs' ids, joined by commas.")


@routes.post("/analyze")
@routes.input(AnalyzeRequest, arg_name="asked")
@routes.output(Analysis)
def analyze(asked: AnalyzeRequest) -> Analysis:
    """An article's perspective with its evidence, its mentions and its tuples. Nothing is stored."""
    return next(services().analyzer.analyze([article_in(asked)]))


def article_in(asked: AnalyzeRequest) -> Article:
    fields = asked.model_dump(exclude_unset=True)
    is_given = "text" in fields or not (asked.html or asked.url)
    return Article.parse(fields) if is_given else Intake(Web.of(services().settings)).read_one(fields)


@routes.post("/train")
@needs_token(routes)
@routes.input(TrainRequest, arg_name="asked")
@routes.output(Job, status_code=202)
def train(asked: TrainRequest) -> tuple[Job, dict[str, str]]:
    """Queue a training. Its run takes over unless it is clearly worse than the active one."""
    options = OPTIONS_BY_MODEL[asked.model].parse(asked.model_extra)
    if getattr(options, "graph", None):
        raise InvalidInputError.from_fields({"graph": "it names a file, so only the command line takes it"})
    check_trainable(services().graph, options)
    job = services().jobs.submit(asked.model, options.model_dump(), caller())
    return job, {"Location": url_for(".get_job", job_id=job.id)}


@routes.get("/jobs")
@needs_token(routes)
@routes.output(JobList)
def list_jobs() -> JobList:
    """Every job, newest first."""
    return JobList(jobs=services().jobs.checked().all()[::-1])


@routes.get("/jobs/<job_id>")
@needs_token(routes)
@routes.output(Job)
def get_job(job_id: str) -> Job:
    """A job's status and progress."""
    return services().jobs.checked().get(job_id)


@routes.get("/jobs/<job_id>/log")
@needs_token(routes)
def get_job_log(job_id: str) -> Response:
    """A job's log, as plain text."""
    return Response(services().jobs.log(job_id), mimetype="text/plain")


@routes.delete("/jobs/<job_id>")
@needs_token(routes)
@routes.output(Job)
def cancel_job(job_id: str) -> Job:
    """Cancel a job. The active run stays as it is."""
    return services().jobs.cancel(job_id)


@routes.get("/runs")
@routes.output(RunList)
def list_runs() -> RunList:
    """Every trained model, newest first."""
    return RunList(runs=services().runs.all())


@routes.post("/runs/<run_id>/activate")
@needs_token(routes)
@routes.output(Run)
def activate_run(run_id: str) -> Run:
    """Use this run for its task from the next request on."""
    return services().runs.activate(run_id)


@routes.get("/runs/compare")
@routes.input(RunsAsked, location="query", arg_name="query")
@routes.output(Comparison)
@routes.doc(responses=[404])
def compare_runs(query: RunsAsked) -> Comparison:
    """Runs' figures and curves side by side, with the options in which they differ."""
    return services().runs.compare([run_id.strip() for run_id in query.ids.split(",")])


@routes.get("/runs/<run_id>")
@routes.output(Run)
def get_run(run_id: str) -> Run:
    """One run."""
    return services().runs.get(run_id)


@routes.post("/runs/<run_id>/rollback")
@needs_token(routes)
@routes.output(RunList)
@routes.doc(responses=[404, 409])
def roll_back_run(run_id: str) -> RunList:
    """Put an active run aside for the one before it. The answer has the runs that are then active."""
    services().runs.roll_back(run_id)
    return RunList(runs=services().runs.active())


@routes.delete("/runs/<run_id>")
@needs_token(routes)
@routes.output({}, status_code=204)
@routes.doc(responses=[404, 409])
def delete_run(run_id: str) -> Response:
    """Delete a run that is not in use."""
    services().runs.delete(run_id)
    return Response(status=204)
