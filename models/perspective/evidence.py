"""Which paragraphs, entities and facts moved a reading, measured by taking each away and reading again."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...kg.entities import EntityRef
from ...kg.standings import Surroundings
from ..verdicts import EntityEvidence, Evidence, FactEvidence, ParagraphEvidence
from .reading import Reading, without_entities

# The most mentioned are tried, and those that matter most are listed.
ENTITIES_TRIED, MOST_LISTED = 20, 10
EXCERPT = 200

# Its list in the evidence, its fields there, and the article without it.
Removal = tuple[str, dict[str, Any], Reading]


def removals(reading: Reading, around: Mapping[str, Surroundings]) -> Iterator[Removal]:
    """An entity goes from the article's graph, with its facts. Its name stays in the text."""
    for passage in reading.passages:
        rest = [other for other in reading.passages if other is not passage]
        fields = {"paragraph": passage.number, "text": passage.text[:EXCERPT] or None}
        yield "paragraphs", fields, replace(reading, passages=rest)
    mentioned = Counter(
        entity for passage in reading.passages for entity in passage.entities if entity in around
    )
    for entity, _ in mentioned.most_common(ENTITIES_TRIED):
        head = EntityRef(id=entity, name=around[entity].name, type=around[entity].kind)
        rest = [without_entities(passage, {entity}) for passage in reading.passages]
        yield "entities", {"entity": head}, replace(reading, passages=rest)
        for trait in reading.traits.get(entity, ()):
            if fact := trait.fact:
                tail = EntityRef(id=fact.tail, name=fact.tail_name, type=fact.tail_kind)
                fields = {"triple_id": fact.id, "head": head, "relation": fact.relation, "tail": tail}
                others = [other for other in reading.traits[entity] if other is not trait]
                without = replace(reading, traits=reading.traits | {entity: others})
                yield "facts", fields | {"start": fact.start, "end": fact.end}, without


def evidence_of(tried: list[Removal], effects: np.ndarray) -> Evidence:
    def listed(kind: str, most: int) -> list[dict[str, Any]]:
        found = [
            fields | {"effect": effect}
            for (name, fields, _), effect in zip(tried, effects.round(5).tolist(), strict=True)
            if name == kind and effect
        ]
        strongest = sorted(found, key=lambda fields: -abs(fields["effect"]))[:most]
        return sorted(strongest, key=lambda fields: -fields["effect"])

    return Evidence(
        paragraphs=[ParagraphEvidence(**fields) for fields in listed("paragraphs", len(tried))],
        entities=[EntityEvidence(**fields) for fields in listed("entities", MOST_LISTED)],
        facts=[FactEvidence(**fields) for fields in listed("facts", MOST_LISTED)],
    )
