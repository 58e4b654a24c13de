"""Which letters of a word spell each of its sounds."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from vocaltract.phonemes.alphabets.arpabet import ipa_of_code
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.sampa import ipa_of_sampa
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.lexicon import letter_names
from vocaltract.phonemes.text.words import plain_spelling
from vocaltract.phonemes.transcript import PHONETIC, Pronunciation, WritingKind

Span = tuple[int, int]

# The usual spellings of a sound, or of sounds that share their letters. V is any vowel.
_SPELLINGS = {
    "p": "p pp", "b": "b bb pb", "t": "t tt ed bt pt th d", "d": "d dd ed t tt", "k": "k c ck cc ch kk q cq",
    "ɡ": "g gg gh gu", "tʃ": "ch tch t ti c cc", "dʒ": "j g dg dj gg d", "f": "f ff ph gh",
    "v": "v f ph", "θ": "th tth", "ð": "th", "s": "s ss c sc ps st sw z", "z": "z zz s ss x", "h": "h wh j",
    "ʃ": "sh ch ti ci si ssi sci ce s ss c t", "ʒ": "s si g z j ti zh", "m": "m mm mb mn",
    "n": "n nn kn gn pn", "ŋ": "ng n", "l": "l ll", "ɹ": "r rr wr rh", "w": "w wh u", "j": "y i j",
    "k s": "x xc", "ɡ z": "x xh", "k ʃ": "x xi", "t s": "z zz", "h w": "wh", "ə l": "le",
    "j V": "u ew eu eau iew ue ui", "w V": "o oi",
    "V": "a e i o u y ai ay au aw ea ee ei ey eu ew ie oa oe oi oy oo ou ow ue ui uy ye eo aa ae "
    "ah eh oh uh igh eigh aigh augh ough eau eye",
    "ɝ": "er ir ur or ear our yr ere urr err irr orr eur",
    "ɚ": "er ar or ur ir our re ure err arr urr orr yr r",
}  # fmt: skip
# Spellings that take in a silent letter, such as a British r.
_RARER = {
    "ɑ": "al ar are ear er", "ɔ": "al or ore oor our oar ar ure aur", "ɛ": "air are ear ere eir", "æ": "al",
    "ʊ": "oul", "oʊ": "ol", "aɪ": "ais is", "dʒ": "gi di",
    "ə": f"{_SPELLINGS['ɝ']} {_SPELLINGS['ɚ']}",
    "ɛ ə": "air are ear ere eir eyre a ai ea", "ɪ ə": "ear eer ere ier e ee ea ie",
    "ʊ ə": "oor our ure u ou", "j ʊ ə": "ure u eu", "aʊ ə": "our",
}  # fmt: skip
# A spelling costs 1, so that the fewest and longest win.
_RARE_COST, _NAME_COST, _SILENT_E_COST, _SILENT_COST, _ODD_COST = 1.1, 2.5, 0.9, 2, 4
_LONGEST_SPELLING, _LONGEST_NAME = 4, 7
# Divisions that cost this much more than the best so far are dropped, so a long string takes linear time.
_BEAM = 16
_NO_PART = "ˈˌ'\"%.,-/[]() "
_ENGLISH = Notation(ENGLISH, "en")

Step = tuple[int, int, float]  # so many of the next letters spell so many of the next sounds, at this cost
Steps = Callable[[str, Pronunciation], Iterator[Step]]


class _Division(NamedTuple):
    cost: float
    spans: list[Span]  # of the last step's sounds
    earlier: "_Division | None"


def letter_spans(text: str, kind: WritingKind, sounds: Sequence[str]) -> list[Span]:
    """For each sound. Sounds share letters that cannot be divided, and a silent letter belongs to none."""
    # One character may be two letters, as æ is, or none, as an accent is.
    read = [each if kind in PHONETIC else plain_spelling(each) for each in text]
    origins = [at for at, letters in enumerate(read) for _ in letters]
    if kind == "signs" or not origins:
        return [(0, len(text))] * len(sounds)
    ends = [max(one + 1, other) for one, other in pairwise([*origins, len(text)])]
    spans = _divided("".join(read), tuple(sounds), _symbol_steps if kind in PHONETIC else _letter_steps)
    return [(origins[start], ends[end - 1]) for start, end in spans]


def _divided(letters: str, sounds: Pronunciation, steps: Steps) -> list[Span]:
    # For each number of letters, the best division by the number of sounds that they spell.
    best: list[dict[int, _Division]] = [{0: _Division(0, [], None)}, *({} for _ in letters)]
    for at, own in enumerate(best):
        done, limit = min(own), min(each.cost for each in own.values()) + _BEAM
        while done in own or done < max(own):
            if done in own and (own[done].cost <= limit or at == len(letters)):
                following = letters[at : at + _LONGEST_SPELLING], sounds[done : done + _LONGEST_NAME]
                for length, count, price in (*_odd_steps(*following), *steps(*following)):
                    # A sound with no letter, as in "rhythm", shares the next one.
                    span = min(at, len(letters) - 1), min(at + max(length, 1), len(letters))
                    cost, rival = own[done].cost + price, best[at + length].get(done + count)
                    # Of two that cost the same, as in "seeing", the earlier sound gets more letters.
                    if rival is None or cost <= rival.cost + 1e-6:
                        best[at + length][done + count] = _Division(cost, [span] * count, own[done])
            done += 1
    spans: list[Span] = []
    division: _Division | None = best[-1][len(sounds)]
    while division:
        spans += division.spans
        division = division.earlier
    taken = {start for start, _ in spans}
    return [(start, _past_held(letters, end, taken)) for start, end in reversed(spans)]


def _past_held(letters: str, end: int, taken: set[int]) -> int:
    """A letter that is written again and again, as in "sssnake", is one sound."""
    while end < len(letters) and letters[end] == letters[end - 1] and end not in taken:
        end += 1
    return end


def _odd_steps(letters: str, sounds: Pronunciation) -> Iterator[Step]:
    if letters:
        yield 1, 0, _SILENT_E_COST if letters[0] == "e" else _SILENT_COST
    if sounds:
        yield 0, 1, _ODD_COST
    if sounds and letters[:1].isalnum():
        yield 1, 1, _ODD_COST


def _letter_steps(letters: str, sounds: Pronunciation) -> Iterator[Step]:
    for length in range(1, len(letters) + 1):
        for spelled, price in _readings().get(letters[:length], ()):
            if len(spelled) <= len(sounds) and all(map(_fits, spelled, sounds)):
                yield length, len(spelled), price


def _fits(spelled: str, sound: str) -> bool:
    return spelled == sound or (spelled == "V" and sound in VOWELS)


@cache
def _readings() -> dict[str, list[tuple[Pronunciation, float]]]:
    readings = {letter: [(letter_names(letter), _NAME_COST)] for letter in ascii_lowercase}
    for table, price in ((_SPELLINGS, 1), (_RARER, _RARE_COST)):
        for sounds, spellings in table.items():
            for spelling in spellings.split():
                readings.setdefault(spelling, []).append((tuple(sounds.split()), price))
    return readings


def _symbol_steps(symbols: str, sounds: Pronunciation) -> Iterator[Step]:
    """A symbol of any alphabet, with the marks after it. Stress marks and punctuation belong to none."""
    for length in range(1, len(symbols) + 1) if sounds else ():
        if symbols[:length] == sounds[0] or sounds[0] in _meanings(symbols[:length]):
            yield length, 1, 1
        elif length > 1 and sounds[0] in VOWELS and _meanings(symbols[:length]) & VOWELS:
            yield length, 1, _ODD_COST


@lru_cache(maxsize=1024)
def _meanings(symbol: str) -> frozenset[str]:
    if symbol != symbol.strip(_NO_PART):
        return frozenset()
    readings = (_ENGLISH.split(each or "")[0] for each in (symbol, ipa_of_code(symbol), ipa_of_sampa(symbol)))
    return frozenset(each[0] for each in readings if len(each) == 1)
