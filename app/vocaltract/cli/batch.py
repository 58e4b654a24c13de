"""Which files a folder holds, where their results go, and how a result reaches the disk."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from vocaltract.errors import InputError

TEXTGRID_SUFFIX = ".textgrid"

_RECORDING_SUFFIXES = frozenset(
    ".3gp .aac .ac3 .aif .aifc .aiff .amr .au .avi .caf .flac .m4a .m4v .mka .mkv .mov .mp3 .mp4 .mpg "  # noqa: SIM905
    ".nist .oga .ogg .opus .snd .sph .w64 .wav .wave .weba .webm .wma .wmv .wv".split()
)


def plan(folder: Path, results: Path, suffix: str) -> dict[Path, Path]:
    """A result's path for each recording below the folder, or for each TextGrid if it has no recordings."""
    folder, results = folder.resolve(), results.resolve()
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not (folder in results.parents and results in path.parents)
    ]
    sources = [path for path in files if path.suffix.lower() in _RECORDING_SUFFIXES] or [
        path for path in files if path.suffix.lower() == TEXTGRID_SUFFIX
    ]
    if not sources:
        raise InputError(f"{folder} holds no recordings and no TextGrids.")
    # a.wav and a.flac would share a.json, so they keep their whole names.
    stems = Counter(_as_any_disk_sees(path.with_suffix("")) for path in sources)
    wholes = {_as_any_disk_sees(path) for path in sources}
    planned = {}
    for path in sources:
        stem = _as_any_disk_sees(path.with_suffix(""))
        name = path.name if stems[stem] > 1 or stem in wholes else path.stem
        planned[path] = results / path.parent.relative_to(folder) / (name + suffix)
    return planned


def _as_any_disk_sees(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()


def refuse_input_as_output(output: Path, *inputs: Path | str | None) -> None:
    # Unlike Path.exists, this does not fail on a text that is too long to be a name.
    if output.exists() and any(each and os.path.exists(each) and output.samefile(each) for each in inputs):  # noqa: PTH110
        raise InputError(f"{output} is the input itself. Name another file with --output.")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """The file appears when it is complete, so a failure leaves no half of it and spoils no older one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    partial = path.with_name(f".vocaltract-{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
