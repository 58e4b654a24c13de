"""Forced alignment of English speech with PocketSphinx."""

import re

import numpy as np
from pocketsphinx import Decoder
from scipy.signal import resample_poly

from vocaltract.phonemes.symbols import ARPABET, SILENCE, Phone
from vocaltract.phonemes.text.lexicon import pronunciations
from vocaltract.units import Floats

_SPHINX_CODES = {ipa: code for code, ipa in ARPABET.items()} | {"ə": "AH", "ɚ": "ER"}
# fmt: off
_SPELLINGS = {
    "a": "æ", "c": "k", "e": "ɛ", "g": "ɡ", "i": "ɪ", "j": "dʒ", "o": "oʊ", "q": "k", "r": "ɹ", "u": "ʌ",
    "x": "k s", "y": "i", "'": "", "ch": "tʃ", "sh": "ʃ", "th": "θ", "ph": "f", "ng": "ŋ", "ck": "k",
    "ee": "i", "oo": "u", "er": "ɚ",
}
# fmt: on
_FRAME_SECONDS = 0.01
# A frame's window is 25.6 ms long, so the boundary between two frames lies after the later one starts.
_BOUNDARY_OFFSET = 0.008
# The acoustic model knows adults only; slowing a child's voice lowers its formants toward theirs.
_CHILD_SLOWING = (7, 6)


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:'[a-z]+)*", text.lower())


def variants_of(word: str) -> list[tuple[str, ...]]:
    """The dictionary's pronunciations, or those of a compound's halves; empty if there are none."""
    if listed := pronunciations(word):
        return listed
    for cut in range(len(word) - 3, 2, -1):
        if (head := pronunciations(word[:cut])) and (tail := pronunciations(word[cut:])):
            return [head[0] + tail[0]]
    return []


def _guessed(word: str) -> tuple[str, ...]:
    """Good enough to keep the words around a name in place: listed pieces, and else letter by letter."""
    if not word:
        return ()
    for cut in range(len(word), 3, -1):
        if head := pronunciations(word[:cut]):
            return head[0] + _guessed(word[cut:])
    spelling = word[:2] if word[:2] in _SPELLINGS else word[0]
    rest = word[len(spelling) :].lstrip(spelling[-1])
    return (*_SPELLINGS.get(spelling, spelling).split(), *_guessed("" if rest == "e" else rest))


class Aligner:
    def __init__(self) -> None:
        self._decoder = Decoder(
            lm=None, dict=None, bestpath=False, beam=1e-80, wbeam=1e-60, pbeam=1e-80, topn=2, loglevel="FATAL"
        )
        self._entries: dict[str, tuple[str, ...]] = {}

    def align(self, samples: Floats, text: str, child: bool = False) -> list[Phone] | None:
        """The phones of `text` with their times, or None if it does not fit the audio."""
        words = words_of(text)
        for word in words:
            self._learn(word)
        up, down = _CHILD_SLOWING if child else (1, 1)
        slowed = resample_poly(samples, up, down)
        pcm = (slowed * (20_000 / np.abs(slowed).max())).astype(np.int16).tobytes()
        try:
            self._decoder.set_align_text(" ".join(words))
            self._decode(pcm)
            self._decoder.set_alignment()
            self._decode(pcm)
        except RuntimeError:
            return None

        def seconds(frame: int) -> float:
            return round((frame * _FRAME_SECONDS + _BOUNDARY_OFFSET) * down / up, 3)

        phones = []
        heard = 0
        for word in self._decoder.get_alignment() or ():
            heard += word.name in self._entries
            for symbol, phone in zip(self._entries.get(word.name, (SILENCE,)), word, strict=True):
                phones.append(Phone(symbol, seconds(phone.start), seconds(phone.start + phone.duration)))
        return phones if heard == len(words) else None

    def _learn(self, word: str) -> None:
        if word not in self._entries:
            for number, variant in enumerate(variants_of(word) or [_guessed(word)], start=1):
                name = word if number == 1 else f"{word}({number})"
                self._decoder.add_word(name, " ".join(_SPHINX_CODES[symbol] for symbol in variant), False)
                self._entries[name] = variant

    def _decode(self, pcm: bytes) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(pcm, full_utt=True)
        self._decoder.end_utt()
