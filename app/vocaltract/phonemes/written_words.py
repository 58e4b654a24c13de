"""A script's words as a reader counts them, which may each be several words of its transcript."""

from dataclasses import dataclass
from itertools import groupby

from vocaltract.phonemes.transcript import NO_SOUNDS, PHONETIC, Script


@dataclass(frozen=True)
class WrittenWord:
    """Such as "ice-cream", or "k i" in a target of phonemes."""

    text: str
    start: int  # in the script's text
    parts: list[int]  # its words in the transcript


def written_words(script: Script) -> list[WrittenWord]:
    """A space or a pause ends a word, except between phonemes that are all set apart by spaces."""
    words: list[list[int]] = []
    for (paused, phonemes), indices in groupby(
        range(len(script.transcript)),
        lambda at: (script.transcript[at] in NO_SOUNDS, script.writings[at].kind in PHONETIC),
    ):
        if paused:
            continue
        run = _parted_by_spaces(script, list(indices))
        if phonemes and all(len(parts) == 1 and script.writings[parts[0]].kind == "phoneme" for parts in run):
            run = [[parts[0] for parts in run]]
        words += run
    text, writings = script.text, script.writings
    return [
        WrittenWord(text[writings[parts[0]].start : writings[parts[-1]].end], writings[parts[0]].start, parts)
        for parts in words
    ]


def _parted_by_spaces(script: Script, indices: list[int]) -> list[list[int]]:
    words: list[list[int]] = []
    for index in indices:
        if words and script.places[index].start < script.places[index - 1].stop:
            words[-1].append(index)
        else:
            words.append([index])
    return words
