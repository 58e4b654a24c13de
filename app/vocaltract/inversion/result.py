"""What an inversion model gives."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from vocaltract.export.textgrid import Interval, textgrid_of
from vocaltract.phonemes.remarks import Guess, Mismatch
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.tract.gaps import TOUCHING_MM
from vocaltract.units import Floats

Source = Literal["audio", "phonemes"]

VOICED = 0.5  # Above this `voicing`, the voice is on.
_CLOSURES = {"lips": "lip_aperture", "tongue_tip": "tongue_tip_degree", "tongue_body": "tongue_body_degree"}


@dataclass(frozen=True)
class Inversion:
    """The vocal tract over time, in millimetres. Frame k is the shape at k / frame_rate seconds."""

    model: str
    source: Source
    frame_rate: int
    contours: dict[str, Floats] = field(repr=False)  # [frames, 50, 2] for each articulator
    outlines: dict[str, Floats] = field(repr=False)  # the same for the other moving parts
    fixed: dict[str, Floats] = field(repr=False)  # [50, 2] for each still part
    tract_variables: dict[str, Floats] = field(repr=False)  # [frames]
    phones: list[Phone]
    voicing: Floats | None = field(repr=False)  # [frames], 0 to 1
    confidence: Floats | None = field(repr=False)  # [frames], 0 to 1
    log_posteriors: Floats | None = field(default=None, repr=False)  # [frames, inventory]
    guessed: list[Guess] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)

    @property
    def frames(self) -> int:
        return len(next(iter(self.contours.values())))

    def at_frames(self, frames: NDArray[np.intp]) -> "Inversion":
        """These frames alone, in this order. The phones stay as they are."""
        contours, outlines, variables = (
            {name: values[frames] for name, values in group.items()}
            for group in (self.contours, self.outlines, self.tract_variables)
        )
        voicing, confidence, log_posteriors = (
            None if values is None else values[frames]
            for values in (self.voicing, self.confidence, self.log_posteriors)
        )
        return replace(
            self,
            contours=contours,
            outlines=outlines,
            tract_variables=variables,
            voicing=voicing,
            confidence=confidence,
            log_posteriors=log_posteriors,
        )

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, with its arrays left for orjson's `OPT_SERIALIZE_NUMPY` to write."""
        return {
            "model": self.model,
            "source": self.source,
            "frame_rate": self.frame_rate,
            "units": "mm",
            "touching_mm": TOUCHING_MM,
            "contours": self.contours,
            **({"outlines": self.outlines} if outlines else {}),
            "fixed": self.fixed,
            "tract_variables": self.tract_variables,
            "phones": [{"symbol": each.symbol, "start": each.start, "end": each.end} for each in self.phones],
            "voicing": self.voicing,
            "confidence": self.confidence,
            "guessed": [asdict(each) for each in self.guessed],
            "mismatches": [asdict(each) for each in self.mismatches],
        }

    def as_textgrid(self, seconds: float | None = None) -> str:
        """A Praat TextGrid of the phones, the closures and the voice. `seconds` is the recording's length."""
        tiers = {
            "phones": [(each.start, each.end, each.symbol) for each in self.phones if each.symbol != SILENCE]
        }
        for name, variable in _CLOSURES.items():
            if variable in self.tract_variables:
                tiers[name] = self._runs(self.tract_variables[variable] < TOUCHING_MM, "closed")
        if self.voicing is not None:
            tiers["voicing"] = self._runs(self.voicing > VOICED, "voiced")
        return textgrid_of(tiers, seconds or self.frames / self.frame_rate)

    def _runs(self, holds: NDArray[np.bool_], text: str) -> list[Interval]:
        """A boundary lies midway between two frames, and the last frame lasts to the end."""
        edges = np.flatnonzero(np.diff(holds, prepend=False, append=False))
        times = np.where(edges < len(holds), edges - 0.5, edges) / self.frame_rate
        return [(start, end, text) for start, end in times.reshape(-1, 2).tolist()]
