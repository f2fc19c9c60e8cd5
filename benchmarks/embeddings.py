"""The embeddings beside PyKEEN's pipeline, and how well they find hidden and planted facts.

python benchmarks/embeddings.py ranking TRIPLES    (a head, a relation and a tail on each line)
python benchmarks/embeddings.py race FOLDER        (of such a train.txt, valid.txt and test.txt)
python benchmarks/embeddings.py hunches            (on the starter graph)
"""

import random
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import torch
import usual
from pykeen.triples import TriplesFactory

from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.kg.datasets import STARTER_FOLDER, Dataset
from politigraph.kg.hunches import Guess
from politigraph.kg.schema import parse_schema
from politigraph.kg.subgraphs import Triple
from politigraph.models.embeddings.embeddings import Embeddings, Vocabulary
from politigraph.models.embeddings.fitting import fit_until_best, rank
from politigraph.models.embeddings.methods import METHODS
from politigraph.models.embeddings.ranking import metrics_of
from politigraph.models.embeddings.served import guesses
from politigraph.models.examples import Examples
from politigraph.models.options import EmbeddingOptions
from politigraph.models.runs import Runs
from politigraph.models.trainer import train_on

SEEDS, PLANTED = (1, 2, 3), 50
PIPELINE_EPOCHS = {"transe": 100, "rotate": 50}
# Larger batches than the pipeline's own 256, which spend their time on updating every entity.
RACE = {"epochs": 10, "batch_size": 2048, "learning_rate": 0.01}
CPU = torch.device("cpu")


def triples_in(path: Path) -> list[Triple]:
    return sorted({tuple(line.split()) for line in path.read_text().splitlines()})


def ranking(path: str) -> None:
    """Our time includes early stopping on part of the training facts. Neither time includes the test."""
    rows = np.array(triples_in(Path(path)))
    parts = TriplesFactory.from_labeled_triples(rows).split([0.9, 0.1], random_state=0)
    kept, held_out = ([*map(tuple, part.triples.tolist())] for part in parts)
    print("| Method | MRR | Hits@10 | Time | Pipeline's MRR | Its time |\n|---|---|---|---|---|---|")
    fit_until_best(kept, EmbeddingOptions(epochs=1), CPU)
    for method in METHODS:
        start = time.perf_counter()
        model = fit_until_best(kept, EmbeddingOptions(method=method), CPU).embeddings
        seconds, ranked, theirs = time.perf_counter() - start, rank(model, kept, held_out), " | "
        if method in PIPELINE_EPOCHS:
            result = usual.embeddings(kept, held_out, method, PIPELINE_EPOCHS[method])
            mrr = result.get_metric("both.realistic.inverse_harmonic_mean_rank")
            theirs = f"{mrr:.3f} | {result.train_seconds:.1f} s"
        found = metrics_of(ranked.ranks)
        print(f"| {method} | {found['mrr']:.3f} | {found['hits_at_10']:.3f} | {seconds:.1f} s | {theirs} |")
    print("By frequency:", metrics_of(ranked.frequency_ranks))


def race(folder: str) -> None:
    """How soon RotatE has the validation MRR that the pipeline ends with. Neither time includes ranking."""
    kept, validation, test = (triples_in(Path(folder) / f"{name}.txt") for name in ("train", "valid", "test"))
    options = EmbeddingOptions(method="rotate")

    def mrr(model: Embeddings, asked: list[Triple], others: list[Triple]) -> float:
        return metrics_of(rank(model, [*kept, *others], asked).ranks)["mrr"]

    # PyKEEN's own evaluator would take longer than all the rest, so its weights go to ours.
    result, theirs = (
        usual.embeddings(kept, validation[:1], "rotate", **RACE),
        Embeddings(Vocabulary.of(kept), options, CPU),
    )
    assert list(result.training.entity_to_id) == theirs.vocabulary.entities
    assert list(result.training.relation_to_id) == theirs.vocabulary.relations
    theirs.model.load_state_dict(result.model.state_dict())
    goal = mrr(theirs, validation, [])
    print(f"PyKEEN's pipeline with {RACE}: validation MRR {goal:.3f} in {result.train_seconds:.1f} s")

    start, seconds = time.perf_counter(), 0.0
    ours = Embeddings(Vocabulary.of(kept), options, CPU)
    for epoch, _ in enumerate(islice(ours.epochs(ours.vocabulary.mapped(kept)), options.epochs), start=1):
        seconds += time.perf_counter() - start
        found = mrr(ours, validation, [])
        print(f"Ours after epoch {epoch}: validation MRR {found:.3f} in {seconds:.1f} s")
        if found >= goal:
            print(f"That is {result.train_seconds / seconds:.1f}× as fast.")
            break
        start = time.perf_counter()
    print(f"Test MRR: theirs {mrr(theirs, test, validation):.3f}, ours {mrr(ours, test, validation):.3f}")


def hunches() -> None:
    starter = Dataset.read(STARTER_FOLDER)
    kinds = {entity.id: entity.type for entity in starter.entities}
    triples, tally = {fact[:3] for fact in starter.facts}, Counter()
    for seed in SEEDS:
        chance = random.Random(seed)
        wanted = sorted(triple for triple in triples if kinds[triple[2]] in ("party", "ideology"))
        hidden, planted = set(chance.sample(wanted, len(wanted) // 10)), set()
        missing = _guesses(triples - hidden, kinds, "missing")
        for head, _, tail in hidden:
            # The first party for that head, or its first band on that scoreboard.
            rivals = (
                one
                for one in missing
                if one.head == head and tail_group(one.tail, kinds) == tail_group(tail, kinds)
            )
            tally[kinds[tail], "hidden"] += 1
            tally[kinds[tail], "first"] += next((one[:3] for one in rivals), None) in hidden
        while len(planted) < PLANTED:
            head, relation, tail = chance.choice(sorted(triples))
            other = chance.choice([id for id in sorted(kinds) if kinds[id] == kinds[tail] and id != head])
            planted |= {(head, relation, other)} - triples
        tally["wrong", "planted"] += PLANTED
        tally["wrong", "among the 100"] += sum(
            one[:3] in planted for one in _guesses(triples | planted, kinds, "suspects")
        )
    print(dict(sorted(tally.items())))


def tail_group(tail: str, kinds: dict[str, str]) -> str:
    return tail if kinds[tail] == "ideology" else kinds[tail]


def _guesses(triples: set[Triple], kinds: dict[str, str], name: str) -> list[Guess]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home))
        run = train_on(
            Examples(None, parse_schema(), sorted(triples), kinds), settings, EmbeddingOptions(), silent
        )
        return list(guesses(Runs(settings).folder_of(run.id), name))


if __name__ == "__main__":
    {"ranking": ranking, "race": race, "hunches": hunches}[sys.argv[1]](*sys.argv[2:])
