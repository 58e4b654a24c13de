"""Makes errors, lone sounds and empty rooms out of one speaker's pieces.

A listener that hears only real words learns to hear the word that was meant.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import fft
from scipy.signal import welch

from vocaltract.phonemes.sounds import (
    DIPHTHONGS,
    FRICATIVES,
    NASALS,
    SIBILANTS,
    VOICELESS,
    VOWELS,
    consonants,
)
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.listening.morphing import morphed
from vocaltract_training.listening.pieces import Piece
from vocaltract_training.public_data.practice_speech import GOOD_MARK

_HELD = (VOWELS - DIPHTHONGS) | FRICATIVES | NASALS | consonants(manner="approximant")
_SHORTEST = round(0.07 * SAMPLE_RATE)
_SPLICE, _ONSET = 32, 400
_SHORTEST_MORPH = round(0.04 * SAMPLE_RATE)
# Where each sound slides to when it is nearly right, the likelier ways more than once.
# fmt: off
_SLIDES = {
    "ɹ": "w w w ə ʌ ʊ oʊ l", "ɝ": "ə ə ʌ ʌ ʊ ɔ oʊ ɛ", "ɚ": "ə ə ʌ ʊ oʊ", "l": "w w j oʊ ɹ", "w": "ɹ ɹ l",
    "s": "θ θ ʃ ʃ f", "z": "ð ʒ", "ʃ": "s", "θ": "s", "ð": "z", "ʒ": "z",
}
# fmt: on
# A morph counts as less right from the first share to the second.
_STILL_RIGHT, _WHOLLY_WRONG = 0.2, 0.75


def faded(samples: Floats, length: int = _SPLICE) -> Floats:
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1]) / length
    return np.asarray(samples * edge.clip(0, 1), np.float32)


def _held(samples: Floats, length: int) -> Floats:
    """The steady middle, played forward and back."""
    edge = len(samples) // 6
    middle = samples[edge : len(samples) - edge]
    return np.resize(np.concatenate([middle, middle[::-1]]), length)


def hissed(samples: Floats, random: np.random.Generator) -> Floats:
    """New noise of the same spectrum, which wavers as breath does, and does not repeat itself."""
    hertz, power = welch(samples, nperseg=128)
    noise = fft.rfft(random.normal(size=len(samples)))
    shaped = fft.irfft(noise * np.interp(fft.rfftfreq(len(samples)), hertz, np.sqrt(power / 2)), len(samples))
    return np.asarray(
        shaped * np.interp(np.linspace(0, 3, len(samples)), range(4), random.uniform(0.5, 1.3, 4))
    )


def _leaves_no_trace(pieces: Sequence[Piece], at: int) -> bool:
    """A vowel that has lost its stop or nasal still ends as if it had one, unreleased."""
    beside = [pieces[each].symbol for each in (at - 1, at + 1) if 0 <= each < len(pieces)]
    symbol = pieces[at].symbol
    return (
        symbol not in VOWELS
        and bool(set(beside) - {SILENCE})
        and (symbol in SIBILANTS or not VOWELS.intersection(beside))
    )


class Editor:
    def __init__(self, utterances: Sequence[Sequence[Piece]], random: np.random.Generator) -> None:
        self._random = random
        self._tokens: dict[str, list[Piece]] = defaultdict(list)
        self._pairs: dict[tuple[str, str], list[tuple[Piece, Piece]]] = defaultdict(list)
        for utterance in utterances:
            for piece in utterance:
                if piece.mark >= GOOD_MARK and len(piece.samples) >= _SHORTEST:
                    self._tokens[piece.symbol].append(piece)
            for one, other in pairwise(utterance):
                if (
                    one.mark >= GOOD_MARK
                    and other.mark >= GOOD_MARK
                    and SILENCE not in (one.symbol, other.symbol)
                ):
                    self._pairs[one.symbol, other.symbol].append((one, other))
        self._sounds = sorted(self._tokens.keys() - {SILENCE})

    def pause(self, longest: float) -> Piece:
        """The speaker's own room, if a pause is long enough to hold nothing else."""
        length = round(self._random.uniform(0, longest) * SAMPLE_RATE) + 1
        tones = [each for each in self._tokens[SILENCE] if len(each.samples) > 3 * _SHORTEST]
        if not tones:
            return Piece(np.zeros(length, np.float32))
        quietest = min((self._one_of(tones) for _ in range(2)), key=lambda each: np.abs(each.samples).max())
        return Piece(_held(quietest.samples, length))

    def with_errors(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Here and there a sound is left out, or replaced by a usual error."""
        edited, at = list(pieces), 0
        while at < len(edited):
            chance = self._random.random() if edited[at].symbol != SILENCE else 1
            if chance < 0.25:
                self._replace(edited, at)
            elif chance < 0.35 and _leaves_no_trace(edited, at):
                del edited[at]
            at += 2 if chance < 0.35 else 1
        return edited

    def _replace(self, pieces: list[Piece], at: int) -> None:
        """A vowel carries the place of the consonant beside it, so the two go together where they can."""
        symbol = pieces[at].symbol
        for start in (at, at - 1):
            pair = [each.symbol for each in pieces[max(start, 0) : start + 2]]
            if len(pair) == 2 and (pair[0] in VOWELS) != (pair[1] in VOWELS) and SILENCE not in pair:
                keys = {each: (each, pair[1]) if start == at else (pair[0], each) for each in ENGLISH[1:]}
                usual = substitution_odds(ENGLISH)[:, ENGLISH.index(symbol)] >= 0.2
                known = [each for each in keys if usual[ENGLISH.index(each)] and keys[each] in self._pairs]
                if rival := self._rival(symbol, known):
                    found = self._pairs[keys[rival]]
                    one, other = found[int(self._random.integers(len(found)))]
                    joined, cut = faded(np.concatenate([one.samples, other.samples])), len(one.samples)
                    pieces[start : start + 2] = (
                        one._replace(samples=joined[:cut]),
                        other._replace(samples=joined[cut:]),
                    )
                    return
        if self._random.random() < 0.4 and (rival := self._rival(symbol, self._sounds)):
            token = self._one_of(self._tokens[rival])
            if {symbol, rival} & (SIBILANTS | VOWELS):
                pieces[at] = token._replace(samples=faded(token.samples))

    def with_morphs(self, pieces: Sequence[Piece], chance: float) -> list[Piece]:
        """Some sounds go part of the way to a rival. Some go to one like themselves, and stay right."""
        edited, random = list(pieces), self._random
        for at, piece in enumerate(pieces):
            rivals = [each for each in _SLIDES.get(piece.symbol, "").split() if self._tokens[each]]
            if not (rivals and piece.mark >= GOOD_MARK and len(piece.samples) >= _SHORTEST_MORPH):
                continue
            if random.random() < chance:
                alike = self._tokens[piece.symbol] and random.random() < 0.2
                rival, share = piece.symbol if alike else str(random.choice(rivals)), random.uniform(0.1, 1.1)
                self._morph(edited, at, rival, share)
        return edited

    def _morph(self, pieces: list[Piece], at: int, rival: str, share: float) -> None:
        first = max(at - 1, 0)
        near = pieces[first : at + 2]
        edges = np.cumsum([0, *(len(each.samples) for each in near)])
        token = max((self._one_of(self._tokens[rival]) for _ in range(2)), key=lambda each: len(each.samples))
        samples = morphed(
            np.concatenate([each.samples for each in near]),
            slice(*edges[at - first : at - first + 2]),
            token.samples,
            share,
            fricative=rival in FRICATIVES,
        )
        for number, part in enumerate(np.split(samples, edges[1:-1]), first):
            pieces[number] = pieces[number]._replace(samples=part)
        if rival != pieces[at].symbol:
            wrong = np.clip((share - _STILL_RIGHT) / (_WHOLLY_WRONG - _STILL_RIGHT), 0, 1)
            pieces[at] = pieces[at]._replace(rival=rival, share=float(wrong))

    def syllables(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Stretches of two or three sounds, in an order that makes no word."""
        starts = self._random.integers(len(pieces), size=self._random.integers(1, 4))
        chosen = [pieces[start : start + self._random.integers(2, 4)] for start in starts]
        return [piece._replace(samples=faded(piece.samples)) for stretch in chosen for piece in stretch]

    def lone_sound(self) -> list[Piece]:
        """Held if it can be, and now and then between two."""
        if not self._sounds:
            return []
        random = self._random
        weights = np.array([3 if each in FRICATIVES else 1 for each in self._sounds])
        tokens = self._tokens[random.choice(self._sounds, p=weights / weights.sum())]
        piece = max((self._one_of(tokens) for _ in range(3)), key=lambda each: len(each.samples))
        if piece.symbol not in _HELD:
            return [piece._replace(samples=faded(piece.samples))]
        [piece] = self.with_morphs([piece], 0.3)
        samples = _held(piece.samples, round(random.uniform(0.15, 1.1) * SAMPLE_RATE))
        if piece.symbol in VOICELESS and random.random() < 0.7:
            samples = hissed(samples, random)
        return [piece._replace(samples=faded(samples, round(_ONSET * random.uniform(1, 4))))]

    def _rival(self, symbol: str, among: Sequence[str]) -> str | None:
        others = [each for each in among if each != symbol]
        odds = substitution_odds(ENGLISH)[list(map(ENGLISH.index, others)), ENGLISH.index(symbol)].astype(
            float
        )
        return str(self._random.choice(others, p=odds / odds.sum())) if others else None

    def _one_of(self, pieces: Sequence[Piece]) -> Piece:
        return pieces[int(self._random.integers(len(pieces)))]
