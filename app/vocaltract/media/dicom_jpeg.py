"""The JPEG frames of a DICOM file, never decoded to more pixels than its tags state."""

import io
import re
from typing import Any, NamedTuple

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydicom import uid

from vocaltract.errors import InputError
from vocaltract.media.pictures import reading_with_pillow

DAMAGED = "The DICOM file is damaged or cut off. Export it again."
PILLOW_SYNTAXES = (uid.JPEGBaseline8Bit, uid.JPEGExtended12Bit, uid.JPEG2000Lossless, uid.JPEG2000)
# pydicom's own choices for these are GPL, or GDCM, which aborts the process on a damaged header. FFmpeg gives
# wrong pixels for 16-bit lossless JPEG whose first pixel is 0, as the corner of a scan often is.
IMAGECODECS_SYNTAXES = (
    uid.JPEGExtended12Bit,
    uid.JPEGLossless,
    uid.JPEGLosslessSV1,
    *uid.JPEGLSTransferSyntaxes,
)
_PRECISION = re.compile(rb"\xff[\xc0-\xc3\xf7]\0[\x0b\x11](.)", re.DOTALL)
_END = b"\xff\xd9"


class Layout(NamedTuple):
    rows: int
    columns: int
    colours: int
    bits: int
    signed: int


def check_jpeg(frame: bytes, layout: Layout) -> None:
    """For a frame that pydicom gives to Pillow, which decodes whatever size the frame itself states."""
    with reading_with_pillow(DAMAGED):
        size = Image.open(io.BytesIO(frame), formats=("JPEG", "JPEG2000")).size
    if size != (layout.columns, layout.rows):
        raise InputError(DAMAGED)


def decode_jpeg(frame: bytes, syntax: str, layout: Layout) -> NDArray[Any]:
    precision = _PRECISION.search(frame)
    # libjpeg would fill a frame that is cut off with grey.
    if not precision or _END not in frame[-8:] or layout.colours not in (1, 3) or not 0 < layout.bits <= 16:
        raise InputError(DAMAGED)
    shape = (layout.rows, layout.columns, layout.colours)[: 2 if layout.colours == 1 else 3]
    pixels = np.empty(shape, np.uint8 if ord(precision[1]) <= 8 else np.uint16)
    decode = imagecodecs.jpegls_decode if syntax in uid.JPEGLSTransferSyntaxes else imagecodecs.jpeg8_decode
    try:
        decode(frame, out=pixels)  # A frame of another size is a ValueError before it is decoded.
    except (imagecodecs.Jpeg8Error, imagecodecs.JpeglsError, ValueError) as error:
        raise InputError(DAMAGED) from error
    unused = 16 - layout.bits
    return (pixels.astype(np.uint16) << unused).view(np.int16 if layout.signed else np.uint16) >> unused
