"""Further pronunciations that a therapist accepts for words of a target."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.text.words import plain_spelling
from vocaltract.phonemes.transcript import NO_SOUNDS, Pronunciation, Script
from vocaltract.phonemes.written_words import written_words

Accept = str | Mapping[str, str | Sequence[str]]

_ENTRY_END = re.compile(r"[,;\r\n]")
_WAY = re.compile(r"/[^/]*/|\[[^\[\]]*\]|[^|/\[\s][^|/\[]*|[/\[]")
_MOST_WAYS, _LONGEST_WAY = 8, 40
_EXAMPLE = "Write a word, = and its phonemes between slashes, as in bath=/bɑf/, three=/fɹi/ /fwi/."


def with_accepted(
    scripts: list[Script], accept: Accept, reader: PhonemeReader, limits: Limits
) -> list[Script]:
    """Each word that is named must be in one of the scripts."""
    words = {_key(word.text): word.text for script in scripts for word in written_words(script)}
    accepted: dict[str, list[Pronunciation]] = {}
    for name, written in _entries(accept, limits):
        key = next(iter(words)) if name is None and len(words) == 1 else _key(name or "")
        if name is None and len(words) > 1:
            raise InputError(f"`accept` does not say which word {written[:40]!r} is for. {_EXAMPLE}")
        if key not in words:
            raise InputError(
                f"`accept` names {(name or '')[:40]!r}, which is not a word of the target. "
                f"Its words are: {', '.join(islice(words.values(), 30))}."
            )
        ways = accepted.setdefault(key, [])
        for count, way in enumerate(_WAY.findall(written) or [""], len(ways)):
            if count >= _MOST_WAYS:
                raise LimitError(
                    f"`accept` has more than {_MOST_WAYS} pronunciations of {words[key][:40]!r}."
                )
            ways += _read(way.strip(), words[key], reader, limits)
    return [_with_ways(script, accepted) for script in scripts]


def _entries(accept: Accept, limits: Limits) -> list[tuple[str | None, str]]:
    """Each word and its pronunciations as written. An entry without a word goes on with the one before."""
    if not isinstance(accept, str):
        return [(name, ways if isinstance(ways, str) else "|".join(ways)) for name, ways in accept.items()]
    limits.check_phonemes(len(accept) // 8)
    entries: list[tuple[str | None, str]] = []
    name = None
    for entry in filter(None, (" ".join(each.split()) for each in _ENTRY_END.split(accept.lstrip("\ufeff")))):
        # SAMPA has an = of its own, but that stands between slashes.
        if named := re.fullmatch(r"(/[^/=]+/ ?|[^=/\[]+)=(.*)", entry):
            name, entry = named[1].strip(), named[2]
        elif not entry.startswith(("/", "[")):
            raise InputError(f"`accept` cannot be read at {entry[:40]!r}. {_EXAMPLE}")
        entries.append((name, entry))
    return entries


def _key(word: str) -> str:
    return plain_spelling(" ".join(word.strip().strip('/"“”').split()))


def _read(written: str, word: str, reader: PhonemeReader, limits: Limits) -> list[Pronunciation]:
    where = f"In `accept`, for {word[:40]!r}:"
    if "=" in written and not written.startswith(("/", "[")):
        raise InputError(f"{where} put a comma before the next word. {_EXAMPLE}")
    if written in ("", "/", "["):
        raise InputError(
            f"{where} {'a slash or bracket is not closed' if written else 'nothing is listed'}. {_EXAMPLE}"
        )
    try:
        phonemes = written.startswith(("/", "["))
        script = read_script(reader, limits, *((None, written) if phonemes else (written, None)))
    except InputError as error:
        raise type(error)(f"{where} {error}") from error
    assert script is not None
    if script.guessed:
        raise InputError(f"{where} {written[:40]!r} is not in the dictionary. {_EXAMPLE}")
    parts = [each for each in script.transcript if each not in NO_SOUNDS]
    ways = [sum(each, ()) for each in islice(product(*parts), 2)]
    if not 0 < len(ways[0]) <= _LONGEST_WAY:
        raise InputError(f"{where} a pronunciation must have from 1 to {_LONGEST_WAY} sounds.")
    return ways


def _with_ways(script: Script, accepted: dict[str, list[Pronunciation]]) -> Script:
    named = [word for word in written_words(script) if _key(word.text) in accepted]
    script = script.joined([range(word.parts[0], word.parts[-1] + 1) for word in named])
    ways = {word.start: accepted[_key(word.text)] for word in named}
    transcript = [
        tuple(dict.fromkeys([*word, *ways.get(writing.start, ())]))
        for word, writing in zip(script.transcript, script.writings, strict=True)
    ]
    return replace(script, transcript=transcript)
