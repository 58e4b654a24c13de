"""Measures how each vowel was really said: how far its formants lie from its speaker's usual ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from rich.progress import track
from scipy.ndimage import gaussian_filter1d

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.inversion.examples import acoustics

# Shifts are in this many log units, about their spread.
_UNIT = 0.12
_USUAL_SHIFT, _TRACKING_ERROR = 0.3, 0.55
_CONTEXT_COMPONENTS = 10
_PLAIN_VOWELS = ("i", "ɪ", "eɪ", "ɛ", "æ", "ɑ", "ɔ", "oʊ", "ʊ", "ʌ")


@dataclass(frozen=True)
class _SpokenVowel:
    utterance: Utterance
    symbol: str
    frames: slice
    log_formants: Array


def _middle(frames: slice) -> slice:
    trim = round((frames.stop - frames.start) * 0.3)
    return slice(frames.start + trim, frames.stop - trim)


def _ceiling(corpus: Corpus, utterances: list[Utterance]) -> int:
    """The frequency under which a speaker has five formants, judged from their pitch."""
    tracks = [acoustics.voicing_and_pitch(corpus.samples(utterance)) for utterance in utterances[:4]]
    pitch = np.median(np.concatenate([pitches[voiced > 0.9] for voiced, pitches in tracks]))
    return round(float(np.interp(pitch, [120, 210, 280], [5000, 5500, 6500])) / 500) * 500


def _vowels(corpus: Corpus, measured: Mapping[str, tuple[float, float]]) -> Iterator[_SpokenVowel]:
    ordered = sorted(corpus.index.utterances, key=lambda utterance: utterance.speaker)
    speakers = [list(group) for _, group in groupby(ordered, key=lambda utterance: utterance.speaker)]
    for utterances in track(speakers, "Measuring formants"):
        ceiling = _ceiling(corpus, utterances)
        for utterance in utterances:
            spans = [
                (phone.symbol, frames_of(phone, FRAME_RATE))
                for phone in utterance.phones
                if phone.symbol in VOWELS
            ]
            spans = [
                (symbol, span) for symbol, span in spans if span.start + 3 <= span.stop <= utterance.frames
            ]
            wanted = np.zeros(utterance.frames, dtype=bool)
            for _, span in spans:
                wanted[_middle(span)] = True
            tracks = np.full((utterance.frames, 2), np.nan)
            if spans:
                known = measured.get(utterance.id)
                tracks[wanted] = known or acoustics.formants(corpus.samples(utterance), wanted, ceiling)
            for symbol, span in spans:
                hertz = np.median(tracks[_middle(span)], axis=0)
                if (hertz > 0).all():
                    yield _SpokenVowel(utterance, symbol, span, np.log(hertz))


def formant_shifts(
    corpus: Corpus, shapes: Mapping[str, Floats], measured: Mapping[str, tuple[float, float]]
) -> tuple[dict[str, Floats], Floats]:
    """Four tracks for each utterance, and the change of coefficients that one unit of each means.

    A shift is what remains of log F1 and log F2 once the speaker, the vowel and the textbook shape in its
    context are accounted for. It moves the shape the way that those formants do from vowel to vowel.
    The last two tracks are the speaker-normalised formants themselves, in the middle of each vowel and 0
    elsewhere. They move nothing, but teach a network to measure what the shifts depend on.
    """
    vowels = list(_vowels(corpus, measured))
    observed = np.array([vowel.log_formants for vowel in vowels])
    textbook = np.array([shapes[vowel.utterance.id][_middle(vowel.frames)].mean(axis=0) for vowel in vowels])
    names, kinds = np.unique([vowel.symbol for vowel in vowels], return_inverse=True)
    _, speakers = np.unique([vowel.utterance.speaker for vowel in vowels], return_inverse=True)
    predictors = np.hstack([np.eye(len(names))[kinds], textbook[:, :_CONTEXT_COMPONENTS]])
    training = np.array([vowel.utterance.split == "train" and vowel.utterance.verified for vowel in vowels])
    offsets, usable = np.zeros_like(observed), training
    for _ in range(5):
        expected = predictors @ np.linalg.lstsq(predictors[usable], (observed - offsets)[usable])[0]
        medians = [
            np.median((observed - expected)[speakers == one], axis=0) for one in range(speakers.max() + 1)
        ]
        offsets = np.array(medians)[speakers]
        residuals = observed - offsets - expected
        usable = training & (np.abs(residuals) < _USUAL_SHIFT).all(axis=1)

    members = [usable & (names[kinds] == symbol) for symbol in _PLAIN_VOWELS]
    centres, means = (np.array([rows[one].mean(axis=0) for one in members]) for rows in (expected, textbook))
    directions = np.linalg.lstsq(centres - centres.mean(axis=0), means - means.mean(axis=0))[0] * _UNIT

    normalised = (observed - offsets - expected.mean(axis=0)) / (2 * _UNIT)
    tracks = {name: np.zeros((len(frames), 4), dtype=np.float32) for name, frames in shapes.items()}
    for vowel, residual, formants in zip(vowels, residuals, normalised, strict=True):
        if vowel.utterance.id in measured or (np.abs(residual) < _TRACKING_ERROR).all():
            tracks[vowel.utterance.id][vowel.frames, :2] = (
                np.arcsinh(residual / _USUAL_SHIFT) * _USUAL_SHIFT / _UNIT
            )
            tracks[vowel.utterance.id][_middle(vowel.frames), 2:] = formants
    for found in tracks.values():
        found[:, :2] = gaussian_filter1d(found[:, :2], 0.8, axis=0)
    return tracks, np.vstack([directions, np.zeros_like(directions)]).astype(np.float32)
