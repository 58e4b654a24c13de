"""Frames and their times from DICOM files. pydicom is slow to load, so import this only for such a file."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pydicom
from pydicom.filereader import read_dataset
from pydicom.pixels.processing import apply_color_lut, apply_modality_lut
from pydicom.pixels.utils import iter_pixels
from pydicom.uid import DeflatedExplicitVRLittleEndian
from pydicom.valuerep import DT, TM

from vocaltract.errors import InputError
from vocaltract.media.frame_stack import FrameStack

_PREAMBLE = 132


@dataclass(frozen=True)
class Instance:
    """What one file says about its place in a series."""

    number: int
    frame_rate: float | None
    clocks: tuple[float | None, ...]


def read_dicom(data: bytes, stack: FrameStack) -> Instance:
    """Adds the file's frames, if it has any, to the stack."""
    file = io.BytesIO(data)
    file.seek(_PREAMBLE)
    header = read_dataset(file, False, True, stop_when=lambda tag, _vr, _length: tag.group != 2)
    if header.get("TransferSyntaxUID") == DeflatedExplicitVRLittleEndian:
        # pydicom would inflate the whole file before any limit could be checked.
        raise InputError("Deflated DICOM is not supported. Save it uncompressed, as with `dcmconv +te`.")
    dataset = pydicom.dcmread(io.BytesIO(data))
    if "Rows" in dataset:
        stack.expect(int(dataset.get("NumberOfFrames") or 1), dataset.Rows, dataset.Columns)
        for pixels in iter_pixels(dataset):
            if dataset.PhotometricInterpretation == "PALETTE COLOR":
                pixels = apply_color_lut(pixels, dataset)
            if (dataset.get("RescaleSlope", 1), dataset.get("RescaleIntercept", 0)) != (1, 0):
                pixels = apply_modality_lut(pixels, dataset)
            inverted = dataset.PhotometricInterpretation == "MONOCHROME1"
            stack.add(-pixels.astype(np.float32) if inverted else pixels)
    return Instance(int(dataset.get("InstanceNumber") or 0), _frame_rate(dataset), _clocks(dataset))


def series_rate(instances: Sequence[Instance]) -> float | None:
    """The rate that the files state, or else that of the first clock that ticks from file to file."""
    if instances[0].frame_rate:
        return instances[0].frame_rate
    clocks = zip(*(instance.clocks for instance in instances), strict=True)
    return next(filter(None, map(_rate_of, clocks)), None)


def _frame_rate(dataset: pydicom.Dataset) -> float | None:
    if milliseconds := dataset.get("FrameTime"):
        return 1000 / float(milliseconds)
    if steps := dataset.get("FrameTimeVector"):
        return _rate_of(list(np.cumsum(steps) / 1000))
    stamps = [
        content.get("FrameAcquisitionDateTime")
        for group in dataset.get("PerFrameFunctionalGroupsSequence", [])
        for content in group.get("FrameContentSequence", [])
    ]
    stated = dataset.get("CineRate") or dataset.get("RecommendedDisplayFrameRate")
    measured = _rate_of([DT(stamp).timestamp() if stamp else None for stamp in stamps])
    return measured or (float(stated) if stated else None)


def _clocks(dataset: pydicom.Dataset) -> tuple[float | None, ...]:
    trigger = dataset.get("TriggerTime")
    stamp = TM(dataset.get("AcquisitionTime") or "")
    return (
        None if trigger in (None, "") else float(trigger) / 1000,
        stamp.hour * 3600 + stamp.minute * 60 + stamp.second + stamp.microsecond / 1e6 if stamp else None,
    )


def _rate_of(seconds: Sequence[float | None]) -> float | None:
    steps = np.diff(np.array(seconds, dtype=float))
    return float(1 / steps.mean()) if len(steps) and (steps > 0).all() else None
