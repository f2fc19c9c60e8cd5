"""Writing a draft's entities and facts to Neo4j, a few statements for any number of them."""

from collections import defaultdict
from typing import Any

from ..graph import Transaction
from ..rules import is_iso_date
from ..states import DATES, Step
from ..values import Properties, from_plain


def write_steps(transaction: Transaction, entities: list[Step], facts: list[Step]) -> None:
    def run(name: str, **parameters: list[Any]) -> None:
        if all(parameters.values()):
            transaction.run(name, **parameters)

    deleted, created, updated = defaultdict(list), defaultdict(list), []
    for _, id, before, after in facts:
        if before and after and before[:3] == after[:3]:
            if before.properties != after.properties:
                properties, days = _with_days_apart(_difference(before.properties, after.properties))
                updated.append({"head": after.head, "id": id, "properties": properties, "days": days})
            continue
        # Neo4j cannot move a relationship or change its type.
        if before:
            deleted[before.head].append(id)
        if after:
            created[after.head].append((after.type, after.tail, *_with_days_apart(after.properties)))

    new = [
        {"id": id, "labels": after.labels, "properties": from_plain(after.properties)}
        for _, id, before, after in entities
        if before is None
    ]
    run("entities/create", entities=new)
    run("entities/update", entities=[_update(step) for step in entities if step.before and step.after])
    run("facts/delete", heads=list(deleted.items()))
    run("facts/create", heads=list(created.items()))
    run("facts/update", facts=updated)
    _move_links(transaction, entities)
    run("entities/delete", ids=[step.id for step in entities if step.after is None])


def _move_links(transaction: Transaction, entities: list[Step]) -> None:
    """Mentions follow an id into another entity's `former_ids`, and out again."""

    def move(old: str, new: str, back: list[str]) -> None:
        transaction.run("entities/move_links", old=old, new=new, back=back)
        articles = transaction.run("articles/naming", entity=old)
        transaction.run("articles/index_names", ids=articles, are_new=False)

    removed = {step.id for step in entities if step.after is None}
    restored = {step.id for step in entities if step.before is None}
    for _, id, *states in entities:
        before, after = ({*state.listed("former_ids")} if state else set() for state in states)
        for old in (after - before) & removed:
            move(old, id, [])
        back = sorted((before - after) & restored)
        for old in back:
            move(id, old, back)


def _update(step: Step) -> dict[str, Any]:
    return {
        "id": step.id,
        "properties": from_plain(_difference(step.before.properties, step.after.properties)),
        "lost": [label for label in step.before.labels if label not in step.after.labels],
        "gained": step.after.labels,
    }


def _difference(before: Properties, after: Properties) -> Properties:
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def _with_days_apart(properties: Properties) -> tuple[Properties, list[tuple[str, str]]]:
    """Neo4j turns text into dates much faster than its driver sends them."""
    days = [(name, day) for name in DATES if type(day := properties.get(name)) is str and is_iso_date(day)]
    return from_plain(properties), days
