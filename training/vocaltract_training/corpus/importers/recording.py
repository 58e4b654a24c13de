"""Where one recording's files lie, and what its contour files hold. Every layout comes down to these."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from vocaltract.limits import Limits
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.records import Quantity, Speaker, StatedSplit

# A researcher's own files are whole sessions, far longer than an upload.
OWN_FILES = Limits(max_bytes=1 << 32, max_seconds=4 * 3600, max_phonemes=1_000_000)


class Session(BaseModel):
    """What goes with any recorded movement. A subclass's fields are a manifest's columns."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    audio: Path | None = None
    textgrid: Path | None = None
    tier: str | None = None
    speaker: Speaker = "speaker"
    split: StatedSplit = None
    frame_rate: Annotated[float | None, Quantity("frames/s", ("fps",))] = Field(None, ge=5, le=1000)
    offset: Annotated[float, Quantity("seconds")] = 0  # From the start of the audio to the first frame.


class Recording(Session):
    contours: Path
    corrected_textgrid: Path | None = None
    mm_per_pixel: Annotated[float | None, Quantity("mm", ("pixel_size",))] = Field(None, gt=0)


AnySession = TypeVar("AnySession", bound=Session)


@dataclass(frozen=True)
class Tracing:
    """Each part's [point, xy] in the file's own units, by frame from 0. Any frame can be missing."""

    parts: dict[str, dict[int, Array]]
    derived: tuple[str, ...] = ()
    frame_rate: float | None = None
    mm_per_pixel: float | None = None
    unknown: frozenset[str] = frozenset()
    first_number: int = 1  # What the files call frame 0.
