"""The counts that a therapist writes down after a drill or a word list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from vocaltract.practice.processes import Position, is_consonant
from vocaltract.practice.results import SoundComparison, Trial

OMITTED = "omitted"


@dataclass(frozen=True)
class Tally:
    """Sounds by their verdict. The percentage leaves out those that are unsure."""

    right: int
    wrong: int
    unsure: int
    percent_correct: float | None


@dataclass(frozen=True)
class SoundSummary(Tally):
    """One sound in one position, over all words and trials."""

    symbol: str
    position: Position
    heard: dict[str, int]  # what was said in its place, or `omitted`
    processes: dict[str, int]
    words_wrong: list[str]


@dataclass(frozen=True)
class Summary:
    """Over all trials. A percentage is null where there is nothing to count."""

    trials: int
    trials_right: int
    percent_trials_right: float | None
    percent_consonants_correct: float | None
    consonants: Tally
    processes: dict[str, int]  # how many sounds each affected, commonest first
    by_sound: list[SoundSummary]  # consonants, then vowels


def summary_of(trials: Sequence[Trial]) -> Summary:
    groups: dict[tuple[str, Position], list[tuple[SoundComparison, str]]] = defaultdict(list)
    for trial in trials:
        for sound in trial.sounds:
            groups[sound.symbol, sound.position].append((sound, trial.words[sound.word].text))
    order = sorted(
        groups, key=lambda key: (not is_consonant(key[0]), key[0], get_args(Position).index(key[1]))
    )
    sounds = [sound for trial in trials for sound in trial.sounds]
    consonants = Tally(*_counts([each for each in sounds if is_consonant(each.symbol)]))
    right = sum(trial.verdict == "right" for trial in trials)
    extra = [each.process for trial in trials for each in trial.extra]
    return Summary(
        trials=len(trials),
        trials_right=right,
        percent_trials_right=_percent(right, len(trials)),
        percent_consonants_correct=consonants.percent_correct,
        consonants=consonants,
        processes=_counted([*(each.process for each in sounds), *extra]),
        by_sound=[_of_sound(*key, groups[key]) for key in order],
    )


def _of_sound(symbol: str, position: Position, found: list[tuple[SoundComparison, str]]) -> SoundSummary:
    wrong = [(sound, word) for sound, word in found if sound.verdict == "wrong"]
    return SoundSummary(
        *_counts([sound for sound, _ in found]),
        symbol=symbol,
        position=position,
        heard=_counted(sound.heard or OMITTED for sound, _ in wrong),
        processes=_counted(sound.process for sound, _ in wrong),
        words_wrong=list(dict.fromkeys(word for _, word in wrong)),
    )


def _counts(sounds: Sequence[SoundComparison]) -> tuple[int, int, int, float | None]:
    count = Counter(each.verdict for each in sounds)
    right, wrong = count["right"], count["wrong"]
    return right, wrong, count["unsure"], _percent(right, right + wrong)


def _counted(names: Iterable[str | None]) -> dict[str, int]:
    return dict(Counter(filter(None, names)).most_common())


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
