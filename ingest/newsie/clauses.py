"""Finding a sentence's clauses, and each one's subject, predicate and arguments."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..syntax import Sentence, Word, in_order
from .lexicon import CONNECTIVES, RELATIVE_PRONOUNS, SPEECH
from .phrases import is_aside

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
AUXILIARIES = ("aux", "auxpass")
COMPLEMENTS = ("attr", "acomp", "oprd", "xcomp", "ccomp")
ADVERBIALS = ("advmod", "npadvmod", "advcl")
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
# How far a conjoined verb looks back for its subject.
LONGEST_CHAIN = 30


@dataclass(slots=True)
class Clause:
    # How it was found: main, conjoined, relative, participle, adverbial, apposition or title.
    origin: str
    subject: Word
    # None in an apposition.
    verb: Word | None
    predicate: list[Word] = field(default_factory=list)
    # A form of "be" that the sentence leaves unsaid.
    supplied: str | None = None
    # The paper's roles: Od, Oi, Op, C and A, each with the word that heads it.
    arguments: list[tuple[str, Word]] = field(default_factory=list)
    # What the phrases must leave out, such as the relative clause that this clause is.
    left_out: list[Word] = field(default_factory=list)

    def first(self, role: str) -> Word | None:
        return next((word for kind, word in self.arguments if kind == role), None)

    @property
    def is_passive(self) -> bool:
        return bool(
            self.verb
            and self.verb.tag == "VBN"
            and (self.supplied or any(word.dep == "auxpass" for word in self.predicate))
        )


def clauses(sentence: Sentence) -> Iterator[Clause]:
    for word in sentence.words:
        if word.is_verb and word.dep not in (*AUXILIARIES, "amod", "compound", "prep"):
            if clause := _verbal(sentence, word):
                yield clause
        elif (word.dep == "appos" and word.head and (clause := _apposition(sentence, word.head, word))) or (
            word.dep == "compound" and word.head and (clause := _title(sentence, word.head, word))
        ):
            yield clause


def first_conjunct(verb: Word) -> Word:
    for _ in range(LONGEST_CHAIN):
        if verb.dep != "conj" or not verb.head or not verb.head.is_verb:
            break
        verb = verb.head
    return verb


def subject_of(verb: Word) -> Word | None:
    """Its own, or that of the nearest verb that it is joined to."""
    for _ in range(LONGEST_CHAIN):
        if own := verb.having(SUBJECTS):
            return own[-1]
        if verb.dep != "conj" or not verb.head:
            break
        verb = verb.head
    return None


def _verbal(sentence: Sentence, verb: Word) -> Clause | None:
    leader, subject = first_conjunct(verb), subject_of(verb)
    helpers = _helpers(verb)
    is_finite = any(word.tag in FINITE for word in (verb, *helpers)) or (subject and leader.dep == "ROOT")
    clause = Clause("main" if verb.child(*SUBJECTS, "expl") else "conjoined", subject or verb, verb)
    clause.arguments = _arguments(verb)
    if not is_finite:
        if verb.tag not in ("VBN", "VBG") or any(word.tag == "TO" for word in helpers):
            return None
        if not _attach_participle(sentence, clause, leader, subject):
            return None
    elif verb.child("expl") and (thing := verb.child("attr")):
        clause.subject = thing
        clause.arguments.remove(("C", thing))
        helpers = [*helpers, *verb.having(("expl",))]
    elif leader.dep == "relcl" and leader.head:
        _attach_relative(clause, leader, leader.head, subject)
    elif subject is None:
        if not (leader.dep in ("advcl", "dep", "acl") and leader.head):
            return None
        governor = subject_of(leader.head) if leader.head.is_verb else leader.head
        if governor is None:
            return None
        clause.subject, clause.left_out = governor, [leader]
    elif subject.lower in ("which", "who") and subject.tag[0] == "W" and leader.dep != "ccomp":
        if not (noun := _noun_before(sentence, subject)):
            return None
        clause.origin, clause.subject, clause.left_out = "relative", noun, [leader]
    if verb.dep == "parataxis" and verb.head and verb.lemma in SPEECH and not clause.first("C"):
        # "The bill, he said, is dead."
        clause.arguments.append(("C", verb.head))
        clause.left_out.append(verb)
    if clause.subject.tag in ("WDT", "WP") and leader.dep != "ROOT":
        return None
    _share_object(sentence, clause, verb)
    _complete_predicate(clause, verb, helpers)
    return clause


def _helpers(verb: Word) -> list[Word]:
    """Auxiliaries and negation, which a conjoined verb may share: "has not drafted or signed"."""
    own = verb.having((*AUXILIARIES, "neg"))
    if verb.dep != "conj" or verb.child(*SUBJECTS) or verb.tag in ("VBZ", "MD"):
        return own
    lender = next(
        (
            word
            for word, _ in zip(verb.ancestors(), range(LONGEST_CHAIN), strict=False)
            if word.dep != "conj" or word.child(*AUXILIARIES)
        ),
        None,
    )
    if lender is None or not lender.is_verb:
        return own
    joiner = verb.head and verb.head.child("cc")
    is_alternative = bool(joiner and joiner.lower in ("or", "nor"))
    # A passive has no object, so a verb that has one does not share "was".
    same_form = lender.tag == verb.tag or (
        lender.tag == "VBN" and verb.tag == "VBD" and not verb.child("dobj")
    )
    shares = (
        same_form and not verb.child(*AUXILIARIES) and not (lender.child("auxpass") and verb.child("dobj"))
    )
    borrowed = lender.having(AUXILIARIES) if shares else []
    keeps_negation = is_alternative or (borrowed and not (joiner and joiner.lower in ("but", "yet")))
    return borrowed + own + (lender.having(("neg",)) if keeps_negation and not own else [])


def _arguments(verb: Word) -> list[tuple[str, Word]]:
    found = []
    for word in verb.children:
        if word.dep == "dobj":
            found.append(("Od", word))
        elif word.dep in ("prep", "agent") or (word.dep == "dative" and word.tag == "IN"):
            found.append(("Op", word))
        elif word.dep == "dative":
            found.append(("Oi", word))
        elif word.dep in COMPLEMENTS:
            # The parser also calls the first of two run-on clauses a complement of the second.
            if not (word.dep == "ccomp" and word.index < verb.index and not is_reporting(verb)):
                found.append(("C", word))
        elif word.dep in ADVERBIALS and word.lower not in CONNECTIVES:
            found.append(("A", word))
    return found


def is_reporting(verb: Word) -> bool:
    return verb.lemma in SPEECH or (
        verb.lemma != "be" and not verb.child("dobj", "acomp", "attr", "xcomp", "prep", "auxpass")
    )


def _attach_participle(sentence: Sentence, clause: Clause, leader: Word, subject: Word | None) -> bool:
    """ "The bill passed last week" said of a noun, or "Speaking in Ohio, she ..." of the main subject."""
    governor = leader.head
    if subject and leader.dep in ("advcl", "pcomp", "conj"):
        clause.origin = "adverbial"
    elif governor and leader.dep in ("acl", "relcl") and not subject:
        clause.origin, clause.subject, clause.left_out = "participle", governor, [leader]
    elif governor and leader.dep == "advcl" and (main := subject_of(governor)):
        if main.lower in RELATIVE_PRONOUNS and first_conjunct(governor).dep == "relcl":
            main = first_conjunct(governor).head or main
        clause.origin, clause.subject, clause.left_out = "adverbial", main, [first_conjunct(governor)]
    else:
        return False
    if not leader.child(*AUXILIARIES) and not (clause.verb and clause.verb.lemma == "be"):
        clause.supplied = _form_of_be(sentence, clause.subject)
    return bool(clause.arguments)


def _attach_relative(clause: Clause, leader: Word, noun: Word, subject: Word | None) -> None:
    """The noun takes the place of the relative pronoun."""
    clause.origin, clause.left_out = "relative", [leader]
    if subject is None or subject.lower in RELATIVE_PRONOUNS:
        clause.subject = noun
        return
    for place, (role, word) in enumerate(clause.arguments):
        inner = word.child("pobj") if role == "Op" else word
        if (
            inner
            and (inner.lower in RELATIVE_PRONOUNS or inner.lower in ("where", "when"))
            and inner.index < leader.index
        ):
            clause.left_out.append(inner)
            clause.arguments[place : place + 1] = [("Od" if role == "Od" else "A", noun)]
            return
    if (
        not clause.first("Od")
        and not clause.first("C")
        and subject.child("poss") is None
        and not leader.child("auxpass")
    ):
        # "The bill she signed".
        clause.arguments.insert(0, ("Od", noun))


def _noun_before(sentence: Sentence, pronoun: Word) -> Word | None:
    return next(
        (
            word
            for word in reversed(sentence.words[max(pronoun.index - 4, 0) : pronoun.index])
            if word.is_noun
        ),
        None,
    )


def _share_object(sentence: Sentence, clause: Clause, verb: Word) -> None:
    """In "drafted and signed the bill", the first verb has the object too."""
    if any(word.index > verb.index for _, word in clause.arguments):
        return
    for other in verb.conjuncts()[1:LONGEST_CHAIN]:
        between = sentence.words[verb.index + 1 : other.index]
        if (
            other.child(*SUBJECTS)
            or any(word.lower == "but" for word in between)
            or not all(word.dep in ("cc", "punct", "conj", "advmod") for word in between)
        ):
            return
        if shared := [(role, word) for role, word in _arguments(other) if word.index > other.index]:
            clause.arguments += shared
            return


def _complete_predicate(clause: Clause, verb: Word, helpers: list[Word]) -> None:
    """The paper's six cases: particles, prepositions, both, negation, tense and passive auxiliaries."""
    start = min((word.index for word in helpers if word.head is verb), default=verb.index - 1)
    inside = [
        word
        for word in verb.having(("advmod",))
        if start <= word.index < verb.index and word.tag[0] != "W" and word.index > clause.subject.index
    ]
    clause.arguments = [
        (role, word)
        for role, word in clause.arguments
        if word not in inside and not (word.tag == "WRB" and role == "A")
    ]
    clause.predicate = in_order(
        [verb, *helpers, *verb.having(("prt",)), *(word for adverb in inside for word in adverb.subtree())]
    )


def _apposition(sentence: Sentence, noun: Word, other: Word) -> Clause | None:
    """ "Cruz, a Texas Republican, ..." says that Cruz is one."""
    is_named, is_other_named = (
        word.tag in ("NNP", "NNPS") and not word.child("det") for word in (noun, other)
    )
    if not (noun.is_noun and other.is_noun) or (
        other.name and other.name.label in ("DATE", "GPE") and is_named
    ):
        return None
    if is_named and is_other_named and not is_aside(sentence, other):
        return None
    subject, description = (other, noun) if is_other_named and not is_named else (noun, other)
    clause = Clause("apposition", subject, None, supplied=_form_of_be(sentence, subject))
    clause.arguments, clause.left_out = [("C", description)], [other]
    return clause


def _title(sentence: Sentence, surname: Word, title: Word) -> Clause | None:
    """ "Majority Leader Mitch McConnell"."""
    name = surname.name
    if not (name and name.label == "PERSON" and title.is_noun and title.index == name.words[0].index - 1):
        return None
    if title.lower.rstrip(".") in ("mr", "mrs", "ms", "miss", "dr", "sir") or title.name:
        return None
    clause = Clause("title", surname, None, supplied=_form_of_be(sentence, surname))
    clause.arguments = [("C", title)]
    return clause


def _form_of_be(sentence: Sentence, subject: Word) -> str:
    root = next((word for word in subject.ancestors() if word.head is None), subject)
    is_past = (
        any(word.tag == "VBD" for word in (root, *root.having(AUXILIARIES))) and root.lemma not in SPEECH
    )
    is_plural = subject.tag in ("NNS", "NNPS") or subject.lower in ("they", "we", "you")
    return (("is", "are"), ("was", "were"))[is_past][is_plural]
