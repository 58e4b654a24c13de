"""Reads ImageJ's outlines: `.roi` files, and the `.zip` in which its ROI Manager saves a set."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePosixPath
from struct import error as StructError
from zipfile import BadZipFile, ZipFile

import numpy as np
from roifile import ImagejRoi

from vocaltract.errors import InputError
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.table import as_name

SUFFIXES = (".roi", ".zip")

_FRAME = re.compile(r"(?:(.*)_)??(?:f|frame_?)?(\d+)")
_SET_OF_ONE_FRAME = re.compile(r".+_f\d{3,}")


def _outlines(path: Path) -> list[tuple[str, ImagejRoi]]:
    """Each with its name. ImageJ, too, names an outline after its file."""
    try:
        if path.suffix.lower() == ".roi":
            return [(path.stem, ImagejRoi.frombytes(path.read_bytes()))]
        # Not roifile's own reader, which fails on the hidden files that macOS adds.
        with ZipFile(path) as archive:
            return [
                (member.stem, ImagejRoi.frombytes(archive.read(name)))
                for name in archive.namelist()
                if (member := PurePosixPath(name)).suffix.lower() == ".roi" and member.name[0] != "."
            ]
    except (BadZipFile, StructError, TypeError, ValueError, zlib.error) as error:
        raise InputError(f"{path.name} is damaged, or is not from ImageJ.") from error


def _frame(prefix: str, outline: ImagejRoi, path: Path) -> tuple[str, int]:
    """The recording's name, and the frame: by the outline's name, its place in a stack, or its set's name."""
    if path.suffix.lower() == ".zip" and _SET_OF_ONE_FRAME.fullmatch(as_name(path.stem)):
        prefix = as_name(path.stem)  # An outline that was copied from another frame keeps its name.
    position = outline.t_position if outline.t_position > 1 else outline.position or outline.z_position
    names = [prefix] if position or path.suffix.lower() == ".roi" else [prefix, as_name(path.stem)]
    numbered = next(filter(None, map(_FRAME.fullmatch, names)), None)
    return (numbered[1] or "", int(numbered[2])) if numbered else (prefix, position or 1)


def read_outlines(paths: Sequence[Path], parts: Collection[str]) -> Iterator[tuple[str, int, Array]]:
    """Each outline's part, frame and points. Names end in one of `parts`, as in `S16_F0952_tongue`."""
    # The ROI Manager numbers the namesakes in a set: tongue, tongue-1, tongue-2.
    named = re.compile(rf"(?:(.*?)_)??({'|'.join(map(re.escape, parts))})(?:_\d+)?")
    seen: set[tuple[str, int]] = set()
    recordings: set[str] = set()
    for path in paths:
        for name, outline in _outlines(path):
            points = np.asarray(outline.coordinates())
            if not (match := named.fullmatch(as_name(name))):
                yield re.sub(r"^(.*_)?f?\d+_(?=\D)", "", as_name(name)), 1, points
                continue
            recording, frame = _frame(match[1] or "", outline, path)
            if len(recordings := recordings | {recording}) > 1:
                raise InputError(f"It mixes the recordings {sorted(recordings)}. Keep each one's apart.")
            if (match[2], frame) in seen:
                raise InputError(
                    f"{path.name} has a second {match[2]} for frame {frame}. "
                    "Start each outline's name with its frame, as in 0012_tongue."
                )
            seen.add((match[2], frame))
            yield match[2], frame, points
