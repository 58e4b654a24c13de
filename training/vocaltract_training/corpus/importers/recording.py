"""Where one recording's files lie, and what its contour files hold. Every layout comes down to these."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, field_validator

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Split

# A researcher's own files are whole sessions, far longer than an upload.
OWN_FILES = Limits(max_bytes=1 << 32, max_seconds=4 * 3600, max_phonemes=1_000_000)


class Recording(BaseModel):
    """Its fields are a manifest's columns."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    contours: Path
    audio: Path | None = None
    textgrid: Path | None = None
    corrected_textgrid: Path | None = None
    tier: str | None = None
    speaker: str = "speaker"
    split: Split | None = None
    frame_rate: float | None = Field(None, ge=5, le=1000)
    mm_per_pixel: float | None = Field(None, gt=0)
    offset: float = Field(0, description="Seconds from the start of the audio to the first image.")

    @field_validator("speaker")
    @classmethod
    def _as_typed(cls, speaker: str) -> str:
        """macOS keeps a folder's accents apart from their letters, and a keyboard does not."""
        return unicodedata.normalize("NFC", speaker)


@dataclass(frozen=True)
class Tracing:
    """Each part's [point, xy] in the file's own units, by frame from 0. Any frame can be missing."""

    parts: dict[str, dict[int, Array]]
    derived: tuple[str, ...] = ()
    frame_rate: float | None = None
    mm_per_pixel: float | None = None
    unknown: frozenset[str] = frozenset()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Among hundreds of files, a message is of no use without the name of the one at fault."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
