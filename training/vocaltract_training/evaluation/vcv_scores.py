"""Accuracy with confidence intervals, calibration, and the confusion plot."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from rich.table import Table
from scipy.stats import binomtest

from vocaltract.mri.classification import Token, best_first
from vocaltract.mri.labels import CONSONANTS, VOWELS, consonant_of, place_of, vowel_of
from vocaltract_training.common.figures import save_figure
from vocaltract_training.common.model_writer import Scores

Prediction = Mapping[str, float]
"""Each label's probability. It is empty for a clip that was refused, which counts as wrong."""

_PARTS: dict[str, Callable[[str], str | None]] = {
    "consonant": consonant_of,
    "vowel": vowel_of,
    "place": place_of,
}


def score(truths: Sequence[str], predictions: Sequence[Prediction]) -> Scores:
    """Each accuracy is [share, low, high], with its 95% Wilson interval."""
    tokens = [Token(0, 0, best_first(dict(prediction))) for prediction in predictions]
    pairs = list(zip(truths, tokens, strict=True))
    scores: Scores = {"clips": len(truths), "refused": sum(not each for each in predictions)}
    for rank in (1, 5, 10):
        scores[f"top_{rank}"] = _share([truth in list(token.probabilities)[:rank] for truth, token in pairs])
    for name, part_of in _PARTS.items():
        if part_of(truths[0]):
            scores[name] = _share(
                [[part_of(truth)] == list(getattr(token, name))[:1] for truth, token in pairs]
            )
    if answered := [(truth, token.probabilities) for truth, token in pairs if token.probabilities]:
        scores["confidence"] = round(float(np.mean([max(each.values()) for _, each in answered])), 3)
        scores["log_loss"] = round(
            -float(np.mean([np.log(each[truth] + 1e-12) for truth, each in answered])), 3
        )
    return scores


def accuracy_table(rows: Mapping[str, Scores]) -> Table:
    def cell(value: Any) -> str:
        return "{:.2f}\n{:.2f}-{:.2f}".format(*value) if isinstance(value, list) else str(value)

    columns = list(dict.fromkeys(name for scores in rows.values() for name in scores))
    table = Table("", *(name.replace("_", " ") for name in columns), caption="With 95% intervals")
    for name, scores in rows.items():
        table.add_row(name, *(cell(scores.get(column, "")) for column in columns))
    return table


def draw_confusions(results: Mapping[str, tuple[Sequence[str], Sequence[Prediction]]], path: Path) -> None:
    """A panel for each model: the true consonant against that of the best label."""
    figure = Figure((5.2 * len(results), 5.2), layout="constrained")
    for index, (title, (truths, predictions)) in enumerate(results.items(), 1):
        part_of, names = (consonant_of, CONSONANTS) if consonant_of(truths[0]) else (vowel_of, VOWELS)
        counts = np.zeros((len(names), len(names)), int)
        for truth, prediction in zip(truths, predictions, strict=True):
            if prediction:
                best = max(prediction, key=prediction.__getitem__)
                counts[names.index(str(part_of(truth))), names.index(str(part_of(best)))] += 1
        axes = figure.add_subplot(1, len(results), index)
        axes.imshow(counts, cmap="Blues", vmax=1.6 * max(1, counts.max()))
        axes.axline((0, 0), slope=1, color="0.85", linewidth=0.8)
        for row, column in np.argwhere(counts):
            axes.text(column, row, str(counts[row, column]), ha="center", va="center")
        axes.set_xticks(range(len(names)), names)
        axes.set_yticks(range(len(names)), names)
        axes.set(title=title, xlabel="Predicted", ylabel="Spoken")
    save_figure(figure, path)


def _share(hits: Sequence[bool]) -> list[float]:
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    return [round(float(value), 3) for value in (sum(hits) / len(hits), low, high)]
