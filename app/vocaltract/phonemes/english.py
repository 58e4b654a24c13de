"""English text as words with their pronunciations."""

import re
import unicodedata
from collections.abc import Iterator

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.lexicon import pronunciations
from vocaltract.phonemes.notation import Notation
from vocaltract.phonemes.numerals import NUMERAL, readings
from vocaltract.phonemes.sounds import SIBILANTS, VOICELESS
from vocaltract.phonemes.transcript import PAUSE, Pronunciation, Transcript, Word

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))
_SIGNS = {"&": "and", "%": "percent", "+": "plus", "=": "equals", "@": "at", "°": "degrees"}
_TITLES = {"mr": "mister", "mrs": "mrs", "ms": "ms", "dr": "doctor", "prof": "professor"}
_TOKEN = re.compile(
    rf"{NUMERAL}|(?P<title>{'|'.join(_TITLES)})\b\.?|(?P<initials>(?:[a-z]\.){{2,8}})"
    r"|(?P<word>'?[^\W\d_]+(?:'[^\W\d_]+)*'?)|(?P<pause>[.,;:!?—–()]|--|\s-\s)|(?P<sign>\S)"
)
_MOST_UNKNOWN_WORDS = 10


def read_text(text: str, notation: Notation, limits: Limits = DEFAULT_LIMITS) -> Transcript:
    """The words of a text in a model's symbols, with a pause at each punctuation mark between them."""
    if not notation.english:
        raise InputError("Text needs an English model. Send phonemes or a TextGrid to this one.")
    limits.check_text(len(text), "The text")
    # No text within the limit is this long, and reading it would take seconds.
    limits.check_phonemes(len(text) // 32)
    transcript: Transcript = []
    unknown: dict[str, None] = {}
    count = 0
    for spelling, ways in _tokens(_plain(text)):
        if ways is None:
            if transcript and transcript[-1] != PAUSE:
                transcript.append(PAUSE)
        elif ways:
            transcript.append(_in_inventory(spelling, ways, notation))
            count += len(ways[0])
            limits.check_phonemes(count)
        else:
            unknown[spelling[:40]] = None
            if len(unknown) == _MOST_UNKNOWN_WORDS:
                break
    if unknown:
        raise InputError(
            f"Not in the pronouncing dictionary: {', '.join(map(repr, unknown))}. "
            "Check the spelling, or send phonemes instead of text."
        )
    if not transcript:
        raise InputError('The text has no words. Send English text such as "rabbit".')
    return transcript[:-1] if transcript[-1] == PAUSE else transcript


def _plain(text: str) -> str:
    """Lower case, without accents or invisible characters."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).lower()
    return "".join(each for each in decomposed if unicodedata.category(each) not in ("Mn", "Cf"))


def _tokens(text: str) -> Iterator[tuple[str, list[Pronunciation] | None]]:
    """Each word with its pronunciations, and each pause with None."""
    for token in _TOKEN.finditer(text):
        if token["whole"]:
            yield token[0], [way for words in readings(token) if (way := _joined(words))]
        elif token["title"]:
            yield token[0], pronunciations(_TITLES[token["title"]])
        elif token["initials"]:
            yield token[0], [_joined([letter + "." for letter in token[0][::2]])]
        elif token["word"]:
            yield token[0].strip("'"), _look_up(token[0])
        elif token["pause"]:
            yield token[0], None
        elif token[0] in _SIGNS:
            yield token[0], pronunciations(_SIGNS[token[0]])
        elif not unicodedata.category(token[0]).startswith("P"):
            yield token[0], []


def _joined(words: list[str]) -> Pronunciation:
    found = [_look_up(word) for word in words]
    return tuple(symbol for ways in found for symbol in ways[0]) if all(found) else ()


def _look_up(word: str) -> list[Pronunciation]:
    bare = word.strip("'")
    # An apostrophe at one end may belong to the word, as in 'em; at both ends they are quotation marks.
    if found := (len(word) == len(bare) + 1 and pronunciations(word)) or pronunciations(bare):
        return found
    # The dictionary lacks many regular plurals and possessives.
    for ending in () if bare.endswith("ss") else ("'s", "s", "es"):
        stems = pronunciations(bare.removesuffix(ending))
        if fitting := [stem for stem in stems if ending != "es" or stem[-1] in SIBILANTS]:
            return [stem + _s_ending(stem[-1]) for stem in fitting]
    return []


def _s_ending(last: str) -> Pronunciation:
    return ("ɪ", "z") if last in SIBILANTS else ("s",) if last in VOICELESS else ("z",)


def _in_inventory(spelling: str, ways: list[Pronunciation], notation: Notation) -> Word:
    word = tuple(
        dict.fromkeys(
            tuple(symbol for sound in way for symbol in notation.spell(sound) or ())
            for way in ways
            if all(map(notation.spell, way))
        )
    )
    if not word:
        missing = next(sound for sound in ways[0] if not notation.spell(sound))
        raise InputError(f"The word {spelling!r} has the sound {missing!r}, which this model does not know.")
    return word
