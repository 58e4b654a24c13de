"""An attempt beside its target, sound by sound."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from vocaltract.inversion import Inversion

Verdict = Literal["right", "wrong", "unsure"]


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

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, in the manner of `Inversion.as_dict`."""
        return {
            "attempt": self.attempt.as_dict(outlines=outlines),
            "target": self.target.as_dict(outlines=outlines),
            "sounds": [asdict(sound) for sound in self.sounds],
        }
