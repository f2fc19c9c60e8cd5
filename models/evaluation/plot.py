"""The calibration plot."""

from pathlib import Path

from matplotlib.figure import Figure

from .report import Evaluation

NAMES = {"seen": "Seen publishers", "unseen": "Unseen publishers", "any": "All articles"}


def plot_calibration(evaluation: Evaluation, path: Path) -> None:
    figure = Figure(figsize=(5.5, 6.5), layout="constrained")
    curve, sizes = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    curve.plot([0, 1], [0, 1], linestyle=":", color="grey", label="Perfect")
    for number, (name, found) in enumerate(evaluation.calibration.items()):
        chances = [one.probability for one in found.bins]
        label = f"{NAMES[name]} (error {found.expected_calibration_error:.3f})"
        (line,) = curve.plot(
            chances, [one.accuracy for one in found.bins], marker="os"[number % 2], label=label
        )
        sizes.bar(chances, [one.articles for one in found.bins], width=0.025, color=line.get_color())
    least = max(0, 1 / len(evaluation.labels) - 0.05)
    curve.set(
        title=f"Calibration: {evaluation.task}",
        ylabel="Share that was right",
        xlim=(least, 1.02),
        ylim=(0, 1.02),
    )
    curve.legend(loc="lower right")
    sizes.set(xlabel="Probability given to the label", ylabel="Articles")
    figure.savefig(path, dpi=150)
