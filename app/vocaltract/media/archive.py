"""Frames from a zip of pictures or DICOM files."""

import io
import re
import zipfile
from pathlib import PurePosixPath

import numpy as np
from PIL import Image, ImageSequence, UnidentifiedImageError

from vocaltract.errors import InputError, LimitError
from vocaltract.media.frame_stack import FrameStack

# Pillow hands some other formats to outside programs.
_PICTURE_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "PPM", "GIF", "WEBP")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm", ".ppm", ".gif", ".webp")
_ENTRY_SIGNATURE = b"PK\x01\x02"


def is_dicom(data: bytes) -> bool:
    return data[128:132] == b"DICM"


def read_archive(data: bytes, stack: FrameStack) -> float | None:
    """Adds the frames in order, and gives their rate if they state one. Notes beside them are skipped."""
    from vocaltract.media.dicom import Instance, read_dicom, series_rate

    # Listing an archive takes memory for each entry. macOS adds a hidden twin of every file.
    stack.expect(data.count(_ENTRY_SIGNATURE) // 3)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = sorted(filter(_is_visible_file, archive.infolist()), key=_natural_order)
        _check_members(members, stack)
        numbered: list[tuple[Instance, range]] = []
        folders = set()
        for member in members:
            with archive.open(member) as file:
                content = file.read(member.file_size)
            first = len(stack.frames)
            if is_dicom(content):
                instance = read_dicom(content, stack)
                if len(stack.frames) > first:
                    numbered.append((instance, range(first, len(stack.frames))))
            else:
                _read_picture(content, member.filename, stack)
            if len(stack.frames) > first:
                folders.add(PurePosixPath(member.filename).parent)
    if len(folders) > 1:
        raise InputError("The zip holds frames in several folders. Zip the folder of one recording.")
    if not numbered:
        return None
    numbered.sort(key=lambda each: each[0].number)
    stack.frames = [stack.frames[index] for _, indices in numbered for index in indices]
    return series_rate([instance for instance, _ in numbered])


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


def _read_picture(content: bytes, name: str, stack: FrameStack) -> None:
    try:
        picture = Image.open(io.BytesIO(content), formats=_PICTURE_FORMATS)
    except UnidentifiedImageError as error:
        if name.lower().endswith((*_PICTURE_SUFFIXES, ".dcm")):
            raise InputError(f"The frame {name[-80:]!r} in the zip is damaged. Export it again.") from error
        return
    for page in ImageSequence.Iterator(picture):
        stack.expect(1, page.height, page.width)
        stack.add(np.asarray(page if page.mode[0] in "IF" else page.convert("L")))


def _is_visible_file(member: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(member.filename).parts
    return not member.is_dir() and not any(part.startswith((".", "__MACOSX")) for part in parts)


def _natural_order(member: zipfile.ZipInfo) -> str:
    """Puts frame2 before frame10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), member.filename.lower())
