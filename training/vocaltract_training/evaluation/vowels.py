"""Whether a vowel can be read off the shape, and whether the shape follows how it was said."""

from collections.abc import Sequence

import numpy as np

from vocaltract.inversion.result import Inversion
from vocaltract_training.common.geometry import Array
from vocaltract_training.public_data.speech_sources import VowelToken

GROUPS = ("men", "women", "children")
_REARMOST_POINTS = 15


def mouth(inversion: Inversion) -> Array:
    """Tongue and lips as [frame, part, point, xy]."""
    return np.stack([inversion.contours[name] for name in ("tongue", "lower_lip", "upper_lip")], axis=1)


def mouth_distance(first: Array, second: Array) -> Array:
    return np.asarray(np.sqrt(np.square(first - second).mean(axis=(-3, -2, -1))))


def vowel_shapes(token: VowelToken, inversion: Inversion) -> Array:
    """The mouth at 30%, 50% and 70% of the vowel."""
    times = token.start + (token.end - token.start) * np.array([0.3, 0.5, 0.7])
    return np.asarray(mouth(inversion)[np.round(times * inversion.frame_rate).astype(int)])


def read_off(tokens: Sequence[VowelToken], shapes: Array) -> Array:
    """For each token, whether the nearest of the other talkers' mean shapes is its own vowel's."""
    flat = shapes[:, [0, 2]].reshape(len(tokens), -1)
    talkers, vowels = np.array([(token.talker, token.vowel) for token in tokens]).T
    names, right = np.unique(vowels), np.zeros(len(tokens), dtype=bool)
    for talker in np.unique(talkers):
        own = talkers == talker
        means = np.array([flat[~own & (vowels == name)].mean(axis=0) for name in names])
        right[own] = names[np.linalg.norm(flat[own, None] - means, axis=2).argmin(axis=1)] == vowels[own]
    return right


def by_group(tokens: Sequence[VowelToken], values: Array) -> dict[str, float]:
    return {group: float(values[[token.group == group for token in tokens]].mean()) for group in GROUPS}


def heed_above_hod(tokens: Sequence[VowelToken], shapes: Array) -> dict[str, float]:
    """Millimetres by which the tongue's top is higher: each group's mean, and the least of any talker."""
    tops = {(token.talker, token.vowel): top for token, top in zip(tokens, _tops(shapes), strict=True)}
    heeds = [token for token in tokens if token.vowel == "i"]
    rises = np.array([tops[token.talker, "i"] - tops[token.talker, "ɑ"] for token in heeds])
    return by_group(heeds, rises) | {"least": float(rises.min())}


def _tops(shapes: Array) -> Array:
    return np.asarray(shapes[:, 1, 0, :, 1].max(axis=1))


def graded_response(tokens: Sequence[VowelToken], shapes: Array) -> dict[str, float]:
    """Correlations of log formants with the tongue, once talker and vowel means are removed."""
    fronting = -np.sort(shapes[:, 1, 0, :, 0], axis=1)[:, -_REARMOST_POINTS:].mean(axis=1)
    labels = np.array([(token.talker, token.vowel) for token in tokens]).T
    design = np.hstack([column[:, None] == np.unique(column) for column in labels]).astype(float)

    def correlation(hertz: Array, movement: Array) -> float:
        known = hertz > 0
        pair = np.stack([np.log(hertz[known]), movement[known]], axis=1)
        return float(np.corrcoef((pair - design[known] @ np.linalg.lstsq(design[known], pair)[0]).T)[0, 1])

    return {
        "f1_lowering": correlation(np.array([token.f1 for token in tokens]), -_tops(shapes)),
        "f2_fronting": correlation(np.array([token.f2 for token in tokens]), fronting),
    }
