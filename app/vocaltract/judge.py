"""Deciding whether the sound in a stretch of an attempt is the one that was meant."""

from typing import Literal, NamedTuple

import numpy as np

from vocaltract.anatomy import Floats
from vocaltract.cues import cue_between
from vocaltract.inversion import Inversion
from vocaltract.manifest import InversionManifest
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import frames_of

Verdict = Literal["right", "wrong", "unsure"]

_RIGHT_SCORE = 0.3
_WRONG_SCORE = 0.05
_CLEARLY_HEARD = 0.4
# Sounds that accents merge, or that stand for each other without stress. Either is right for the other.
_ENGLISH_MERGERS = ({"ə", "ʌ"}, {"ə", "ɪ"}, {"ɚ", "ɝ", "ɹ"}, {"ɑ", "ɔ"})


class Ruling(NamedTuple):
    heard: str | None
    verdict: Verdict
    score: float
    cue: str | None


class Judge:
    """Rules on the phoneme posteriors of one model."""

    def __init__(self, manifest: InversionManifest) -> None:
        self._inventory = manifest.inventory
        self._english = manifest.language == "en"

    def accepted(self, symbol: str) -> Floats:
        """For each symbol of the inventory, how far it counts as this one: 0 to 1."""
        mergers = _ENGLISH_MERGERS if self._english else ()
        same = {symbol}.union(*(group for group in mergers if symbol in group))
        return np.array([each in same for each in self._inventory], np.float32)

    def accepted_from(self, recording: Inversion, phone: Phone) -> Floats:
        """The same for a sound of a model recording, which may lie between symbols."""
        probabilities = self._probabilities(recording, phone)
        probabilities[0] = 0
        return np.asarray(probabilities / max(probabilities.max(), 1e-6))

    def rule(self, attempt: Inversion, slot: Phone, accepted: Floats) -> Ruling:
        probabilities = self._probabilities(attempt, slot)
        score = min(float(probabilities @ accepted), 1.0)
        if score >= _RIGHT_SCORE:
            return Ruling(self._inventory[(probabilities * accepted).argmax()], "right", score, None)
        best = int(probabilities.argmax())
        if best == 0:
            return Ruling(None, "unsure", score, "cannot tell: no sound was heard here")
        heard = self._inventory[best]
        if score > _WRONG_SCORE or probabilities[best] < _CLEARLY_HEARD:
            return Ruling(heard, "unsure", score, "cannot tell: say it again, slowly and near the microphone")
        return Ruling(heard, "wrong", score, cue_between(heard, slot.symbol) if self._english else None)

    @staticmethod
    def _probabilities(inversion: Inversion, phone: Phone) -> Floats:
        assert inversion.log_posteriors is not None
        return np.asarray(
            np.exp(inversion.log_posteriors[frames_of(phone, inversion.frame_rate)]).mean(axis=0)
        )
