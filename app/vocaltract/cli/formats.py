"""Writing a result as JSON, CSV or a picture."""

import codecs
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import orjson

from vocaltract.errors import InputError
from vocaltract.export.frames import (
    DECIMALS,
    FRAME_COLUMNS,
    VARIABLE_COLUMNS,
    Frame,
    steady_frames,
    variable_rows,
)
from vocaltract.export.table import csv_cells, write_rows
from vocaltract.units import Floats

if TYPE_CHECKING:
    from vocaltract.inversion.result import Inversion


def write_json(document: dict[str, Any], file: BinaryIO, *, indented: bool = False) -> None:
    options = orjson.OPT_APPEND_NEWLINE | (orjson.OPT_INDENT_2 if indented else 0)
    file.write(orjson.dumps(document, default=_rounded, option=options))


def _rounded(values: Floats) -> orjson.Fragment:
    return orjson.Fragment(orjson.dumps(values.round(DECIMALS), option=orjson.OPT_SERIALIZE_NUMPY))


def _frames(inversion: "Inversion") -> list[Frame]:
    return steady_frames(inversion.frames, inversion.frame_rate, inversion.phones)


def _series(inversion: "Inversion") -> dict[str, Floats]:
    shares = {"voicing": inversion.voicing, "confidence": inversion.confidence}
    return {name: each for name, each in (shares | inversion.tract_variables).items() if each is not None}


def _lines(inversion: "Inversion", outlines: bool) -> dict[str, Floats]:
    further = inversion.outlines if outlines else {}
    return inversion.contours | {f"{name}_outline": each for name, each in further.items()}


def write_csv(inversion: "Inversion", file: BinaryIO, *, outlines: bool = False) -> None:
    """A row a frame. The byte order mark makes spreadsheets read the IPA."""
    series, lines = _series(inversion), _lines(inversion, outlines)
    points = [
        f"{name}_{point}_{axis}"
        for name, each in lines.items()
        for point in range(each.shape[1])
        for axis in "xy"
    ]
    file.write(codecs.BOM_UTF8)
    write_rows(file, [(*FRAME_COLUMNS, *series, *points)])
    numbers = np.hstack([each.reshape(inversion.frames, -1) for each in (*series.values(), *lines.values())])
    for frame, row in zip(_frames(inversion), numbers, strict=True):
        file.write(b"%s,%s\r\n" % (csv_cells(*frame), orjson.dumps(_rounded(row))[1:-1]))


def write_long(inversion: "Inversion", file: BinaryIO, recording: str, *, outlines: bool = False) -> None:
    """A row a point. With `outlines` the still parts follow, in no frame."""

    def write_line(start: bytes, line: Floats) -> None:
        points = enumerate(line.tolist())
        file.write(b"".join(b"%s,%d,%.2f,%.2f\r\n" % (start, point, x, y) for point, (x, y) in points))

    write_rows(file, [("recording", *FRAME_COLUMNS, "articulator", "point", "x", "y")])
    lines = _lines(inversion, outlines)
    for frame in _frames(inversion):
        for name, each in lines.items():
            write_line(csv_cells(recording, *frame, name), each[frame[0]])
    for name, line in inversion.fixed.items() if outlines else ():
        write_line(csv_cells(recording, None, None, None, name), line)


def write_variables(inversion: "Inversion", file: BinaryIO, recording: str) -> None:
    write_rows(file, [("recording", *VARIABLE_COLUMNS)])
    write_rows(file, ((recording, *row) for row in variable_rows(_frames(inversion), _series(inversion))))


def write_picture(inversion: "Inversion", file: BinaryIO, seconds: float | None = None) -> None:
    """A PNG of the frame at an instant, or else of each phone."""
    from vocaltract.drawing.picture import draw_frame, draw_sheet

    frame = _frame_at(inversion, seconds)
    (draw_sheet(inversion) if frame is None else draw_frame(inversion, frame)).save(file, "PNG")


def write_svg(inversion: "Inversion", file: BinaryIO, seconds: float | None = None) -> None:
    from vocaltract.drawing.svg import draw_svg

    file.write(draw_svg(inversion, _frame_at(inversion, seconds)).encode())


def _frame_at(inversion: "Inversion", seconds: float | None) -> int | None:
    if seconds is None:
        return None
    length = inversion.frames / inversion.frame_rate
    if not 0 <= seconds <= length:
        raise InputError(f"There is no frame at {seconds:g} s: the shapes cover 0 to {length:g} s.")
    return min(round(seconds * inversion.frame_rate), inversion.frames - 1)
