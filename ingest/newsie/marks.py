"""Whether a clause is negated, how far it is asserted, and who asserts it."""

from dataclasses import dataclass

from ..syntax import Sentence, Word
from .clauses import SUBJECTS, Clause, first_conjunct, is_reporting, subject_of
from .lexicon import ATTITUDES, CONDITIONS, FACTIVE, HEDGES, MODALS, NEGATIVE_PRONOUNS, SPEECH

# Beyond these, a clause is about a noun, and holds whatever is said of that noun.
_ABOUT_A_NOUN = ("relcl", "appos", "compound")
DEEPEST = 40


@dataclass(slots=True)
class Marks:
    negated: bool
    modality: str | None
    speaker: Word | None


def marks(sentence: Sentence, clause: Clause) -> Marks:
    found = Marks(is_negated(sentence, clause), None, None)
    word, came_from = clause.verb or clause.arguments[0][1], None
    is_asserted = clause.origin not in ("apposition", "title")
    for _ in range(DEEPEST):
        modality, speaker = _set_by_neighbours(sentence, word, came_from)
        governor = word.head
        if governor and (frame := _frame(sentence, word, governor)):
            modality, speaker = frame[0] or modality, speaker or frame[1]
        found.speaker = found.speaker or speaker
        if is_asserted and modality and (found.modality is None or modality == "denied"):
            found.modality = modality
        if governor is None:
            break
        is_asserted &= not (word.dep in _ABOUT_A_NOUN or (word.dep == "acl" and not word.child("mark")))
        word, came_from = governor, word
    if is_asserted and not found.modality and _is_question(sentence):
        found.modality = "question"
    found.modality = found.modality or _own_modality(clause)
    return found


def is_negated(sentence: Sentence, clause: Clause) -> bool:
    verb = clause.verb
    if verb is None:
        return bool(clause.arguments[0][1].child("neg"))
    nouns = [
        clause.subject,
        *(word for role, word in clause.arguments if role in ("Od", "C") and not word.is_verb),
    ]
    by_noun = any(
        noun.lower in NEGATIVE_PRONOUNS
        or any(_negates(sentence, word) for word in noun.having(("det", "preconj", "neg")))
        for noun in nouns
    )
    adverbs = [
        *clause.predicate,
        *(word for _, head in clause.arguments if head.lower == "longer" for word in head.children),
    ]
    by_verb = any(_negates(sentence, word) for word in (*adverbs, *first_conjunct(verb).having(("preconj",))))
    return by_noun != by_verb


def _negates(sentence: Sentence, word: Word) -> bool:
    if word.lower not in ("not", "n't", "nt", "never", "no", "neither"):
        return False
    following = sentence.words[word.index + 1 : word.index + 2]
    return not (
        word.lower != "never"
        and following
        and following[0].lower in ("only", "just", "merely", "fewer", "less")
    )


def _frame(sentence: Sentence, word: Word, governor: Word) -> tuple[str | None, Word | None] | None:
    """The modality and speaker that a clause gets from the word that governs it."""
    marker = word.child("mark")
    if word.dep == "advcl":
        is_inverted = (
            word.children and word.children[0].lower in ("had", "should", "were") and word.child(*SUBJECTS)
        )
        if (
            (marker and marker.lower in CONDITIONS)
            or is_inverted
            or (word.lower in CONDITIONS and not word.child(*SUBJECTS))
        ):
            return "conditional", None
        return (
            ("hypothetical", None) if any(other.lower == "so" for other in word.having(("mark",))) else None
        )
    is_content = word.dep in ("ccomp", "csubj", "csubjpass") or (
        word.dep in ("acl", "pcomp", "relcl", "appos") and marker
    )
    if not is_content or (word.dep == "ccomp" and word.index < governor.index and not is_reporting(governor)):
        return None
    if marker and marker.lower in ("whether", "if"):
        return "question", None
    # In "it is possible that" and "is confident that", the adjective or noun is what counts.
    key = (governor.child("acomp", "attr") or governor) if governor.lemma == "be" else governor
    verb = key if key.is_verb else key.head if key.dep in ("acomp", "attr", "dobj", "nsubjpass") else None
    is_refused = bool(
        verb and verb.is_verb and any(_negates(sentence, other) for other in verb.having(("neg",)))
    )
    is_refused |= any(other.lower == "no" for other in key.having(("det",)))
    modality = ATTITUDES.get(key.lemma)
    if key.is_noun and verb and ATTITUDES.get(verb.lemma) == "denied":
        # "He rejected claims that ..."
        return "denied", _source(verb)
    speaker = (
        _source(key)
        if key.is_verb
        else key.child("poss") or (verb and key.dep == "acomp" and _source(verb)) or None
    )
    if is_refused and key.lemma not in FACTIVE:
        return "possible" if modality in ("denied", "doubted") else "doubted", speaker
    if key.lemma in FACTIVE:
        return None
    if _is_falsely(key):
        return "denied", speaker
    return modality or (None if speaker and key.lemma in SPEECH else "reported"), speaker


def _is_falsely(key: Word) -> bool:
    return any(
        word.lower in ("falsely", "wrongly", "incorrectly", "false", "baseless", "unfounded")
        for word in key.children
    )


def _source(verb: Word) -> Word | None:
    """Who says or thinks it: the subject, or in a passive the agent."""
    if agent := verb.child("agent"):
        return agent.child("pobj")
    subject = subject_of(verb)
    while subject is None and verb.head and verb.dep in ("xcomp", "advcl", "pcomp", "prep", "conj", "acl"):
        # "He went on to say", "..., saying that", "a statement saying".
        if verb.dep == "acl":
            return verb.head
        verb = verb.head
        subject = subject_of(verb)
    if subject and subject.tag[0] == "W" and first_conjunct(verb).dep == "relcl":
        return first_conjunct(verb).head
    is_nobody = (
        subject is None or subject.dep == "nsubjpass" or (subject.lower == "it" and verb.lemma not in SPEECH)
    )
    return None if is_nobody else subject


def _set_by_neighbours(
    sentence: Sentence, word: Word, came_from: Word | None
) -> tuple[str | None, Word | None]:
    """By "according to", by "he said" in passing, and by an "if" clause beside it."""
    modality = speaker = None
    for other in word.children:
        if other is came_from:
            continue
        if other.lower == "according" and (preposition := other.child("prep")):
            speaker = preposition.child("pobj")
        elif other.dep == "parataxis" and (other.lemma in SPEECH or other.lemma in ATTITUDES):
            modality, speaker = ATTITUDES.get(other.lemma), _source(other)
        elif other.dep == "advcl" and _frame(sentence, other, word) == ("conditional", None):
            # A clause with a subject of its own that is merely joined on stands outside the condition.
            is_apart = (
                came_from
                and came_from.dep == "conj"
                and came_from.child(*SUBJECTS)
                and other.index > word.index
            )
            modality = modality if is_apart else "conditional"
    return modality, speaker


def _own_modality(clause: Clause) -> str | None:
    hedges = (HEDGES.get(word.lower) for word in (clause.verb.having(("advmod",)) if clause.verb else ()))
    modals = (MODALS.get(word.lower) for word in clause.predicate if word.tag == "MD")
    is_going_to = clause.verb and clause.verb.lower == "going" and clause.verb.child("xcomp")
    return next(filter(None, (*hedges, *modals)), "future" if is_going_to else None)


def _is_question(sentence: Sentence) -> bool:
    return any(word.lower == "?" for word in sentence.words[-3:]) and sentence.words[-1].lower != "."
