"""Frames of an inversion as an SVG figure. One unit is a millimetre, so it prints at life size."""

import math
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from vocaltract.drawing import scene
from vocaltract.inversion.result import Inversion
from vocaltract.units import Floats

_SCALE_BAR_MM = 10
_GAP_MM = 4
# The label and the scale bar lie under the head, where they hide nothing.
_CAPTION_MM = 16


def draw_svg(inversion: Inversion, frame: int | None = None) -> str:
    """One frame, or else a panel for the middle of each phone. Each has a scale bar."""
    chosen = scene.sheet_frames(inversion) if frame is None else [(frame, scene.symbol_at(inversion, frame))]
    left, bottom, right, top = map(float, scene.view_of(inversion))
    width, height = right - left, top - bottom
    across, down = width + _GAP_MM, height + _CAPTION_MM + _GAP_MM
    columns = min(scene.SHEET_COLUMNS, len(chosen))
    size = f"{columns * across - _GAP_MM:.2f}", f"{math.ceil(len(chosen) / columns) * down - _GAP_MM:.2f}"
    svg = Element(
        "svg",
        {"font-family": "DejaVu Sans, Charis SIL, sans-serif", "stroke-linejoin": "round"},
        xmlns="http://www.w3.org/2000/svg",
        width=f"{size[0]}mm",
        height=f"{size[1]}mm",
        viewBox=f"0 0 {size[0]} {size[1]}",
    )
    _add(_add(_add(svg, "defs"), "clipPath", id="view"), "rect", width=width, height=height)
    for number, (shown, label) in enumerate(chosen):
        row, column = divmod(number, columns)
        panel = _add(svg, "g", transform=f"translate({column * across:.2f} {row * down:.2f})")
        head = _add(panel, "g", clip_path="url(#view)", stroke_width=scene.INK_MM)
        for tissue, colour, fill, edge in scene.coloured_areas(inversion, shown):
            area = _add(head, "g", class_=tissue)
            _add(area, "polygon", points=_points(fill, left, top), fill=colour)
            if len(edge):
                _add(area, "polyline", points=_points(edge, left, top), fill="none", stroke=scene.INK)
        caption = _add(panel, "g", transform=f"translate(0 {height:.2f})", fill=scene.INK, font_size=4.5)
        _caption(caption, label, shown / inversion.frame_rate, width)
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode") + "\n"


def _caption(caption: Element, label: str, seconds: float, width: float) -> None:
    # XML has no way to write a control character.
    _add(caption, "text", x=2, y=12, font_size=11).text = "".join(filter(str.isprintable, label))
    _add(caption, "text", x=width / 2, y=12, text_anchor="middle").text = f"{seconds:.2f} s"
    middle = width - _SCALE_BAR_MM
    _add(caption, "rect", class_="scale", x=middle - _SCALE_BAR_MM / 2, y=5, width=_SCALE_BAR_MM, height=1)
    _add(caption, "text", x=middle, y=12, text_anchor="middle").text = f"{_SCALE_BAR_MM} mm"


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    written = {
        name.rstrip("_").replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)


def _points(line: Floats, left: float, top: float) -> str:
    return " ".join(f"{x - left:.2f},{top - y:.2f}" for x, y in line.tolist())
