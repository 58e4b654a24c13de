"""Telling a damaged file from a fault in this program or its installation."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from vocaltract.errors import InputError

# Readers that are written in Python stumble over bad data in all these ways.
_STUMBLES = (
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)


@contextmanager
def reading_with(library: str, refusal: str, *own_errors: type[Exception]) -> Iterator[None]:
    """Turns a library's failure on bad data into an `InputError`. Put it around the library's calls only.

    An error that did not come up through the library, as when it is called wrongly, stays a fault.
    """
    expected = _STUMBLES + own_errors
    try:
        yield
    except expected as error:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
        if not any(module.partition(".")[0] == library for module in modules):
            raise
        raise InputError(refusal) from error
