"""The rule that every command follows for where its result goes, so that no file is lost."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from vocaltract.errors import InputError

# A string, because a Path forgets the slash that ends a folder's name.
Output = str | Path | None

_Format = TypeVar("_Format", bound=str)

# A video, a TextGrid or a file without a suffix may be a recording, or hours of corrections.
_RESULT_SUFFIXES = (".json", ".csv", ".png")
_SUFFIXES = {"textgrid": ".TextGrid", "long": ".csv", "variables": ".csv"}


def suffix_of(form: str) -> str:
    return _SUFFIXES.get(form, f".{form}")


def plan_output(
    output: Output,
    formats: Sequence[_Format],
    wanted: _Format | None = None,
    *,
    stem: str,
    inputs: Sequence[Output] = (),
    overwrite: bool = False,
) -> tuple[Path, _Format]:
    """The result's path and format. In a folder, or with no output, the file is named `stem`.

    A named file is replaced if it can only be an earlier result. Any other needs `overwrite`.
    """
    if named := _named_file(output):
        _refuse_input(named, inputs)
        path, form = named, _format_of(named, formats, wanted)
    else:
        form = wanted or formats[0]
        path = Path(output or "") / (stem + suffix_of(form))
        _refuse_input(path, inputs)
    if path.is_file() and not (overwrite or (named and _is_result(path))):
        raise InputError(f"{path} exists. Name another file, or add --overwrite.")
    return path, form


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """The file appears when it is complete, so a failure leaves no half of it and spoils no older one."""
    if _is_device(path):
        with path.open("wb") as device:
            yield device
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path = path.resolve()
    partial = path.with_name(f".vocaltract-{os.getpid()}.partial")
    try:
        _create_like(partial, path)
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _create_like(partial: Path, older: Path) -> None:
    """Nobody may read the new file who could not read the older one, even while it is written."""
    if not older.exists():
        return
    older.open("ab").close()  # A rename would replace even a write-protected file.
    status = older.stat()
    partial.touch(0o600)
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(partial, owner, group)
    other_group = partial.stat().st_gid != status.st_gid
    partial.chmod(stat.S_IMODE(status.st_mode) & ~(stat.S_IRWXG if other_group else 0))


def _named_file(output: Output) -> Path | None:
    if output is None or str(output).endswith(("/", os.sep)) or Path(output).is_dir():
        return None
    return Path(output)


def _refuse_input(path: Path, inputs: Sequence[Output]) -> None:
    # Unlike Path.exists, this does not fail on a text that is too long to be a name.
    if path.is_file() and any(each and os.path.exists(each) and path.samefile(each) for each in inputs):  # noqa: PTH110
        raise InputError(f"{path} is the input itself. Name another file.")


def _format_of(file: Path, formats: Sequence[_Format], wanted: _Format | None) -> _Format:
    possible = [wanted] if wanted else formats
    suffixes = " or ".join(dict.fromkeys(map(suffix_of, possible)))
    if not file.suffix:
        if len(possible) > 1 and not _is_device(file):
            raise InputError(f"End the name {file} with {suffixes}, or with / for a folder.")
        return possible[0]
    for form in possible:
        if file.suffix.lower() == suffix_of(form).lower():
            return form
    raise InputError(f"This result cannot be saved as {file.suffix}. End the name {file} with {suffixes}.")


def _is_device(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _is_result(path: Path) -> bool:
    if path.resolve().suffix.lower() in _RESULT_SUFFIXES or not path.stat().st_size:
        return True
    from vocaltract.drawing.video import is_drawn_video

    return is_drawn_video(path)
