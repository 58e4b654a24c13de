"""Lays a speaker's sensors on a model's anatomy. Only where they lie counts, never how they move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from vocaltract.errors import InputError
from vocaltract.tract.parts import POINTS
from vocaltract_training.common.geometry import Array, arc_lengths, mean_of_measured, rigid_fit
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.corpus.sensors import JAW, LOWER_LIP, TONGUE, UPPER_LIP
from vocaltract_training.inversion.run import Trained

# What is searched: how far behind the tip the first sensor is glued, and the model's size over the speaker's.
_BEHIND_TIP_MM = range(4, 17, 2)
_SCALES = np.linspace(0.7, 1.2, 11)


@dataclass(frozen=True)
class SensorPoints:
    """One speaker's sensors, each with the point that stands for it on the model's lines."""

    sensors: list[int]  # Their places among the corpus's.
    weights: Array  # [sensor, part and point]
    turn: Array  # From the speaker's millimetres to the model's, as `movement @ turn`.
    centres: Array  # [sensor, xy]: their mean positions, as measured

    def on(self, shapes: Array) -> Array:
        """The points [frame, sensor, xy] on shapes [frame, part, point, xy]."""
        points: Array = self.weights @ shapes.reshape(len(shapes), -1, 2)
        return points


def _off_the_tongue(name: str, parts: Sequence[str], mean: Array) -> tuple[int, float] | None:
    """A part and a point on it: a lip's front, or the lower incisor's top. None if the model lacks it."""
    choices = {UPPER_LIP: ["upper_lip"], LOWER_LIP: ["lower_lip"], JAW: ["lower_incisor", "jaw"]}
    for part in (parts.index(each) for each in choices[name] if each in parts):
        return part, int(mean[part, :, 1].argmax() if name == JAW else mean[part, :, 0].argmin())
    return None


def _fit(centres: Array, names: Sequence[str], model: Trained) -> SensorPoints:
    parts = model.info.anatomy.part_names
    mean = model.codec.mean.reshape(len(parts), POINTS, 2)
    measured = [number for number, centre in enumerate(centres) if np.isfinite(centre).all()]
    chain = sorted((each for each in measured if names[each] in TONGUE), key=lambda each: centres[each, 0])
    others = {
        each: point
        for each in measured
        if each not in chain and (point := _off_the_tongue(names[each], parts, mean))
    }
    if "tongue" not in parts or not chain or len(others) < 2:
        raise InputError("Both the model and each speaker's sensors need the tongue and the lips.")
    sensors, tongue = [*chain, *others], parts.index("tongue")
    along, own = arc_lengths(mean[tongue]), centres[sensors]
    tip = along[mean[tongue, :, 0].argmin()]

    def placed(behind: float, scale: float) -> tuple[float, SensorPoints]:
        places = np.interp(tip - behind - scale * arc_lengths(centres[chain]), along, np.arange(POINTS))
        flat = [
            part * POINTS + point for part, point in (*((tongue, each) for each in places), *others.values())
        ]
        weights = np.maximum(0, 1 - np.abs(np.subtract.outer(flat, np.arange(len(parts) * POINTS))))
        points = weights @ mean.reshape(-1, 2)
        rotation, shift = rigid_fit(scale * own, points)
        # Three sensors fit as well mirrored, but the import has settled which way the face points.
        if np.linalg.det(rotation) < 0:
            rotation, shift = np.eye(2), (points - scale * own).mean(axis=0)
        # In the speaker's millimetres, or the smallest size would always fit best.
        misfit = float(np.square(own @ rotation + (shift - points) / scale).sum())
        return misfit, SensorPoints(sensors, weights, scale * rotation, own)

    return min((placed(*each) for each in product(_BEHIND_TIP_MM, _SCALES)), key=lambda pair: pair[0])[1]


def placing_utterances(utterances: Sequence[Utterance]) -> Sequence[Utterance]:
    """A speaker's training utterances, if they have any."""
    return [each for each in utterances if each.split == "train"] or utterances


def place_sensors(corpus: Corpus, model: Trained) -> dict[str, SensorPoints]:
    """For each speaker: the points, size and tilt at which their mean sensors best fit the mean shape."""
    found = {}
    for speaker, utterances in corpus.by_speaker().items():
        tracks = np.concatenate([corpus.sensors(each) for each in placing_utterances(utterances)])
        found[speaker] = _fit(mean_of_measured(tracks), corpus.index.sensors, model)
    return found
