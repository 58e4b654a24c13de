"""The paper's measure: the error of predicted contours against traced ones, in millimetres."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from rich.table import Table

from vocaltract.errors import InputError
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.common.figures import save_figure
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.evaluation.breakdown import FrameErrors
from vocaltract_training.inversion.examples.frames import segmentation
from vocaltract_training.inversion.predictions import before_contact, predict
from vocaltract_training.inversion.run import Trained

_DRAWN_ROWS, _DRAWN_COLUMNS = 3, 4


class ContourErrors(FrameErrors):
    """Each is over an articulator's 100 coordinates."""

    def scores(self) -> dict[str, Any]:
        return {
            "rmse_mm": float(self.model.mean()),
            "median_mm": float(np.median(self.model, axis=0).mean()),
            "mean_shape_rmse_mm": float(self.mean_shape.mean()),
            "rmse_mm_by_articulator": dict(zip(self.parts, self.model.mean(0).tolist(), strict=True)),
        }

    def table(self) -> Table:
        table = Table("Articulator", "RMSE (mm)", "Median (mm)", "Mean shape's RMSE (mm)")
        columns = [[number] for number in range(len(self.parts))] + [list(range(len(self.parts)))]
        for name, column in zip([*self.parts, "mean"], columns, strict=True):
            errors, median = self.model[:, column], np.median(self.model[:, column], axis=0).mean()
            spread = f"{errors.mean():.2f} ± {errors.std():.2f}"
            table.add_row(name, spread, f"{median:.2f}", f"{self.mean_shape[:, column].mean():.2f}")
        return table


def _scored(corpus: Corpus) -> list[str]:
    return [name for name in corpus.index.articulators if name not in corpus.index.derived]


def _predictions(folder: Path, corpus: Corpus) -> Iterator[tuple[Utterance, Floats, Floats]]:
    """Each test utterance with its predicted and its traced shapes."""
    model, recipe = before_contact(folder), Trained.load(folder).info.recipe
    if not corpus.split("test") or model.manifest.articulators != corpus.index.articulators:
        raise InputError(f"{corpus.folder} needs a test split with contours of the model's articulators.")
    parts = [corpus.index.articulators.index(name) for name in _scored(corpus)]
    for utterance in corpus.split("test"):
        found = predict(
            model, corpus, utterance, [] if model.takes_audio else segmentation(utterance, recipe)
        )
        predicted = np.stack([found.contours[name][: utterance.frames] for name in _scored(corpus)], axis=1)
        yield utterance, predicted, corpus.shapes(utterance)[:, parts]


def contour_errors(folder: Path, corpus: Corpus) -> ContourErrors:
    utterances, predicted, traced = zip(*_predictions(folder, corpus), strict=True)
    training = corpus.split("train")
    mean = sum(corpus.shapes(found).sum(axis=0) for found in training) / sum(
        found.frames for found in training
    )
    mean = np.asarray(mean)[[corpus.index.articulators.index(name) for name in _scored(corpus)]]
    truth = np.concatenate(traced)
    errors = (
        np.sqrt(np.square(guess - truth).mean(axis=(2, 3))) for guess in (np.concatenate(predicted), mean)
    )
    return ContourErrors(utterances, _scored(corpus), *errors)


def draw_predictions(folder: Path, corpus: Corpus, picture: Path) -> None:
    """Predicted contours (dashed) over traced ones, at the middle of one phone of each test utterance."""
    figure = Figure(figsize=(3.2 * _DRAWN_COLUMNS, 3 * _DRAWN_ROWS), layout="constrained")
    cells = range(1, _DRAWN_ROWS * _DRAWN_COLUMNS + 1)
    for cell, (utterance, predicted, traced) in zip(cells, _predictions(folder, corpus), strict=False):
        frame, title = utterance.frames // 2, utterance.id
        if spoken := [phone for phone in utterance.phones if phone.symbol != SILENCE]:
            span = frames_of(spoken[len(spoken) // 2], FRAME_RATE)
            frame, title = (
                min((span.start + span.stop) // 2, utterance.frames - 1),
                spoken[len(spoken) // 2].symbol,
            )
        axes = figure.add_subplot(_DRAWN_ROWS, _DRAWN_COLUMNS, cell, aspect="equal")
        for number, (guess, truth) in enumerate(zip(predicted[frame], traced[frame], strict=True)):
            axes.plot(*truth.T, color=f"C{number}", linewidth=1)
            axes.plot(*guess.T, "--", color=f"C{number}")
        axes.plot(*np.reshape(corpus.index.fixed.get("hard_palate", []), (-1, 2)).T, color="black")
        error = np.sqrt(np.square(predicted[frame] - traced[frame]).mean(axis=(1, 2))).mean()
        axes.set_title(f"{title}: {error:.2f} mm", parse_math=False)
    save_figure(figure, picture)
