"""Accuracy with confidence intervals, calibration, and the confusion plot."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from rich.console import Group
from rich.markup import escape
from rich.table import Table
from scipy.stats import binomtest

from vocaltract.mri.classification import Token
from vocaltract.mri.labels import consonant_of, place_of, vowel_of
from vocaltract_training.common.figures import save_figure
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.mri.label_set import in_order

REFUSED = Token(0, 0, {})
"""Stands for a clip that was refused, which counts as wrong."""

_SIDE_BY_SIDE = 3
_PARTS: dict[str, Callable[[str], str | None]] = {
    "consonant": consonant_of,
    "vowel": vowel_of,
    "place": place_of,
}


def score(truths: Sequence[str], tokens: Sequence[Token]) -> Scores:
    """Each accuracy is [share, low, high], with its 95% Wilson interval. It goes by the ranking alone."""
    pairs = list(zip(truths, tokens, strict=True))
    scores: Scores = {
        "clips": len(truths),
        "refused": sum(not each.probabilities for each in tokens),
        "no_match": sum(not each.match for each in tokens),
    }
    for rank in (1, 5, 10):
        scores[f"top_{rank}"] = _share([truth in list(token.probabilities)[:rank] for truth, token in pairs])
    for name, part_of in _PARTS.items():
        if known := [(part, token) for truth, token in pairs if (part := part_of(truth))]:
            scores[name] = _share([[part] == list(getattr(token, name))[:1] for part, token in known])
    if answered := [(truth, token.probabilities) for truth, token in pairs if token.probabilities]:
        scores["confidence"] = round(float(np.mean([max(each.values()) for _, each in answered])), 3)
        scores["log_loss"] = round(
            -float(np.mean([np.log(each[truth] + 1e-12) for truth, each in answered])), 3
        )
    return scores


def accuracy_table(columns: Mapping[str, Scores]) -> Group:
    """A column for each model, and only as many side by side as a terminal shows whole."""

    def cell(value: Any) -> str:
        return "{:.2f} ({:.2f}-{:.2f})".format(*value) if isinstance(value, list) else str(value)

    names, tables = list(columns), []
    for first in range(0, len(names), _SIDE_BY_SIDE):
        shown = names[first : first + _SIDE_BY_SIDE]
        tables.append(table := Table("", *map(escape, shown), caption="With 95% intervals"))
        for measure in dict.fromkeys(measure for name in shown for measure in columns[name]):
            table.add_row(
                measure.replace("_", " "), *(cell(columns[name].get(measure, "")) for name in shown)
            )
    return Group(*tables)


def draw_confusions(results: Mapping[str, tuple[Sequence[str], Sequence[Token]]], path: Path) -> None:
    """A panel for each model: the true consonant against that of the best label."""
    figure = Figure((5.2 * len(results), 5.2), layout="constrained")
    for index, (title, (truths, tokens)) in enumerate(results.items(), 1):
        part_of = consonant_of if consonant_of(truths[0]) else vowel_of
        answered = [
            (truth, token) for truth, token in zip(truths, tokens, strict=True) if token.probabilities
        ]
        labels = in_order([*truths, *(answered[0][1].probabilities if answered else ())])
        names = list(dict.fromkeys(str(part_of(label)) for label in labels))
        counts = np.zeros((len(names), len(names)), int)
        for truth, token in answered:
            counts[names.index(str(part_of(truth))), names.index(str(part_of(token.label)))] += 1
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
