"""A plain manifest: a CSV file with a row for each recording."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.common.naming import naming
from vocaltract_training.common.table import as_name, read_table
from vocaltract_training.corpus.importers.recording import AnySession, Recording
from vocaltract_training.corpus.records import read_records


def is_manifest(path: Path) -> bool:
    """Whether it lists contours, where a table of points holds them."""

    def first_words(headings: list[str]) -> list[str]:
        return [as_name(heading).partition("_")[0] for heading in headings]

    with suppress(InputError):
        if path.is_file() and path.suffix.lower() in (".csv", ".tsv", ".txt"):
            next(read_table(path, ["contours"], (), first_words), None)
            return True
    return False


def read_rows(
    path: Path, kind: type[AnySession], column: str, note: Callable[[str], None]
) -> list[AnySession]:
    """`column` names the file of movements, which only one row may list."""
    recordings: dict[Path, AnySession] = {}
    with naming(path):
        for line, recording in read_records(path, kind, note):
            if missing := [file for _, file in recording if isinstance(file, Path) and not file.exists()]:
                raise InputError(
                    f"Line {line}: {missing[0]} does not exist. Paths start at the manifest's folder."
                )
            own: Path = getattr(recording, column)
            if recordings.setdefault(own.resolve(), recording) is not recording:
                raise InputError(f"Line {line} lists {own} a second time.")
        if not recordings:
            raise InputError("It lists no recordings.")
    return list(recordings.values())


def read_recordings(path: Path, note: Callable[[str], None]) -> list[Recording]:
    return read_rows(path, Recording, "contours", note)


def with_defaults(row: AnySession, options: Mapping[str, object]) -> AnySession:
    """Options that were given fill a row's empty cells."""
    given = {name: value for name, value in options.items() if value is not None}
    return row.model_copy(update=given | row.model_dump(exclude_unset=True))
