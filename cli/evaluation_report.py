"""An evaluation, as tables."""

from typing import TYPE_CHECKING

from .output import say, table

if TYPE_CHECKING:
    from ..models.evaluation.report import Evaluation
    from ..models.evaluation.scores import Reliability, Score

FOLDS = {
    "given": "the corpus's own folds",
    "split": "the corpus's own split",
    "publishers": "folds by publisher",
    "random": "random folds",
}


def show_evaluation(found: Evaluation) -> None:
    whose = "Every publisher was new to the model that scored it." * found.unseen_publishers
    say(f"{found.task}: {found.metrics.articles:,} articles, scored on {FOLDS[found.folds_by]}. {whose}")
    say(f"Copies of scored articles that were kept out of training: {found.copies_left_out:,}.\n")
    scores = {found.model: found.metrics, "  given the outlet": found.with_outlet}
    scores |= {f"  on {new.articles:,} by new authors": new} if (new := found.unseen_authors) else {}
    scores |= {f"baseline: {name.replace('_', ' ')}": one for name, one in found.baselines.items()}
    table(["", "ACCURACY (95%)", "MACRO-F1 (95%)"], ([name, *_figures(one)] for name, one in scores.items()))
    if found.steps:
        say("")
        rows = ([step.member, *_figures(step.alone), *_figures(step.with_earlier)] for step in found.steps)
        table(["MEMBER", "ALONE", "MACRO-F1", "WITH THOSE ABOVE", "MACRO-F1"], rows)
    say("")
    rows = ([label, *map(str, row)] for label, row in zip(found.labels, found.confusion, strict=True))
    table(["TRUE \\ PREDICTED", *found.labels], rows)
    for name, reliability in found.calibration.items():
        _show_calibration(name, reliability)


def _figures(score: Score) -> list[str]:
    def shown(name: str) -> str:
        interval = getattr(score, f"{name}_interval", None)
        return f"{getattr(score, name):.3f}" + (" ({:.3f}-{:.3f})".format(*interval) if interval else "")

    return [shown("accuracy"), shown("macro_f1")]


def _show_calibration(name: str, found: Reliability) -> None:
    say(f"\nCalibration for {name} publishers: expected error {found.expected_calibration_error:.3f}")
    rows = ([f"{one.probability:.2f}", f"{one.accuracy:.2f}", f"{one.articles:,}"] for one in found.bins)
    table(["PROBABILITY", "RIGHT", "ARTICLES"], rows)
    say(
        f"Confident of {found.confident:,} of {found.articles:,}, and right on {found.confident_and_right:,}."
    )
    if found.opposite is not None:
        say(
            f"Left taken for right or the reverse: {found.opposite:,}; confidently, "
            f"{found.confident_and_opposite:,}."
        )
