"""Frames and their tags from a DICOM file. pydicom is slow to load, so import this only for such a file."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import chain, repeat
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom import uid
from pydicom.encaps import generate_frames
from pydicom.errors import BytesLengthException, InvalidDicomError
from pydicom.filereader import read_dataset
from pydicom.multival import MultiValue
from pydicom.pixels.processing import apply_color_lut
from pydicom.pixels.utils import iter_pixels
from pydicom.tag import Tag

from vocaltract.errors import InputError
from vocaltract.media.damage import reading_with
from vocaltract.media.dicom_jpeg import (
    DAMAGED,
    IMAGECODECS_SYNTAXES,
    PILLOW_SYNTAXES,
    Layout,
    check_jpeg,
    decode_jpeg,
)
from vocaltract.media.dicom_times import TIMING_TAGS, FrameTags, number
from vocaltract.media.frame_stack import FrameStack
from vocaltract.media.pictures import require_pillow_codecs

_PREAMBLE = 132
_LAYOUT_TAGS = ("Rows", "Columns", "SamplesPerPixel", "BitsStored", "PixelRepresentation")
_PIXEL_TAGS = ("NumberOfFrames", "PhotometricInterpretation", "RescaleSlope", "RescaleIntercept")
_WANTED = {Tag(keyword): keyword for keyword in (*_LAYOUT_TAGS, *_PIXEL_TAGS, *TIMING_TAGS)}
# Where an enhanced file keeps them, for all its frames or for each.
_GROUPS = (
    "FrameContentSequence",
    "CardiacSynchronizationSequence",
    "MRImageFrameTypeSequence",
    "PlanePositionSequence",
    "PixelValueTransformationSequence",
)
_SYNTAXES = (*uid.UncompressedTransferSyntaxes, uid.RLELossless, *PILLOW_SYNTAXES, *IMAGECODECS_SYNTAXES)


def read_dicom(data: bytes, stack: FrameStack) -> list[FrameTags]:
    """Adds the file's frames, if it has any, to the stack, and gives the tags of each."""
    syntax = _syntax(data)
    with _reading():
        dataset = pydicom.dcmread(io.BytesIO(data))
        tags = _tags(dataset)
    if "Rows" not in tags:
        return []
    layout = Layout(*(int(number(tags, keyword, 0)) for keyword in _LAYOUT_TAGS))
    count = int(number(tags, "NumberOfFrames", 1)) or 1
    stack.expect(count, layout.rows, layout.columns)
    frames = []
    for pixels, own in zip(_pixels(dataset, syntax, layout, count), _frame_tags(dataset, tags), strict=False):
        if own.get("PhotometricInterpretation") == "PALETTE COLOR":
            with _reading():
                pixels = apply_color_lut(pixels, dataset)
        sign = -1 if own.get("PhotometricInterpretation") == "MONOCHROME1" else 1
        slope, intercept = number(own, "RescaleSlope", 1) or 1, number(own, "RescaleIntercept", 0)
        unchanged = (sign, slope, intercept) == (1, 1, 0)
        stack.add(pixels if unchanged else sign * (pixels.astype(np.float32) * slope + intercept))
        frames.append(own)
    if len(frames) < count:
        raise InputError(DAMAGED)
    return frames


def _reading() -> AbstractContextManager[None]:
    return reading_with("pydicom", DAMAGED, BytesLengthException, InvalidDicomError)


def _syntax(data: bytes) -> str:
    file = io.BytesIO(data)
    file.seek(_PREAMBLE)
    with _reading():
        header = read_dataset(file, False, True, stop_when=lambda tag, _vr, _length: tag.group != 2)
        syntax = header.get("TransferSyntaxUID")
    if not isinstance(syntax, uid.UID) or not syntax.is_transfer_syntax:
        raise InputError(DAMAGED)
    # pydicom would inflate a whole file before any limit could be checked.
    if syntax == uid.DeflatedExplicitVRLittleEndian or syntax not in _SYNTAXES:
        raise InputError(
            f"DICOM as {syntax.name} is not supported. Save it uncompressed, as with `gdcmconv --raw`."
        )
    return syntax


def _tags(dataset: pydicom.Dataset) -> dict[str, Any]:
    present = {keyword: dataset[tag].value for tag, keyword in _WANTED.items() if tag in dataset}
    return {keyword: value for keyword, value in present.items() if value not in (None, "")}


def _items(dataset: pydicom.Dataset, keyword: str) -> list[pydicom.Dataset]:
    value = dataset.get(keyword)
    return list(value) if isinstance(value, pydicom.Sequence) else []


def _group_tags(groups: pydicom.Dataset) -> dict[str, Any]:
    items = (item for keyword in _GROUPS for item in _items(groups, keyword))
    return {keyword: value for item in items for keyword, value in _tags(item).items()}


def _frame_tags(dataset: pydicom.Dataset, tags: dict[str, Any]) -> Iterator[FrameTags]:
    """Without end: the file's tags under each frame's own. `FrameTimeVector` is the time until that frame."""
    steps = tags.pop("FrameTimeVector", None)
    timed = isinstance(steps, MultiValue) and all(isinstance(step, int | float) for step in steps)
    elapsed = chain(np.cumsum(steps).tolist() if timed else [], repeat(None))
    with _reading():
        for shared in _items(dataset, "SharedFunctionalGroupsSequence"):
            tags = tags | _group_tags(shared)
        each_frame = chain(map(_group_tags, _items(dataset, "PerFrameFunctionalGroupsSequence")), repeat({}))
        for own, milliseconds in zip(each_frame, elapsed, strict=False):
            yield tags | own | {"FrameTimeVector": milliseconds}


def _pixels(dataset: pydicom.Dataset, syntax: str, layout: Layout, count: int) -> Iterator[NDArray[Any]]:
    if syntax in IMAGECODECS_SYNTAXES and (syntax != uid.JPEGExtended12Bit or layout.bits > 8):
        yield from (decode_jpeg(frame, syntax, layout) for frame in _encoded_frames(dataset, count))
        return
    if syntax in PILLOW_SYNTAXES:
        require_pillow_codecs()
        for frame in _encoded_frames(dataset, count):
            check_jpeg(frame, layout)
    with _reading():
        yield from iter_pixels(dataset)


def _encoded_frames(dataset: pydicom.Dataset, count: int) -> Iterator[bytes]:
    with _reading():
        yield from generate_frames(dataset.PixelData, number_of_frames=count)
