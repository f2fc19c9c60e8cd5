"""An import's facts: each backs a known fact, is added, or is withheld because an analyst ruled otherwise."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..datasets import Fact, join_sources
from ..editing.edits import AddTriple, ChangeTriple, Edit
from ..review import Suggestion
from ..states import FactState, Key, Veto
from .directory import Directory
from .spans import is_same_score, is_undated, news, restates, same_stretch

Ends = tuple[str, str, str]


class FactImport:
    def __init__(self, directory: Directory, dataset: str, replace: bool, reconcile: bool) -> None:
        """With `reconcile`, a fact that overlaps a known one is another account of it, not another fact."""
        self.directory, self.draft = directory, directory.draft
        self.dataset, self.replace, self.reconcile = dataset, replace, reconcile
        self.withheld: list[str] = []
        self.suggestions: list[Suggestion] = []
        self.already_there = 0
        # The known facts that this data set still has.
        self._claimed: set[str] = set()
        self._by_ends: dict[Ends, list[str]] = defaultdict(list)
        self._vetoes: dict[Ends, list[Veto]] = defaultdict(list)
        self._vetoed_ids: dict[str, Veto] = {}

    def run(self, facts: Iterable[Fact]) -> None:
        incoming = _distinct(facts)
        exact = self._load(incoming)
        # Exact matches first, so that no other fact takes their place.
        for key, fact in incoming.items():
            if key in exact:
                self._back(exact[key], fact, {})
        rest = [fact for key, fact in incoming.items() if key not in exact]
        for fact in sorted(rest, key=lambda fact: fact.start or "") if self.reconcile else rest:
            self._place(fact)
        if self.replace:
            for id, state in list(self.draft.facts.current.items()):
                if self.dataset in state.datasets and id not in self._claimed:
                    self.draft.facts.put(id, state.without([self.dataset]))

    def _load(self, incoming: dict[Key, Fact]) -> dict[Key, str]:
        draft, directory = self.draft, self.directory
        draft.load_facts(key[0] for key in incoming)
        if self.replace:
            draft.load_facts(draft.heads_that_name([self.dataset]))
        exact = {state.key: id for id, state in draft.facts.current.items()}
        # A natural id holds its head's id, so none can be taken where the head is new.
        at_risk = (
            fact
            for key, fact in incoming.items()
            if key not in exact and (fact.id or directory.with_id(fact.head))
        )
        draft.load_facts_with_ids(fact.id or fact.natural_id for fact in at_risk)
        for id, state in draft.facts.current.items():
            self._by_ends[state[:3]].append(id)
        for veto in draft.vetoes.current.values():
            self._vetoes[veto.head, veto.type, directory.with_id(veto.tail) or veto.tail].append(veto)
            self._vetoed_ids[veto.properties["id"]] = veto
        return exact

    def _place(self, fact: Fact) -> None:
        draft, ends = self.draft, (fact.head, fact.relation.upper(), fact.tail)
        if fact.head in self.directory.retracted or fact.tail in self.directory.retracted:
            return self._withhold(fact, "an analyst retracted the entity")
        vetoes = self._restated_vetoes(fact, ends)
        # A corrected fact is still this data set's.
        self._claimed.update(veto.properties["id"] for veto, _ in vetoes)
        if any(is_exact for _, is_exact in vetoes):
            return self._withhold(fact, "an analyst retracted or corrected it")
        known = [id for id in self._by_ends.get(ends, ()) if same_stretch(fact, draft.fact(id).fact)]
        own = [
            id
            for id in known
            if self.replace and self.dataset in draft.fact(id).datasets and id not in self._claimed
        ]
        same_score = [id for id in known if is_same_score(fact, draft.fact(id).fact)]
        if own and not vetoes and self._is_only_ours(draft.fact(own[0])):
            return self._back(own[0], fact, {})
        if others := [
            id for id in same_score if self.reconcile or vetoes or (id in own and draft.fact(id).edits)
        ]:
            return self._reconcile(others[0], fact, frozen=bool(vetoes))
        if vetoes:
            self._withhold(fact, "an analyst retracted or corrected it under other dates")
            edit = AddTriple.of(fact)
            reason = f"{fact.source} has it, but an analyst retracted or corrected it under other dates"
            return self._suggest(fact, f"add {draft.describe(fact)}", reason, edit)
        id = draft.free_id(fact)
        draft.facts.put(id, FactState.of(fact._replace(id=id), {self.dataset: fact.source}))
        self._claimed.add(id)

    def _restated_vetoes(self, fact: Fact, ends: Ends) -> list[tuple[Veto, bool]]:
        """Each with whether it is of this very fact."""
        if not self._vetoed_ids:
            return []
        # By id too, since the veto may have been made while the entity was merged into another.
        if veto := self._vetoed_ids.get(fact.natural_id):
            return [(veto, True)]
        vetoed = ((veto, FactState(*veto[:4], {}, 0).fact) for veto in self._vetoes.get(ends, ()))
        return [
            (veto, (old.start, old.end, old.score) == (fact.start, fact.end, fact.score))
            for veto, old in vetoed
            if restates(fact, old, veto.corrected)
        ]

    def _is_only_ours(self, state: FactState) -> bool:
        return self.replace and not state.edits and state.datasets.keys() == {self.dataset}

    def _back(self, id: str, fact: Fact, dates: dict[str, Any]) -> None:
        before = self.draft.fact(id)
        earlier = None if self.replace and id not in self._claimed else before.datasets.get(self.dataset)
        datasets = before.datasets | {self.dataset: join_sources(earlier, fact.source)}
        if self._is_only_ours(before) and id not in self._claimed:
            after = FactState.of(fact._replace(id=id), datasets)
        elif before.edits:
            after = before._replace(datasets=datasets)
        else:
            known_until = before.properties.get("known_until")
            if (
                known_until
                and before.properties.get("end") == fact.end
                and self._vouches_longer(fact, known_until)
            ):
                dates = {"known_until": fact.known_until} | dates
            after = before._replace(datasets=datasets).with_properties(
                source=join_sources(*datasets.values()), **dates
            )
        self._claimed.add(id)
        self.already_there += after.visible == before.visible
        if after != before:
            self.draft.facts.put(id, after)

    @staticmethod
    def _vouches_longer(fact: Fact, known_until: str) -> bool:
        return fact.known_until > known_until if fact.known_until else fact.end is not None

    def _reconcile(self, id: str, fact: Fact, frozen: bool) -> None:
        state = self.draft.fact(id)
        added, disputed = news(fact, state.fact)
        if frozen or state.edits:
            # That it is still true is not worth an analyst's time.
            ends_otherwise = added.get("end", state.fact.end) != state.fact.end
            added, disputed = {}, disputed | added if ends_otherwise else disputed
        if is_undated(fact):
            # It says less than the known fact does, so it is no source for that.
            self.already_there += 1
        elif disputed:
            self._claimed.add(id)
            self._withhold(fact, f"the graph has {self.draft.describe(state.fact)}")
            if fact.derived:
                # The fact that it follows from is the one to review.
                return
            dates = ", ".join(
                f"{name} {day or 'none'}" for name, day in disputed.items() if name != "known_until"
            )
            edit = ChangeTriple(id=id, source=join_sources(state.fact.source, fact.source), **disputed)
            summary = f"give {self.draft.describe(state.fact)} the {dates}"
            self._suggest(fact, summary, f"{fact.source} has {self.draft.describe(fact)}", edit)
        else:
            self._back(id, fact, added)

    def _withhold(self, fact: Fact, reason: str) -> None:
        self.withheld.append(f"{self.draft.describe(fact)}: {reason}")

    def _suggest(self, fact: Fact, summary: str, reason: str, edit: Edit) -> None:
        self.suggestions.append(
            Suggestion("fact", [fact.natural_id], summary, reason, [edit], [fact.head, fact.tail])
        )


def _distinct(facts: Iterable[Fact]) -> dict[Key, Fact]:
    found: dict[Key, Fact] = {}
    for fact in facts:
        key = (fact.head, fact.relation.upper(), fact.tail, fact.start, fact.end, fact.score)
        if earlier := found.get(key):
            fact = earlier._replace(source=join_sources(earlier.source, fact.source))
        found[key] = fact
    return found
