"""Giving each word of a script a dialect's pronunciations, before those that it has."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

from vocaltract.phonemes.dialects.accent import Accent, Change
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.text.letters import letter_spans
from vocaltract.phonemes.text.words import plain_spelling, with_s_ending
from vocaltract.phonemes.transcript import PAUSE, Pronunciation, Script, Word

# Each further way slows the search through the whole script.
_MOST_NEW_WAYS = 6
_CONTEXT = 8


def in_dialect(script: Script, accent: Accent, inventory: Collection[str]) -> Script:
    if not (accent.changes or accent.words):
        return script
    script = script.joined(list(_changed_together(script, accent)))
    text, known, read = script.text, set(inventory), {}
    transcript = []
    for word, following, writing in zip(
        script.transcript, [*script.transcript[1:], PAUSE], script.writings, strict=True
    ):
        written = text[writing.start : writing.end]
        spelling = plain_spelling(written) if writing.kind == "letters" else ""
        # A speaker may pause before the next word, but not before the next sound of the same one.
        contexts: list[Pronunciation] = [following[0][:1]] if following[0][0] in VOWELS else []
        contexts += [] if contexts and writing.kind == "phoneme" else [()]
        ways = [way for way in _ways(word, spelling, contexts, accent) if way and known.issuperset(way)]
        transcript.append(tuple(dict.fromkeys([*list(dict.fromkeys(ways))[:_MOST_NEW_WAYS], *word])))
        read[written] = list(transcript[-1][0])
    guessed = [replace(each, phonemes=read.get(each.text, each.phonemes)) for each in script.guessed]
    return replace(script, transcript=transcript, guessed=guessed)


def _changed_together(script: Script, accent: Accent) -> Iterator[range]:
    """Phonemes that are written apart, such as "ɑ ɹ", but that one change replaces."""
    pairs = {way for change in accent.changes for way in _listed(change.sounds) if not change.words}
    alone = [
        word[0][0] if writing.kind == "phoneme" else SILENCE
        for word, writing in zip(script.transcript, script.writings, strict=True)
    ]
    reached = 0
    for at, pair in enumerate(pairwise(alone)):
        if at >= reached and pair in pairs:
            yield range(at, reached := at + 2)


def _ways(
    word: Word, spelling: str, contexts: list[Pronunciation], accent: Accent
) -> Iterator[Pronunciation]:
    """The usual form of each way comes first, and then those that differ from it in one place."""
    yield from _of_whole_word(spelling, accent)
    options = [list(_options(way, spelling, context, accent)) for way in word for context in contexts]
    for parts in options:
        yield tuple(symbol for part in parts for symbol in part[0])
    for parts in options:
        varied = [(at, other) for at, part in enumerate(parts) for other in part[1:]]
        for changed, other in varied[:_MOST_NEW_WAYS]:
            yield tuple(
                symbol for at, part in enumerate(parts) for symbol in (other if at == changed else part[0])
            )


def _of_whole_word(spelling: str, accent: Accent) -> list[Pronunciation]:
    if spelling in accent.words:
        return list(_listed(accent.words[spelling]))
    stems = (spelling.removesuffix(ending) for ending in ("'s", "s", "es"))
    stem = next((each for each in stems if each in accent.words and len(each) > 3), None)
    return [with_s_ending(way) for way in _listed(accent.words[stem])] if stem else []


def _options(
    way: Pronunciation, spelling: str, context: Pronunciation, accent: Accent
) -> Iterator[list[Pronunciation]]:
    """For each stretch of a pronunciation, the ways to say it. The dictionary's is the last."""
    letters = [spelling[slice(*span)] for span in letter_spans(spelling, "letters", way)]
    at, sounds = 0, way + context
    while at < len(way):
        fitting = (
            (change, old)
            for change in accent.changes
            for old in _listed(change.sounds)
            if way[at : at + len(old)] == old
            and _holds(change, sounds, at, at + len(old), letters[at], spelling)
        )
        change, old = next(fitting, (None, way[at : at + 1]))
        yield list(dict.fromkeys([*(_listed(change.becomes) if change else []), old]))
        at += len(old)


def _holds(change: Change, sounds: Pronunciation, start: int, end: int, letters: str, spelling: str) -> bool:
    return bool(
        re.match(change.before, "".join(f"{each} " for each in sounds[end : end + _CONTEXT]))
        and (not change.after or (start and re.fullmatch(change.after, sounds[start - 1])))
        and (not change.letters or re.fullmatch(change.letters, letters))
        and (not change.words or (spelling and re.search(change.words, spelling)))
    )


@cache
def _listed(ways: str) -> Word:
    return tuple(tuple(way.split()) for way in ways.split("|"))
