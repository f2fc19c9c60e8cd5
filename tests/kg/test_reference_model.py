"""Random edits, merges, imports and undos, against a model that is a few dictionaries."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from politigraph.core.errors import ConflictError
from politigraph.kg.editing import edits

from desk import HEADER, Desk

PEOPLE, STATES = ["ann", "bob", "cyd", "dot", "eve"], ["ohio", "utah", "iowa"]
# No two overlap, so each is a fact of its own.
SPANS = [("2001-01-01", "2002-01-01"), ("2005-01-01", "2006-01-01")]
ANALYST = "an analyst"


@dataclass
class Model:
    # Each id that there has been, and the entity that it now means.
    means: dict = field(default_factory=lambda: {id: id for id in (*PEOPLE, *STATES)})
    # Each fact, and who holds it: data sets, an analyst.
    facts: dict = field(default_factory=dict)
    barred: set = field(default_factory=set)

    def now(self, fact):
        head, tail, span = fact
        return self.means[head], self.means[tail], span

    def add(self, fact, holders):
        self.facts[self.now(fact)] = self.facts.get(self.now(fact), set()) | holders

    def retract(self, fact):
        self.barred.add(fact)
        return self.facts.pop(fact)

    def merge(self, old, new):
        self.means = {id: new if meant == old else meant for id, meant in self.means.items()}
        facts, self.facts = self.facts, {}
        for fact, holders in facts.items():
            self.add(fact, holders)

    def load(self, rows, dataset, replace):
        rows, barred = set(map(self.now, rows)), set(map(self.now, self.barred))
        for fact in rows:
            if fact in self.facts or fact not in barred:
                self.add(fact, {dataset})
        for fact in self.facts.keys() - rows if replace else ():
            self.facts[fact] = self.facts[fact] - {dataset}
            if not self.facts[fact]:
                del self.facts[fact]


class Play:
    def __init__(self, graph, seed):
        self.desk, self.chance, self.model = Desk(graph), random.Random(seed), Model()
        # Changes in force, each with the model before and after it.
        self.done = []
        for id in (*PEOPLE, *STATES):
            self.desk.edit(edits.AddEntity, name=id, type="person" if id in PEOPLE else "state")

    def stored(self):
        query = "MATCH (a:Entity)-[f:FROM]->(b) RETURN a.id, b.id, toString(f.start), toString(f.end), f.id"
        rows = self.desk.graph.rows(query)
        assert len({row[4] for row in rows}) == len({tuple(row[:4]) for row in rows}) == len(rows)
        return {(head, tail, (start, end)): id for head, tail, start, end, id in rows}

    def any_fact(self):
        return self.chance.choice(PEOPLE), self.chance.choice(STATES), self.chance.choice(SPANS)

    def known_fact(self):
        return self.chance.choice(sorted(self.model.facts))

    def add(self):
        head, tail, (start, end) = fact = self.any_fact()
        self.model.add(fact, {ANALYST})
        return self.desk.add(head, "from", tail, start=start, end=end).change

    def retract(self):
        self.model.retract(fact := self.known_fact())
        return self.desk.edit(edits.RetractTriple, id=self.stored()[fact]).change

    def delete_in_browser(self):
        self.model.retract(fact := self.known_fact())
        self.desk.graph.rows("MATCH ()-[fact {id: $id}]->() DELETE fact", id=self.stored()[fact])
        return self.desk.history(limit=1)[0].id

    def change(self):
        old, new = self.known_fact(), self.model.now(self.any_fact())
        fields = {
            "id": self.stored()[old],
            "head": new[0],
            "tail": new[1],
            "start": new[2][0],
            "end": new[2][1],
        }
        if new != old and new in self.model.facts:
            with pytest.raises(ConflictError):
                self.desk.edit(edits.ChangeTriple, **fields)
            return None
        if new != old:
            self.model.add(new, self.model.retract(old) | {ANALYST})
        return self.desk.edit(edits.ChangeTriple, **fields).change

    def merge(self):
        old, new = self.chance.sample(self.chance.choice([PEOPLE, STATES]), 2)
        if self.model.means[old] == self.model.means[new]:
            return None
        self.model.merge(self.model.means[old], self.model.means[new])
        return self.desk.merge(old, new).change

    def load(self):
        rows = [self.any_fact() for _ in range(self.chance.randint(1, 8))]
        dataset, replace = self.chance.choice("AB"), self.chance.random() < 0.5
        self.model.load(rows, dataset, replace)
        text = HEADER + "".join(
            f"{head},from,{tail},{start},{end},{dataset}\n" for head, tail, (start, end) in rows
        )
        return self.desk.load(text, dataset=dataset, replace=replace).change

    def undo_latest(self):
        if self.done:
            change, self.model, _ = self.done.pop()
            self.desk.undo(change)

    def undo_earlier(self):
        """One whose facts nothing has touched since. The model then forgets how to undo the others."""
        index = self.chance.randrange(len(self.done) or 1)
        if not self.done:
            return
        change, before, after = self.done[index]
        touched = {
            fact for fact in before.facts | after.facts if before.facts.get(fact) != after.facts.get(fact)
        }
        later = [model for _, *models in self.done[index + 1 :] for model in models] + [self.model]
        if before.means == after.means and all(
            model.means == after.means
            and all(model.facts.get(fact) == after.facts.get(fact) for fact in touched)
            for model in later
        ):
            self.desk.undo(change)
            facts = self.model.facts | {fact: before.facts.get(fact) for fact in touched}
            self.model.facts = {fact: holders for fact, holders in facts.items() if holders}
            self.model.barred -= after.barred - before.barred
            self.done = []

    def step(self):
        moves = [self.add, self.load, self.load, self.undo_latest, self.undo_earlier]
        moves += [self.retract, self.change, self.delete_in_browser] if self.model.facts else []
        move = self.merge if self.chance.random() < 0.08 else self.chance.choice(moves)
        before = deepcopy(self.model)
        if change := move():
            self.done.append((change, before, deepcopy(self.model)))
        return move.__name__


@pytest.mark.parametrize("seed", range(6))
def test_the_graph_equals_the_model_after_every_step(blank, seed):
    play, moves = Play(blank, seed), []
    for _ in range(80):
        moves.append(play.step())
        assert play.stored().keys() == play.model.facts.keys(), moves
    assert {id: play.desk.profile(id).id for id in play.model.means} == play.model.means
    outside = [change for change in play.desk.history(limit=200) if change.action == "outside"]
    assert len(outside) == moves.count("delete_in_browser")
