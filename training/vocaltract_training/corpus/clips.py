"""The manifest of clips: a CSV file with a row for each VCV token of a corpus."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from vocaltract.cli.output import whole_file
from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.media.video import Video, decode_video
from vocaltract.mri.labels import LABELS, consonant_of, parts_of, vowel_of
from vocaltract_training.common.naming import naming
from vocaltract_training.corpus.records import Quantity, Speaker, StatedSplit, read_records

_OWN_FILES = Limits(max_bytes=1 << 32, max_archive_bytes=1 << 33, max_video_frames=100_000, max_seconds=3600)


class Clip(BaseModel):
    """One token. Without times it is the whole video."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    video: Path
    label: str
    speaker: Speaker
    start: Annotated[float | None, Quantity("seconds", ("onset", "begin", "xmin", "tmin"))] = Field(
        None, ge=0
    )
    end: Annotated[float | None, Quantity("seconds", ("offset", "stop", "xmax", "tmax"))] = None
    consonant_time: Annotated[float | None, Quantity("seconds", ("consonant_s", "consonant_ms"))] = None
    fps: Annotated[float | None, Quantity("frames/s", ("frame_rate", "framerate"))] = None
    split: StatedSplit = None

    @field_validator("label")
    @classmethod
    def _vcv_label(cls, label: str) -> str:
        plain = unicodedata.normalize("NFC", label.lower())
        if not parts_of(plain):
            raise ValueError("It is not a vowel, a consonant and a vowel, such as asha, ede or ɛʃɛ")
        mixed_case = label not in (label.lower(), label.upper(), label.capitalize())
        if mixed_case and (plain not in LABELS or label[1:-1] in ("S", "T")):
            raise ValueError("It could be SAMPA. Write it in lower case, with sh and th, or in IPA")
        return plain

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


def read_clips(path: Path, note: Callable[[str], None] = print) -> list[Clip]:
    """The manifest's rows, each with a split."""
    clips, labels = [], dict[tuple[Path, float | None, float | None], str]()
    with naming(path):
        for line, clip in read_records(path, Clip, note):
            if (earlier := labels.setdefault((clip.video, clip.start, clip.end), clip.label)) != clip.label:
                raise InputError(
                    f"Line {line} says {clip.label} of the frames that an earlier line calls {earlier}. "
                    "Give each token of a video its own start and end, in seconds."
                )
            clips.append(clip)
        if not clips:
            raise InputError("It lists no clips.")
        return split_by_speaker(clips)


def write_clips(path: Path, clips: Iterable[Clip]) -> None:
    with whole_file(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        writer = csv.DictWriter(text, list(Clip.model_fields))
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
    # The paper's models of the consonant or the vowel alone are scored on its tokens alone.
    names = (label, consonant_of(label), vowel_of(label)) if label in LABELS else (label,)
    return next((name for name in names if name in labels), None)
