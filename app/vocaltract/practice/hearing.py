"""What the models hear in a recording, before any target is considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import phones_of_runs
from vocaltract.phonemes.viterbi import Lattice, best_path
from vocaltract.units import SAMPLE_RATE, Floats

_LEAST_SPEECH_SECONDS = 0.06
_CLEAR_DECIBELS = 10
# A further sound must gain this much log-likelihood, or each glide between two sounds would pass for one.
_SOUND_COST = 5.0


@dataclass(frozen=True)
class Hearing:
    inversion: Inversion
    ears: Floats  # [model, frame, symbol] log posteriors: the audio model's, then any listener's
    noisy: bool = False

    @classmethod
    def of(cls, inversion: Inversion, samples: Floats, listened: Floats | None) -> "Hearing":
        assert inversion.log_posteriors is not None
        ears = np.stack([inversion.log_posteriors, *([] if listened is None else [listened])])
        return cls(inversion, ears, _is_noisy(samples, np.exp(ears[-1, :, 0]), inversion.frame_rate))

    @cached_property
    def log_posteriors(self) -> Floats:
        """A pretrained listener alone tends to hear the word that was meant, so both models count."""
        mean = self.ears.mean(axis=0)
        return np.asarray(mean - np.log(np.exp(mean).sum(axis=1, keepdims=True)))

    @property
    def has_speech(self) -> bool:
        frames = np.count_nonzero(self.ears[-1, :, 0] < np.log(0.5))
        return bool(frames >= round(_LEAST_SPEECH_SECONDS * self.inversion.frame_rate))

    def phones(self, inventory: Sequence[str]) -> list[Phone]:
        """The fewest sounds that account for the recording."""
        count = len(inventory)
        origins = np.tile(np.arange(count), (count, 1))
        lattice = Lattice(origins, _SOUND_COST * (np.eye(count) - 1), np.zeros(count), np.zeros(count))
        return phones_of_runs(best_path(lattice, self.log_posteriors), inventory, self.inversion.frame_rate)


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
