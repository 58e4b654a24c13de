"""Reading a file that the user names, within the limit on bytes."""

import os
from pathlib import Path

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import DEFAULT_LIMITS, Limits

File = str | os.PathLike[str] | bytes


def read_file(file: File, limits: Limits = DEFAULT_LIMITS) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(limits.max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {os.fspath(file)}: {error.strerror}.") from error
    if len(data) > limits.max_bytes:
        raise LimitError(f"{os.fspath(file)} is larger than the limit of {limits.max_bytes:,} bytes.")
    return data
