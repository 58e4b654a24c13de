"""Measures `compare` by giving real recordings a wrong target, for the errors that therapists treat."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table
from scipy.stats import mannwhitneyu

from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL, DEFAULT_PHONEME_MODEL, SHIPPED, Catalogue
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.comparison import SoundComparison, compare_with_transcript
from vocaltract_training.corpus.format import Corpus, Split

# Sounds that get a wrong target at once lie this many phones apart, so that each has right neighbours.
_SPACING = 4
_ROUNDS = 2


class Swap(NamedTuple):
    """A sound that was said, a wrong target for it, and what a right answer holds."""

    pair: str
    said: str
    target: str
    cue: str  # words that point the right way
    variable: str
    sign: int  # of attempt minus target


def _both_ways(one: str, other: str, variable: str, cue_for_one: str, cue_for_other: str) -> list[Swap]:
    """The variable is smaller in the first sound."""
    pair = f"{one}/{other}"
    return [
        Swap(pair, one, other, cue_for_other, variable, -1),
        Swap(pair, other, one, cue_for_one, variable, 1),
    ]


SWAPS = (
    *_both_ways("k", "t", "tongue_body_degree", "back of the tongue up", "tongue tip up"),
    *_both_ways("ɡ", "d", "tongue_body_degree", "back of the tongue up", "tongue tip up"),
    *_both_ways("w", "ɹ", "lip_aperture", "small and round", "bunch it up"),
    *_both_ways("l", "w", "tongue_tip_degree", "tongue tip up, just behind", "small and round"),
    *_both_ways("θ", "s", "tongue_tip_place", "tongue tip further forward", "tongue tip further back"),
    *_both_ways("s", "ʃ", "tongue_tip_place", "tongue tip further forward", "tongue tip further back"),
    *_both_ways("b", "m", "velum_opening", "through the mouth", "out through the nose"),
    *_both_ways("d", "n", "velum_opening", "through the mouth", "out through the nose"),
)


class Trial(NamedTuple):
    """One spoken sound, against its own target and against a wrong one."""

    swap: Swap
    right: SoundComparison
    wrong: SoundComparison


def measure_comparison(corpus_folder: Path, models_folder: Path, split: Split = "test") -> dict[str, Any]:
    """For adults and for children: their number, and the figures of each pair and of all together."""
    corpus, inverter = Corpus(corpus_folder), Inverter(Catalogue(models_folder))
    recogniser, drawer = inverter.model(DEFAULT_AUDIO_MODEL), inverter.model(DEFAULT_PHONEME_MODEL)
    judge = inverter.judge(recogniser)
    utterances = [each for each in corpus.split(split) if each.phones]
    counts = Counter(phone.symbol for each in utterances for phone in each.phones)
    trials: dict[str, list[Trial]] = defaultdict(list)
    speakers: dict[str, set[str]] = defaultdict(set)
    for utterance in track(utterances, "Comparing", console=Console(stderr=True), transient=True):
        samples = corpus.samples(utterance)
        attempt = judge.hear(recogniser.from_samples(samples), samples)
        said = [phone.symbol for phone in utterance.phones if phone.symbol != SILENCE]
        rounds = [{}, *_rounds(said, counts, utterance.id)]
        targets = (
            [swaps[at].target if at in swaps else each for at, each in enumerate(said)] for swaps in rounds
        )
        right, *wrongs = (
            compare_with_transcript(attempt, Script.of_symbols(target), judge, drawer).sounds
            for target in targets
        )
        group = "children" if utterance.child else "adults"
        speakers[group].add(utterance.speaker)
        for swaps, wrong in zip(rounds[1:], wrongs, strict=True):
            trials[group] += [Trial(swap, right[at], wrong[at]) for at, swap in swaps.items()]
    return {
        group: {"speakers": len(speakers[group]), "pairs": _by_pair(trials[group])}
        for group in sorted(trials)
    }


def _rounds(said: list[str], counts: Counter[str], seed: str) -> Iterator[dict[int, Swap]]:
    """Swaps by position. Rare sounds choose first, so that every pair has enough trials."""
    waiting = [(at, swap) for at, symbol in enumerate(said) for swap in SWAPS if swap.said == symbol]
    shuffler = random.Random(seed)
    waiting.sort(key=lambda each: counts[each[1].said] * shuffler.random())
    for _ in range(_ROUNDS):
        chosen: dict[int, Swap] = {}
        for at, swap in waiting:
            if all(abs(at - other) >= _SPACING for other in chosen):
                chosen[at] = swap
        waiting = [(at, swap) for at, swap in waiting if chosen.get(at) != swap]
        if chosen:
            yield chosen


def _by_pair(trials: list[Trial]) -> dict[str, dict[str, float | None]]:
    groups = {swap.pair: [trial for trial in trials if trial.swap.pair == swap.pair] for swap in SWAPS}
    return {pair: _figures(group) for pair, group in (groups | {"all": trials}).items() if group}


def _figures(trials: list[Trial]) -> dict[str, float | None]:
    swaps, rights, wrongs = zip(*trials, strict=True)
    ranked = mannwhitneyu([each.score for each in rights], [each.score for each in wrongs]).statistic
    caught = [trial for trial in trials if trial.wrong.verdict == "wrong"]
    return {
        "sounds": len(trials),
        "auc": round(float(ranked) / len(trials) ** 2, 3),
        "caught": round(len(caught) / len(trials), 3),
        "missed": _share([each.verdict == "right" for each in wrongs]),
        "false_alarms": _share([each.verdict == "wrong" for each in rights]),
        "unsure": _share([each.verdict == "unsure" for each in rights + wrongs]),
        "cue_right": _share([swap.cue in (wrong.cue or "") for swap, _, wrong in caught]),
        "mm_right": _share(
            [
                each.differences[swap.variable] * swap.sign > 0
                for swap, each in zip(swaps, wrongs, strict=True)
            ]
        ),
    }


def _share(outcomes: list[bool]) -> float | None:
    return round(float(np.mean(outcomes)), 3) if outcomes else None


def print_comparison(measures: dict[str, Any]) -> None:
    """As the table of `docs/compare.md`."""
    headings = "Sounds", "AUC", "Caught", "Missed", "False alarms", "Unsure", "Cue right", "mm right"
    table = Table("Speakers", "Pair", *headings, box=box.MARKDOWN)
    for group, found in measures.items():
        for pair, figures in found["pairs"].items():
            cells = ("-" if value is None else str(value) for value in figures.values())
            table.add_row(f"{found['speakers']} {group}", pair, *cells)
    Console(width=120).print(table)


def main(
    corpus: Annotated[Path, typer.Argument(help="A prepared corpus of English speech.")],
    models: Annotated[Path, typer.Option(help="A folder of model folders.")] = SHIPPED,
    split: Split = "test",
) -> None:
    """Measure how well `compare` tells wrong sounds from right ones."""
    print_comparison(measure_comparison(corpus, models, split))


if __name__ == "__main__":
    typer.run(main)
