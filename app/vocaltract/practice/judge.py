"""Deciding whether the sound in a stretch of an attempt is the one that was meant."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.result import Inversion
from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.practice.cues import cue_between
from vocaltract.practice.evidence import Place, accepted, clues
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.listener import Listener
from vocaltract.units import Floats

Verdict = Literal["right", "wrong", "unsure"]
Error = Literal["substitution", "distortion", "omission"]
Strictness = Literal["lenient", "normal", "strict"]

# The score from which a sound is right.
_CUTS = {"lenient": 0.25, "normal": 0.5, "strict": 0.75}
# A wrong sound lies between two if the target has this share of what is heard of it and its rival.
_DISTORTED = 0.1
# In a poor recording, only scores this near to 0 or 1 are trusted.
_BEYOND_DOUBT = 0.05
# A stretch in which no symbol is as likely as this holds no sound that can be named.
_BLURRED = 0.2
# A sound of a model recording that is heard less surely than this may not be there at all.
_CLEAR_MODEL = 0.7
# Nor is a sound extra if the model recording has this trace of it nearby: it may be there, too faint to list.
_TRACE, _BESIDE_SECONDS = 0.03, 0.08

# For a model without a listener. The sounds on either side spill into a stretch, so they count less.
_NEIGHBOUR_ODDS, _LEAST_ODDS = 0.2, 0.2
# Alignment gives no more than this to a sound that is not there.
_SQUEEZED_SECONDS = 0.05


class Ruling(NamedTuple):
    heard: str | None
    verdict: Verdict
    score: float
    cue: str | None
    error: Error | None = None


class Standard(NamedTuple):
    """A sound of a model recording, which may lie between symbols."""

    accepted: Floats  # for each symbol, how far it counts as this sound: 0 to 1
    clear: bool
    beside: Floats | None  # the same for an extra sound next to it, unless the words are known


class Judge:
    """Rules for one audio model, with the listener's learnt judge if there is one for its symbols."""

    def __init__(
        self, manifest: InversionManifest, listener: Listener | None = None, strictness: Strictness = "normal"
    ) -> None:
        if strictness not in _CUTS:
            raise InputError(f"The strictness must be one of: {', '.join(_CUTS)}.")
        self.inventory, self._language = manifest.inventory, manifest.language
        self._frame_rate, self._listener, self._cut = manifest.frame_rate, listener, _CUTS[strictness]

    def hear(self, inversion: Inversion, samples: Floats) -> Hearing:
        return Hearing.of(inversion, samples, self._listener.hear(samples) if self._listener else None)

    def standard(self, recording: Hearing, place: Place, *, written: bool) -> Standard:
        heard = self._mean(recording, place.slot)
        clear = written or heard @ accepted(place, self.inventory, self._language) >= _CLEAR_MODEL
        heard[0] = 0
        span, reach = frames_of(place.slot, self._frame_rate), round(_BESIDE_SECONDS * self._frame_rate)
        around = np.exp(recording.log_posteriors[max(span.start - reach, 0) : span.stop + reach].max(axis=0))
        beside = None if written else (around / _TRACE).clip(max=1)
        return Standard(heard / max(heard.max(), 1e-6), bool(clear), beside)

    def rule(
        self, attempt: Hearing, places: Sequence[Place], standards: Sequence[Standard | None]
    ) -> list[Ruling]:
        rulings = []
        for place, said, standard in zip(places, self._said(attempt, places), standards, strict=True):
            right = accepted(place, self.inventory, self._language)
            also = standard and (standard.beside if place.slot.symbol == SILENCE else standard.accepted)
            mean = self._mean(attempt, place.slot)
            ruling = self._ruling(place, said, right if also is None else np.maximum(right, also), mean)
            blurred = mean.max() < _BLURRED
            if (
                blurred or (attempt.noisy and ruling.score > _BEYOND_DOUBT)
            ) and ruling.score < 1 - _BEYOND_DOUBT:
                ruling = _unsure(ruling, "say it again, near the microphone, where it is quiet")
            elif standard and not standard.clear and ruling.verdict == "wrong":
                ruling = _unsure(ruling, "this sound is unclear in the model recording")
            rulings.append(ruling)
        return rulings

    def _ruling(self, place: Place, said: Floats, right: Floats, mean: Floats) -> Ruling:
        score = float(f"{min(said @ right, 1):.3g}")
        if score >= self._cut:
            best = (said * right).argmax()
            return Ruling(self.inventory[best] if best else None, "right", score, None)
        if not (rival := int((said * (1 - right)).argmax())):
            return Ruling(None, "wrong", score, "this sound was left out", "omission")
        heard = self.inventory[rival]
        if place.slot.symbol == SILENCE:
            return Ruling(heard, "wrong", score, None)
        cue = cue_between(heard, place.slot.symbol) if self._language == "en" else None
        is_between = mean @ right > _DISTORTED * (mean @ right + mean[rival])
        return Ruling(heard, "wrong", score, cue, "distortion" if is_between else "substitution")

    def _said(self, attempt: Hearing, places: Sequence[Place]) -> Sequence[Floats]:
        """For each place, the probability that each symbol was said. Silence means that it was left out."""
        if not (self._listener and places):
            return [self._by_usual_errors(attempt, place) for place in places]
        tables = [clues(attempt, each, self.inventory, self._language) for each in places]
        targets = np.array([self.inventory.index(place.slot.symbol) for place in places], np.int64)
        return list(self._listener.weigh(np.stack(tables), targets))

    def _by_usual_errors(self, attempt: Hearing, place: Place) -> Floats:
        """Weighs the target against each other sound by how usual it is to say that one for it."""
        slot, index = place.slot, self.inventory.index
        odds = substitution_odds(tuple(self.inventory))[:, index(slot.symbol)].copy()
        neighbours = list({index(place.before), index(place.after)} - {0, index(slot.symbol)})
        odds[1:] = odds[1:].clip(_LEAST_ODDS)
        odds[neighbours] *= _NEIGHBOUR_ODDS
        said = self._mean(attempt, slot) * np.maximum(odds, accepted(place, self.inventory, self._language))
        if slot.end - slot.start < _SQUEEZED_SECONDS:
            said[0] += said[neighbours].sum()
            said[neighbours] = 0
        return np.asarray(said / said.sum())

    def _mean(self, hearing: Hearing, phone: Phone) -> Floats:
        return np.asarray(np.exp(hearing.log_posteriors[frames_of(phone, self._frame_rate)]).mean(axis=0))


def lowered(ruling: Ruling, share: float) -> Ruling:
    """With its score only this share of the way up from the cut below it, so that no verdict changes."""
    floor = max((cut for cut in _CUTS.values() if cut <= ruling.score), default=0)
    return ruling._replace(score=float(f"{floor + share * (ruling.score - floor):.3g}"))


def _unsure(ruling: Ruling, why: str) -> Ruling:
    return Ruling(ruling.heard, "unsure", ruling.score, f"cannot tell: {why}")
