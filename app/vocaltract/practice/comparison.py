"""An attempt beside its target, sound by sound."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.phonemes.alignment.aligner import Alignment, align
from vocaltract.phonemes.remarks import Guess, Mismatch
from vocaltract.phonemes.symbols import SILENCE, UNKNOWN, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.cues import cue_from_shapes
from vocaltract.practice.judge import Judge, Verdict

_NOT_FOUND = "cannot tell: this word was not found in the recording"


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


@dataclass(frozen=True)
class Comparison:
    """Both shapes on the attempt's frames, so that one can be drawn over the other."""

    attempt: Inversion
    target: Inversion
    sounds: list[SoundComparison]
    guessed: list[Guess] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, in the manner of `Inversion.as_dict`."""
        return {
            "attempt": self.attempt.as_dict(outlines=outlines),
            "target": self.target.as_dict(outlines=outlines),
            "sounds": [asdict(sound) for sound in self.sounds],
            "guessed": [asdict(each) for each in self.guessed],
            "mismatches": [asdict(each) for each in self.mismatches],
        }


def compare_with_transcript(
    attempt: Inversion, script: Script, manifest: InversionManifest, drawer: InversionModel
) -> Comparison:
    """The target is drawn by a phoneme model, with the attempt's own timing."""
    aligned = _aligned(attempt, script, manifest)
    target = drawer.from_phones(aligned.phones)
    frames = np.arange(attempt.frames) * target.frame_rate // attempt.frame_rate
    target = replace(target.at_frames(frames), frame_rate=attempt.frame_rate)
    return replace(_judged(attempt, target, aligned, manifest, None), guessed=script.guessed)


def compare_with_recording(
    attempt: Inversion, recording: Inversion, manifest: InversionManifest, script: Script | None = None
) -> Comparison:
    """The target is the recording's shapes, with each of its phones stretched to the attempt's."""
    said = Script.of_phones(recording.phones)
    if script is not None:
        labelled = _aligned(recording, script, manifest)
        recording = replace(recording, phones=labelled.slots, mismatches=labelled.mismatches)
        places = [script.places[word] for word in labelled.words]
        said = replace(script, transcript=Script.of_phones(labelled.slots).transcript, places=places)
    aligned = _aligned(attempt, said, manifest)
    own = _edges(_sounds(aligned.slots, manifest), attempt)
    theirs = _edges(_sounds(recording.phones, manifest), recording)
    frames = np.interp(np.arange(attempt.frames) + 0.5, own, theirs).astype(np.intp)
    target = replace(recording.at_frames(np.minimum(frames, recording.frames - 1)), phones=aligned.phones)
    return replace(_judged(attempt, target, aligned, manifest, recording), guessed=said.guessed)


def _sounds(phones: list[Phone], manifest: InversionManifest) -> list[Phone]:
    return [phone for phone in phones if _is_sound(phone, manifest)]


def _is_sound(phone: Phone, manifest: InversionManifest) -> bool:
    return phone.symbol != SILENCE and phone.symbol in manifest.inventory


def _edges(sounds: list[Phone], inversion: Inversion) -> list[int]:
    """In frames: the start, each sound's start and end, and the end."""
    spans = (frames_of(phone, inversion.frame_rate) for phone in sounds)
    return [0, *(edge for span in spans for edge in (span.start, span.stop)), inversion.frames]


def _aligned(heard: Inversion, script: Script, manifest: InversionManifest) -> Alignment:
    if script.symbols <= {SILENCE}:
        raise InputError("The target is all silence or unknown speech. Send a target with sounds in it.")
    assert heard.log_posteriors is not None
    return align(heard.log_posteriors, script, manifest.inventory, heard.frame_rate, judged=True)


def _judged(
    attempt: Inversion,
    target: Inversion,
    aligned: Alignment,
    manifest: InversionManifest,
    recording: Inversion | None,
) -> Comparison:
    judge = Judge(manifest)
    models = iter(_sounds(recording.phones, manifest) if recording else [])
    sounds, heard = [], []
    for index, slot in enumerate(aligned.slots):
        if not _is_sound(slot, manifest):
            heard.append(slot)
            continue
        model = next(models, None)
        if slot.end == slot.start:
            same = dict.fromkeys(attempt.tract_variables, 0.0)
            sounds.append(
                SoundComparison(slot.symbol, slot.start, slot.end, None, "unsure", 0, same, _NOT_FOUND)
            )
            continue
        accepted = judge.accepted(slot.symbol)
        if recording is not None and model is not None and model.end > model.start:
            accepted = np.maximum(accepted, judge.accepted_from(recording, model))
        beside = aligned.slots[max(index - 1, 0) : index + 2]
        neighbours = {each.symbol for each in beside if each.end > each.start} - {slot.symbol, UNKNOWN}
        ruling = judge.rule(attempt, slot, neighbours, accepted)
        differences = _differences(attempt, target, slot)
        cue = ruling.cue
        if ruling.verdict == "wrong" and cue is None:
            cue = cue_from_shapes(differences) or "listen to the target, and try again"
        sounds.append(
            SoundComparison(
                slot.symbol,
                slot.start,
                slot.end,
                ruling.heard,
                ruling.verdict,
                ruling.score,
                differences,
                cue,
            )
        )
        heard.append(replace(slot, symbol=ruling.heard or SILENCE))
    return Comparison(replace(attempt, phones=heard), target, sounds, mismatches=aligned.mismatches)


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
