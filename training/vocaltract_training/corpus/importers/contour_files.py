"""Reads contours from `.npy` files, an `.npz` archive, a CSV file, ImageJ's outlines or a USC track."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from vocaltract.errors import InputError
from vocaltract.tract.parts import ARTICULATORS
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.table import as_decimal, as_name, is_missing, read_table
from vocaltract_training.corpus.importers import imagej
from vocaltract_training.corpus.importers.recording import Tracing
from vocaltract_training.corpus.importers.usc_track import read_track

OUTLINES = {"velum_outline": "velum", "jaw": "jaw"}
FIXED = ("hard_palate", "upper_incisor", "nose")
PARTS = (*ARTICULATORS, *OUTLINES, *FIXED)

# ArtSpeech's, and one of `vocaltract invert`.
_OTHER_NAMES = {
    "pharynx": "pharyngeal_wall",
    "soft_palate_midline": "velum",
    "soft_palate": "velum_outline",
    "jaw_outline": "jaw",
    "incisior_hard_palate": "upper_incisor",  # ArtSpeech spells it both ways.
    "incisor_hard_palate": "upper_incisor",
}
_FRAME_FILE = re.compile(r"(\d+)_(.+)\.npy")
_UNREAD = np.empty((0, 2))

Lines = Iterator[tuple[str, int, Array]]


def _part(name: str) -> str:
    return _OTHER_NAMES.get(as_name(name), as_name(name))


def _points(array: Array, name: str) -> Array:
    if not array.size:
        return _UNREAD
    if array.ndim != 2 or array.dtype.kind not in "iuf" or 2 not in array.shape:
        raise InputError(f"{name} must be numbers shaped [point, 2] or [2, point], not {list(array.shape)}.")
    return array if array.shape[1] == 2 else array.T


def _imagej(*paths: Path) -> Lines:
    for name, frame, line in imagej.read_outlines(paths, [*PARTS, *_OTHER_NAMES]):
        yield _part(name), frame, line


def last_frame(folder: Path) -> int:
    """The highest number among a folder's `.npy` files, which are not read."""
    return max(
        (int(name[1]) for path in folder.iterdir() if (name := _FRAME_FILE.fullmatch(path.name))), default=0
    )


def _folder(folder: Path) -> Lines:
    paths = sorted(folder.glob("[!.]*"))
    if not last_frame(folder):
        yield from _imagej(*(path for path in paths if path.suffix.lower() in imagej.SUFFIXES))
    for path in paths:
        if match := _FRAME_FILE.fullmatch(path.name):
            try:
                array = np.load(path) if _part(match[2]) in PARTS else _UNREAD
            except (ValueError, EOFError) as error:
                raise InputError(f"{path.name} is not a NumPy array of numbers.") from error
            yield _part(match[2]), int(match[1]), _points(array, path.name)


def _archive(path: Path) -> Lines:
    try:
        with np.load(path) as arrays:
            named = {name: arrays[name] if _part(name) in PARTS else _UNREAD for name in arrays}
    except (ValueError, EOFError, TypeError, BadZipFile) as error:
        raise InputError("It is not an .npz archive of numbers, as numpy.savez writes.") from error
    for name, array in named.items():
        for frame, line in enumerate(array if array.ndim == 3 else [array]):
            yield _part(name), frame, _points(line, f"Each frame of {name}")


def _table(path: Path) -> Lines:
    points = defaultdict(list)
    for line, cells in read_table(path, ["frame", "articulator", "x", "y"], ["point"]):
        try:
            given = (cells.get(name, "") for name in ("point", "x", "y"))
            point = [np.nan if is_missing(cell) else float(as_decimal(cell)) for cell in given]
            part, number = _part(cells["articulator"]), cells.get("frame", "")
            still = is_missing(number) and part not in (*ARTICULATORS, *OUTLINES)
            # Not through a float: a spreadsheet's frame 1.000 may be the thousandth.
            points[part, 1 if still else int(number.removesuffix(".0"))].append(point)
        except (ValueError, KeyError) as error:
            raise InputError(f"Line {line} needs a whole frame number, an articulator, x and y.") from error
    for (name, frame), rows in points.items():
        table = np.array(rows)
        if name in PARTS and (np.diff(np.sort(table[:, 0])) == 0).any():
            raise InputError(f"Frame {frame} has a point of {name} twice. Give each recording its own file.")
        yield name, frame, table[table[:, 0].argsort(kind="stable"), 1:]


_READERS: dict[str, Callable[[Path], Lines]] = {
    ".npz": _archive,
    **dict.fromkeys((".csv", ".tsv"), _table),
    **dict.fromkeys(imagej.SUFFIXES, _imagej),
}


def read_contours(path: Path) -> Tracing:
    """Frames count from 1, unless there is a frame 0. A contour with a NaN in it is a missing one."""
    suffix = path.suffix.lower()
    if suffix == ".mat":
        return read_track(path)
    reader = _folder if path.is_dir() else _READERS.get(suffix)
    if reader is None:
        raise InputError(
            "Contours are a folder of <frame>_<articulator>.npy or .roi, or an .npz, .csv, .zip or .mat file."
        )
    found = list(reader(path))
    lines = [(name, frame, line) for name, frame, line in found if name in PARTS]
    first = min([1, *(frame for _, frame, _ in lines)])
    parts: dict[str, dict[int, Array]] = defaultdict(dict)
    for name, frame, line in lines:
        if len(line) > 1 and np.isfinite(line).all():
            parts[name][frame - first] = line.astype(np.float64)
    unknown = frozenset(name for name, *_ in found) - set(PARTS)
    return Tracing(dict(parts), unknown=unknown, first_number=first)
