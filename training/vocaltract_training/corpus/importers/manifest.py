"""A plain manifest: a CSV file with a row for each recording."""

from collections.abc import Callable
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.common.naming import naming
from vocaltract_training.corpus.importers.recording import Recording
from vocaltract_training.corpus.records import read_records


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
