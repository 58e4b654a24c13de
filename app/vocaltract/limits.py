"""How much input is accepted. Each limit holds while the input is being read."""

import os

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vocaltract.errors import InputError, LimitError

_MEBIBYTE = 1 << 20
_PADDING_SECONDS = 0.15


class Limits(BaseModel):
    """Limits on one piece of input."""

    model_config = ConfigDict(frozen=True)

    max_bytes: int = Field(128 * _MEBIBYTE, gt=0, description="Bytes in one upload.")
    max_seconds: float = Field(
        360, gt=0, description="Seconds of decoded audio, or covered by phonemes, text or a TextGrid."
    )
    max_phonemes: int = Field(6000, gt=0, description="Phonemes in one sequence, text or tier.")
    max_text_bytes: int = Field(
        4 * _MEBIBYTE, gt=0, description="Bytes in a TextGrid, a text or a string of phonemes."
    )
    max_compare_seconds: float = Field(360, gt=0, description="Seconds of an attempt, and of its target.")
    max_video_frames: int = Field(12_000, gt=0, description="Frames in one video.")
    max_pixels: int = Field(1024 * 1024, gt=0, description="Pixels in one video frame.")
    max_archive_bytes: int = Field(512 * _MEBIBYTE, gt=0, description="Bytes in a zip archive, unpacked.")

    @staticmethod
    def from_environment() -> "Limits":
        """The defaults, but for those set as `VOCALTRACT_MAX_SECONDS` and so on."""
        given = {name: os.environ.get(f"VOCALTRACT_{name.upper()}") for name in Limits.model_fields}
        try:
            return Limits.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"VOCALTRACT_{str(first['loc'][0]).upper()}: {first['msg']}.") from error

    def check_seconds(self, seconds: float, what: str) -> None:
        # Lossy codecs pad a recording that is exactly as long as the limit.
        if seconds > self.max_seconds + _PADDING_SECONDS:
            raise LimitError(f"{what} is longer than the limit of {self.max_seconds:g} seconds. Split it.")

    def check_phonemes(self, count: int) -> None:
        if count > self.max_phonemes:
            raise LimitError(f"There are more than {self.max_phonemes:,} phonemes, the limit. Send fewer.")

    def check_text(self, size: int, what: str) -> None:
        if size > self.max_text_bytes:
            raise LimitError(f"{what} is larger than the limit of {self.max_text_bytes:,} bytes. Split it.")


DEFAULT_LIMITS = Limits()
