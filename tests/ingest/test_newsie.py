import random

import pytest

from politigraph.core.settings import Settings
from politigraph.ingest.newsie import extraction
from politigraph.ingest.newsie.aggregation import knowledge_base
from politigraph.ingest.newsie.texts import extract_lines, extract_paragraphs
from politigraph.ingest.parser_model import parser_model
from politigraph.ingest.syntax import Sentence, Word


@pytest.fixture(scope="module")
def tuples():
    model = parser_model(Settings())
    return lambda text: extract_paragraphs(model, [text])


def triples(claims):
    return [(claim.subject, claim.predicate, claim.object) for claim in claims]


@pytest.mark.parametrize(
    ("sentence", "kind", "edges"),
    [
        ("The talks failed.", "SV", [("talks", "failed"), ("failed", "DUMMY")]),
        (
            "Senate Republicans blocked the tax bill.",
            "SVO",
            [("Senate Republicans", "blocked"), ("blocked", "tax bill")],
        ),
        ("The plan is popular.", "SVC", [("plan", "is"), ("is", "popular")]),
        ("She lives in San Francisco.", "SVA", [("She", "lives"), ("lives", "San Francisco")]),
        (
            "They called the plan a disaster.",
            "SVOC",
            [("They", "called"), ("called", "plan"), ("plan", "disaster")],
        ),
        ("He put the bill on the table.", "SVOA", [("He", "put"), ("put", "bill"), ("bill", "table")]),
        ("She gave him the report.", "SVOO", [("She", "gave report"), ("gave report", "him")]),
    ],
)
def test_the_seven_clause_types_and_their_graphs(tuples, sentence, kind, edges):
    (claim,) = tuples(sentence)
    graph = knowledge_base([sentence], [claim.skeleton])
    assert claim.clause_type == kind
    assert [(graph.nodes[one].text, graph.nodes[other].text) for one, other in graph.edges] == edges


@pytest.mark.parametrize(
    ("sentence", "predicate"),
    [
        ("The plane took off.", "took off"),
        ("Voters worry about prices.", "worry about"),
        ("Congress must catch up with the times.", "must catch up with"),
        ("He never voted.", "never voted"),
        ("She is leading the talks.", "is leading"),
        ("The bill was signed.", "was signed"),
    ],
)
def test_the_six_cases_of_predicate(tuples, sentence, predicate):
    assert tuples(sentence)[0].predicate == predicate


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She drafted and signed the bill.", [("She", "drafted", "the bill"), ("She", "signed", "the bill")]),
        ("He carried a bag of instruments.", [("He", "carried", "a bag of instruments")]),
        ("They cut taxes and spending.", [("They", "cut", "taxes"), ("They", "cut", "spending")]),
        (
            "The senator, who opposed the bill, left.",
            [("The senator", "opposed", "the bill"), ("The senator", "left", None)],
        ),
        (
            "Cruz, a Texas Republican, disagrees.",
            [("Cruz", "is", "a Texas Republican"), ("Cruz", "disagrees", None)],
        ),
        ("The bill was signed by the governor.", [("The bill", "was signed by", "the governor")]),
        (
            "The Senate rejected the bill that the House passed.",
            [
                ("The Senate", "rejected", "the bill that the House passed"),
                ("the House", "passed", "the bill"),
            ],
        ),
    ],
)
def test_conjunctions_relatives_appositives_and_passives(tuples, sentence, expected):
    assert triples(tuples(sentence)) == expected


@pytest.mark.parametrize(
    ("sentence", "modality", "speaker"),
    [
        ("Jones took the money.", None, None),
        ("Smith denied that Jones took the money.", "denied", "Smith"),
        ("Smith said Brown denied that Jones took the money.", "denied", "Brown"),
        ("Smith rejected claims that Jones took the money.", "denied", "Smith"),
        ("It is false that Jones took the money.", "denied", None),
        ("There is no evidence that Jones took the money.", "doubted", None),
        ("Smith did not say that Jones took the money.", "doubted", "Smith"),
        ("Smith believes that Jones took the money.", "believed", "Smith"),
        ('"Jones took the money," Smith said.', None, "Smith"),
        ('"It is sad," Smith said. "Jones took the money."', None, "Smith"),
        ("“Jones took the money.”", "quoted", None),
        ("According to the report, Jones may have taken the money.", "possible", "the report"),
        ("Jones allegedly took the money.", "alleged", None),
        ("Did Jones take the money?", "question", None),
        ("If Jones took the money, he will resign.", "conditional", None),
        ("Jones will take the money.", "future", None),
    ],
)
def test_a_claim_keeps_how_far_it_is_asserted_and_by_whom(tuples, sentence, modality, speaker):
    (claim,) = (claim for claim in tuples(sentence) if claim.lemma == "take")
    assert (claim.subject, claim.modality, claim.attributed_to) == ("Jones", modality, speaker)


def test_each_verb_of_a_condition_keeps_its_own_subject(tuples):
    found = tuples("If the House votes, the Senate will act.")
    assert [(claim.subject, claim.modality) for claim in found] == [
        ("the House", "conditional"),
        ("the Senate", "conditional"),
    ]


@pytest.mark.parametrize(
    ("sentence", "negated"),
    [
        ("The bill not only cuts taxes but also raises spending.", [False, False]),
        ("He never voted for it, and no senator voted against it.", [True, True]),
        ("He did not draft or sign the bill.", [True, True]),
        ("He did not vote but spoke against the bill.", [True, False]),
        ("Neither Cruz nor Rubio voted.", [True]),
        ("She said he did not vote.", [False, True]),
    ],
)
def test_negation_is_exactly_where_it_is_meant(tuples, sentence, negated):
    assert [claim.negated for claim in tuples(sentence)] == negated


def test_offsets_give_each_chunks_head_and_phrase(tuples):
    text = "🙂  First. The angry Senate Republicans blocked the new tax bill."
    chunks = tuples(text)[-1].chunks
    assert [(chunk.role, *(text[slice(*spans[0])] for spans in chunk[1:])) for chunk in chunks] == [
        ("S", "Senate Republicans", "The angry Senate Republicans"),
        ("V", "blocked", "blocked"),
        ("Od", "tax bill", "the new tax bill"),
    ]


def test_a_line_is_one_sentence_and_comes_back_unchanged():
    line = "  He left . She  stayed . "
    assert {found.sentence for found in extract_lines(parser_model(Settings()), [f"{line}\n", "\n"])} == {
        line
    }


def test_a_chain_of_thousands_of_clauses_is_walked_within_bounds():
    words = [Word(0, 0, 2, "he", "PRP", "nsubj", "he")]
    for index in range(1, 3000):
        words.append(
            Word(index, 4 * index, 4 * index + 3, "ran", "VBD", "conj" if index > 1 else "ROOT", "run")
        )
    for child, head in [(words[0], words[1]), *zip(words[2:], words[1:], strict=False)]:
        child.head = head
        head.children.append(child)
    assert triples(extraction.extract([[Sentence("he  " + "ran " * 3000, words)]])) == [("he", "ran", None)]


def test_a_sentence_that_the_rules_fail_on_costs_only_itself(tuples, monkeypatch):
    clauses = extraction.clauses
    monkeypatch.setattr(
        extraction, "clauses", lambda sentence: clauses(sentence) if sentence.start else 1 / 0
    )
    assert triples(tuples("The talks failed. She left.")) == [("She", "left", None)]


def test_odd_text_fails_no_rule(tuples, caplog):
    chance = random.Random(0)
    pieces = 'He said that not , " “ ( ) and or if who 🙂 \u200b '
    pieces += "Cruz was by voted , ; the bill — ? no according to"
    for _ in range(60):
        text = " ".join(chance.choices(pieces.split(" "), k=chance.choice([3, 30, 1500])))
        assert all(text[slice(*claim.sentence)] for claim in tuples(text))
    assert caplog.records == []
