"""The manifest of clips: a CSV file with a row for each VCV token of a corpus."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.media.video import Video, decode_video
from vocaltract.mri.labels import CONSONANTS, LABELS, VOWELS, consonant_of, vowel_of

# Corpora record /v/ too. Its tokens show where speech is, but they are not a class.
_UNCLASSED = tuple(f"{vowel}v{vowel}" for vowel in VOWELS)
_OWN_FILES = Limits(max_bytes=1 << 32, max_archive_bytes=1 << 33, max_video_frames=100_000, max_seconds=3600)


class Clip(BaseModel):
    """One token. Without times it is the whole video."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    video: Path
    label: str
    speaker: str
    start: float | None = Field(None, ge=0)
    end: float | None = None
    consonant_time: float | None = None
    fps: float | None = None
    split: Literal["train", "valid", "test"] | None = None

    @field_validator("label")
    @classmethod
    def _known_label(cls, label: str) -> str:
        if label.lower() not in (*LABELS, *_UNCLASSED):
            raise ValueError(f"{label!r} is not a, i or u around one of {' '.join(CONSONANTS)}")
        if label[1:-1] in ("S", "T") and label[0].islower():
            raise ValueError(f"{label!r} could be SAMPA; write s, sh, t or th in lower case")
        return label.lower()

    @model_validator(mode="after")
    def _ordered_times(self) -> "Clip":
        if self.end is not None and self.end <= (self.start or 0):
            raise ValueError("end must come after start")
        return self

    def span(self, video: Video) -> tuple[float, float]:
        start, end = self.start or 0, min(self.end or video.duration, video.duration)
        if start >= end:
            raise InputError(f"{self.video} ends before its token at {start:g} s. Times are in seconds.")
        return start, end


def read_clips(path: Path) -> list[Clip]:
    """The manifest's rows, each with a split. Videos are named relative to the manifest."""
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path} as a UTF-8 CSV file: {error}") from error
    # Spreadsheets save with commas, semicolons or tabs, by region.
    rows = csv.DictReader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count))
    clips = []
    for row in rows:
        if None in row:
            raise InputError(f"{path}, line {rows.line_num} has more cells than the header.")
        cells = {name.strip().lower(): cell.strip() for name, cell in row.items() if cell and cell.strip()}
        if not cells:
            continue
        try:
            clip = Clip.model_validate(cells)
        except ValidationError as error:
            first = error.errors()[0]
            place = ", ".join([f"line {rows.line_num}", *map(str, first["loc"])])
            raise InputError(f"{path}, {place}: {first['msg']}.") from error
        clips.append(clip.model_copy(update={"video": path.parent / clip.video}))
    if not clips:
        raise InputError(f"{path} lists no clips. It needs the columns video, label and speaker.")
    return split_by_speaker(clips)


def write_clips(path: Path, clips: Iterable[Clip]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(Clip.model_fields))
        writer.writeheader()
        writer.writerows(clip.model_dump() | {"video": clip.video.absolute()} for clip in clips)


def split_by_speaker(clips: Sequence[Clip]) -> list[Clip]:
    """Keeps the stated splits. With none stated, a sixth of the speakers each go to test and to valid."""
    splits: dict[str, str] = {}
    for clip in clips:
        if clip.split and splits.setdefault(clip.speaker, clip.split) != clip.split:
            raise InputError(f"Speaker {clip.speaker} is in two splits. Keep each speaker in one.")
    if not splits:
        speakers = sorted({clip.speaker for clip in clips})
        splits = dict.fromkeys(speakers[2::6], "valid") | dict.fromkeys(speakers[1::6], "test")
    return [clip.model_copy(update={"split": splits.get(clip.speaker, "train")}) for clip in clips]


def by_video(clips: Iterable[Clip]) -> Iterator[tuple[Video, list[Clip]]]:
    """Each video, decoded once, with its tokens."""
    for path, group in groupby(sorted(clips, key=lambda clip: clip.video), lambda clip: clip.video):
        own = list(group)
        yield read_video(path, own[0].fps), own


def read_video(path: Path, fps: float | None = None) -> Video:
    try:
        return decode_video(path.read_bytes(), _OWN_FILES, fps)
    except (OSError, InputError) as error:
        raise InputError(f"{path}: {error}") from error


def label_in(labels: Sequence[str], label: str) -> str | None:
    """What a token is called among a model's labels, or None if the model leaves it out."""
    names = (label, consonant_of(label), vowel_of(label)) if label in LABELS else ()
    return next((name for name in names if name in labels), None)
