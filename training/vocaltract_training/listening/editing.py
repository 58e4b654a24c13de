"""Makes errors, lone sounds and empty rooms out of one speaker's pieces.

A listener that hears only real words learns to hear the word that was meant.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from vocaltract.phonemes.sounds import DIPHTHONGS, FRICATIVES, NASALS, VOWELS, consonants
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.listening.pieces import Piece

GOOD_MARK, BAD_MARK = 1.75, 0.75

_HELD = (VOWELS - DIPHTHONGS) | FRICATIVES | NASALS | consonants(manner="approximant")
_SHORTEST = round(0.07 * SAMPLE_RATE)
_SPLICE, _ONSET = 32, 400


def faded(samples: Floats, length: int = _SPLICE) -> Floats:
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1]) / length
    return np.asarray(samples * edge.clip(0, 1), np.float32)


def _held(samples: Floats, length: int) -> Floats:
    """The steady middle, played forward and back."""
    edge = len(samples) // 6
    middle = samples[edge : len(samples) - edge]
    return np.resize(np.concatenate([middle, middle[::-1]]), length)


class Editor:
    def __init__(self, utterances: Sequence[Sequence[Piece]], random: np.random.Generator) -> None:
        self._random = random
        self._tokens: dict[str, list[Piece]] = defaultdict(list)
        for piece in (piece for utterance in utterances for piece in utterance):
            if piece.mark >= GOOD_MARK and len(piece.samples) >= _SHORTEST:
                self._tokens[piece.symbol].append(piece)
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
        """One sound in six is left out, or replaced by a usual error."""
        edited = []
        for piece in pieces:
            chance = self._random.random() if piece.symbol != SILENCE else 1
            if chance < 0.13 and (rival := self._rival(piece.symbol, self._sounds)):
                token = self._one_of(self._tokens[rival])
                edited.append(token._replace(samples=faded(token.samples)))
            elif chance >= 0.17 or not edited:
                edited.append(piece)
        return edited

    def syllables(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Stretches of two or three sounds, in an order that makes no word."""
        starts = self._random.integers(len(pieces), size=self._random.integers(1, 4))
        chosen = [pieces[start : start + self._random.integers(2, 4)] for start in starts]
        return [piece._replace(samples=faded(piece.samples)) for stretch in chosen for piece in stretch]

    def lone_sound(self) -> list[Piece]:
        """Held if it can be. Now and then a fricative is mixed with another, which gives one in between."""
        if not self._sounds:
            return []
        random = self._random
        weights = np.array([3 if each in FRICATIVES else 1 for each in self._sounds])
        tokens = self._tokens[random.choice(self._sounds, p=weights / weights.sum())]
        piece = max((self._one_of(tokens) for _ in range(3)), key=lambda each: len(each.samples))
        if piece.symbol not in _HELD:
            return [piece._replace(samples=faded(piece.samples))]
        length = round(random.uniform(0.15, 1.1) * SAMPLE_RATE)
        samples = _held(piece.samples, length)
        fricatives = sorted(FRICATIVES.intersection(self._sounds))
        if (
            piece.symbol in FRICATIVES
            and random.random() < 0.2
            and (rival := self._rival(piece.symbol, fricatives))
        ):
            other, share = _held(self._one_of(self._tokens[rival]).samples, length), random.uniform(0.2, 0.8)
            samples = (1 - share) * samples + share * other * (samples.std() / (other.std() + 1e-9))
            piece = piece._replace(rival=rival, share=share)
        return [piece._replace(samples=faded(samples, _ONSET))]

    def _rival(self, symbol: str, among: Sequence[str]) -> str | None:
        others = [each for each in among if each != symbol]
        odds = substitution_odds(ENGLISH)[list(map(ENGLISH.index, others)), ENGLISH.index(symbol)].astype(
            float
        )
        return str(self._random.choice(others, p=odds / odds.sum())) if others else None

    def _one_of(self, pieces: Sequence[Piece]) -> Piece:
        return pieces[int(self._random.integers(len(pieces)))]
