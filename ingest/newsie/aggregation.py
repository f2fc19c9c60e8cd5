"""The paper's seven clause types, and the nodes and edges that each gives (sections 3.2.2 and 3.2.3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ...kg.news.claims import Skeleton, Span
from .clauses import Clause
from .lexicon import NEEDS_ADVERBIAL, NEEDS_ADVERBIAL_AFTER_OBJECT

DUMMY = "DUMMY"
# A node is one or more roles. In SVOO the verb and the direct object make one node.
EDGES = {
    "SV": [("S", "V"), ("V", DUMMY)],
    "SVO": [("S", "V"), ("V", "Od")],
    "SVC": [("S", "V"), ("V", "C")],
    "SVA": [("S", "V"), ("V", "A")],
    "SVOC": [("S", "V"), ("V", "Od"), ("Od", "C")],
    "SVOA": [("S", "V"), ("V", "Od"), ("Od", "A")],
    "SVOO": [("S", "V Od"), ("V Od", "Oi")],
}


def clause_type(clause: Clause) -> str:
    roles = {role for role, _ in clause.arguments}
    lemma, has_adverbial = clause.verb.lemma if clause.verb else "be", bool(roles & {"Op", "A"})
    if "Od" in roles and "Oi" in roles:
        return "SVOO"
    if "C" in roles:
        return "SVOC" if "Od" in roles else "SVC"
    if "Od" in roles:
        return "SVOA" if has_adverbial and lemma in NEEDS_ADVERBIAL_AFTER_OBJECT else "SVO"
    lexicon = NEEDS_ADVERBIAL_AFTER_OBJECT if clause.is_passive else NEEDS_ADVERBIAL
    return "SVA" if has_adverbial and lemma in lexicon else "SV"


@dataclass
class Node:
    text: str
    # Each place where it stands: a paragraph, and the spans of its head chunk there.
    places: list[tuple[int, list[Span]]] = field(default_factory=list)


@dataclass
class KnowledgeBase:
    nodes: list[Node]
    edges: list[tuple[int, int]]


def knowledge_base(paragraphs: list[str] | Mapping[int, str], claims: Iterable[Skeleton]) -> KnowledgeBase:
    """An article's graph, in which chunks with the same words are one node."""
    numbers: dict[str, int] = {}
    nodes: list[Node] = []

    def node(claim: Skeleton, roles: str) -> int:
        wanted = [("Op", "A") if role == "A" else (role,) for role in roles.split()]
        heads = (next((head for role, head in claim.heads if role in either), []) for either in wanted)
        spans = [span for head in heads for span in head]
        words = " ".join(paragraphs[claim.paragraph][start:end] for start, end in spans)
        text = DUMMY if roles == DUMMY else words or claim.predicate
        if (number := numbers.setdefault(text if roles == DUMMY else text.lower(), len(nodes))) == len(nodes):
            nodes.append(Node(text))
        if spans and (claim.paragraph, spans) not in nodes[number].places:
            nodes[number].places.append((claim.paragraph, spans))
        return number

    edges = [
        (node(claim, one), node(claim, other)) for claim in claims for one, other in EDGES[claim.clause_type]
    ]
    return KnowledgeBase(nodes, list(dict.fromkeys(edges)))
