"""The corpus format: `corpus.json` and one `.npz` of arrays per utterance (`docs/training.md`)."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError

from vocaltract.errors import InputError
from vocaltract.export.frames import Frame, steady_frames
from vocaltract.model_folder.manifest import Line
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats

INDEX_FILE = "corpus.json"
ARRAYS_FOLDER = "utterances"
HOP = SAMPLE_RATE // FRAME_RATE
_FULL_SCALE = 32767
_SENSOR = "sensor_"

Split = Literal["train", "valid", "test"]
Indices = NDArray[np.int64]


class Utterance(BaseModel):
    id: str = Field(pattern=r"^\w[\w.-]*$")
    speaker: str
    split: Split
    frames: int
    phones: list[Phone] = Field([], description="Empty where the utterance has no segmentation.")
    corrected_phones: list[Phone] = Field([], description="A second, corrected segmentation.")
    text: str = ""
    source: str = Field("", description="The corpus that it came from, where several are joined.")
    child: bool = False
    verified: bool = Field(True, description="False if the phones are a prompt, not what was said.")

    def labelled_frames(self) -> list[Frame]:
        """By the corrected segmentation, if there is one."""
        return steady_frames(self.frames, FRAME_RATE, self.corrected_phones or self.phones)


class CorpusIndex(BaseModel):
    format_version: Literal[1] = 1
    frame_rate: Literal[50] = 50
    language: str | None = None
    data_sources: list[str]
    articulators: list[str] = list(ARTICULATORS)
    outlines: list[str] = []
    derived: list[str] = Field([], description="Articulators that were not traced, and are not scored.")
    fixed: dict[str, Line] = {}
    sensors: list[str] = Field([], description="Articulography, in a corpus that has no articulators.")
    utterances: list[Utterance] = []

    @property
    def part_names(self) -> list[str]:
        return [*self.articulators, *self.outlines]

    @property
    def parts(self) -> int:
        return len(self.articulators) + len(self.outlines)


class Corpus:
    """A prepared corpus on disk."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.index = CorpusIndex.model_validate_json((folder / INDEX_FILE).read_bytes())
        except (OSError, ValidationError) as error:
            raise InputError(f"{folder} is not a prepared corpus: {error}") from error

    def split(self, name: Split) -> list[Utterance]:
        return [utterance for utterance in self.index.utterances if utterance.split == name]

    def check_trainable(self) -> None:
        if not self.split("train") or not self.split("valid"):
            raise InputError(f"{self.folder} needs utterances in both its train and its valid split.")

    def by_speaker(self) -> dict[str, list[Utterance]]:
        speakers: dict[str, list[Utterance]] = {}
        for utterance in self.index.utterances:
            speakers.setdefault(utterance.speaker, []).append(utterance)
        return speakers

    def array(self, utterance: Utterance, name: str) -> NDArray[Any]:
        with np.load(_arrays_file(self.folder, utterance)) as arrays:
            if name not in arrays:
                raise InputError(f"Utterance {utterance.id} of {self.folder} has no {name}.")
            return np.asarray(arrays[name])

    def samples(self, utterance: Utterance) -> Floats:
        """Mono audio at 16 kHz."""
        return from_pcm(self.array(utterance, "samples"))

    def shapes(self, utterance: Utterance) -> Floats:
        """Millimetres as [frame, part, point, xy]; parts are the articulators, then the outlines."""
        return self.array(utterance, "shapes")

    def sensors(self, utterance: Utterance) -> Floats:
        """Millimetres as [frame, sensor, xy], x to the back and y up. NaN where one was not measured."""
        missing = np.full((utterance.frames, 2), np.nan, np.float32)
        with np.load(_arrays_file(self.folder, utterance)) as arrays:
            return np.stack([arrays.get(_SENSOR + name, missing) for name in self.index.sensors], axis=1)


def from_pcm(pcm: NDArray[np.int16]) -> Floats:
    return pcm.astype(np.float32) / np.float32(_FULL_SCALE)


def _arrays_file(folder: Path, utterance: Utterance) -> Path:
    return folder / ARRAYS_FOLDER / f"{utterance.id}.npz"


def write_arrays(
    folder: Path,
    utterance: Utterance,
    samples: Floats | None = None,
    shapes: Floats | None = None,
    sensors: Mapping[str, Floats] | None = None,
) -> None:
    """Stores an utterance's audio, cut or padded to its frames, and its shapes or its sensors."""
    arrays: dict[str, Any] = {_SENSOR + name: track for name, track in (sensors or {}).items()}
    if samples is not None:
        length = utterance.frames * HOP
        fitted = np.pad(samples[:length], (0, max(0, length - len(samples))))
        arrays["samples"] = np.round(np.clip(fitted, -1, 1) * _FULL_SCALE).astype(np.int16)
    if shapes is not None:
        if len(shapes) != utterance.frames or not np.isfinite(shapes).all():
            raise InputError(f"Utterance {utterance.id} needs {utterance.frames} frames of finite contours.")
        arrays["shapes"] = shapes.astype(np.float32)
    path = _arrays_file(folder, utterance)
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, **arrays)


def write_index(folder: Path, index: CorpusIndex) -> Corpus:
    """Written last, so that an interrupted preparation is not taken for a corpus."""
    (folder / INDEX_FILE).write_text(index.model_dump_json(), encoding="utf-8")
    return Corpus(folder)


def split_of(name: str, valid_percent: int = 10, test_percent: int = 10) -> Split:
    """A split that depends on the name alone, so that it holds as a corpus grows."""
    bucket = zlib.crc32(name.encode()) % 100
    return "test" if bucket < test_percent else "valid" if bucket < test_percent + valid_percent else "train"


def inventory_of(segmentations: Iterable[Sequence[Phone]]) -> list[str]:
    symbols = {phone.symbol for phones in segmentations for phone in phones}
    return [SILENCE, *sorted(symbols - {SILENCE})]
