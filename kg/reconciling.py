"""Matching a column of names against the graph, in the terms of the Reconciliation API 0.2."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from ..core.errors import ConflictError, NotFoundError
from ..core.names import name_words
from ..core.records import MAX_NAME, Name, Record
from .entities import Candidate, candidates, ranked, resolve
from .graph import Runner

MOST_QUERIES, MOST_EXTENDED, CANDIDATES = 25, 1000, 25
# Out of 100: what a name alone earns at most, and what a candidate loses by failing every property.
INEXACT, DISAGREEING = 95, 30

Listed = BeforeValidator(lambda given: given if isinstance(given, list) else [] if given is None else [given])


class Lenient(Record):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class Named(Lenient):
    id: str
    name: str = ""


class Property(Lenient):
    pid: Name
    v: Annotated[list[Named | str | bool], Listed] = Field(max_length=100)


class Query(Lenient):
    query: str = ""
    type: Annotated[list[str], Listed] = Field(default=[], max_length=200)
    type_strict: Literal["any", "should", "all"] = "any"
    limit: int = Field(default=5, ge=0)
    properties: list[Property] = Field(default=[], max_length=20)


class Match(Record):
    id: str
    name: str
    description: str
    type: list[Named]
    score: float
    match: bool


class Matches(Record):
    result: list[Match]


class Extension(Lenient):
    ids: list[str] = Field(max_length=MOST_EXTENDED)
    properties: list[Named] = Field(max_length=200)


def named(id: str) -> Named:
    """A kind or a relation."""
    return Named(id=id, name=id.replace("_", " ").capitalize())


def reconcile(graph: Runner, query: Query) -> Matches:
    """`match` is true where the name can mean only that entity and no property speaks against it."""
    name = query.query.strip()
    if not 0 < len(name) <= MAX_NAME:
        return Matches(result=[])
    kinds = [] if query.type_strict == "should" else query.type
    meant = _meant(graph, name, query.type)
    scores = {
        id: min(score, INEXACT) for id, score in ranked(graph, name, kinds)[:CANDIDATES]
    } | dict.fromkeys(meant, 100)
    found = [one for one in candidates(graph, list(scores)) if not kinds or one.type in kinds]
    known = [one for one in query.properties if one.pid in graph.schema.relations and any(one.v)]
    facts = _facts(graph, [one.id for one in found], [one.pid for one in known])
    failed = {
        one.id: sum(not _agrees(wanted, facts[one.id][wanted.pid]) for wanted in known) for one in found
    }
    fitting = [one.id for one in found if one.id in meant and not failed[one.id]]

    def scored(one: Candidate) -> Match:
        return Match(
            **one.model_dump(include={"id", "name", "description"}),
            type=[named(one.type)],
            score=round(scores[one.id] - DISAGREEING * failed[one.id] / max(len(known), 1), 1),
            match=fitting == [one.id],
        )

    return Matches(result=sorted(map(scored, found), key=lambda match: -match.score)[: query.limit])


def extend(graph: Runner, asked: Extension) -> dict[str, Any]:
    relations = [graph.schema.relation(one.id) for one in asked.properties]
    facts = _facts(graph, asked.ids, relations)
    pairs = list(zip(asked.properties, relations, strict=True))
    return {
        "meta": [{"id": one.id, "name": named(relation).name} for one, relation in pairs],
        "rows": {
            id: {
                one.id: [{"id": tail, "name": names[0]} for tail, *names in facts[id][relation]]
                for one, relation in pairs
            }
            for id in asked.ids
        },
    }


def _meant(graph: Runner, name: str, kinds: list[str]) -> list[str]:
    try:
        with suppress(NotFoundError):
            return [resolve(graph, name, kinds).id]
    except ConflictError as namesakes:
        return [one["id"] for one in namesakes.details["candidates"]]
    return []


def _facts(graph: Runner, ids: list[str], relations: Iterable[str]) -> dict[str, dict[str, list[list[str]]]]:
    """By head and relation: each tail's id, name and aliases."""
    found = {id: {relation: [] for relation in relations} for id in ids}
    types = [relation.upper() for relation in relations]
    for id, relation, tail in graph.run("facts/tails", ids=list(found), types=types) if types else ():
        found[id][relation].append([str(text) for text in tail])
    return found


def _agrees(wanted: Property, tails: list[list[str]]) -> bool:
    """A cell may have "Republican" for the Republican Party."""
    texts = [value.id if isinstance(value, Named) else str(value) for value in wanted.v]
    return any(
        text == id or name_words(name) in (words, [*words, "party"])
        for text, words in ((text, name_words(text)) for text in texts)
        for id, *names in tails
        for name in names
    )
