"""Finds when each phoneme happens in silent contours, from the speaker's own reading of the sentence.

The reading gives the phonemes and their relative lengths. A linear model predicts contour features from
them, time warping lays the prediction over the real features, and the two steps are repeated.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich.progress import track
from scipy.ndimage import gaussian_filter1d, shift

from vocaltract.phonemes.sounds import VOICELESS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE, Phone
from vocaltract.phonemes.viterbi import chain_path
from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.geometry import Array, at_frame_rate, least_gap
from vocaltract_training.common.places import CLOSED_AT
from vocaltract_training.corpus.format import Indices

_RATE = 100
_ROUNDS = 8
_COMPONENTS = 14
_LAGS = (-10, -5, 0, 5, 10)
_RIDGE = 30.0
_WARP_COST = 1.5
# A voiceless stop runs on through its burst, so its middle is not its closure's.
_GAP_OF_CLOSURE = {symbol: gap for symbol, gap in CLOSED_AT.items() if symbol not in VOICELESS}
_EDGE_FRAMES, _PAUSE_FRAMES, _LONGEST_PHONE = 8, 4, 30


@dataclass(frozen=True)
class _Template:
    """A reading at 100 frames/s: the phone of each frame, and the predictors of its features."""

    symbols: list[str]
    phone_of_frame: Indices
    silent: Array
    predictors: Array


def without_edge_silence(reading: Sequence[Phone]) -> list[Phone]:
    spoken = [number for number, phone in enumerate(reading) if phone.symbol != SILENCE]
    return list(reading[spoken[0] : spoken[-1] + 1])


def _template(reading: Sequence[Phone]) -> _Template:
    phones = without_edge_silence(reading)
    symbols = [SILENCE, *(phone.symbol for phone in phones), SILENCE]
    lengths = [
        _PAUSE_FRAMES
        if phone.symbol == SILENCE
        else min(round((phone.end - phone.start) * _RATE), _LONGEST_PHONE)
        for phone in phones
    ]
    phone_of_frame = np.repeat(np.arange(len(symbols)), [_EDGE_FRAMES, *lengths, _EDGE_FRAMES])
    one_hot = np.eye(len(ENGLISH))[[ENGLISH.index(symbol) for symbol in symbols]][phone_of_frame]
    smooth = gaussian_filter1d(one_hot, 2.5, axis=0, mode="nearest")
    predictors = np.hstack([shift(smooth, (lag, 0), order=0, mode="nearest") for lag in _LAGS])
    return _Template(symbols, phone_of_frame, one_hot[:, 0] > 0, predictors)


def _features(sentences: Sequence[Array], palate: Array) -> list[Array]:
    """Principal components and constrictions of each sentence, with their slopes."""
    shapes = np.concatenate(sentences)[:, :, ::2]
    tongue, lower, upper, velum, wall = (
        shapes[:, ARTICULATORS.index(name)]
        for name in ("tongue", "lower_lip", "upper_lip", "velum", "pharyngeal_wall")
    )
    flat = np.hstack([tongue, lower, upper, velum]).reshape(len(shapes), -1)
    flat = flat - flat.mean(axis=0)
    components = flat @ np.linalg.eigh(flat.T @ flat)[1][:, -_COMPONENTS:]
    pairs = [(lower, upper), (tongue, palate[:16:2]), (tongue, palate[34::2]), (velum, wall), (tongue, wall)]
    values = np.column_stack([components, *(least_gap(*pair) for pair in pairs)])
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    features = []
    for part in np.split(values, np.cumsum([len(sentence) for sentence in sentences])[:-1]):
        fine = at_frame_rate(part, np.arange(len(part)) / FRAME_RATE, len(part) * _RATE // FRAME_RATE, _RATE)
        features.append(np.hstack([fine, gaussian_filter1d(fine, 2, axis=0, order=1)]))
    return features


def _warp(costs: Array, silent: Array) -> Indices:
    """The template frame of each real frame; the template advances by 0 to 3 frames a step."""
    step_costs = np.outer([1, 0, 1, 3], np.where(silent, 0, _WARP_COST))
    return chain_path(-costs, -step_costs, range(_EDGE_FRAMES + 1), range(-_EDGE_FRAMES - 1, 0))


def _centred(paths: list[Indices], templates: list[_Template], features: list[Array]) -> list[Indices]:
    """Warping cannot see a lag that all sentences share; closures, tightest at their middle, show it."""
    lags = np.arange(-8, 9)
    gaps = np.zeros(len(lags))
    for path, template, real in zip(paths, templates, features, strict=True):
        for phone in _phones(template, path):
            if phone.symbol in _GAP_OF_CLOSURE:
                middle = round((phone.start + phone.end) / 2 * _RATE)
                gaps += real[:, _COMPONENTS + _GAP_OF_CLOSURE[phone.symbol]].take(middle + lags, mode="clip")
    return [path.take(np.arange(len(path)) - lags[gaps.argmin()], mode="clip") for path in paths]


def _phones(template: _Template, path: Indices) -> list[Phone]:
    starts = np.searchsorted(template.phone_of_frame[path], np.arange(len(template.symbols) + 1))
    times = np.maximum(starts - 0.5, 0) / _RATE
    return [
        Phone(symbol, float(times[number]), float(times[number + 1]))
        for number, symbol in enumerate(template.symbols)
    ]


def align_contours(
    sentences: Sequence[Array], readings: Sequence[Sequence[Phone]], learn_from: Sequence[int], palate: Array
) -> list[list[Phone]]:
    """Each reading's phones, between two silences, on its sentence's clock."""
    templates = [_template(reading) for reading in readings]
    features = _features(sentences, palate)
    paths = [
        np.linspace(0, len(template.silent) - 1, len(real)).round().astype(np.int64)
        for template, real in zip(templates, features, strict=True)
    ]
    wanted = np.concatenate([features[number] for number in learn_from])
    for _ in track(range(_ROUNDS), "Aligning contours"):
        given = np.concatenate([templates[number].predictors[paths[number]] for number in learn_from])
        weights = np.linalg.solve(given.T @ given + _RIDGE * np.eye(given.shape[1]), given.T @ wanted)
        whiten = np.linalg.cholesky(np.linalg.inv(np.cov((wanted - given @ weights).T)))
        for number, (template, real) in enumerate(zip(templates, features, strict=True)):
            expected = template.predictors @ weights @ whiten
            costs = 0.5 * np.square(expected).sum(axis=1) - real @ whiten @ expected.T
            paths[number] = _warp(costs, template.silent)
        paths = _centred(paths, templates, features)
    return [_phones(template, path) for template, path in zip(templates, paths, strict=True)]
