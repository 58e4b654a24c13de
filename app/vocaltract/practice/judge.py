"""Deciding whether the sound in a stretch of an attempt is the one that was meant."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from vocaltract.inversion.result import Inversion
from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.practice.cues import cue_between
from vocaltract.units import Floats

Verdict = Literal["right", "wrong", "unsure"]

_RIGHT_SCORE = 0.3
_WRONG_SCORE = 0.1
_CLEAR_SHARE = 0.45
# Probabilities before weighing: of the target for it to be right, and of silence for nothing to be heard.
_LEAST_HEARD, _SILENT = 0.08, 0.7
# The sounds on either side spill into a stretch, so hearing them there says little.
_NEIGHBOUR_ODDS = 0.2
# Alignment gives no more than this to a sound that is not there.
_SQUEEZED_SECONDS = 0.05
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
        self._odds = substitution_odds(tuple(manifest.inventory))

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

    def rule(self, attempt: Inversion, slot: Phone, neighbours: Collection[str], accepted: Floats) -> Ruling:
        """Weighs the target against each other sound by how usual it is to say that one for it."""
        probabilities = self._probabilities(attempt, slot)
        odds = self._odds[:, self._inventory.index(slot.symbol)].copy()
        odds[[self._inventory.index(each) for each in neighbours if each != SILENCE]] *= _NEIGHBOUR_ODDS
        shares = probabilities * np.maximum(odds, accepted)
        shares /= shares.sum()
        score = float(f"{min(shares @ accepted, 1):.3g}")
        if probabilities[0] > _SILENT:
            return Ruling(None, "unsure", score, "cannot tell: no sound was heard here")
        if score >= _RIGHT_SCORE and probabilities @ accepted >= _LEAST_HEARD:
            return Ruling(self._inventory[(shares * accepted).argmax()], "right", score, None)
        best = 1 + int(shares[1:].argmax())
        heard = self._inventory[best]
        if score > _WRONG_SCORE or shares[best] < _CLEAR_SHARE:
            return Ruling(heard, "unsure", score, "cannot tell: say it again, slowly and near the microphone")
        if heard in neighbours and slot.end - slot.start < _SQUEEZED_SECONDS:
            return Ruling(None, "wrong", score, "this sound was left out")
        return Ruling(heard, "wrong", score, cue_between(heard, slot.symbol) if self._english else None)

    @staticmethod
    def _probabilities(inversion: Inversion, phone: Phone) -> Floats:
        assert inversion.log_posteriors is not None
        return np.asarray(
            np.exp(inversion.log_posteriors[frames_of(phone, inversion.frame_rate)]).mean(axis=0)
        )
