"""English text as words with their pronunciations."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.remarks import Guess
from vocaltract.phonemes.text.abbreviations import ABBREVIATION, LETTER, expansions, names_the_letter
from vocaltract.phonemes.text.lexicon import letter_names, pronunciations
from vocaltract.phonemes.text.numerals import NUMERAL, readings
from vocaltract.phonemes.text.words import said_together, ways_to_say
from vocaltract.phonemes.transcript import (
    PAUSE,
    Pronunciation,
    Script,
    Word,
    Writing,
    WritingKind,
    phoneme_writings,
)

_FOLDS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | {"⁄": "/"})
_SIGNS = {"&": "and", "%": "percent", "+": "plus", "=": "equals", "@": "at", "°": "degrees", "×": "times"}
_SIGNS |= {"÷": "divided by", "−": "minus"}
# Not the slashes of "and/or" or 2/3, which touch a word outside, nor those of "a / b / c".
_SLASHED = re.compile(r"(?<![\w/])(?<!:)/(?:[^\s/](?:[^/]*+(?<!\s))?)/(?![\w/])|^/[^/]+/$")
_TOKEN = re.compile(
    rf"{NUMERAL}|(?P<initials>(?:[a-z]\.){{2,8}})|{ABBREVIATION}|{LETTER}"
    r"|(?P<word>'?[^\W\d_]+(?:'[^\W\d_]+)*'?)|(?P<range>(?<=[0-9])–(?=[0-9]))|(?P<number>#(?=[0-9]))"
    r"|(?P<pause>[.,;:!?—–()]|--|\s-\s)|(?P<sign>\S)",
    re.IGNORECASE,
)
_MOST_UNKNOWN_WORDS = 10


class _Token(NamedTuple):
    spelling: str
    start: int
    ways: list[Pronunciation]  # none if it cannot be read
    guessed: bool = False
    kind: WritingKind = "letters"


def read_text(text: str, reader: PhonemeReader, limits: Limits = DEFAULT_LIMITS) -> Script:
    """The words of a text in a model's symbols, with a pause at each punctuation mark between them."""
    limits.check_text(len(text), "The text")
    # No text within the limit is this long, and reading it would take seconds.
    limits.check_phonemes(len(text) // 32)
    written = text.split()
    script = Script(written)
    unknown: dict[str, None] = {}
    guessed: dict[str, Guess] = {}
    count = 0
    for word, place, writing, token in _words(written, reader, limits):
        if not word:
            unknown[token.spelling[:40]] = None
            if len(unknown) == _MOST_UNKNOWN_WORDS:
                break
        elif word != PAUSE:
            script.add(word, place, writing)
            limits.check_phonemes(count := count + len(word[0]))
            if token.guessed:
                guessed.setdefault(token.spelling, Guess(token.spelling, list(word[0])))
        elif script.transcript and script.transcript[-1] != PAUSE:
            script.add(word, place, writing)
    if unknown:
        raise InputError(
            f"Not in the pronouncing dictionary, and not English spelling: {', '.join(map(repr, unknown))}. "
            "Write phonemes between slashes, as in /ʃip/."
        )
    if not script.transcript:
        raise InputError('The text has no words. Send English text such as "rabbit".')
    if script.transcript[-1] == PAUSE:
        del script.transcript[-1], script.places[-1], script.writings[-1]
    script.guessed += guessed.values()
    return script


def _words(
    written: list[str], reader: PhonemeReader, limits: Limits
) -> Iterator[tuple[Word, range, Writing, _Token]]:
    """Each word or pause, with the written words that it comes from."""
    text = " ".join(written)
    first = reached = 0
    for slashed in [*_SLASHED.finditer(text), None]:
        stretch = text[reached : slashed.start() if slashed else None]
        if not reader.notation.english and any(map(str.isalnum, stretch)):
            raise InputError("Text needs an English model. Send phonemes or a TextGrid to this one.")
        parts = [_plain(part) for part in stretch.split(" ")]
        starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
        edges = _plain_edges(stretch)
        for token in _tokens(" ".join(parts)):
            last = token.start + len(token.spelling) - 1
            own = (first + bisect_right(starts, at) - 1 for at in (token.start, last))
            start = bisect_right(edges, token.start) - 1
            end = bisect_right(edges, edges[bisect_right(edges, last)]) - 1
            writing = Writing(reached + start, reached + end, token.kind)
            yield _in_inventory(token, reader.notation), range(next(own), next(own) + 1), writing, token
        if slashed:
            first += len(parts) - 1
            writings = phoneme_writings(slashed[0], slashed.start())
            for number, group in _phonemes(slashed[0], reader, limits):
                place = range(first + number, first + number + 1)
                yield (group,), place, writings[number], _Token(slashed[0], 0, [group])
            first, reached = first + slashed[0].count(" "), slashed.end()


def _phonemes(slashed: str, reader: PhonemeReader, limits: Limits) -> list[tuple[int, Pronunciation]]:
    try:
        return reader.sequence(slashed, limits)
    except InputError as error:
        raise type(error)(f"In {slashed[:40]!r}, which is read as phonemes: {error}") from error


def _plain(word: str) -> str:
    """Without accents or invisible characters, and with 1½ as 1-1/2."""
    if word.isascii():
        return word.replace("`", "'")
    word = unicodedata.normalize("NFKD", re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", "-", word.translate(_FOLDS)))
    return "".join(each for each in word.translate(_FOLDS) if unicodedata.category(each) not in ("Mn", "Cf"))


def _plain_edges(text: str) -> Sequence[int]:
    """Where each character starts once the text is plain, and where the last one ends."""
    if text.isascii():
        return range(len(text) + 1)
    pairs = zip(f" {text}", text, strict=False)
    return list(accumulate((len(_plain(one + other)) - len(_plain(one)) for one, other in pairs), initial=0))


def _tokens(text: str) -> Iterator[_Token]:
    among_capitals = text.isupper()
    for token in _TOKEN.finditer(text):
        spelling, start = token[0], token.start()
        if token["pause"]:
            yield _Token(spelling, start, list(PAUSE))
        elif token["initials"]:
            yield _Token(spelling, start, [letter_names(spelling[::2].lower())])
        elif token["letter"]:
            ways = pronunciations("a")
            yield _Token(spelling, start, [letter_names("a")] if names_the_letter(token) else ways)
        elif spoken := _in_words(token):
            yield _Token(spelling, start, list(map(said_together, spoken)), kind="signs")
        elif token["word"] or token["short"]:
            start += spelling.startswith("'")
            yield _Token(spelling.strip("'"), start, *ways_to_say(spelling, among_capitals))
        elif not unicodedata.category(spelling).startswith("P"):
            yield _Token(spelling, start, [])


def _in_words(token: re.Match[str]) -> list[str]:
    """The readings of what is not written in words."""
    if token["numeral"]:
        return readings(token)
    if token["short"]:
        return expansions(token)
    sign = "to" if token["range"] else "number" if token["number"] else _SIGNS.get(token[0])
    return [sign] if sign else []


def _in_inventory(token: _Token, notation: Notation) -> Word:
    if token.ways == list(PAUSE):
        return PAUSE
    word = tuple(
        dict.fromkeys(
            tuple(symbol for sound in way for symbol in notation.spell(sound) or ())
            for way in token.ways
            if all(map(notation.spell, way))
        )
    )
    if token.ways and not word:
        missing = next(sound for sound in token.ways[0] if not notation.spell(sound))
        raise InputError(
            f"The word {token.spelling!r} has the sound {missing!r}, which this model does not know."
        )
    return word
