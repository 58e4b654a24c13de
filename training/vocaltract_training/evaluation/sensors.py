"""How well a model's points follow measured sensors, for each speaker and channel."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.markup import escape
from rich.table import Table

from vocaltract.inversion.model import InversionModel
from vocaltract_training.common.geometry import Array, mean_of_measured
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.corpus.sensors import LOWER_LIP, UPPER_LIP
from vocaltract_training.evaluation.breakdown import FrameErrors
from vocaltract_training.inversion.predictions import predict, shapes_of
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.sensor_points import place_sensors

_MEAN = "mean"


@dataclass(frozen=True)
class SensorErrors(FrameErrors):
    """Errors are of movement about a speaker's mean. `correlations` has r by speaker and channel."""

    correlations: dict[str, dict[str, float]]

    def scores(self) -> Scores:
        means = [own[_MEAN] for own in self.correlations.values() if own]
        return {"r": float(np.mean(means)), "r_by_speaker": self.correlations}

    def table(self) -> Table:
        found = self.correlations
        table = Table(
            "Channel", *map(escape, found), title="Pearson's r", caption=f"Mean: {self.scores()['r']:.2f}"
        )
        channels = dict.fromkeys(channel for own in found.values() for channel in own)
        for name in sorted(channels, key=_MEAN.__eq__):
            table.add_row(name, *(f"{own[name]:.2f}" if name in own else "" for own in found.values()))
        return table


def _channels(points: Array, names: Sequence[str]) -> dict[str, Array]:
    sensors = dict(zip(names, points.swapaxes(0, 1), strict=True))
    axes = {f"{name}_{axis}": each[:, at] for name, each in sensors.items() for at, axis in enumerate("xy")}
    return axes | {"lip_gap": np.linalg.norm(sensors[UPPER_LIP] - sensors[LOWER_LIP], axis=1)}


def _correlations(predicted: Array, measured: Array, names: Sequence[str]) -> dict[str, float]:
    """A channel that was not measured, or that never moves, has none. A prediction that never moves has 0."""
    found, guesses = {}, _channels(predicted, names)
    for name, truth in _channels(measured, names).items():
        known = np.isfinite(truth + guesses[name])
        if known.any() and np.ptp(truth[known]):
            guess = guesses[name][known]
            found[name] = float(np.corrcoef(guess, truth[known])[0, 1]) if np.ptp(guess) else 0.0
    return found | {_MEAN: float(np.mean(list(found.values())))} if found else {}


def _about_the_mean(points: Array) -> Array:
    """Root mean square [frame, sensor]."""
    return np.asarray(np.sqrt(np.square(points - mean_of_measured(points)).mean(axis=2)))


def sensor_errors(folder: Path, corpus: Corpus, utterances: Sequence[Utterance]) -> SensorErrors:
    """Of the model as it is served, in each speaker's own axes, over all their frames together."""
    model, speakers = InversionModel(folder), place_sensors(corpus, Trained.load(folder))
    ordered, errors, correlations = [], [], {}
    for speaker in dict.fromkeys(each.speaker for each in utterances):
        own, points = [each for each in utterances if each.speaker == speaker], speakers[speaker]
        measured = np.concatenate([corpus.sensors(each) for each in own])
        found = [points.on(shapes_of(predict(model, corpus, each, each.phones), each)) for each in own]
        predicted = np.full_like(measured, np.nan)
        predicted[:, points.sensors] = np.concatenate(found) @ np.linalg.inv(points.turn)
        correlations[speaker] = _correlations(predicted, measured, corpus.index.sensors)
        errors.append((_about_the_mean(measured - predicted), _about_the_mean(measured)))
        ordered += own
    model_errors, still_errors = map(np.concatenate, zip(*errors, strict=True))
    return SensorErrors(ordered, corpus.index.sensors, model_errors, still_errors, correlations)
