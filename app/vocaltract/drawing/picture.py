"""Drawing frames of an inversion with Pillow."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vocaltract.drawing import scene
from vocaltract.drawing.scene import INK, INK_MM, PAPER, SHEET_COLUMNS
from vocaltract.inversion.result import Inversion
from vocaltract.units import Floats

# Pillow does not smooth edges, so a frame is drawn larger and then reduced.
_OVERSAMPLING = 3
_SHEET_GAP = 12


def draw_frame(inversion: Inversion, frame: int, height: int = 640, label: str | None = None) -> Image.Image:
    """One frame as a side view of the head. The label is the phone at that instant, unless one is given."""
    return Painter(inversion, height).frame(frame, label)


def draw_sheet(inversion: Inversion) -> Image.Image:
    """A panel for the middle of each phone, or for an even choice of them if there are many."""
    chosen = scene.sheet_frames(inversion)
    painter = Painter(inversion, 640 if len(chosen) <= 3 else 400)
    return tile([painter.frame(frame, label, timed=True) for frame, label in chosen])


def tile(panels: Sequence[Image.Image], columns: int = SHEET_COLUMNS) -> Image.Image:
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
        left, bottom, right, top = scene.view_of(inversion)
        self._corner = np.array([left, top])
        self._scale = height * _OVERSAMPLING / (top - bottom)
        # Video encoders need even sides.
        self.size = 2 * round(height * (right - left) / (top - bottom) / 2), height

    def frame(self, frame: int, label: str | None = None, *, timed: bool = False) -> Image.Image:
        width, height = self.size
        image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), PAPER)
        pen = ImageDraw.Draw(image)
        for _, colour, fill, edge in scene.coloured_areas(self._inversion, frame):
            pen.polygon(self._pixels(fill), colour)
            if len(edge):
                pen.line(self._pixels(edge), INK, max(2, round(INK_MM * self._scale)), joint="curve")
        image = image.reduce(_OVERSAMPLING)

        pen = ImageDraw.Draw(image)
        seconds = frame / self._inversion.frame_rate
        if label is None:
            label = scene.symbol_at(self._inversion, frame)
        pen.text((width * 0.06, height * 0.91), label, INK, _font(height // 8), anchor="ls")
        if timed:
            pen.text((width * 0.06, height * 0.98), f"{seconds:.2f} s", INK, _font(height // 28), anchor="ls")
        return image

    def _pixels(self, line: Floats) -> list[float]:
        pixels: list[float] = ((line - self._corner) * (self._scale, -self._scale)).ravel().tolist()
        return pixels


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont:
    """The Latin and IPA letters of DejaVu Sans, which a server may not have."""
    return ImageFont.truetype(Path(__file__).with_name("labels.ttf"), max(size, 1))
