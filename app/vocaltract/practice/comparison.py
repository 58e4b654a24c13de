"""An attempt beside its target, sound by sound."""

from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.remarks import Guess, Mismatch
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.choices import Choice
from vocaltract.practice.choosing import choice_probabilities
from vocaltract.practice.evidence import places_of
from vocaltract.practice.focus import Focus, check_focus
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge
from vocaltract.practice.outcome import Outcome
from vocaltract.practice.results import ExtraSound, Trial, WordComparison
from vocaltract.practice.results import SoundComparison as SoundComparison
from vocaltract.practice.said import Saying
from vocaltract.practice.sayings import NO_SOUNDS, Sayings, aligned_to, find_sayings
from vocaltract.practice.score_sheet import score_sheet
from vocaltract.practice.summary import Summary, summary_of
from vocaltract.practice.trials import TrialWriter

# At the full rate, the two shapes of six minutes would be 170 MB of JSON.
_MOST_FRAMES = 3010


@dataclass(frozen=True)
class Comparison:
    """Both shapes on the attempt's frames, so that one can be drawn over the other.

    `verdict`, `words`, `sounds` and `extra` are the last trial's.
    """

    attempt: Inversion
    target: Inversion
    verdict: Outcome
    words: list[WordComparison]
    sounds: list[SoundComparison]
    extra: list[ExtraSound]
    trials: list[Trial]
    summary: Summary
    guessed: list[Guess] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)  # the likeliest first

    @property
    def chosen(self) -> Choice | None:
        return self.choices[0] if self.choices else None

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, in the manner of `Inversion.as_dict`."""
        attempt, target = self.thinned_shapes()
        shapes = {"attempt": attempt.as_dict(outlines=outlines), "target": target.as_dict(outlines=outlines)}
        return shapes | self.findings()

    def as_csv(self) -> bytes:
        """The results by sound and position, as a file for a spreadsheet."""
        return score_sheet(self.summary)

    def findings(self) -> dict[str, Any]:
        """The JSON document without the shapes."""
        lists: tuple[str, ...] = ("words", "sounds", "extra", "trials", "guessed", "mismatches")
        document = {"verdict": self.verdict, "summary": asdict(self.summary)}
        if self.chosen:
            document["chosen"], lists = asdict(self.chosen), (*lists, "choices")
        return document | {name: [asdict(each) for each in getattr(self, name)] for name in lists}

    def thinned_shapes(self) -> tuple[Inversion, Inversion]:
        """The attempt and the target, at a lower frame rate if they are longer than about a minute."""
        rate, frames = self.attempt.frame_rate, self.attempt.frames
        steps = (step for step in range(1, rate) if rate % step == 0 and frames <= step * _MOST_FRAMES)
        if (step := next(steps, rate)) == 1:
            return self.attempt, self.target
        attempt, target = (
            replace(each.at_frames(np.arange(0, frames, step)), frame_rate=rate // step)
            for each in (self.attempt, self.target)
        )
        return attempt, target


def compare_with_transcript(
    attempt: Hearing, script: Script, judge: Judge, drawer: InversionModel, focus: Focus = frozenset()
) -> Comparison:
    """The target is drawn by a phoneme model, with the attempt's own timing."""
    sayings, shapes = find_sayings(attempt, script, judge), attempt.inversion
    target = drawer.from_phones(sayings.meant)
    if (target.frame_rate, target.frames) != (shapes.frame_rate, shapes.frames):
        frames = np.arange(shapes.frames) * target.frame_rate // shapes.frame_rate
        target = replace(
            target.at_frames(np.minimum(frames, target.frames - 1)), frame_rate=shapes.frame_rate
        )
    return _compared(shapes, target, sayings, script, focus)


def compare_with_choices(
    attempt: Hearing, scripts: dict[str, Script], judge: Judge, drawer: InversionModel, focus: Focus
) -> Comparison:
    """The choice that fits best is the target. None is likely where no word of them was heard."""
    probabilities = choice_probabilities(attempt, list(scripts.values()), judge).tolist()
    ranked = sorted(zip(scripts, probabilities, strict=True), key=lambda each: -each[1])
    comparison = compare_with_transcript(attempt, scripts[ranked[0][0]], judge, drawer, focus)
    choices = [Choice(text, round(share, 3) if comparison.trials else 0.0) for text, share in ranked]
    return replace(comparison, choices=choices)


def compare_with_recording(
    attempt: Hearing,
    recording: Hearing,
    judge: Judge,
    script: Script | None = None,
    focus: Focus = frozenset(),
) -> Comparison:
    """The target is the recording's shapes, with each of its phones stretched to the attempt's."""
    if not recording.has_speech:
        raise InputError(NO_SOUNDS)
    if script is None:
        model = replace(recording.inversion, phones=recording.phones(judge.inventory))
        written = said = Script.of_phones(model.phones)
        sources = list(range(len(model.phones)))
        check_focus(focus, said.written)
    else:
        labelled = aligned_to(recording, script, judge)
        model = replace(recording.inversion, phones=labelled.slots, mismatches=labelled.mismatches)
        written, sources = script, labelled.words
        said = replace(
            script,
            transcript=Script.of_phones(labelled.slots).transcript,
            places=[script.places[word] for word in sources],
            writings=[script.writings[word] for word in sources],
        )
    theirs = places_of(model.phones, judge.inventory)
    standards = {
        number: judge.standard(recording, place, written=script is not None)
        for number, place in enumerate(theirs)
        if place.slot.end > place.slot.start
    }
    sayings = find_sayings(attempt, said, judge, standards)
    frames = _stretched(_edges([each.slot for each in theirs], model), sayings.found, attempt.inversion)
    target = replace(model.at_frames(np.minimum(frames, model.frames - 1)), phones=sayings.meant)
    found = [
        Saying(
            [each._replace(word=sources[each.word]) for each in saying.sounds],
            [each._replace(word=sources[each.word]) for each in saying.extra],
        )
        for saying in sayings.found
    ]
    return _compared(attempt.inversion, target, replace(sayings, found=found), written, focus)


def _stretched(edges: list[int], sayings: list[Saying], attempt: Inversion) -> NDArray[np.intp]:
    """The model recording's frame for each of the attempt's. It starts again midway between two sayings."""
    own = [_edges([each.slot for each in saying.sounds], attempt) for saying in sayings]
    cuts = [0, *((one[-2] + other[1]) // 2 for one, other in pairwise(own)), attempt.frames]
    pieces = [
        np.interp(np.arange(start, stop) + 0.5, [start, *each[1:-1], stop], edges)
        for each, (start, stop) in zip(own, pairwise(cuts), strict=True)
    ]
    return np.concatenate(pieces).astype(np.intp)


def _edges(slots: list[Phone], inversion: Inversion) -> list[int]:
    """In frames: the start, each sound's start and end, and the end."""
    spans = (frames_of(slot, inversion.frame_rate) for slot in slots)
    return [0, *(edge for span in spans for edge in (span.start, span.stop)), inversion.frames]


def _compared(
    shapes: Inversion, target: Inversion, sayings: Sayings, script: Script, focus: Focus
) -> Comparison:
    writer = TrialWriter(script, focus, partial(_differences, shapes, target))
    trials = [writer.trial(saying) for saying in sayings.found]
    last, judged = trials[-1], [] if sayings.unjudged else trials
    return Comparison(
        attempt=replace(shapes, phones=sayings.heard),
        target=target,
        verdict=sayings.unjudged or last.verdict,
        words=last.words,
        sounds=last.sounds,
        extra=last.extra,
        trials=judged,
        summary=summary_of(judged),
        guessed=script.guessed,
        mismatches=sayings.mismatches,
    )


def _differences(attempt: Inversion, target: Inversion, slot: Phone) -> dict[str, float]:
    """Over the middle half of the sound, where its neighbours bend it least."""
    frames = frames_of(slot, attempt.frame_rate)
    edge = (frames.stop - frames.start) // 4
    middle = slice(frames.start + edge, frames.stop - edge)
    return {
        name: round(float(gaps.mean()), 2) if len(gaps) else 0.0
        for name, values in attempt.tract_variables.items()
        if name in target.tract_variables
        for gaps in [values[middle] - target.tract_variables[name][middle]]
    }
