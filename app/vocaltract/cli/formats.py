"""Writing a result as JSON, CSV or a picture."""

import csv
import io
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import orjson

from vocaltract.errors import InputError
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import Floats

if TYPE_CHECKING:
    from vocaltract.inversion.result import Inversion

_DECIMALS = 2
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_json(document: dict[str, Any], file: BinaryIO, *, indented: bool = False) -> None:
    options = orjson.OPT_APPEND_NEWLINE | (orjson.OPT_INDENT_2 if indented else 0)
    file.write(orjson.dumps(document, default=_rounded, option=options))


def _rounded(values: Floats) -> orjson.Fragment:
    return orjson.Fragment(orjson.dumps(values.round(_DECIMALS), option=orjson.OPT_SERIALIZE_NUMPY))


def write_csv(inversion: "Inversion", file: BinaryIO, *, outlines: bool = False) -> None:
    """A row a frame. The byte order mark makes spreadsheets read the IPA."""
    shares = {"voicing": inversion.voicing, "confidence": inversion.confidence}
    series = {name: each for name, each in (shares | inversion.tract_variables).items() if each is not None}
    lines = dict(inversion.contours)
    if outlines:
        lines |= {f"{name}_outline": each for name, each in inversion.outlines.items()}
    points = [
        f"{name}_{point}_{axis}"
        for name, each in lines.items()
        for point in range(each.shape[1])
        for axis in "xy"
    ]
    file.write(_cells("frame", "time", "phone", *series, *points).encode("utf-8-sig") + b"\r\n")

    symbols = np.full(inversion.frames, SILENCE if inversion.phones else "", object)
    for phone in inversion.phones:
        # A spreadsheet would take SAMPA's "@" for a formula.
        guard = "'" if phone.symbol.startswith(_FORMULA_STARTS) else ""
        symbols[frames_of(phone, inversion.frame_rate)] = guard + phone.symbol
    numbers = np.hstack([each.reshape(inversion.frames, -1) for each in (*series.values(), *lines.values())])
    for frame, row in enumerate(numbers):
        start = _cells(frame, round(frame / inversion.frame_rate, 4), symbols[frame])
        file.write(b"%s,%s\r\n" % (start.encode(), orjson.dumps(_rounded(row))[1:-1]))


def _cells(*cells: object) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue().removesuffix("\r\n")


def write_picture(inversion: "Inversion", file: BinaryIO, seconds: float | None = None) -> None:
    """A PNG of the frame at an instant, or else of each phone."""
    from vocaltract.drawing.picture import draw_frame, draw_sheet

    if seconds is None:
        draw_sheet(inversion).save(file, "PNG")
        return
    length = inversion.frames / inversion.frame_rate
    if not 0 <= seconds <= length:
        raise InputError(f"There is no frame at {seconds:g} s: the shapes cover 0 to {length:g} s.")
    draw_frame(inversion, min(round(seconds * inversion.frame_rate), inversion.frames - 1)).save(file, "PNG")
