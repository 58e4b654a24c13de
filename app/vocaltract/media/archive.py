"""Frames from a zip of pictures or DICOM files."""

import io
import posixpath
import re
import zipfile
from contextlib import AbstractContextManager
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError, LimitError
from vocaltract.media.damage import reading_with
from vocaltract.media.dicom_times import FrameTags, put_in_time
from vocaltract.media.frame_stack import FrameStack
from vocaltract.media.pictures import read_picture

_FRAME_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".gif", ".webp", ".dcm")
_ENTRY_SIGNATURE = b"PK\x01\x02"


def is_dicom(data: bytes) -> bool:
    return data[128:132] == b"DICM"


def read_archive(data: bytes, stack: FrameStack) -> NDArray[np.float64] | None:
    """Adds the frames in order, and gives their times if they state any.

    Notes are skipped, and so are previews beside DICOM files.
    """
    # Listing an archive takes memory for each entry. macOS adds a hidden twin of every file.
    stack.expect(data.count(_ENTRY_SIGNATURE) // 3)
    with _unzipping():
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = sorted(filter(_is_visible_file, archive.infolist()), key=_natural_order)
    _check_members(members, stack)
    tagged: list[FrameTags] = []
    pictures = FrameStack(stack.limits)
    folders: dict[FrameStack, set[str]] = {stack: set(), pictures: set()}
    for member in members:
        with _unzipping(), archive.open(member) as file:
            content = file.read(member.file_size)
        target = stack if is_dicom(content) else pictures
        first = len(target.frames)
        if target is stack:
            from vocaltract.media.dicom import read_dicom

            tagged += read_dicom(content, stack)
        elif not tagged or member.filename.lower().endswith(".dcm"):
            is_frame = member.filename.lower().endswith(_FRAME_SUFFIXES)
            subject = f"The frame {member.filename[-80:]!r} in the zip"
            read_picture(content, pictures, subject, optional=not is_frame)
        if len(target.frames) > first:
            folders[target].add(posixpath.dirname(member.filename))
    chosen = stack if tagged else pictures
    if len(folders[chosen]) > 1:
        raise InputError("The zip holds frames in several folders. Zip the folder of one recording.")
    stack.frames = chosen.frames
    return put_in_time(tagged, stack)


def _unzipping() -> AbstractContextManager[None]:
    return reading_with("zipfile", "The zip is damaged. Zip the frames again.", zipfile.BadZipFile)


def _check_members(members: list[zipfile.ZipInfo], stack: FrameStack) -> None:
    if sum(member.file_size for member in members) > stack.limits.max_archive_bytes:
        raise LimitError(
            f"The zip unpacks to more than {stack.limits.max_archive_bytes} bytes. Send fewer frames."
        )
    for member in members:
        if member.flag_bits & 1:
            raise InputError("The zip is encrypted. Zip the frames again without a password.")
        # zipfile bounds what one read unpacks for these two methods only.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("The zip uses an unusual compression. Zip the frames again with Deflate.")


def _is_visible_file(member: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(member.filename).parts
    return not member.filename.endswith("/") and not any(part.startswith((".", "__MACOSX")) for part in parts)


def _natural_order(member: zipfile.ZipInfo) -> str:
    """Puts frame2 before frame10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), member.filename.lower())
