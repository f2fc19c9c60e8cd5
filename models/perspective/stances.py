"""Features from the tuples and the graph: whose side speaks, is attacked or praised, and in which words."""

import numpy as np

from ...kg.subgraphs import Deed
from ..text.ngrams import combined, hash_of, hashed, joined, words_of
from .reading import Reading

SPEAKING = "say tell add note argue state write explain warn declare insist announce tweet ask respond reply"
ATTACKING = (
    "accuse assail attack bash berate blame blast castigate chastise condemn criticize criticise "
    "decry denounce "
    "deride dismiss fault hammer hit impeach lambaste mock oppose rebuke ridicule rip scold slam "
    "smear sue target"
)
PRAISING = (
    "admire applaud back cheer commend congratulate credit defend endorse hail laud praise support thank"
)
# By the verb, and whether the entity is the one who acts.
ROLES = {
    (lemma, acts): role
    for lemmas, acts, role in (
        (SPEAKING, True, "is quoted"),
        (ATTACKING, True, "attacks"),
        (ATTACKING, False, "is attacked"),
        (PRAISING, True, "praises"),
        (PRAISING, False, "is praised"),
    )
    for lemma in lemmas.split()
}


def roles(reading: Reading) -> np.ndarray:
    """Each party, office and score with the parts that its holders play; for a party, also with each verb."""
    features = []
    for passage in reading.passages:
        features += [trait.key for entity in passage.entities for trait in reading.traits.get(entity, ())]
        for deed in passage.deeds:
            for trait in reading.traits.get(deed.entity, ()):
                features.append(f"{trait.key} {_role(deed)}")
                if trait.is_party:
                    features.append(f"{trait.key} {deed.lemma} {deed.acts}")
    return hashed(features)


def party_words(reading: Reading) -> np.ndarray:
    """The words of each paragraph that is about one party only, marked with that party."""
    features = []
    for passage in reading.passages:
        traits = (trait for entity in passage.entities for trait in reading.traits.get(entity, ()))
        if len(parties := {trait.key for trait in traits if trait.is_party}) == 1:
            features.append(combined(words_of(passage.plain), np.uint32(hash_of(parties.pop()))))
    return joined(features)


def _role(deed: Deed) -> str:
    return ROLES.get((deed.lemma, deed.acts)) or ("acts" if deed.acts else "is acted on")
