"""Turns stretches of frames into a network's inputs and targets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.ndimage import maximum_filter1d
from torch import Tensor

from vocaltract_training.corpus.format import HOP, Indices, from_pcm
from vocaltract_training.inversion.examples.augmentation import Augmenter
from vocaltract_training.inversion.examples.editing import Editor, Stretch, whole_utterances
from vocaltract_training.inversion.examples.frames import REST, Frames
from vocaltract_training.inversion.features import Mfcc
from vocaltract_training.recipe import Recipe

_FADE = np.linspace(0, 1, 48, dtype=np.float32)
_SETTLING_FRAMES = 5
# Now and then a stretch is this much longer, so that the network stays steady through a held sound.
_LONG = 2


class Batch(NamedTuple):
    """[batch, frame, ...]. `known` is 0 where the shape is not: padding, and the way to and from rest."""

    features: Tensor
    coefficients: Tensor
    labels: Tensor
    gestures: Tensor
    voicing: Tensor
    verified: Tensor
    known: Tensor


class Batches:
    def __init__(self, frames: Frames, recipe: Recipe, training: bool) -> None:
        self._frames, self._recipe = frames, recipe
        self._editor = Editor(frames, recipe) if training and recipe.chunk_frames else None
        self._mfcc = Mfcc(recipe) if recipe.input == "mfcc" else None
        self._augmenter = None
        if training and recipe.augment and self._mfcc:
            self._augmenter = Augmenter(frames.inputs.ravel(), recipe.mel_bands, recipe.seed)

    def per_epoch(self, processes: int = 1) -> int:
        size, length = self._recipe.batch_size * processes, self._recipe.chunk_frames
        rows = len(self._frames.labels) // length if self._editor and length else len(self._frames.utterances)
        return max(1, -(-rows // size))

    def epoch(self, number: int, process: int = 0, processes: int = 1) -> Iterator[Batch]:
        """The same batches for the same seed, epoch and process."""
        recipe, count = self._recipe, self.per_epoch(processes)
        random = np.random.default_rng([recipe.seed, number, process])
        order = np.random.default_rng([recipe.seed, number]).permutation(len(self._frames.utterances))
        shares = np.array_split(np.resize(order, max(len(order), count * processes)), count * processes)
        for share in shares[process::processes]:
            if self._editor and recipe.chunk_frames:
                factor = _LONG if random.random() < 0.1 and recipe.batch_size >= _LONG else 1
                size, length = recipe.batch_size // factor, recipe.chunk_frames * factor
                yield self._batch(self._editor.stretches(size, length, random), random, padded=False)
            else:
                yield self._batch(whole_utterances(self._frames, share), random, padded=True)

    def in_order(self) -> Iterator[Batch]:
        """Each utterance once, alone, as it is served."""
        for number in range(len(self._frames.utterances)):
            stretches = whole_utterances(self._frames, np.array([number]))
            yield self._batch(stretches, np.random.default_rng(number), padded=True)

    def _batch(self, stretches: Sequence[Stretch], random: np.random.Generator, padded: bool) -> Batch:
        frames = self._frames
        sources = np.array([stretch.frames for stretch in stretches])
        clocks = np.array([stretch.clock for stretch in stretches])
        middles = (clocks[:, ::2] + clocks[:, 1::2]) / 2
        shown = np.take_along_axis(sources, middles.astype(np.int64), axis=1)
        if self._mfcc:
            features = self._audio_features(
                self._mfcc, sources, clocks if self._mfcc.windows == 2 else middles, random
            )
        else:
            features = torch.from_numpy(frames.inputs[shown])
        known = shown != REST
        if not padded:
            known |= ~maximum_filter1d(known, 2 * _SETTLING_FRAMES + 1, axis=1)
        columns = (frames.coefficients, frames.labels, frames.gestures, frames.voicing, frames.verified)
        targets = (torch.from_numpy(column[shown]) for column in columns)
        return Batch(features, *targets, torch.from_numpy(known).float())  # type: ignore[call-arg]

    def _audio_features(
        self, mfcc: Mfcc, sources: Indices, clocks: Indices, random: np.random.Generator
    ) -> Tensor:
        blocks = from_pcm(self._frames.inputs[sources])
        rows, cuts = np.nonzero(np.diff(sources) != 1)
        blocks[rows, cuts, -len(_FADE) :] *= _FADE[::-1]
        blocks[rows, cuts + 1, : len(_FADE)] *= _FADE
        signals = blocks.reshape(len(blocks), -1)
        if self._augmenter:
            signals = self._augmenter.in_a_room(signals, random)
        # Blocks are centred on their frames, which the front end expects half a hop earlier.
        power = mfcc.power(mfcc.padded(torch.from_numpy(signals))[:, HOP // 2 :])
        windows = torch.from_numpy((clocks * mfcc.windows).astype(np.int64))
        power = power[torch.arange(len(power))[:, None], windows]
        if not self._augmenter:
            return mfcc.cepstra(power @ mfcc.mel)
        owners = np.searchsorted(self._frames.starts, sources.max(axis=1), side="right") - 1
        mel = self._augmenter.mel(power, [self._frames.utterances[owner].child for owner in owners], random)
        # Offline, a louder voice or a knock elsewhere in the recording sets the level.
        quieter = random.exponential(7, len(mel)) * (random.random(len(mel)) < 0.6)
        decibels = random.uniform(-35, 15, len(mel)) if mfcc.causal else -quieter
        return mfcc.cepstra(mel, torch.tensor(10 ** (decibels / 10), dtype=torch.float32)[:, None, None])
