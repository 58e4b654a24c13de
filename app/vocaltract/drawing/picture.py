"""Drawing frames of an inversion with Pillow."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vocaltract.drawing.head import VELUM_OUTLINE, Lines, Tissue, areas, is_whole_head
from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.units import Floats

PAPER = "#ffffff"

_INK = "#5b3a34"
_VOICED = "#f2a007"
_FILLS: dict[Tissue, str] = {
    "air": "#e6f1f7",
    "skin": "#f3d5bf",
    "bone": "#fbeedd",
    "lip": "#e59a92",
    "tongue": "#dd6b72",
    "velum": "#e9a3a0",
    "tooth": "#fffdf6",
    "folds": "#e9c4bb",
}
_INK_MM = 0.5
_MARGIN_MM = 8
# Pillow does not smooth edges, so a frame is drawn larger and then reduced.
_OVERSAMPLING = 3
_SHEET_COLUMNS, _SHEET_PANELS = 6, 24
_SHEET_GAP = 12


def draw_frame(inversion: Inversion, frame: int, height: int = 640, label: str | None = None) -> Image.Image:
    """One frame as a side view of the head. The label is the phone at that instant, unless one is given."""
    return Painter(inversion, height).frame(frame, label)


def draw_sheet(inversion: Inversion) -> Image.Image:
    """A panel for the middle of each phone, or for an even choice of them if there are many."""
    seconds = inversion.frames / inversion.frame_rate
    phones = [phone for phone in inversion.phones if phone.symbol != SILENCE]
    times = [(phone.start + phone.end) / 2 for phone in phones] or np.arange(0, seconds, 0.1).tolist()
    chosen = np.linspace(0, len(times) - 1, min(len(times), _SHEET_PANELS)).round().astype(int)
    painter = Painter(inversion, 640 if len(chosen) <= 3 else 400)
    frames = [min(int(times[each] * inversion.frame_rate), inversion.frames - 1) for each in chosen]
    labels = [phones[each].symbol if phones else "" for each in chosen]
    return tile(
        [painter.frame(frame, label, timed=True) for frame, label in zip(frames, labels, strict=True)]
    )


def tile(panels: Sequence[Image.Image], columns: int = _SHEET_COLUMNS) -> Image.Image:
    """Panels of one size in rows."""
    columns = min(columns, len(panels))
    width, height = (side + _SHEET_GAP for side in panels[0].size)
    rows = math.ceil(len(panels) / columns)
    sheet = Image.new("RGB", (columns * width - _SHEET_GAP, rows * height - _SHEET_GAP), PAPER)
    for number, panel in enumerate(panels):
        sheet.paste(panel, (number % columns * width, number // columns * height))
    return sheet


class Painter:
    """Draws the frames of one inversion in one view."""

    def __init__(self, inversion: Inversion, height: int) -> None:
        self._inversion = inversion
        left, bottom, right, top = _view(inversion, self._lines(0))
        self._corner = np.array([left, top])
        self._scale = height * _OVERSAMPLING / (top - bottom)
        # Video encoders need even sides.
        self.size = 2 * round(height * (right - left) / (top - bottom) / 2), height

    def frame(self, frame: int, label: str | None = None, *, timed: bool = False) -> Image.Image:
        width, height = self.size
        image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), PAPER)
        pen = ImageDraw.Draw(image)
        voicing = self._inversion.voicing
        fills = _FILLS | {"folds": _VOICED} if voicing is not None and voicing[frame] > 0.5 else _FILLS
        for tissue, fill, edge in areas(self._lines(frame)):
            pen.polygon(self._pixels(fill), fills[tissue])
            if len(edge):
                pen.line(self._pixels(edge), _INK, max(2, round(_INK_MM * self._scale)), joint="curve")
        image = image.reduce(_OVERSAMPLING)

        pen = ImageDraw.Draw(image)
        seconds = frame / self._inversion.frame_rate
        if label is None:
            label = _symbol_at(self._inversion.phones, seconds)
        pen.text((width * 0.06, height * 0.91), label, _INK, _font(height // 8), anchor="ls")
        if timed:
            pen.text(
                (width * 0.06, height * 0.98), f"{seconds:.2f} s", _INK, _font(height // 28), anchor="ls"
            )
        return image

    def _lines(self, frame: int) -> Lines:
        inversion = self._inversion
        outlines = {
            VELUM_OUTLINE if name == "velum" else name: each for name, each in inversion.outlines.items()
        }
        return inversion.fixed | {name: each[frame] for name, each in (inversion.contours | outlines).items()}

    def _pixels(self, line: Floats) -> list[float]:
        pixels: list[float] = ((line - self._corner) * (self._scale, -self._scale)).ravel().tolist()
        return pixels


def _view(inversion: Inversion, lines: Lines) -> tuple[float, float, float, float]:
    """Left, bottom, right and top. A whole head's view is the same for every utterance."""
    if is_whole_head(lines):
        nose, trachea = lines["nose"], lines["trachea_back"]
        left, right = nose[:, 0].min() - _MARGIN_MM, trachea[0, 0] + 3 * _MARGIN_MM
        return left, trachea[len(trachea) // 2, 1], right, nose[0, 1] + _MARGIN_MM
    parts = [*inversion.contours.values(), *inversion.outlines.values(), *inversion.fixed.values()]
    left, bottom = (min(part[..., axis].min() for part in parts) - _MARGIN_MM for axis in (0, 1))
    right, top = (max(part[..., axis].max() for part in parts) + _MARGIN_MM for axis in (0, 1))
    return left, bottom, right, top


def _symbol_at(phones: Sequence[Phone], seconds: float) -> str:
    index = bisect_right(phones, seconds + 1e-6, key=lambda phone: phone.start) - 1
    if index < 0 or seconds >= phones[index].end or phones[index].symbol == SILENCE:
        return ""
    return phones[index].symbol


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont:
    """The Latin and IPA letters of DejaVu Sans, which a server may not have."""
    return ImageFont.truetype(Path(__file__).with_name("labels.ttf"), max(size, 1))
