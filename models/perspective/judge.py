"""A run of any model that reads articles, loaded to judge articles."""

from collections.abc import Container, Mapping, Sequence

import numpy as np

from ...core.cluster import Cluster
from ...core.progress import silent
from ...core.settings import Settings
from ...kg.graph import Runner
from ...kg.news.creators import Profile, read_neighbourhood, read_profiles
from ...kg.news.predictions import Verdict
from ...kg.standings import Surroundings, read_surroundings
from ...kg.subgraphs import Subgraph
from ..device import choose_device
from ..kgap.entity_vectors import EntityVectors
from ..options import READERS, CreatorOptions
from ..runs import Run, Runs
from ..text.encoder import Encoders, check_unchanged
from ..text.vector_cache import encode_cached
from ..verdicts import Evidence
from .calibration import CONFIDENT
from .ensemble import Ensemble
from .evidence import evidence_of, removals
from .inputs import Encode, Inputs
from .reading import read
from .stack import ANY, SEEN, UNSEEN, Judged

_WHERE = {SEEN: " on publishers that it knows", UNSEEN: " on publishers that it has not seen", ANY: ""}


class Judge:
    def __init__(self, run: Run, settings: Settings, encoders: Encoders) -> None:
        self.run, self.options = run, READERS[run.model](**run.options)
        self.encoder, self._vectors = None, settings.folder("vectors")
        self._cluster = Cluster.at(settings.ray_address)
        if fingerprint := run.details["encoder_fingerprint"]:
            self.encoder = encoders.get(self.options.encoder, self.options.pooling)
            check_unchanged(self.encoder.name, self.encoder.fingerprint, fingerprint)
        folder = Runs(settings).folder_of(run.id)
        self.ensemble, others = Ensemble.read(folder, self.options, choose_device(settings.device))
        self._entities = EntityVectors(**others["entities"]) if "entities" in others else None
        # Marks of the articles that it was trained on.
        self.trained_on: np.ndarray = others["trained_on"]["marks"]

    def judge(
        self, graph: Runner, subgraphs: Sequence[Subgraph], *, explain: bool = False, are_stored: bool = False
    ) -> list[tuple[Verdict, Evidence]]:
        """The facts are read afresh, so an edit counts at once. Only stored articles' vectors are cached."""
        if isinstance(options := self.options, CreatorOptions):
            hops = options.hops if "network" in options.members else 0
            neighbours = read_neighbourhood(graph, subgraphs, hops, options.fanout)
            profiles = read_profiles(graph, [*subgraphs, *neighbours])
            judged = self.judged(subgraphs, {}, neighbours, profiles, are_stored)
            return [(self._verdict(judged, row), Evidence()) for row in range(len(subgraphs))]
        mentioned = {entity for subgraph in subgraphs for entity in subgraph.entities}
        new = mentioned - self._entities.rows.keys() if self._entities else ()
        around = read_surroundings(graph, mentioned, new)
        if not explain:
            judged = self.judged(subgraphs, around, are_stored=are_stored)
            return [(self._verdict(judged, row), Evidence()) for row in range(len(subgraphs))]
        readings = [read(subgraph, around, options) for subgraph in subgraphs]
        tried = [list(removals(reading, around)) for reading in readings]
        readings += [without for article in tried for _, _, without in article]
        inputs = Inputs(readings, self._encode(are_stored), self._entities and self._entities.among(around))
        judged, found, start = self.ensemble.judge(inputs, np.arange(len(readings))), [], len(subgraphs)
        for row, article in enumerate(tried):
            chances = judged.probabilities[:, judged.probabilities[row].argmax()]
            effects = chances[row] - chances[start : (start := start + len(article))]
            found.append((self._verdict(judged, row), evidence_of(article, effects)))
        return found

    def judged(
        self,
        subgraphs: Sequence[Subgraph],
        around: Mapping[str, Surroundings],
        neighbours: Sequence[Subgraph] = (),
        profiles: Mapping[str, Profile] | None = None,
        are_stored: bool = True,
    ) -> Judged:
        """It needs no database."""
        readings = [read(subgraph, around, self.options) for subgraph in (*subgraphs, *neighbours)]
        own = readings[: 0 if are_stored else len(subgraphs)]
        private = {part.opening for reading in own for part in reading.parts}
        # Someone is waiting for any other answer, and would wait longer for a cluster.
        cluster = self._cluster if are_stored else None
        inputs = Inputs(
            readings,
            self._encode(are_stored or bool(neighbours or profiles), private, cluster),
            self._entities and self._entities.among(around),
            profiles or {},
            np.arange(len(subgraphs), len(readings)),
        )
        return self.ensemble.judge(inputs, np.arange(len(subgraphs)))

    def _encode(
        self, is_cached: bool, private: Container[str] = (), cluster: Cluster | None = None
    ) -> Encode:
        def encode(texts: list[str]) -> np.ndarray:
            assert self.encoder
            if is_cached:
                return encode_cached(self.encoder, texts, self._vectors, silent, private, cluster)
            return self.encoder.encode(texts)

        return encode

    def _verdict(self, judged: Judged, row: int) -> Verdict:
        chances, calibration, reason = judged.probabilities[row], str(judged.calibration[row]), None
        threshold = self.ensemble.stack.calibrations[calibration].threshold
        if not judged.confident[row]:
            doubted = f"as sure as this were not shown to be right {CONFIDENT:.0%} of the time"
            reason = (
                f"No label reaches a probability of {CONFIDENT}."
                if chances.max() < CONFIDENT
                else f"In validation{_WHERE[calibration]}, readings {doubted}."
                + (f" That takes a probability of {threshold}." if threshold else "")
            )
        return Verdict(
            label=self.ensemble.labels[chances.argmax()],
            probabilities=dict(zip(self.ensemble.labels, chances.round(4).tolist(), strict=True)),
            confident=reason is None,
            run=self.run.id,
            reason=reason,
            calibration=calibration,
        )
