"""Scoring each fold once, by a model whose every choice was made on the other folds. No run is kept."""

from collections import defaultdict

import numpy as np

from ...core.progress import Progress, prefixed
from ..options import Protocol
from ..perspective.ensemble import Ensemble, stacked
from ..perspective.lessons import Prepared
from ..perspective.stack import Stack
from .baselines import Baselines
from .report import Evaluation, Step
from .scores import confusion, reliability, score, score_with_intervals


def cross_validate(prepared: Prepared, protocol: Protocol, progress: Progress) -> Evaluation:
    lesson, splitter = prepared.lesson, prepared.splitter
    splits, folds_by = splitter.outer(protocol.folds)
    baselines, members = Baselines(lesson), list(lesson.options.members)
    parts: dict[object, list[np.ndarray]] = defaultdict(list)
    for number, (train, test) in enumerate(splits, start=1):
        report = prefixed(progress, f"Fold {number}/{len(splits)}")
        for name, found in _fold(prepared, train, test, report).items():
            parts[name].append(found)
        report("baselines", 0, 1)
        for name, found in baselines.predict(train, test).items():
            parts["baseline", name].append(found)
    pooled = {name: np.concatenate(found) for name, found in parts.items()}
    rows = np.concatenate([test for _, test in splits])
    truth, is_disjoint = lesson.truth[rows], not splitter.shares_publishers(splits)
    units, served, is_new = (
        lesson.sources[rows] if is_disjoint else None,
        pooled["probabilities"],
        pooled["is_new"],
    )
    return Evaluation(
        model=protocol.model,
        task=lesson.articles[0].task,
        folds_by=folds_by,
        unseen_publishers=is_disjoint,
        copies_left_out=sum(splitter.copies_of(test) for _, test in splits),
        metrics=score_with_intervals(truth, pooled["text"], units),
        with_outlet=score_with_intervals(truth, served.argmax(1), units),
        unseen_authors=score(truth[is_new], served.argmax(1)[is_new]) if is_new.any() else None,
        baselines={
            name[1]: score_with_intervals(truth, found, units)
            for name, found in pooled.items()
            if isinstance(name, tuple) and name[0] == "baseline"
        },
        steps=[
            Step(
                member=name,
                alone=score(truth, pooled["alone", name]),
                with_earlier=score(truth, pooled["up to", name]),
            )
            for name in members
            if ("alone", name) in pooled and len(pooled["alone", name]) == len(truth)
        ],
        labels=lesson.labels,
        confusion=confusion(truth, pooled["text"], len(lesson.labels)).tolist(),
        calibration={
            name: reliability(truth[mask], served[mask], pooled["confident"][mask], lesson.labels)
            for name in np.unique(pooled["calibration"]).tolist()
            if (mask := pooled["calibration"] == name).any()
        },
        folds=[
            score(lesson.truth[test], found) for (_, test), found in zip(splits, parts["text"], strict=True)
        ],
        options=lesson.options.model_dump(),
    )


def _fold(
    prepared: Prepared, train: np.ndarray, test: np.ndarray, progress: Progress
) -> dict[object, np.ndarray]:
    lesson = prepared.lesson
    ensemble, validation = Ensemble.fit(
        lesson, train, prepared.splitter.inner(train, lesson.options.inner_folds), progress
    )
    scores, readings = ensemble.scores(lesson.inputs, test), [lesson.inputs.readings[row] for row in test]
    served = ensemble.stack.judge(stacked(scores), ensemble.has_seen(readings))
    known = {name for row in train for name in lesson.inputs.readings[row].creators}

    def from_text(stack: Stack, members: list[str]) -> np.ndarray:
        judged = stack.judge(stacked({name: scores[name] for name in members}), np.zeros(len(test), bool))
        return judged.probabilities.argmax(1)

    found: dict[object, np.ndarray] = {
        **served._asdict(),
        "text": from_text(ensemble.stack, list(scores)),
        "is_new": np.array([bool(one.creators) and known.isdisjoint(one.creators) for one in readings]),
    }
    if validation and len(scores) > 1:
        for count, name in enumerate(scores, start=1):
            for key, members in (("alone", [name]), ("up to", list(scores)[:count])):
                found[key, name] = from_text(Stack.fit(lesson, validation.held_out(members)), members)
    return found
