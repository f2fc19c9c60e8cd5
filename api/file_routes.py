"""Files in and out: imports, exports and backups."""

import io
from collections.abc import Callable
from datetime import date
from tempfile import TemporaryFile
from typing import IO, Any

from apiflask import APIBlueprint
from flask import Response, request, send_file
from pydantic import Field, create_model

from ..core.errors import InvalidInputError
from ..core.progress import silent
from ..core.records import Name, Record
from ..ingest.importers import IMPORTERS, import_files
from ..ingest.inputs import MAX_BYTES, InputFile
from ..ingest.profiles import import_profiles
from ..ingest.sources.fetching import FETCHERS, download
from ..kg.backup import Backup, restore_backup, write_backup
from ..kg.exporting import run as exports
from ..kg.graph import Graph
from ..kg.importing.run import ImportReport
from ..kg.importing.starter import import_starter
from ..kg.news.creators import ProfilesStored
from ..models.training_sets import TrainingSetQuery, write_training_set
from .access import caller, needs_token
from .services import services

routes = APIBlueprint("files", __name__)
UNNAMED = "upload"


class Named(Record):
    filename: Name | None = Field(default=None, description="For a file that is sent as the whole body.")


class Upload(Named):
    fetch: bool = Field(default=False, description="Download the source from its makers, in place of a body.")


class DryRun(Record):
    dry_run: bool = False


def uploads(name: str, limit: int = MAX_BYTES) -> list[InputFile]:
    """The files of a multipart form, or else the body itself."""
    request.max_content_length = limit
    if request.mimetype == "multipart/form-data":
        files = [InputFile(file.filename or name, file.read()) for _, file in request.files.items(multi=True)]
    else:
        files = [InputFile(name, content)] if (content := request.get_data()) else []
    if not files:
        raise InvalidInputError("Send the file as the request's body, or as a file in a multipart form.")
    return files


def _add_import_route(kind: str) -> None:
    importer = IMPORTERS[kind]
    query_model = create_model(f"{kind.capitalize()}Import", __base__=(importer.options, Upload))

    @routes.post(f"/imports/{kind}", endpoint=f"import_{kind}")
    @needs_token(routes)
    @routes.input(query_model, location="query", arg_name="query")
    @routes.output(ImportReport)
    @routes.doc(
        summary=importer.about, description="Send the file as the body, or files as a multipart form."
    )
    def importuploads(query: Any) -> ImportReport:
        if query.fetch and kind not in FETCHERS:
            raise InvalidInputError.from_fields(
                {"fetch": f"only {', '.join(FETCHERS.keys() & IMPORTERS.keys())} can be fetched"}
            )
        files = (
            download(services().settings, kind)
            if query.fetch
            else uploads(query.filename or query.dataset or UNNAMED)
        )
        if query.replace and not query.dataset and files[0].name == UNNAMED:
            raise InvalidInputError.from_fields({"dataset": "name the data set to replace"})
        return import_files(services().graph, kind, files, query, caller())


for _kind in IMPORTERS:
    _add_import_route(_kind)


@routes.post("/imports/profiles")
@needs_token(routes)
@routes.input(Named, location="query", arg_name="query")
@routes.output(ProfilesStored)
def import_creator_profiles(query: Named) -> ProfilesStored:
    """A table of creators' descriptions, posts, followers and followees."""
    return import_profiles(services().graph, uploads(query.filename or UNNAMED))


@routes.post("/imports/starter")
@needs_token(routes)
@routes.input(DryRun, location="query", arg_name="query")
@routes.output(ImportReport)
def import_starter_graph(query: DryRun) -> ImportReport:
    """The packaged starter graph, for a store that began without it or undid it."""
    return import_starter(services().graph, caller(), dry_run=query.dry_run)


def _attachment(file: IO[bytes], name: str, media_type: str) -> Response:
    file.seek(0)
    return send_file(file, media_type, as_attachment=True, download_name=name)


def _add_export_route(
    name: str, query_model: type[Record], export: Callable[[Graph, Any, IO[bytes]], int]
) -> None:
    @routes.get(f"/exports/{name}", endpoint=f"export_{name}")
    @routes.input(query_model, location="query", arg_name="query")
    @routes.doc(summary=f"The {name}, as a file.")
    def export_file(query: Any) -> Response:
        # The response closes it.
        file = TemporaryFile()  # noqa: SIM115
        export(services().graph, query, file)
        return _attachment(file, f"{name}.{query.format}", exports.MEDIA_TYPES[query.format])


_add_export_route("triples", exports.ExportQuery, exports.export_triples)
_add_export_route("tuples", exports.TupleExport, exports.export_tuples)
_add_export_route("articles", exports.ArticleExport, exports.export_articles)


@routes.get("/exports/pyg")
@needs_token(routes)
@routes.input(TrainingSetQuery, location="query", arg_name="query")
def export_training_set(query: TrainingSetQuery) -> Response:
    """A training set, for a machine with no database."""
    # The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    write_training_set(services().graph, query, file, silent)
    return _attachment(file, "training-set.zip", "application/zip")


@routes.get("/backup")
@needs_token(routes)
def back_up() -> Response:
    """The graph, its history and the model runs, as a zip."""
    # The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    write_backup(services().graph, services().settings, file)
    return _attachment(file, f"politigraph-{date.today()}.zip", "application/zip")


@routes.post("/restore")
@needs_token(routes)
@routes.output(Backup)
@routes.doc(responses=[409])
def restore() -> Backup:
    """Restore the backup in the body, into a store that holds nobody's work."""
    return restore_backup(services().graph, services().settings, io.BytesIO(uploads("backup")[0].content))
