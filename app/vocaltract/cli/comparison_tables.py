"""A comparison as tables for a person: of a word's sounds, a drill's trials, or a list's words."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table

from vocaltract.practice.comparison import Comparison
from vocaltract.practice.results import ExtraSound, SoundComparison
from vocaltract.practice.score_sheet import listed
from vocaltract.practice.summary import Summary

# A longer target gets a row for each word, not for each sound.
_PHRASE_WORDS = 3
_STYLES = {"wrong": "bold", "unsure": "dim"}

Row = dict[str, str | None]


def print_comparison(comparison: Comparison) -> None:
    summary, is_list = comparison.summary, len(comparison.words) > _PHRASE_WORDS
    if comparison.choices:
        print("Choices:", ", ".join(f"{each.text} {each.probability:.0%}" for each in comparison.choices))
    if summary.trials > 1:
        _print(_trial_rows(comparison))
        print("\nThe last trial:")
    _print(_word_rows(comparison) if is_list else _sound_rows(comparison))
    if is_list and any(each.wrong for each in summary.by_sound):
        print("\nSounds with errors:")
        _print(_error_rows(summary))
    print()
    if summary.trials > 1:
        print(f"Trials right: {summary.trials_right} of {summary.trials} ({summary.percent_trials_right:g}%)")
    if (count := summary.consonants).percent_correct is not None:
        unsure = f", and {count.unsure} unsure" if count.unsure else ""
        share = f"{count.right} of {count.right + count.wrong} ({count.percent_correct:g}%)"
        print(f"Consonants correct: {share}{unsure}")
    print(f"{'Last trial' if summary.trials > 1 else 'Overall'}: {comparison.verdict.replace('_', ' ')}")


def _print(rows: Iterable[Row]) -> None:
    """Without the columns that are empty."""
    rows = list(rows)
    names = [name for name in rows[0] if any(row.get(name) for row in rows)]
    table = Table(*names, box=None)
    for row in rows:
        table.add_row(*map(row.get, names), style=_STYLES.get(row.get("Verdict") or ""))
    Console(markup=False, emoji=False).print(table)


def _sound_rows(comparison: Comparison) -> list[Row]:
    several = len(comparison.words) > 1
    rows: list[Row] = [
        {
            "Time": f"{sound.start:.2f}",
            "Word": comparison.words[sound.word].text if several else None,
            "Letters": sound.letters,
            "Target": sound.symbol,
            "Heard": sound.heard,
            "Verdict": sound.verdict if sound.in_focus else f"({sound.verdict})",
            "Score": f"{sound.score:.2f}",
            "Process": sound.process,
            "Cue": sound.cue,
        }
        for sound in comparison.sounds
    ]
    for each in reversed(comparison.extra):
        cells = {"Time": f"{each.start:.2f}", "Heard": each.heard, "Process": each.process, "Cue": each.cue}
        rows.insert(each.after, dict.fromkeys(rows[0]) | cells | {"Verdict": "extra"})
    return rows


def _trial_rows(comparison: Comparison) -> Iterable[Row]:
    for number, trial in enumerate(comparison.trials, 1):
        errors = _errors(trial.sounds, trial.extra)
        yield {"Trial": str(number), "Time": f"{trial.start:.2f}", "Verdict": trial.verdict, "Errors": errors}


def _word_rows(comparison: Comparison) -> Iterable[Row]:
    for number, word in enumerate(comparison.words):
        sounds = [each for each in comparison.sounds if each.word == number]
        errors = _errors(sounds, [each for each in comparison.extra if each.word == number])
        yield {"Time": f"{word.start:.2f}", "Word": word.text, "Verdict": word.verdict, "Errors": errors}


def _error_rows(summary: Summary) -> Iterable[Row]:
    for each in summary.by_sound:
        if each.wrong:
            yield {
                "Sound": each.symbol,
                "Position": each.position,
                "Right": f"{each.right} of {each.right + each.wrong}",
                "Heard": listed(each.heard),
                "Processes": listed(each.processes),
            }


def _errors(sounds: Sequence[SoundComparison], extra: Sequence[ExtraSound]) -> str:
    errors = [
        (f"{each.heard} for {each.symbol}" if each.heard else f"no {each.symbol}", each.process)
        for each in sounds
        if each.verdict == "wrong"
    ]
    errors += [(f"extra {each.heard}", each.process) for each in extra]
    return ", ".join(f"{error} ({process})" if process else error for error, process in errors)
