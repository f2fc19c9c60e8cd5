"""The starter model on the AllSides articles that were held out of it, and what it declines.

Usage: python benchmarks/starter.py HUFFPOST.jsonl    (in the home that the starter was built in)
"""

import json
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from politigraph.core.settings import load_settings
from politigraph.ingest.pipeline import annotator_for
from politigraph.kg.articles import Article
from politigraph.kg.news.labels import read_labels
from politigraph.kg.store import open_store
from politigraph.kg.subgraphs import Subgraph, read_subgraphs
from politigraph.models.evaluation.scores import reliability, score
from politigraph.models.panel import MIN_WORDS, Panel
from politigraph.models.perspective.training import HELD_OUT_ONE_IN, mark_of
from politigraph.models.runs import STARTER_ID
from politigraph.models.text.excerpt import count_different_words
from politigraph.models.text.politics import is_political

OTHER_SUBJECTS = {"ENTERTAINMENT", "FOOD & DRINK", "HOME & LIVING", "SPORTS", "STYLE & BEAUTY", "TRAVEL"}

with open_store(settings := load_settings()) as store:
    labels = {one.id: one.label for one in read_labels(store.graph, "allsides", None)}
    subgraphs = read_subgraphs(store.graph, list(labels)).values()
    held_out = [one for one in subgraphs if mark_of(one) % HELD_OUT_ONE_IN == 0]
    panel = Panel(store.graph, settings)
    judge = panel.judge(panel.runs.get(STARTER_ID))
    names = judge.ensemble.labels
    truth = np.array([names.index(labels[one.id]) for one in held_out])
    bare = [replace(one, outlet=None, publisher=None, creators=()) for one in held_out]
    for title, articles in (("Title and text alone", bare), ("With the outlet", held_out)):
        verdicts = [verdict for verdict, _ in judge.judge(store.graph, articles, are_stored=True)]
        chances = np.array([list(verdict.probabilities.values()) for verdict in verdicts])
        found = reliability(truth, chances, np.array([verdict.confident for verdict in verdicts]), names)
        print(title, score(truth, chances.argmax(1)), found.model_dump(exclude={"bins"}))

    passed = defaultdict(list, AllSides=[is_political(one) for one in held_out])
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if row["category"] in OTHER_SUBJECTS][:1500]
    others = [Article(text=f"{row['headline']}\n{row['short_description']}") for row in rows]
    others = [one for one in others if count_different_words(one.paragraphs) >= MIN_WORDS]
    for article, found in zip(others, annotator_for(store.graph, settings).annotate(others), strict=True):
        passed["HuffPost, on other subjects"].append(is_political(Subgraph.of(article, found, None)))
    for name, answers in passed.items():
        print(f"{name}: {answers.count(False)} of {len(answers)} declined as not about politics")
