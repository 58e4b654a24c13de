"""Whole shapes to learn from a few sensors: a model's own, moved until its points follow the sensors."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.loop import is_quiet
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.inversion.examples.targets import Targets
from vocaltract_training.inversion.predictions import before_contact, predict, shapes_of
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.sensor_points import place_sensors, placing_utterances
from vocaltract_training.inversion.served_graph import served_lines
from vocaltract_training.inversion.shape_codec import ShapeCodec

# How closely a point follows its sensor, which is glued to flesh that slides along a contour.
_SENSOR_NOISE_MM = 0.5
# A model's shapes vary less than real ones. This is the variance of the MRI speaker's weakest component.
_LEAST_VARIANCE = 0.04
# No sensor tells of these. Left to follow the tongue, the velum is pushed through the wall.
_UNSEEN = ("velum", "pharyngeal_wall", "arytenoid_cartilage", "vocal_folds")


def _without_shifts(parent: Trained) -> Trained:
    """The same model, with its formants' directions added into the coefficients that they move."""
    codec, weights = parent.codec, parent.network.state_dict()
    size, kept = len(codec.basis), len(codec.basis) - codec.shifts
    folded = torch.from_numpy(codec.encode(codec.mean + codec.basis).T)
    for name in ("output.weight", "output.bias"):
        weights[name] = torch.cat([folded @ weights[name][:size], weights[name][size:]])
    info = parent.info.model_copy(update={"shifts": 0})
    return Trained.of(info, weights, ShapeCodec(codec.mean, codec.basis[:kept]))


def _covariance(coefficients: Array, basis: Array, parts: Sequence[str]) -> Array:
    """Of a correction: a change such as the model's shapes make, which leaves `_UNSEEN` nearly alone."""
    usual = np.cov(coefficients.T) + _LEAST_VARIANCE * np.eye(len(basis))
    unseen = basis[:, [name in _UNSEEN for name in parts]].reshape(len(basis), -1)
    return np.linalg.inv(np.linalg.inv(usual) + unseen @ unseen.T / (POINTS * _SENSOR_NOISE_MM**2))


def _corrected(coefficients: Array, misses: Array, seen: Array, covariance: Array) -> Floats:
    """The likeliest coefficients, given by how much each frame's points miss their sensors.

    `seen` [coefficient, coordinate] moves the points.
    """
    moved = coefficients.astype(np.float32)
    patterns, pattern_of = np.unique(np.isfinite(misses), axis=0, return_inverse=True)
    for number, known in enumerate(patterns):
        frames, reach = pattern_of.ravel() == number, seen[:, known].T @ covariance
        gain = np.linalg.solve(reach @ seen[:, known] + _SENSOR_NOISE_MM**2 * np.eye(known.sum()), reach)
        moved[frames] += misses[frames][:, known] @ gain
    return moved


def _reader(model: InversionModel, start: Trained, corpus: Corpus) -> Callable[[Utterance], Array]:
    """Gives the model's coefficients. Phones that are missing or foreign to it become those it hears."""
    lines = served_lines(start).reshape(len(start.codec.basis) + 1, -1)
    inverse, inventory = np.linalg.pinv(lines[:-1]), set(start.info.inventory)

    def read(utterance: Utterance) -> Array:
        labelled = utterance.phones and inventory.issuperset(phone.symbol for phone in utterance.phones)
        if not (labelled or model.takes_audio):
            raise InputError(
                f"{model.name} reads its own phonemes, and {utterance.id} is not labelled in them."
            )
        found = predict(model, corpus, utterance, utterance.phones)
        if not labelled:
            utterance.phones, utterance.verified = found.phones, False
        return np.asarray((shapes_of(found, utterance).reshape(utterance.frames, -1) - lines[-1]) @ inverse)

    return read


def sensor_targets(corpus: Corpus, parent: Path) -> Targets:
    """The new model keeps the anatomy and the inventory of `parent`. `corpus` gains phones, in memory."""
    corpus.check_trainable()
    start = _without_shifts(Trained.load(parent))
    read, basis = _reader(before_contact(parent), start, corpus), served_lines(start)[:-1]
    used = [each for each in corpus.index.utterances if each.split != "test"]
    own = {each.id: read(each) for each in track(used, "Fitting sensors", transient=True, disable=is_quiet())}
    training = np.concatenate([own[each.id] for each in corpus.split("train")])
    covariance = _covariance(training, basis, start.info.anatomy.part_names)
    speakers = place_sensors(corpus, start)
    usual = {
        speaker: np.concatenate([own[each.id] for each in placing_utterances(kept)]).mean(axis=0)
        for speaker, utterances in corpus.by_speaker().items()
        if (kept := [each for each in utterances if each.id in own])
    }

    def coefficients(utterance: Utterance) -> Floats:
        points, predicted = speakers[utterance.speaker], own[utterance.id]
        seen = points.on(basis).reshape(len(basis), -1)
        # Heads differ, so each sensor is taken as a movement about its own mean.
        measured = (corpus.sensors(utterance)[:, points.sensors] - points.centres) @ points.turn
        misses = measured.reshape(utterance.frames, -1) - (predicted - usual[utterance.speaker]) @ seen
        return _corrected(predicted, misses, seen, covariance)

    return Targets(start.info.anatomy, start.codec, coefficients, start)
