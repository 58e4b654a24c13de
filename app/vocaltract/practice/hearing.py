"""What the models hear in a recording, before any target is considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import phones_of_runs, run_starts
from vocaltract.phonemes.viterbi import Indices, Lattice, best_path
from vocaltract.units import SAMPLE_RATE, Floats

# Speech is so long a time in which silence is less likely than this.
_LEAST_SPEECH_SECONDS, _UNLIKELY_SILENCE = 0.08, 0.2
_CLEAR_DECIBELS = 10
# A shorter silence may be the closure of a stop.
_PAUSE_SECONDS = 0.12
# A further sound must gain this much log-likelihood, or each glide between two sounds would pass for one.
_POSSIBLE_SOUND, _CLEAR_SOUND = 3.0, 4.0
# A pretrained listener alone tends to hear the word that was meant, so the audio model counts too.
_LISTENERS_SHARE = 0.75


@dataclass(frozen=True)
class Hearing:
    inversion: Inversion
    ears: Floats  # [model, frame, symbol] log posteriors: the audio model's, then any listener's
    noisy: bool = False
    samples: Floats | None = None

    @classmethod
    def of(cls, inversion: Inversion, samples: Floats, listened: Floats | None) -> "Hearing":
        assert inversion.log_posteriors is not None
        ears = np.stack([inversion.log_posteriors, *([] if listened is None else [listened])])
        return cls(inversion, ears, _is_noisy(samples, np.exp(ears[-1, :, 0]), inversion.frame_rate), samples)

    @cached_property
    def log_posteriors(self) -> Floats:
        mean = self.ears[0] + np.float32(_LISTENERS_SHARE) * (self.ears[-1] - self.ears[0])
        return np.asarray(mean - np.log(np.exp(mean).sum(axis=1, keepdims=True)))

    @property
    def has_speech(self) -> bool:
        frames = np.count_nonzero(self.ears[-1, :, 0] < np.log(_UNLIKELY_SILENCE))
        return bool(frames >= round(_LEAST_SPEECH_SECONDS * self.inversion.frame_rate))

    @property
    def is_cut_off(self) -> bool:
        """Whether the voice is still near its loudest when the recording ends."""
        if self.samples is None:
            return False
        hop = SAMPLE_RATE // self.inversion.frame_rate
        last = self.samples[-SAMPLE_RATE:]
        power = np.square(last[len(last) % hop :]).reshape(-1, hop).mean(axis=1)
        return bool(len(power) and power[-1] > power.max() * 10 ** (-_CLEAR_DECIBELS / 10))

    @cached_property
    def likeliest(self) -> Indices:
        """The symbol of each frame, with every sound that may have been said."""
        return self._path(_POSSIBLE_SOUND)

    @cached_property
    def pauses(self) -> NDArray[np.bool_]:
        """The frames of each silence that parts two things said, or that begins or ends the recording."""
        lengths = np.diff(run_starts(self.likeliest), append=len(self.likeliest))
        long = lengths >= _PAUSE_SECONDS * self.inversion.frame_rate
        long[[0, -1]] = True
        return np.asarray(np.repeat(long, lengths) & (self.likeliest == 0))

    @cached_property
    def utterances(self) -> list[range]:
        """The frames between pauses."""
        edges = np.flatnonzero(np.diff(self.pauses, prepend=True, append=True)).tolist()
        return list(map(range, edges[::2], edges[1::2]))

    def speech_around(self, frames: range) -> range:
        """The frames, and on either side whatever follows without a pause."""
        spans = [
            frames,
            *(each for each in self.utterances if each.start < frames.stop and frames.start < each.stop),
        ]
        return range(min(each.start for each in spans), max(each.stop for each in spans))

    def phones(self, inventory: Sequence[str]) -> list[Phone]:
        """The fewest sounds that account for the recording."""
        return phones_of_runs(self._path(_CLEAR_SOUND), inventory, self.inversion.frame_rate)

    def _path(self, sound_cost: float) -> Indices:
        count = self.ears.shape[2]
        origins = np.tile(np.arange(count), (count, 1))
        lattice = Lattice(origins, sound_cost * (np.eye(count) - 1), np.zeros(count), np.zeros(count))
        return best_path(lattice, self.log_posteriors)


def _is_noisy(samples: Floats, silence: Floats, frame_rate: int) -> bool:
    """Whether the voice stands only a little above the pauses. Without pauses there is no telling."""
    hop = SAMPLE_RATE // frame_rate
    # The difference leaves out rumble, which masks no sound.
    blocks = np.diff(samples, prepend=samples[0])[: len(samples) // hop * hop].reshape(-1, hop)
    power = np.einsum("fs,fs->f", blocks, blocks)
    paused, spoken = power[silence[: len(power)] > 0.9], power[silence[: len(power)] < 0.5]
    if len(paused) < 5 or not len(spoken):
        return False
    return bool(spoken.mean() < np.median(paused) * 10 ** (_CLEAR_DECIBELS / 10))
