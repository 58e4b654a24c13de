"""Which letters of a word spell each of its sounds."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from string import ascii_lowercase

from vocaltract.phonemes.alphabets.arpabet import ipa_of_code
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.sampa import ipa_of_sampa
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.lexicon import letter_names
from vocaltract.phonemes.transcript import Pronunciation, WritingKind

Span = tuple[int, int]

# The usual spellings of a sound, or of sounds that share their letters. V is any vowel.
_SPELLINGS = {
    "p": "p pp", "b": "b bb pb", "t": "t tt ed bt pt th d", "d": "d dd ed t tt", "k": "k c ck cc ch kk q cq",
    "ɡ": "g gg gh gu", "tʃ": "ch tch t ti c cc", "dʒ": "j g dg dj gg d gi di", "f": "f ff ph gh",
    "v": "v f ph", "θ": "th tth", "ð": "th", "s": "s ss c sc ps st sw z", "z": "z zz s ss x", "h": "h wh j",
    "ʃ": "sh ch ti ci si ssi sci ce s ss c t", "ʒ": "s si g z j ti zh", "m": "m mm mb mn",
    "n": "n nn kn gn pn", "ŋ": "ng n", "l": "l ll", "ɹ": "r rr wr rh", "w": "w wh u", "j": "y i j",
    "k s": "x xc", "ɡ z": "x xh", "k ʃ": "x xi", "t s": "z zz", "h w": "wh", "ə l": "le",
    "j V": "u ew eu eau iew ue ui", "w V": "o oi",
    "V": "a e i o u y ai ay au aw ea ee ei ey eu ew ie oa oe oi oy oo ou ow ue ui uy ye eo aa ae "
    "ah eh oh uh igh eigh aigh augh ough eau eye",
    "ɝ": "er ir ur or ear our yr ere urr err irr orr eur",
    "ɚ": "er ar or ur ir our re ure err arr urr orr yr r",
    "ɑ": "al", "ɔ": "al", "æ": "al", "ʊ": "oul", "oʊ": "ol", "aɪ": "ais is",
}  # fmt: skip
# Without an r to say, its letter belongs to the vowel.
_WITHOUT_R = {
    "ɑ": "ar are ear", "ɔ": "or ore oor our oar ar", "ɛ": "air are ear ere eir",
    "ə": f"{_SPELLINGS['ɝ']} {_SPELLINGS['ɚ']}", "ɛ ə": "air are ear ere eir", "ɪ ə": "ear eer ere ier",
    "ʊ ə": "oor our ure", "j ʊ ə": "ure",
}  # fmt: skip
# A spelling costs 1, so that the fewest and longest win.
_R_COST, _NAME_COST, _SILENT_E_COST, _SILENT_COST, _ODD_COST = 1.1, 2.5, 0.9, 2, 4
_LONGEST, _LONGEST_SYMBOL = 4, 3
_LENGTH_MARKS = "ːˑ:ʰ˞012"


def letter_spans(text: str, kind: WritingKind, sounds: Sequence[str]) -> list[Span]:
    """For each sound. Sounds share letters that cannot be divided, and a silent letter belongs to none."""
    if kind == "phonemes":
        return list(_of_phonemes(text, sounds))
    # An accent belongs to its letter.
    starts = [at for at, each in enumerate(text) if unicodedata.category(each) not in ("Mn", "Cf")]
    if kind == "signs" or not starts:
        return [(0, len(text))] * len(sounds)
    plain = "".join(unicodedata.normalize("NFKD", text[at]).lower()[0] for at in starts)
    edges = [*starts, len(text)]
    return [(edges[start], edges[end]) for start, end in _of_letters(plain, tuple(sounds))]


def _of_letters(letters: str, sounds: Pronunciation) -> list[Span]:
    best: dict[tuple[int, int], tuple[float, list[Span]]] = {(0, 0): (0, [])}
    for at in range(len(letters) + 1):
        for done in range(len(sounds) + 1):
            cost, spans = best[at, done]
            for length, count, price in _steps(letters[at : at + _LONGEST], sounds[done : done + 7]):
                # A sound with no letter, as in "rhythm", shares the next one.
                span = (at, at + length) if length else (min(at, len(letters) - 1), min(at + 1, len(letters)))
                reached = at + length, done + count
                # Of two divisions that cost the same, as in "seeing", the earlier sound gets more letters.
                if reached not in best or cost + price <= best[reached][0] + 1e-6:
                    best[reached] = cost + price, spans + [span] * count
    return best[len(letters), len(sounds)][1]


def _steps(letters: str, sounds: Pronunciation) -> Iterator[tuple[int, int, float]]:
    """How many of the next letters can spell how many of the next sounds, and at what cost."""
    if letters:
        yield 1, 0, _SILENT_E_COST if letters[0] == "e" else _SILENT_COST
    if sounds:
        yield 0, 1, _ODD_COST
    if letters[:1].isalpha() and sounds:
        yield 1, 1, _ODD_COST
    for length in range(1, len(letters) + 1):
        for spelled, price in _readings().get(letters[:length], ()):
            if len(spelled) <= len(sounds) and all(map(_fits, spelled, sounds)):
                yield length, len(spelled), price


def _fits(spelled: str, sound: str) -> bool:
    return spelled == sound or (spelled == "V" and sound in VOWELS)


@cache
def _readings() -> dict[str, list[tuple[Pronunciation, float]]]:
    readings = {letter: [(letter_names(letter), _NAME_COST)] for letter in ascii_lowercase}
    for table, price in ((_SPELLINGS, 1), (_WITHOUT_R, _R_COST)):
        for sounds, spellings in table.items():
            for spelling in spellings.split():
                readings.setdefault(spelling, []).append((tuple(sounds.split()), price))
    return readings


def _of_phonemes(text: str, sounds: Sequence[str]) -> Iterator[Span]:
    """Each sound takes the next symbol, with its marks. Stress marks and brackets belong to none."""
    at, span = 0, (0, len(text))
    for sound in sounds:
        while at < len(text) and (text[at] in "ˈˌ" or not (text[at].isalnum() or text[at] in "{}@&?")):
            at += 1
        if at < len(text):
            lengths = range(min(_LONGEST_SYMBOL, len(text) - at), 1, -1)
            end = at + next((each for each in lengths if _spells(text[at : at + each], sound)), 1)
            while end < len(text) and (text[end] in _LENGTH_MARKS or unicodedata.combining(text[end])):
                end += 1
            span, at = (at, end), end
        yield span


def _spells(symbol: str, sound: str) -> bool:
    if symbol != symbol.strip("ˈˌ.,-/]"):
        return False
    readings = (symbol, ipa_of_code(symbol), ipa_of_sampa(symbol))
    return symbol == sound or any(each and _english().split(each)[0] == (sound,) for each in readings)


@cache
def _english() -> Notation:
    return Notation(ENGLISH, "en")
