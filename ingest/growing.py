"""Proposing entities and facts from a document about one political actor (KGAP, section 3.1)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from pydantic import Field

from ..core.errors import InvalidInputError, NotFoundError
from ..core.names import PersonName, name_key
from ..core.people import may_be_same_person, shares_surname
from ..core.records import MAX_NAME, MAX_TEXT, Name, Record, Text
from ..kg.articles import Article, Mention
from ..kg.editing.edits import AddEntity, AddTriple, Edit
from ..kg.entities import EntityRef, called, profiles, refuse_namesakes, resolve, search
from ..kg.graph import Graph
from ..kg.neighbors import MAX_LIMIT, NeighborQuery, neighbors
from ..kg.news.claims import Claim
from ..kg.review import Suggestion, propose
from .annotator import Annotator
from .sources import reference

_CAPITALISED = r"(?:[A-Z][\w.'’-]*)"
_PROPER = rf"{_CAPITALISED}(?: (?:(?:of|the|for|and) ){{0,2}}{_CAPITALISED})*"
# Verbs, and what stands between them and the post that they say someone held.
_HOLDING = {
    "serve": r"(?:as|in|on) ",
    "be": "",
    "become": "",
    "elect": r"(?:to |as )?",
    "appoint": r"(?:to |as )?",
    "sit": r"(?:in|on) ",
}
_LEAD_IN = (
    r"(?:(?:an?|the|former|current|junior|senior|first|\d+(?:st|nd|rd|th)|and|member of"
    r"|[Cc]hair(?:man|woman)? of) )*"
)
_POST = re.compile(
    r"(?:(?:[Ll]ieutenant [Gg]overnor|[Gg]overnor|[Aa]ttorney [Gg]eneral|[Ss]ecretary of [Ss]tate"
    r"|[Ss]tate [Tt]reasurer|"
    rf"[Tt]reasurer|[Mm]ayor|[Ss]olicitor [Gg]eneral) of {_PROPER}"
    rf"|(?:{_CAPITALISED} ){{1,3}}(?:House of (?:Representatives|Delegates)|Senate|Assembly"
    r"|Legislature|City Council|Supreme Court|Attorney General))"
)
_BODY = re.compile(
    rf"(?:{_CAPITALISED} ){{1,4}}(?:Party|Caucus|Coalition|Committee|Commission|Association"
    r"|Society|Council)\b(?! (?:on|of|for)\b)"
)


class Document(Record):
    text: str
    about: Name | None = Field(
        default=None, description="The actor. Without it, the first person that it names."
    )
    source: Text | None = Field(default=None, description="What accepted facts will cite.")


class Proposed(Record):
    about: str
    found: list[str] = Field(description="What the document says and the graph lacks.")
    proposed: int = Field(description="How many of those are new to the review queue.")


@dataclass(frozen=True)
class _Named:
    name: str
    kind: str
    # None for one that the graph lacks.
    id: str | None = None


def propose_from(graph: Graph, annotator: Annotator, document: Document, place: str) -> Proposed:
    article = Article.parse({"text": document.text})
    (found,) = annotator.annotate([article])
    actor = _actor(graph, document.about, article, found.mentions)
    around = neighbors(graph, actor.id, NeighborQuery(limit=MAX_LIMIT)).neighbors if actor.id else []
    known = {(fact.relation, fact.entity.id) for fact in around}
    suggestions: dict[str, Suggestion] = {}
    for claim in found.claims:
        text = article.paragraphs[claim.paragraph]
        mentions = [mention for mention in found.mentions if mention.paragraph == claim.paragraph]
        if claim.negated or claim.modality or claim.attributed_to or not _is_about(claim, actor, mentions):
            continue
        for relation, other in _facts(graph, claim, mentions):
            ends = (other, actor) if relation == "appoint" else (actor, other)
            allowed = graph.schema.relations.get(relation)
            if (
                allowed
                and (relation, other.id) not in known
                and ends[0].kind in allowed.head
                and ends[1].kind in allowed.tail
            ):
                suggestion = _suggestion(
                    relation, *ends, text[slice(*claim.sentence)], document.source or place
                )
                suggestions.setdefault(suggestion.summary, suggestion)
    return Proposed(
        about=actor.name,
        found=list(suggestions),
        proposed=propose(graph, suggestions.values(), f"reading of {place}"),
    )


def _actor(graph: Graph, about: str | None, article: Article, mentions: list[Mention]) -> _Named:
    """A biography opens with its subject's name, often in a fuller form than the graph has."""
    if about:
        try:
            return _known(resolve(graph, about, ["person"]))
        except NotFoundError:
            return _Named(about, "person")
    opening = re.sub(r'["“(\[].*?["”)\]]|,', " ", re.split(r" \(| is | was ", article.paragraphs[0])[0])
    name = " ".join(opening.split())
    if not (
        re.fullmatch(r"\S+( \S+){1,5}", name)
        and all(word[0].isupper() or len(word) < 4 for word in name.split())
    ):
        raise InvalidInputError.from_fields(
            {"about": "the document does not open with a name; say whom it is about"}
        )
    # Any given name with any later word, since people go by a middle name or drop a married one.
    forms = [f"{given} {surname}" for given, surname in combinations(PersonName.parse(name).core, 2)]
    ids = list(
        {
            *(hit.id for form in forms for hit in search(graph, form, 20)),
            *(mention.entity.id for mention in mentions),
        }
    )
    people = [person for person in profiles(graph, sorted(ids)) if person.type == "person"]
    # "(1782 – 1852) was" is an earlier bearer of the name than one who took office in 2011.
    death = re.match(r"[^()]*\([^()]*\d{4}\s*[–—-][^()]*?(\d{4})\)", article.text)
    last_year = death[1] if death else "9999"
    bearers = [
        person
        for person in people
        if any(shares_surname(form, (person.name, *person.aliases)) for form in forms)
        and (not person.states or any(state in article.text for state in person.states))
    ]
    fitting = [
        person
        for person in bearers
        if any(may_be_same_person(form, (person.name, *person.aliases)) for form in [name, *forms])
    ]
    contemporaries = [
        person for person in fitting if not person.terms or (person.terms[0].start or "")[:4] <= last_year
    ]
    if len(contemporaries) == 1:
        return _known(contemporaries[0].ref)
    if doubtful := fitting or [person for person in bearers if person.states]:
        problem = (
            f"{name!r} may or may not be someone in the graph. Say whom it is about, by id or by a new name."
        )
        refuse_namesakes(graph, problem, [person.id for person in doubtful])
    return _Named(name, "person")


def _known(entity: EntityRef) -> _Named:
    return _Named(entity.name, entity.type, entity.id)


def _is_about(claim: Claim, actor: _Named, mentions: list[Mention]) -> bool:
    """In a document about one person, a pronoun is theirs unless the linker finds otherwise."""
    start = claim.participants[0][1]
    linked = next((mention.entity.id for mention in mentions if mention.start <= start < mention.end), None)
    if linked:
        return linked == actor.id
    is_opening = claim.paragraph == 0 and claim.sentence[0] == 0 and claim.lemma in ("be", "serve")
    surname = PersonName.parse(actor.name).core[-1:]
    is_named = len(claim.subject.split()) == 1 and (name_key(claim.subject),) == surname
    return is_opening or is_named or claim.subject.lower() in ("he", "she")


def _facts(graph: Graph, claim: Claim, mentions: list[Mention]) -> Iterator[tuple[str, _Named]]:
    if claim.passive and claim.lemma in ("appoint", "nominate"):
        agents = [start for role, start, acts in claim.participants if acts]
        appointers = (
            mention for mention in mentions if any(mention.start <= start < mention.end for start in agents)
        )
        # A nomination may fail, so it counts only where an appointment is stated.
        yield from (("appoint", _known(mention.entity)) for mention in appointers if claim.lemma == "appoint")
    if claim.lemma not in _HOLDING or (claim.lemma in ("elect", "appoint") and not claim.passive):
        return
    preposition = claim.predicate.rpartition(" ")[2]
    phrases = [
        f"{preposition} {claim.object}" if preposition in ("as", "in", "on", "to") else claim.object or "",
        *claim.extra,
    ]
    for phrase in phrases:
        if lead := re.match(_HOLDING[claim.lemma] + _LEAD_IN, phrase):
            yield from _post(
                graph,
                phrase[lead.end() :],
                "member of" in lead[0] or "hair" in lead[0] or claim.lemma != "be",
            )


def _post(graph: Graph, words: str, is_membership: bool) -> Iterator[tuple[str, _Named]]:
    words = re.sub(r"^(?:U\.S\.|United States) (?=[Ss]enator|[Rr]epresentative)", "US ", words)
    if seat := re.match(r"US ([Ss]en|[Rr]ep)\w+ (?:from|for) (.*)", words):
        office = reference.office(seat[1])
        yield from _existing(graph, "member_of", office.entity.name if office else "", "office")
        yield from _existing(
            graph, "from", re.split(r"['’]s| (?:from|since|between)\b|,", seat[2])[0], "state"
        )
    elif post := _POST.match(words):
        name = " ".join(
            word if word in ("of", "the") else word[0].upper() + word[1:]
            for word in post[0].rstrip(".").split()
        )
        office = reference.office(name.replace("U.S.", "United States"))
        yield "member_of", _entity(graph, office.entity.name if office else name, "office")
    elif is_membership and (body := _BODY.match(words)):
        is_party = body[0].endswith("Party")
        yield (
            ("affiliated_to", _entity(graph, body[0], "party"))
            if is_party
            else ("member_of", _entity(graph, body[0], "organization"))
        )


def _entity(graph: Graph, name: str, kind: str) -> _Named:
    # "The House Republican Study Committee"; a state's branch of a party.
    shorter = " ".join(name.split()[-2:]) if kind == "party" else name.removeprefix("House ")
    ids = called(graph, name, kind) or called(graph, shorter, kind)
    return _known(resolve(graph, ids[0])) if ids else _Named(name, kind)


def _existing(graph: Graph, relation: str, name: str, kind: str) -> Iterator[tuple[str, _Named]]:
    if name.strip() and (entity := _entity(graph, name[:MAX_NAME], kind)).id:
        yield relation, entity


def _suggestion(relation: str, head: _Named, tail: _Named, sentence: str, source: str) -> Suggestion:
    """Undated, since a biography gives years and a fact needs days."""
    new = [end for end in (head, tail) if not end.id]
    edits: list[Edit] = [AddEntity(name=end.name, type=end.kind, unless_known=True) for end in new]
    edits.append(
        AddTriple(head=head.id or head.name, relation=relation, tail=tail.id or tail.name, source=source)
    )
    additions = "".join(f", with the new {end.kind} {end.name}" for end in new)
    return Suggestion(
        "entity" if new else "fact",
        [(name_key(head.name), relation, name_key(tail.name))],
        f"add {head.name} {relation} {tail.name}{additions}",
        f"{source} says: {sentence}"[:MAX_TEXT],
        edits,
        [end.id for end in (head, tail) if end.id],
    )
