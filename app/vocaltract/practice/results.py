"""The parts of a comparison: trials, their words, and their sounds. Times are seconds in the attempt."""

from dataclasses import dataclass

from vocaltract.practice.judge import Error, Verdict
from vocaltract.practice.processes import Position, Process


@dataclass(frozen=True)
class SoundComparison:
    """One sound of the target, and what the attempt did in its place."""

    symbol: str
    start: float
    end: float
    heard: str | None  # None where nothing was heard
    verdict: Verdict
    score: float  # 0 to 1: how likely it is that the target sound was said
    differences: dict[str, float]  # each tract variable in mm, attempt minus target
    cue: str | None  # None where the sound is right
    error: Error | None
    process: Process | None
    word: int  # its index in `words`
    letters: str
    span: tuple[int, int]  # of its letters in the word's text, in code points
    position: Position
    in_focus: bool  # whether it decides the verdict


@dataclass(frozen=True)
class ExtraSound:
    """A sound that the target lacks."""

    heard: str
    start: float
    end: float
    word: int  # its index in `words`
    after: int  # how many of `sounds` come before it
    process: Process | None
    cue: str


@dataclass(frozen=True)
class WordComparison:
    """A word of the target, as it was written."""

    text: str
    start: float
    end: float
    verdict: Verdict


@dataclass(frozen=True)
class Trial:
    """One saying of the whole target."""

    start: float
    end: float
    verdict: Verdict
    words: list[WordComparison]
    sounds: list[SoundComparison]
    extra: list[ExtraSound]
