"""Reading and writing the things about the news that analysts correct, in the form that the history
keeps.
"""

import re
from collections.abc import Callable
from typing import Any

from pydantic_core import from_json

from ...core.errors import NotFoundError
from ..graph import Transaction
from ..states import Annotation
from ..values import Properties
from .links import MentionRow, links_of
from .outlets import find_outlet
from .stored_articles import no_such_article
from .stored_tuples import get_tuple, place_of

TUPLE_FIELDS = ("subject", "predicate", "object", "extra", "negated", "modality", "attributed_to", "lemma")


def span_key(text: str, start: int, end: int) -> str:
    return f"{start}-{end} {text[start:end]!r}"


def span_of(key: str) -> tuple[int, int]:
    start, end = re.findall(r"\d+", key)[:2]
    return int(start), int(end)


def read_paragraph(transaction: Transaction, id: str) -> dict[str, Any]:
    article, _, index = id.rpartition("~")
    for paragraph in transaction.run("articles/paragraphs", ids=[article], index=int(index)):
        return paragraph
    raise NotFoundError(f"There is no article {article[:80]!r}, or it has no paragraph {index}.")


def mention_properties(paragraph: dict[str, Any]) -> Properties:
    """By span. A span that an analyst unlinked has no entity."""
    spans = {(row["start"], row["end"]): (row["id"], bool(row["corrected"])) for row in paragraph["mentions"]}
    spans |= {span_of(span): (None, True) for span in paragraph["unlinked"] or ()}
    return {
        span_key(paragraph["text"], *span): {"entity": entity, "corrected": corrected}
        for span, (entity, corrected) in sorted(spans.items())
    }


def rewritten(paragraph: dict[str, Any], properties: Properties) -> dict[str, Any]:
    """The row that gives a stored paragraph these mentions, and ties its tuples to them."""
    spans = {span_of(key): value for key, value in properties.items()}
    mentions: list[MentionRow] = [
        (value["entity"], paragraph["text"][start:end], start, end, value["corrected"] or None)
        for (start, end), value in spans.items()
        if value["entity"]
    ]
    return {
        "article": paragraph["article"],
        "index": paragraph["index"],
        "mentions": mentions,
        "unlinked": [f"{start}-{end}" for (start, end), value in spans.items() if not value["entity"]]
        or None,
        "links": {
            str(number): links_of(from_json(parse)[0], mentions) for number, parse in paragraph["tuples"]
        },
    }


def rewrite(transaction: Transaction, rows: list[dict[str, Any]]) -> None:
    transaction.run("articles/rewrite", paragraphs=rows)
    transaction.run("articles/index_names", ids=list({row["article"] for row in rows}), are_new=False)


def _read_mentions(transaction: Transaction, id: str) -> Annotation:
    paragraph = read_paragraph(transaction, id)
    subject = (
        f"the mentions in paragraph {paragraph['index']} of {paragraph['title'] or paragraph['article']}"
    )
    return Annotation(
        subject,
        mention_properties(paragraph),
        sorted(row["id"] for row in paragraph["mentions"] if row["corrected"]),
    )


def _write_mentions(transaction: Transaction, id: str, properties: Properties) -> None:
    rewrite(transaction, [rewritten(read_paragraph(transaction, id), properties)])


def _read_tuple(transaction: Transaction, id: str) -> Annotation:
    found = get_tuple(transaction, id)
    ids = {side: [entity.id for entity in getattr(found, side)] for side in ("subjects", "objects")}
    fields = found.model_dump(include={*TUPLE_FIELDS, "corrected", "rejected"}, exclude_none=True) | ids
    return Annotation(f"the tuple {found.in_words()}", fields, ids["subjects"] + ids["objects"])


def _write_tuple(transaction: Transaction, id: str, properties: Properties) -> None:
    fields = {name: properties.get(name) for name in TUPLE_FIELDS} | {"extra": properties.get("extra", [])}
    fields |= {name: properties.get(name) or None for name in ("corrected", "rejected")}
    links = [
        (role, entity) for role in ("SUBJECT", "OBJECT") for entity in properties.get(f"{role.lower()}s", ())
    ]
    transaction.run("tuples/correct", **place_of(id), properties=fields, links=links)
    transaction.run("articles/index_names", ids=[place_of(id)["article"]], are_new=False)


def _read_rating(transaction: Transaction, name: str) -> Annotation:
    fields = find_outlet(transaction, name).model_dump(
        include={"side", "source", "corrected"}, exclude_none=True
    )
    return Annotation(f"the rating of {name}", fields, [])


def _write_rating(transaction: Transaction, name: str, properties: Properties) -> None:
    transaction.run(
        "outlets/rate",
        name=name,
        **{field: properties.get(field) for field in ("side", "source", "corrected")},
    )


def _read_label(transaction: Transaction, id: str) -> Annotation:
    article, _, task = id.rpartition("~")
    if not (found := transaction.run("articles/analyst_label", id=article, task=task)):
        raise no_such_article(article)
    return Annotation(
        f"the {task} label of {found[0] or article}", {"label": found[1]} if found[1] else {}, []
    )


def _write_label(transaction: Transaction, id: str, properties: Properties) -> None:
    article, _, task = id.rpartition("~")
    transaction.run("articles/set_analyst_label", id=article, task=task, label=properties.get("label"))


STORES: dict[
    str, tuple[Callable[[Transaction, str], Annotation], Callable[[Transaction, str, Properties], None]]
] = {
    "mention": (_read_mentions, _write_mentions),
    "tuple": (_read_tuple, _write_tuple),
    "rating": (_read_rating, _write_rating),
    "label": (_read_label, _write_label),
}
