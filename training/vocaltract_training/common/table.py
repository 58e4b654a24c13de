"""CSV files as spreadsheets save them, by any region's settings."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.common.naming import naming

Row = dict[str, str]


def as_name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def is_missing(cell: str) -> bool:
    """As R and spreadsheets write a value that is not there."""
    return cell.lower() in ("", "na", "n/a", "#n/a")


def as_decimal(cell: str) -> str:
    """No rate, size or coordinate needs a thousands mark, so a comma is a decimal comma."""
    return cell.replace(",", ".").replace("\N{MINUS SIGN}", "-")


def read_utf8(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError('It is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from error


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str],
    names_of: Callable[[list[str]], list[str]] | None = None,
) -> Iterator[tuple[int, Row]]:
    """Each row's line number and its filled cells by column. Title rows above the header are passed over."""
    text = read_utf8(path)
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            headers = (names_of(row) if names_of else [as_name(cell) for cell in row] for row in rows)
            if header := next((names for names in headers if set(required) <= set(names)), None):
                if twice := [name for name in (*required, *optional) if header.count(name) > 1]:
                    raise InputError(f"It has two columns named {twice[0]}.")
                yield from _filled(header, ((rows.line_num, row) for row in rows))
                return
        except csv.Error as error:
            raise InputError(f"Line {rows.line_num} is not CSV: {error}.") from error
    raise InputError(f"No row names its columns. It needs: {', '.join(required)}.")


def _filled(header: list[str], rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, Row]]:
    for line, row in rows:
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise InputError(f"Line {line} has more cells than the header. Quote a cell that holds a comma.")
        if any(cells):
            yield line, {name: cell for name, cell in zip(header, cells, strict=False) if name and cell}


def rows_of(path: Path, *columns: str) -> list[Row]:
    """Every row of a table in which each must fill these columns."""
    with naming(path):
        rows = list(read_table(path, columns, ()))
        for line, row in rows:
            if empty := [name for name in columns if name not in row]:
                raise InputError(f"Line {line} has no {empty[0]}.")
    return [row for _, row in rows]
