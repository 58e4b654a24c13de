"""An attempt beside its target, sound by sound."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.remarks import Guess, Mismatch
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.cues import cue_from_shapes
from vocaltract.practice.evidence import places_of
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Error, Judge, Ruling, Verdict
from vocaltract.practice.outcome import Outcome, outcome_of
from vocaltract.practice.sayings import NO_SOUNDS, Sayings, aligned_to, find_sayings


@dataclass(frozen=True)
class SoundComparison:
    """One sound of the target, and what the attempt did in its place."""

    symbol: str
    start: float  # seconds in the attempt
    end: float
    heard: str | None  # None where nothing was heard
    verdict: Verdict
    score: float  # 0 to 1: how likely it is that the target sound was said
    differences: dict[str, float]  # each tract variable in mm, attempt minus target
    cue: str | None  # None where the sound is right
    error: Error | None = None


@dataclass(frozen=True)
class Comparison:
    """Both shapes on the attempt's frames, so that one can be drawn over the other."""

    attempt: Inversion
    target: Inversion
    sounds: list[SoundComparison]
    verdict: Outcome
    guessed: list[Guess] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, in the manner of `Inversion.as_dict`."""
        return {
            "attempt": self.attempt.as_dict(outlines=outlines),
            "target": self.target.as_dict(outlines=outlines),
            "verdict": self.verdict,
            "sounds": [asdict(sound) for sound in self.sounds],
            "guessed": [asdict(each) for each in self.guessed],
            "mismatches": [asdict(each) for each in self.mismatches],
        }


def compare_with_transcript(
    attempt: Hearing, script: Script, judge: Judge, drawer: InversionModel
) -> Comparison:
    """The target is drawn by a phoneme model, with the attempt's own timing."""
    sayings, shapes = find_sayings(attempt, script, judge), attempt.inversion
    target = drawer.from_phones(sayings.meant)
    frames = np.arange(shapes.frames) * target.frame_rate // shapes.frame_rate
    target = replace(target.at_frames(frames), frame_rate=shapes.frame_rate)
    return replace(_compared(shapes, target, sayings), guessed=script.guessed)


def compare_with_recording(
    attempt: Hearing, recording: Hearing, judge: Judge, script: Script | None = None
) -> Comparison:
    """The target is the recording's shapes, with each of its phones stretched to the attempt's."""
    if not recording.has_speech:
        raise InputError(NO_SOUNDS)
    if script is None:
        model = replace(recording.inversion, phones=recording.phones(judge.inventory))
        said = Script.of_phones(model.phones)
    else:
        labelled = aligned_to(recording, script, judge)
        model = replace(recording.inversion, phones=labelled.slots, mismatches=labelled.mismatches)
        places = [script.places[word] for word in labelled.words]
        said = replace(script, transcript=Script.of_phones(labelled.slots).transcript, places=places)
    theirs = places_of(model.phones, judge.inventory)
    standards = {
        number: judge.standard(recording, place, written=script is not None)
        for number, place in enumerate(theirs)
        if place.slot.end > place.slot.start
    }
    sayings = find_sayings(attempt, said, judge, standards)
    own = _edges([each.slot for each in sayings.found[-1].sounds], attempt.inversion)
    edges = _edges([each.slot for each in theirs], model)
    frames = np.interp(np.arange(attempt.inversion.frames) + 0.5, own, edges).astype(np.intp)
    target = replace(model.at_frames(np.minimum(frames, model.frames - 1)), phones=sayings.meant)
    return replace(_compared(attempt.inversion, target, sayings), guessed=said.guessed)


def _edges(slots: list[Phone], inversion: Inversion) -> list[int]:
    """In frames: the start, each sound's start and end, and the end."""
    spans = (frames_of(slot, inversion.frame_rate) for slot in slots)
    return [0, *(edge for span in spans for edge in (span.start, span.stop)), inversion.frames]


def _compared(shapes: Inversion, target: Inversion, sayings: Sayings) -> Comparison:
    last = sayings.found[-1].sounds
    sounds = [_sound(each.slot, each.ruling, shapes, target) for each in last]
    outcome = sayings.unjudged or outcome_of([each.ruling for each in last])
    attempt = replace(shapes, phones=sayings.heard)
    return Comparison(attempt, target, sounds, outcome, mismatches=sayings.mismatches)


def _sound(slot: Phone, ruling: Ruling, attempt: Inversion, target: Inversion) -> SoundComparison:
    found = slot.end > slot.start
    differences = (
        _differences(attempt, target, slot) if found else dict.fromkeys(attempt.tract_variables, 0.0)
    )
    if ruling.verdict == "wrong" and ruling.cue is None:
        ruling = ruling._replace(cue=cue_from_shapes(differences) or "listen to the target, and try again")
    return SoundComparison(slot.symbol, slot.start, slot.end, differences=differences, **ruling._asdict())


def _differences(attempt: Inversion, target: Inversion, slot: Phone) -> dict[str, float]:
    """Over the middle half of the sound, where its neighbours bend it least."""
    frames = frames_of(slot, attempt.frame_rate)
    edge = (frames.stop - frames.start) // 4
    middle = slice(frames.start + edge, frames.stop - edge)
    return {
        name: round(float((values[middle] - target.tract_variables[name][middle]).mean()), 2)
        for name, values in attempt.tract_variables.items()
        if name in target.tract_variables
    }
