"""A plain manifest: a CSV file with a row for each recording."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from vocaltract.errors import InputError
from vocaltract_training.common.naming import naming
from vocaltract_training.common.table import as_name, read_table
from vocaltract_training.corpus.importers.recording import Recording
from vocaltract_training.corpus.records import read_records

_Row = TypeVar("_Row", bound=BaseModel)


def is_manifest(path: Path) -> bool:
    """Whether it lists contours, where a table of points holds them."""

    def first_words(headings: list[str]) -> list[str]:
        return [as_name(heading).partition("_")[0] for heading in headings]

    with suppress(InputError):
        if path.is_file() and path.suffix.lower() in (".csv", ".tsv", ".txt"):
            next(read_table(path, ["contours"], (), first_words), None)
            return True
    return False


def read_recordings(path: Path, note: Callable[[str], None]) -> list[Recording]:
    recordings: dict[Path, Recording] = {}
    with naming(path):
        for line, recording in read_records(path, Recording, note):
            if missing := [file for _, file in recording if isinstance(file, Path) and not file.exists()]:
                raise InputError(
                    f"Line {line}: {missing[0]} does not exist. Paths start at the manifest's folder."
                )
            if recordings.setdefault(recording.contours.resolve(), recording) is not recording:
                raise InputError(f"Line {line} lists {recording.contours} a second time.")
        if not recordings:
            raise InputError("It lists no recordings.")
    return list(recordings.values())


def with_defaults(row: _Row, options: Mapping[str, object]) -> _Row:
    """Options that were given fill a row's empty cells."""
    given = {name: value for name, value in options.items() if value is not None}
    return row.model_copy(update=given | row.model_dump(exclude_unset=True))
