"""From parsed paragraphs to tuples."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ...kg.news.claims import Chunk, Claim
from ..syntax import Sentence, Word, in_order
from .aggregation import clause_type
from .clauses import Clause, clauses, subject_of
from .lexicon import SPEECH
from .marks import Marks, is_negated, marks
from .phrases import head_chunk, phrase, trimmed

MOST_PER_SENTENCE = 30
# By how a clause was found: about the share of such tuples' words that CaRB's annotators have too.
CONFIDENCE = {
    "main": 0.67,
    "adverbial": 0.62,
    "conjoined": 0.61,
    "relative": 0.58,
    "participle": 0.55,
    "apposition": 0.46,
    "title": 0.35,
}
log = logging.getLogger(__name__)


def extract(paragraphs: Sequence[list[Sentence]]) -> list[Claim]:
    claims: list[Claim] = []
    for number, sentences in enumerate(paragraphs):
        for sentence in sentences:
            try:
                found = (part for clause in clauses(sentence) for part in _distributed(sentence, clause))
                built = (
                    _claim(number, sentences, sentence, clause) for clause in islice(found, MOST_PER_SENTENCE)
                )
                claims += {(*claim[:3], *claim.extra): claim for claim in built if claim}.values()
            except Exception:
                # One sentence that the rules did not foresee must not cost the article.
                log.exception("No tuples from the sentence %r", sentence.text(sentence.words)[:200])
    return claims


def _distributed(sentence: Sentence, clause: Clause) -> Iterator[Clause]:
    """A tuple for each of several objects."""
    for place, (role, word) in enumerate(clause.arguments):
        items = word.conjuncts() if role in ("Od", "C") and not word.is_verb else []
        # Of alternatives, none is asserted on its own.
        if {joiner.lower for item in items for joiner in item.having(("cc",))} == {"and"} and not is_negated(
            sentence, clause
        ):
            for item in items:
                others = [child for each in items for child in each.having(("cc", "conj", "preconj"))]
                arguments = [*clause.arguments[:place], (role, item), *clause.arguments[place + 1 :]]
                yield replace(clause, arguments=arguments, left_out=clause.left_out + others)
            return
    yield clause


def _claim(paragraph: int, sentences: list[Sentence], sentence: Sentence, clause: Clause) -> Claim | None:
    subject, arguments = _subject(sentence, clause), _arguments(sentence, clause)
    is_empty = not (
        clause.verb and (clause.verb.child("expl") or clause.verb.lemma not in ("be", "have", "do", *SPEECH))
    )
    if not subject or (is_empty and not arguments):
        return None
    chunks = [
        Chunk("S", sentence.spans(head_chunk(clause.subject)), sentence.spans(subject)),
        Chunk(
            "V",
            sentence.spans([word for word in clause.predicate if word.dep != "advmod"]),
            sentence.spans(clause.predicate),
        ),
        *(
            Chunk(role, sentence.spans(head_chunk(_noun_of(head))), sentence.spans(words))
            for role, head, words in arguments
        ),
    ]
    predicate, phrases = clause.predicate, [words for _, _, words in arguments]
    if arguments:
        role, head, words = arguments[0]
        if (
            role == "Op"
            and head is words[0]
            and len(words) > 1
            and clause.verb
            and head.index > clause.verb.index
        ):
            predicate, phrases[0] = [*predicate, head], words[1:]
    found = marks(sentence, clause)
    _attribute_quotation(found, sentences, clause)
    speaker = found.speaker
    said_in = speaker and next(other for other in sentences if other.start <= speaker.start < other.end)
    texts = [_with_quotes_paired(sentence.text(words)) for words in phrases]
    return Claim(
        subject=sentence.text(subject),
        predicate=" ".join(filter(None, (clause.supplied, sentence.text(in_order(predicate))))),
        object=texts[0] if texts else None,
        extra=texts[1:],
        clause_type=clause_type(clause),
        negated=found.negated,
        modality=found.modality,
        attributed_to=said_in.text(phrase(said_in, speaker)) if speaker and said_in else None,
        confidence=CONFIDENCE[clause.origin],
        passive=clause.is_passive,
        verb=clause.verb.lower if clause.verb else str(clause.supplied),
        lemma=clause.verb.lemma if clause.verb else "be",
        paragraph=paragraph,
        sentence=(sentence.start, sentence.end),
        chunks=chunks,
        participants=_participants(clause, [(role, head) for role, head, _ in arguments]),
        speaker_start=speaker and speaker.start,
    )


def _with_quotes_paired(text: str) -> str:
    """A closing mark often stands after the full stop, and so outside the phrase."""
    if text.count("“") == text.count("”") + 1:
        return f"{text}”"
    return f'{text}"' if text.count('"') == 1 and re.search(r'(?:^|\s)"\S', text) else text


def _subject(sentence: Sentence, clause: Clause) -> list[Word]:
    if clause.origin == "title" and clause.subject.name:
        return clause.subject.name.words
    left_out = clause.left_out
    if clause.origin in ("relative", "participle", "apposition"):
        # What is joined on to the noun is no part of what the clause is about.
        left_out = [*left_out, *clause.subject.having(("cc", "conj", "relcl", "appos"))]
    return phrase(sentence, clause.subject, left_out)


def _arguments(sentence: Sentence, clause: Clause) -> list[tuple[str, Word, list[Word]]]:
    """Objects and complements first, then what follows the verb, then what precedes it."""
    if clause.origin == "title" and (name := clause.subject.name):
        title = clause.arguments[0][1]
        before = [word for word in clause.subject.subtree() if word.index < name.words[0].index]
        return [("C", title, trimmed(before))] if trimmed(before) else []
    verb = clause.verb.index if clause.verb else -1
    found = []
    for role, head in clause.arguments:
        words = phrase(sentence, head, clause.left_out, whole=head.is_verb)
        if head.dep == "ccomp" and words and words[0].lower == "that" and words[0].dep == "mark":
            words = words[1:]
        if words:
            found.append((role, head, words))
    return sorted(found, key=lambda item: (item[0] in ("Op", "A"), item[1].index < verb, item[1].index))


def _noun_of(head: Word) -> Word:
    """What a preposition leads to."""
    for _ in range(3):
        if head.dep not in ("prep", "agent", "dative") or not (inner := head.child("pobj", "pcomp", "prep")):
            break
        head = inner
    return head


def _participants(clause: Clause, arguments: list[tuple[str, Word]]) -> list[tuple[str, int, bool]]:
    def starts(noun: Word) -> Iterator[int]:
        for item in (
            noun.conjuncts()
            if noun is not clause.subject or clause.origin in ("main", "conjoined")
            else [noun]
        ):
            yield from (
                word.start
                for word in (item, *item.having(("appos",)))
                if word is item or (clause.verb and not word.child("det"))
            )

    acts = clause.verb is not None and not clause.is_passive
    found = [("SUBJECT", start, acts) for start in starts(clause.subject)]
    if clause.origin == "relative" and clause.subject.dep == "appos" and clause.subject.head:
        # "Cruz, a Republican who opposed it".
        found.append(("SUBJECT", clause.subject.head.start, acts))
    for _, head in arguments:
        if not (noun := _noun_of(head)).is_verb:
            found += [("OBJECT", start, head.dep == "agent") for start in starts(noun)]
    return found


def _attribute_quotation(found: Marks, sentences: list[Sentence], clause: Clause) -> None:
    """A quotation's other sentences belong to whoever the paragraph says is speaking."""
    anchor = clause.verb or clause.subject
    if found.speaker or not anchor.quoted:
        return
    speakers = [
        subject
        for sentence in sentences
        for word in sentence.words
        if word.lemma in SPEECH and word.is_verb and not word.quoted and (subject := subject_of(word))
    ]
    earlier = [speaker for speaker in speakers if speaker.start < anchor.start]
    found.speaker = earlier[-1] if earlier else next(iter(speakers), None)
    if not found.speaker:
        found.modality = found.modality or "quoted"
