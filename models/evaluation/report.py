"""What an evaluation found."""

from typing import Any

from pydantic import Field

from ...core.records import Record
from .scores import Reliability, Score, ScoreWithIntervals


class Step(Record):
    member: str
    alone: Score
    with_earlier: Score = Field(description="Stacked with the members listed before it.")


class Evaluation(Record):
    """Every figure is over the predictions of all folds together."""

    model: str
    task: str
    folds_by: str
    unseen_publishers: bool = Field(description="No fold shares a publisher with its training articles.")
    copies_left_out: int = Field(
        description="Articles kept out of a fold's training as copies of ones that it scores."
    )
    metrics: ScoreWithIntervals = Field(description="With no word of an article's outlet or URL.")
    with_outlet: ScoreWithIntervals = Field(description="Where the outlet or URL chooses the calibration.")
    unseen_authors: Score | None = Field(
        description="As `with_outlet`, where no author of a byline was trained on."
    )
    baselines: dict[str, ScoreWithIntervals]
    steps: list[Step]
    labels: list[str]
    confusion: list[list[int]] = Field(
        description="A row for each true label, a column for each predicted one."
    )
    calibration: dict[str, Reliability] = Field(
        description="As `with_outlet`, by the calibration that was used."
    )
    folds: list[Score]
    options: dict[str, Any]
