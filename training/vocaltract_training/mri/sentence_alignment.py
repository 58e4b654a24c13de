"""Phoneme times for silent sentence videos, from their text alone: Viterbi training from a flat start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import svds

from vocaltract.mri.imaging import Placement, blur, cut_view, even_out
from vocaltract.phonemes.sounds import VOICED_TWIN
from vocaltract.phonemes.symbols import ENGLISH, SILENCE, Phone
from vocaltract.phonemes.viterbi import Indices, chain_path
from vocaltract.units import Floats
from vocaltract_training.public_data.aligner import variants_of, words_of
from vocaltract_training.public_data.sentence_videos import SENTENCE_RATE, Sentence

_RATE = 2 * SENTENCE_RATE
_COMPONENTS = 32
_ROUNDS = 14
# Voicing hardly shows in a picture, so these sounds share their twin's model.
_LOOKS_LIKE = {voiced: voiceless for voiceless, voiced in VOICED_TWIN.items()} | {"ɚ": "ɝ"}
# For staying, moving on and skipping a state, which fast speech needs, since it outruns the frames.
_STEP_SCORES = (-0.5, 0, -6)
# Frames of its own that a speaker needs before a sound's model is half theirs.
_ADAPTATION_FRAMES = 25


def align_sentences(sentences: Sequence[Sentence], placements: Sequence[Placement]) -> list[list[Phone]]:
    """Each sentence's phones, with a silence at either end. Each phone has two states."""
    readings = [_reading(sentence.text) for sentence in sentences]
    chains = [
        np.array(
            [2 * ENGLISH.index(_LOOKS_LIKE.get(each, each)) + half for each in reading for half in (0, 1)]
        )
        for reading in readings
    ]
    _, sessions = np.unique([sentence.session for sentence in sentences], return_inverse=True)
    features = _features(sentences, placements, sessions)
    paths = [_even_path(len(frames), len(chain)) for frames, chain in zip(features, chains, strict=True)]
    stacked = np.concatenate(features)
    frame_sessions = np.repeat(sessions, [len(frames) for frames in features])
    for round_number in range(_ROUNDS):
        states = np.concatenate([chain[path] for chain, path in zip(chains, paths, strict=True)])
        shared = _state_means(stacked, states, np.zeros((2 * len(ENGLISH), stacked.shape[1])), 1)
        prior_frames = _ADAPTATION_FRAMES if round_number >= _ROUNDS // 2 else 1e9
        means = np.array(
            [
                _state_means(stacked[own], states[own], shared, prior_frames)
                for own in frame_sessions == np.unique(sessions)[:, None]
            ]
        )
        whiten = np.linalg.cholesky(np.linalg.inv(np.cov((stacked - means[frame_sessions, states]).T)))
        for index, (frames, chain) in enumerate(zip(features, chains, strict=True)):
            centres = means[sessions[index], chain] @ whiten
            scores = frames @ whiten @ centres.T - 0.5 * (centres**2).sum(1)
            paths[index] = chain_path(scores, _STEP_SCORES, range(3), range(-3, 0))
    return [_phones(reading, path) for reading, path in zip(readings, paths, strict=True)]


def _reading(text: str) -> list[str]:
    words = words_of(text.replace("gocart", "go cart"))  # The prompts' one word that the dictionary lacks.
    return [SILENCE, *(symbol for word in words for symbol in variants_of(word)[0]), SILENCE]


def _features(
    sentences: Sequence[Sentence], placements: Sequence[Placement], sessions: Indices
) -> list[Floats]:
    """Principal components of how each frame differs from its speaker's mean, and their slopes."""
    pixels = []
    for sentence, placement in zip(sentences, placements, strict=True):
        view = blur(even_out(cut_view(sentence.video.frames, placement)), 0.9)[:, 2:36:2, ::2]
        # Taking out half of the sentence's own mean hides head movement but keeps which sounds it has.
        pixels.append((view - 0.5 * view.mean(0)).reshape(len(view), -1))
    for session in np.unique(sessions):
        own = np.flatnonzero(sessions == session)
        frames = np.concatenate([pixels[index] for index in own])
        mean, spread = frames.mean(0), frames.std(0)
        for index in own:
            pixels[index] = (pixels[index] - mean) / (spread + spread.mean())
    axes = svds(np.concatenate(pixels)[::3], _COMPONENTS, random_state=0)[2]
    features = []
    for frames in pixels:
        doubled = np.repeat(frames @ axes.T, 2, axis=0)
        doubled = (doubled[:-1] + doubled[1:]) / 2
        features.append(np.hstack([doubled, np.gradient(doubled, axis=0)]))
    return features


def _even_path(frames: int, states: int) -> Indices:
    """Equal time for every phone, and a little more for the silences."""
    lengths = np.ones(states)
    lengths[[0, 1, -2, -1]] = 2
    return np.searchsorted(np.cumsum(lengths) / lengths.sum(), (np.arange(frames) + 0.5) / frames)


def _state_means(frames: Floats, states: Indices, prior: NDArray[np.floating], weight: float) -> Floats:
    members = (states == np.arange(len(prior))[:, None]).astype(np.float32)
    means: Floats = (members @ frames + weight * prior) / (members.sum(1, keepdims=True) + weight)
    return means


def _phones(reading: Sequence[str], path: Indices) -> list[Phone]:
    edges = (np.searchsorted(path // 2, np.arange(len(reading) + 1)) - 0.5) / _RATE
    return [Phone(symbol, float(edges[at]), float(edges[at + 1])) for at, symbol in enumerate(reading)]
