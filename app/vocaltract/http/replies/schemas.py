"""The replies as OpenAPI describes them. Routes write large replies directly, not through these."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from vocaltract.phonemes.remarks import Guess, Mismatch
from vocaltract.phonemes.symbols import Phone
from vocaltract.practice.choices import Choice
from vocaltract.practice.outcome import Outcome
from vocaltract.practice.results import ExtraSound, SoundComparison, Trial, WordComparison
from vocaltract.practice.summary import Summary
from vocaltract.tract.gaps import TOUCHING_MM

Point = Annotated[list[float], Field(min_length=2, max_length=2, description="x to the back, y up, in mm.")]
Line = list[Point]
Probabilities = Annotated[dict[str, float], Field(description="Name to probability, best first.")]
Guesses = Annotated[list[Guess], Field(description="Words whose sounds were guessed from their spelling.")]
Mismatches = Annotated[list[Mismatch], Field(description="Where the text and the sound part ways.")]

_TWO_FRAMES = [[[38.2, -52.61], [-4.05, -17.3]], [[38.4, -52.5], [-4.11, -16.92]]]


class Shapes(BaseModel):
    """The vocal tract over time. Frame k is the shape at k / frame_rate seconds."""

    model: str = Field(examples=["english-audio"])
    source: Literal["audio", "phonemes"]
    frame_rate: int = Field(examples=[50])
    units: Literal["mm"]
    touching_mm: float = Field(description="Lines closer than this touch.", examples=[TOUCHING_MM])
    contours: dict[str, list[Line]] = Field(
        description="A line for each frame, by articulator.", examples=[{"tongue": _TWO_FRAMES}]
    )
    outlines: dict[str, list[Line]] = Field(
        {}, description="The other moving parts, if asked for.", examples=[{"jaw": _TWO_FRAMES}]
    )
    fixed: dict[str, Line] = Field(
        description="The still parts of the head.", examples=[{"hard_palate": [[0.0, 0.0], [35.5, 11.2]]}]
    )
    tract_variables: dict[str, list[float]] = Field(
        description="Millimetres in each frame.", examples=[{"lip_aperture": [9.41, 6.02]}]
    )
    phones: list[Phone] = Field(
        description="`sil` is silence. `?` is speech whose sounds the text or the labels do not give.",
        examples=[[{"symbol": "ɑ", "start": 0.0, "end": 0.04}]],
    )
    voicing: list[float] | None = Field(description="0 to 1 in each frame.", examples=[[0.98, 0.99]])
    confidence: list[float] | None = Field(description="0 to 1 in each frame.", examples=[[0.91, 0.87]])
    guessed: Guesses
    mismatches: Mismatches


class Comparison(BaseModel):
    """The target is warped onto the attempt's frames, so that one can be drawn over the other."""

    attempt: Shapes
    target: Shapes
    verdict: Outcome = Field(description="The last trial's, as are `words`, `sounds` and `extra`.")
    words: list[WordComparison]
    sounds: list[SoundComparison] = Field(description="Every sound of the target, said or not.")
    extra: list[ExtraSound]
    trials: list[Trial] = Field(description="Empty with `no_speech` or `other_words`.")
    summary: Summary
    chosen: Choice | None = Field(None, description="Only with `choices`: the one that became the target.")
    choices: list[Choice] = Field([], description="Only with `choices`: all of them, the likeliest first.")
    guessed: Guesses
    mismatches: Mismatches


class RankedLabel(BaseModel):
    label: str = Field(examples=["asa"])
    probability: float = Field(examples=[0.71])


class VcvToken(BaseModel):
    """One vowel-consonant-vowel utterance."""

    label: str = Field(examples=["asa"])
    match: bool = Field(description="False for running speech or another token. `label` is then the nearest.")
    start: float = Field(description="Seconds.", examples=[0.0])
    end: float = Field(examples=[0.96])
    top: list[RankedLabel]
    vowel: Probabilities = Field(examples=[{"a": 0.99, "i": 0.01}])
    consonant: Probabilities = Field(examples=[{"s": 0.72, "t": 0.2}])
    place: Probabilities = Field(examples=[{"alveolar": 0.95, "dental": 0.03}])
    voicing: float | None = Field(description="Probability of a voiced consonant, with `use_sound`.")


class VcvLabels(VcvToken):
    """The first token's fields, and every token. A cut clip has one."""

    model: str = Field(examples=["vcv"])
    frame_rate: float = Field(examples=[83.28])
    duration: float = Field(examples=[0.96])
    tokens: list[VcvToken]
