"""Errors that name their file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vocaltract.errors import InputError


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Among hundreds of files, a message is of no use without the name of the one at fault."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
