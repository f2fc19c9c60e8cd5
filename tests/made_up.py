"""A made-up world with a planted signal, for the tests of models. It needs no database and no download."""

import random

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from politigraph.kg.news.claims import Skeleton
from politigraph.kg.news.creators import Profile
from politigraph.kg.news.labels import Labelled
from politigraph.kg.schema import parse_schema
from politigraph.kg.standings import Surroundings, Tie
from politigraph.kg.subgraphs import Deed, Paragraph, Subgraph
from politigraph.models.examples import Examples

DEVICES = [
    "cpu",
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="There is no GPU.")),
]
CAUSES = {"left": ["unions", "wages", "climate"], "right": ["tariffs", "borders", "liberty"]}
FILLER = [
    first + second for first in ("ba", "do", "fi", "ku", "me") for second in ("lan", "rop", "sit", "vun")
]
PEOPLE = [f"person-{number}" for number in range(120)]


def write_encoder(folder):
    """A tiny BERT with random weights. Its vectors still differ from word to word."""
    words = [*CAUSES["left"], *CAUSES["right"], *FILLER, "senators", "back", "."]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={word: number for number, word in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return str(folder)


def side_of(number):
    return ("left", "right")[number % 2]


def facts():
    """A person's party, scores, state and office all follow from one another."""
    for number, person in enumerate(PEOPLE):
        yield person, "affiliated_to", f"{side_of(number)}-party"
        yield person, "favor", f"{side_of(number)}-values"
        yield person, "oppose", f"{side_of(number + 1)}-values"
        yield person, "from", f"{number % 6}-state"
        yield person, "member_of", f"{number % 6}-office"


def article(number, chance=None, signal=True):
    """Without `signal` in its words, only the party of the person that it mentions tells its label."""
    chance, side = chance or random.Random(number), side_of(number)
    person = chance.choice(PEOPLE[number % 2 :: 2])
    cause = chance.choice(CAUSES[side]) if signal else chance.choice(FILLER)
    claim = f"Senators back {cause} {cause} {cause}."
    filler = [" ".join(chance.choices(FILLER, k=6)) + "." for _ in range(3)]
    return Subgraph(
        f"a{number:03}",
        None,
        [
            Paragraph(0, filler[0]),
            Paragraph(1, claim, [person], [Deed(person, "back", True)]),
            *(Paragraph(place, text) for place, text in enumerate(filler[1:], start=2)),
        ],
        date="2020-01-01",
        creators=[f"Writer {number % 20}"],
        topic=f"topic {number % 3}",
        publisher=f"paper{number % 12}",
        skeletons=[
            Skeleton(1, "SVO", "back", [("S", [(0, 8)]), ("V", [(9, 13)]), ("Od", [(14, 14 + len(cause))])])
        ],
    )


def examples(count=120, signal=True, label_of=side_of):
    triples = sorted(facts())
    kinds = dict.fromkeys(PEOPLE, "person")
    kinds |= {tail: tail.split("-")[1].replace("values", "ideology") for _, _, tail in triples}
    around = {id: Surroundings(id, kind, [], []) for id, kind in kinds.items()}
    for head, relation, tail in triples:
        around[head].ties.append(Tie(f"{head} {tail}", relation, tail, tail, kinds[tail], None, None))
    subgraphs = [article(number, signal=signal) for number in range(count)]
    articles = [
        Labelled(one.id, "perspective", label_of(row), one.publisher) for row, one in enumerate(subgraphs)
    ]
    profiles = {
        f"Writer {number}": Profile(description=CAUSES[side_of(number)][0], posts=CAUSES[side_of(number)])
        for number in range(16)
    }
    return Examples(0, parse_schema(), triples, kinds, articles, subgraphs, around, profiles)
