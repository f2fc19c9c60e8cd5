"""Storing articles that have been read, each once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...core.records import MAX_NAME
from ..articles import Entry, Mention, url_key
from ..counts import count
from ..entities import with_other_id
from ..graph import Graph, Runner, Transaction
from .claims import Claim
from .links import MentionRow, tuple_row
from .outlets import outlet_of

ID_TAKEN = "its id is taken by another text; choose another"


@dataclass(frozen=True)
class Findings:
    """What the linker and NewsIE find in an article."""

    mentions: list[Mention] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    # People who are named in full, and whom the graph lacks.
    strangers: list[str] = field(default_factory=list)

    def mention_rows(self, successors: dict[str, str]) -> dict[int, list[MentionRow]]:
        rows = defaultdict(list)
        for found in self.mentions:
            entity = successors.get(found.entity.id, found.entity.id)
            rows[found.paragraph].append((entity, found.text, found.start, found.end, None))
        return rows

    def tuple_rows(self, mentions: dict[int, list[MentionRow]]) -> dict[int, list[Any]]:
        rows = defaultdict(list)
        for claim in self.claims:
            here = rows[claim.paragraph]
            here.append(tuple_row(len(here), claim, mentions[claim.paragraph]))
        return rows


@dataclass(frozen=True)
class Outcome:
    place: str
    status: Literal["added", "skipped", "failed"]
    id: str | None = None
    reason: str | None = None


def seen_before(graph: Runner, entries: Sequence[Entry]) -> list[Outcome | None]:
    """None for each that is new. An id settles it, so a benchmark keeps two rows with one text."""
    keys = [
        {
            "id": entry.article.key,
            "url_key": url_key(entry.article.url),
            "content_key": entry.article.content_key,
            "excerpt": entry.is_excerpt,
        }
        for entry in entries
    ]
    fingerprints: dict[str, str] = {}
    urls: dict[str | None, str] = {}
    texts: dict[str | None, list[Any]] = defaultdict(list)
    outcomes: list[Outcome | None] = []
    for entry, key, (same_id, same_url, same_text) in zip(
        entries, keys, graph.run("articles/known", articles=keys), strict=True
    ):
        article, id, publisher = entry.article, entry.article.key, entry.publisher
        # One wire story at two outlets is two articles, since who ran it matters.
        copies = [
            other
            for other, theirs in same_text + texts[key["content_key"]]
            if None in (publisher, theirs) or theirs == publisher
        ]
        outcome = None
        if fingerprint := next(iter(same_id), fingerprints.get(id)):
            is_same = fingerprint == article.fingerprint
            outcome = Outcome(
                entry.place,
                "skipped" if is_same else "failed",
                id,
                "it is stored already" if is_same else ID_TAKEN,
            )
        elif not article.id and (earlier := next(iter(same_url), urls.get(key["url_key"]))):
            outcome = Outcome(entry.place, "skipped", earlier, "its URL has been seen before")
        elif not article.id and copies:
            outcome = Outcome(entry.place, "skipped", copies[0], "its text has been seen before")
        else:
            fingerprints[id] = article.fingerprint
            urls |= {key["url_key"]: id} if key["url_key"] else {}
            texts[key["content_key"]].append([id, publisher])
        outcomes.append(outcome)
    return outcomes


def stored_under(graph: Runner, url: str) -> str | None:
    """The id of the article with this address, unless only its summary is stored."""
    ((_, ids, _),) = graph.run("articles/known", articles=[{"url_key": url_key(url)}])
    return next(iter(ids), None)


def store_articles(
    graph: Graph,
    batch: Sequence[tuple[Entry, Findings | None]],
    corpus: str | None,
    known_ids: Sequence[str] = (),
) -> list[Outcome]:
    """In one transaction.

    An article that is there already needs no findings, and only gains its corpus and label.
    """

    def write(transaction: Transaction) -> list[Outcome]:
        known = seen_before(transaction, [entry for entry, _ in batch])
        new = [
            (entry, found) for (entry, found), seen in zip(batch, known, strict=True) if found and not seen
        ]
        ids = _write(transaction, new)
        # Invented articles must not be counted among real ones.
        for id in (
            transaction.run("articles/supersede", ids=ids) + transaction.run("articles/samples")
            if ids
            else ()
        ):
            transaction.run("articles/delete", id=id)
        outcomes = [seen or _added(entry, found) for (entry, found), seen in zip(batch, known, strict=True)]
        kept = {
            outcome.id: entry
            for (entry, _), outcome in zip(batch, outcomes, strict=True)
            if outcome.status != "failed"
        }
        if corpus and (kept or known_ids):
            members = [{"id": id, "split": entry.split, "fold": entry.fold} for id, entry in kept.items()]
            transaction.run(
                "articles/add_to_corpus",
                corpus=corpus,
                articles=[*members, *({"id": id} for id in known_ids)],
            )
        if labels := [
            {"id": id, "task": entry.task, "label": entry.article.label}
            for id, entry in kept.items()
            if entry.article.label
        ]:
            transaction.run("articles/label", origin=corpus or "ingest", labels=labels)
        return outcomes

    return graph.exclusively(write)


def store_samples(graph: Graph, samples: Sequence[tuple[Entry, Findings]]) -> list[str]:
    def write(transaction: Transaction) -> list[str]:
        transaction.run("store/set", properties={"had_samples": True})
        return [] if count(transaction).articles else _write(transaction, samples)

    return graph.exclusively(write)


def _write(transaction: Transaction, new: Sequence[tuple[Entry, Findings]]) -> list[str]:
    now, ids = successors(transaction, [found for _, found in new]), [entry.article.key for entry, _ in new]
    transaction.run("articles/write", articles=[_row(entry, found, now) for entry, found in new])
    transaction.run("articles/index_names", ids=ids, are_new=True)
    return ids


def successors(transaction: Transaction, findings: Sequence[Findings]) -> dict[str, str]:
    """For the entities that were merged into others after the articles were linked."""
    ids = {mention.entity.id for found in findings for mention in found.mentions}
    gone = transaction.run("entities/missing", ids=list(ids)) if ids else []
    return {id: row["id"] for id in gone for row in with_other_id(transaction, id)}


def _added(entry: Entry, found: Findings | None) -> Outcome:
    if found is None:
        return Outcome(entry.place, "failed", reason="its stored copy was deleted meanwhile; give it again")
    return Outcome(entry.place, "added", entry.article.key)


def _row(entry: Entry, found: Findings, now: dict[str, str]) -> dict[str, Any]:
    article, mentions = entry.article, found.mention_rows(now)
    tuples = found.tuple_rows(mentions)
    return {
        "id": article.key,
        "properties": {
            **article.model_dump(include={"title", "url", "date"}),
            "text": "\n".join(article.paragraphs),
            "authors": list(article.authors),
            "publisher": entry.publisher,
            "excerpt": entry.is_excerpt or None,
            "sample": entry.is_sample or None,
            "strangers": found.strangers,
            "fingerprint": article.fingerprint,
            "content_key": article.content_key,
            "url_key": url_key(article.url),
        },
        "outlets": [outlet] if (outlet := outlet_of(article.outlet, article.url)) else [],
        "topics": [article.topic] if article.topic else [],
        "creators": list({name for name in article.authors if 0 < len(name) <= MAX_NAME}),
        "paragraphs": [
            {"index": index, "text": text, "mentions": mentions[index], "tuples": tuples[index]}
            for index, text in enumerate(article.paragraphs)
        ],
    }
