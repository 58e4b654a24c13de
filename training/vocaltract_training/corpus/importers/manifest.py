"""A plain manifest: a CSV file with a row for each recording."""

from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from vocaltract.errors import InputError
from vocaltract_training.common.table import Row, as_decimal, is_missing, read_table
from vocaltract_training.corpus.importers.recording import Recording, naming

_FILES = ("contours", "audio", "textgrid", "corrected_textgrid")
_NUMBERS = ("frame_rate", "mm_per_pixel", "offset")
_SPLIT_NAMES = {"training": "train", "validation": "valid", "val": "valid", "dev": "valid"}


def read_recordings(path: Path, note: Callable[[str], None]) -> list[Recording]:
    """Files are named relative to the manifest."""
    recordings: dict[Path, Recording] = {}
    unused: set[str] = set()
    with naming(path):
        for line, cells in read_table(path, ["contours"]):
            recording = _recording(line, cells, path.parent)
            if recordings.setdefault(recording.contours.resolve(), recording) is not recording:
                raise InputError(f"Line {line} lists {recording.contours} a second time.")
            unused |= cells.keys() - Recording.model_fields.keys()
        if not recordings:
            raise InputError("It lists no recordings.")
    if unused:
        note(f"Unused columns: {', '.join(sorted(unused))}. Known: {', '.join(Recording.model_fields)}.")
    return list(recordings.values())


def _recording(line: int, cells: Row, folder: Path) -> Recording:
    cells = {name: cell for name, cell in cells.items() if name == "speaker" or not is_missing(cell)}
    files = {name: folder / cells[name].replace("\\", "/") for name in _FILES if name in cells}
    if missing := [file for file in files.values() if not file.exists()]:
        raise InputError(f"Line {line}: {missing[0]} does not exist. Paths start at the manifest's folder.")
    numbers = {name: as_decimal(cells[name]) for name in _NUMBERS if name in cells}
    split = cells.get("split", "").lower()
    try:
        return Recording.model_validate(
            cells | files | numbers | {"split": _SPLIT_NAMES.get(split, split) or None}
        )
    except ValidationError as error:
        first = error.errors()[0]
        column = str(first["loc"][0])
        raise InputError(f"Line {line}, {column} {cells.get(column, '')!r}: {first['msg']}.") from error
