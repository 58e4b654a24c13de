"""One inversion model, and what it gives."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np

from vocaltract.anatomy import Floats
from vocaltract.manifest import GRAPH_FILE, InversionManifest
from vocaltract.model_folder import DEFAULT_RUNTIME, Runtime, open_session, read_manifest
from vocaltract.phonemes.symbols import Phone


@dataclass(frozen=True)
class Inversion:
    """The vocal tract over time, in millimetres. Frame k is the shape at k / frame_rate seconds."""

    model: str
    source: Literal["audio", "phonemes"]
    frame_rate: int
    contours: dict[str, Floats] = field(repr=False)  # [frames, 50, 2] for each articulator
    outlines: dict[str, Floats] = field(repr=False)  # the same for the other moving parts
    fixed: dict[str, Floats] = field(repr=False)  # [50, 2] for each still part
    tract_variables: dict[str, Floats] = field(repr=False)  # [frames]
    phones: list[Phone]
    voicing: Floats | None = field(repr=False)  # [frames], 0 to 1
    confidence: Floats | None = field(repr=False)  # [frames], 0 to 1
    log_posteriors: Floats | None = field(default=None, repr=False)  # [frames, inventory]

    @property
    def frames(self) -> int:
        return len(next(iter(self.contours.values())))

    def as_dict(self, *, outlines: bool = False) -> dict[str, Any]:
        """The JSON document, with its arrays left for orjson's `OPT_SERIALIZE_NUMPY` to write."""
        return {
            "model": self.model,
            "source": self.source,
            "frame_rate": self.frame_rate,
            "units": "mm",
            "contours": self.contours,
            **({"outlines": self.outlines} if outlines else {}),
            "fixed": self.fixed,
            "tract_variables": self.tract_variables,
            "phones": [asdict(phone) for phone in self.phones],
            "voicing": self.voicing,
            "confidence": self.confidence,
        }


class InversionModel:
    """A loaded model folder. It keeps no state between calls, so threads may share it."""

    def __init__(self, folder: Path, runtime: Runtime = DEFAULT_RUNTIME) -> None:
        self.name = folder.absolute().name
        self.manifest = read_manifest(folder, InversionManifest)
        self.session = open_session(folder / GRAPH_FILE, runtime)
        self.fixed = {name: np.array(line, np.float32) for name, line in self.manifest.fixed.items()}

    def from_samples(self, samples: Floats) -> Inversion:
        """Shapes for 16 kHz mono samples, with the phones that the model hears in them."""
        raise NotImplementedError

    def from_phones(self, phones: Sequence[Phone]) -> Inversion:
        """Shapes for timed phones of the model's inventory, in order. Gaps are silence."""
        raise NotImplementedError
