"""Writing CSV in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import BinaryIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: str) -> str:
    """A spreadsheet would take SAMPA's "@", or a file named "=1+1", for a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def csv_cells(*cells: object) -> bytes:
    """One row without its line's end. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue().removesuffix("\r\n").encode(errors="backslashreplace")


def write_rows(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    """UTF-8 without a byte order mark, which R can take for part of the first column's name."""
    file.writelines(csv_cells(*row) + b"\r\n" for row in rows)
