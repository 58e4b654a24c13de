"""Reads a user's list of recordings or of clips: a table whose columns are a record's fields."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from vocaltract.errors import InputError
from vocaltract_training.common.table import as_decimal, as_name, is_missing, read_table
from vocaltract_training.corpus.format import Split

_Record = TypeVar("_Record", bound=BaseModel)
_SPLIT_NAMES = {"training": "train", "validation": "valid", "val": "valid", "dev": "valid"}
# What may follow a column's name in its heading, once punctuation is gone.
_UNITS = {
    "seconds": r"( time)?( in)?( s| secs?| seconds?)?",
    "frames/s": r"( in)?( fps| hz| frames( per)? s(ec|econd)?)?",
    "mm": r"( in)?( mm(( per)? (px|pixel))?)?",
}

# macOS keeps a folder's accents apart from their letters, and a keyboard does not.
Speaker = Annotated[str, AfterValidator(lambda name: unicodedata.normalize("NFC", name))]
StatedSplit = Annotated[
    Split | None, BeforeValidator(lambda name: name and _SPLIT_NAMES.get(name.lower(), name.lower()))
]


@dataclass(frozen=True)
class Quantity:
    """Marks a field as a number. `other_names` are headings that may mean it, or may not."""

    unit: str
    other_names: tuple[str, ...] = ()


def read_records(
    path: Path, kind: type[_Record], note: Callable[[str], None]
) -> Iterator[tuple[int, _Record]]:
    """Each row's line number and its record. Files are named relative to the table."""
    fields = kind.model_fields
    numbers = {name: mark for name in fields for mark in fields[name].metadata if isinstance(mark, Quantity)}
    files = [
        name for name, field in fields.items() if Path in (field.annotation, *get_args(field.annotation))
    ]
    required = [name for name, field in fields.items() if field.is_required()]
    absent = dict(numbers)
    unused: set[str] = set()

    def names_of(headings: list[str]) -> list[str]:
        nonlocal absent
        plain = [as_name(heading) for heading in headings]
        lacking = {name: numbers.get(name) for name in fields if name not in plain}
        names = [_field_of(heading, lacking) or heading for heading in plain]
        absent = {name: quantity for name, quantity in numbers.items() if name not in names}
        return names

    for line, row in read_table(path, required, list(fields), names_of):
        cells = {name: cell for name, cell in row.items() if name == "speaker" or not is_missing(cell)}
        for heading in sorted(cells.keys() - fields.keys()):
            _refuse_lookalike(heading, cells[heading], absent)
            unused.add(heading)
        paths = {name: path.parent / cells[name].replace("\\", "/") for name in files if name in cells}
        decimals = {name: as_decimal(cells[name]) for name in numbers if name in cells}
        try:
            yield line, kind.model_validate(cells | paths | decimals)
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f", {name} {cells.get(str(name), '')!r}" for name in first["loc"][:1])
            raise InputError(f"Line {line}{place}: {first['msg'].removeprefix('Value error, ')}.") from error
    if unused:
        note(f"Unused columns: {', '.join(sorted(unused))}. Known: {', '.join(fields)}.")


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading))


def _field_of(heading: str, fields: Mapping[str, Quantity | None]) -> str | None:
    """A number's heading may add its unit, and any other a remark in brackets."""
    for name, quantity in fields.items():
        if quantity and re.fullmatch(_words(name) + _UNITS[quantity.unit], _words(heading)):
            return name
        if not quantity and _words(re.split(r"[(\[]", heading)[0]) == name.replace("_", " "):
            return name
    return None


def _refuse_lookalike(heading: str, cell: str, absent: Mapping[str, Quantity]) -> None:
    """Passing over numbers that were meant for a field would train on the wrong frames."""
    if not re.match(r"[-+.]?\d", as_decimal(cell)):
        return
    for name, quantity in absent.items():
        named = (f" {_words(each)} " in f" {_words(heading)} " for each in (name, *quantity.other_names))
        if any(named) or get_close_matches(heading, [name], cutoff=0.8):
            raise InputError(
                f"The column {heading} may mean {name}. If so, name it {name}, with numbers in "
                f"{quantity.unit}. If not, give it a name that is unlike {name}."
            )
