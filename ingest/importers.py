"""Each kind of import: its options, the files that it takes from a folder, and its reader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import Field

from ..core.dates import Day
from ..core.errors import InvalidInputError
from ..core.progress import Progress, silent
from ..core.records import MAX_NAME
from ..kg.graph import Graph
from ..kg.importing.directory import Directory
from ..kg.importing.run import ImportOptions, ImportReport, Incoming, run_import
from ..kg.importing.starter import STARTER
from . import triples
from .inputs import InputFile, unzipped
from .sources import governors, kgap, legislators, officeholders, reference, scorecards, voteview
from .sources.graph_roster import ideology_in, incoming_from, roster_of

Files = Sequence[InputFile]


class SinceOptions(ImportOptions):
    since: Day = Field(
        default=reference.FIRST_DAY, description="Leave out those who had left office by then."
    )


class UnknownOptions(ImportOptions):
    add_unknown: bool = Field(default=False, description="Add people who match nobody, without review.")


class VoteviewOptions(SinceOptions, UnknownOptions):
    pass


class ScorecardOptions(ImportOptions, scorecards.Scorecard):
    pass


def _legislators(files: Files, options: SinceOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    legislators.add_legislators(roster, files, options.since, {})
    return incoming_from(roster, directory, options.since)


def _officeholders(files: Files, options: triples.TableOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    for file in files:
        holders = officeholders.read_officeholders(
            roster, file, options.source or file.path.name, options.date_order
        )
        officeholders.add_officeholders(roster, holders)
    return incoming_from(roster, directory, reference.FIRST_DAY)


def _governors(files: Files, _: ImportOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    governors.add_governors(roster, files)
    return incoming_from(roster, directory, reference.FIRST_DAY)


def _voteview(files: Files, options: VoteviewOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    voteview.add_voteview(roster, files, directory.schema, options.since)
    return incoming_from(roster, directory, options.since, options.add_unknown)


def _kgap(files: Files, options: UnknownOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    matches = kgap.add_kgap(roster, files)
    incoming = incoming_from(roster, directory, reference.FIRST_DAY, options.add_unknown)
    incoming.counts = {"people": len(matches), "people_matched": sum(map(bool, matches.values()))}
    return incoming


def _scorecard(files: Files, options: ScorecardOptions, directory: Directory) -> Incoming:
    roster = roster_of(directory)
    ideology = cache(lambda name: ideology_in(directory, name) or scorecards.standard_ideology(name))
    for file in files:
        scorecards.add_scorecard(roster, file, options, directory.schema, ideology)
    matched = sum(len(person.claims) for person in roster.people)
    incoming = incoming_from(roster, directory, reference.FIRST_DAY)
    incoming.counts = {"rows_matched": matched}
    return incoming


@dataclass(frozen=True)
class Importer:
    about: str
    options: type[ImportOptions]
    patterns: Sequence[str]
    read: Callable[[Files, Any, Directory], Incoming]


IMPORTERS = {
    "triples": Importer(
        "A table of head, relation and tail.", triples.TableOptions, triples.PATTERNS, triples.read_triples
    ),
    "legislators": Importer(
        "Members of Congress and presidents, from congress-legislators.",
        SinceOptions,
        legislators.PATTERNS,
        _legislators,
    ),
    "officeholders": Importer(
        "A table of position, person, start and end.",
        triples.TableOptions,
        officeholders.PATTERNS,
        _officeholders,
    ),
    "governors": Importer("Governors, from Open States.", ImportOptions, governors.PATTERNS, _governors),
    "scorecard": Importer(
        "A group's scores for politicians.", ScorecardOptions, scorecards.PATTERNS, _scorecard
    ),
    "voteview": Importer(
        "Who sat in each congress and how they voted, from Voteview.",
        VoteviewOptions,
        voteview.PATTERNS,
        _voteview,
    ),
    "kgap": Importer("The graph published with KGAP.", UnknownOptions, kgap.PATTERNS, _kgap),
}


def import_files(
    graph: Graph, kind: str, files: Files, options: ImportOptions, by: str, progress: Progress = silent
) -> ImportReport:
    """Without a name in `options`, the data set is named after its one file, or after the kind."""
    importer = IMPORTERS[kind]
    name = options.dataset or (files[0].path.name[:MAX_NAME] if len(files) == 1 else kind)
    if name == STARTER:
        raise InvalidInputError.from_fields(
            {"dataset": f"{STARTER!r} is the starter graph's; choose another name"}
        )
    files = unzipped(files, importer.patterns)

    def read(directory: Directory) -> Incoming:
        incoming = importer.read(files, options, directory)
        if not (
            incoming.dataset.facts or incoming.dataset.entities or incoming.bad_rows or incoming.left_out
        ):
            raise InvalidInputError(f"{files[0].name} has no rows to import.")
        if options.replace and not (incoming.dataset.facts or incoming.bad_rows):
            raise InvalidInputError(
                f"{files[0].name} gives no facts, so nothing was replaced. To remove a data set, undo "
                "its imports."
            )
        return incoming

    return run_import(graph, read, options.model_copy(update={"dataset": name}), by, progress)
