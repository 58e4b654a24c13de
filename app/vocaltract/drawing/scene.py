"""What a picture of an inversion shows, whether it is drawn in pixels or in lines."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from vocaltract.drawing.head import VELUM_OUTLINE, Lines, Tissue, areas, is_whole_head
from vocaltract.inversion.result import VOICED, Inversion
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.units import Floats

PAPER, INK = "#ffffff", "#5b3a34"
INK_MM = 0.5
SHEET_COLUMNS = 6

_VOICED_FOLDS = "#f2a007"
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
_MARGIN_MM = 8
_SHEET_PANELS = 24


def coloured_areas(inversion: Inversion, frame: int) -> Iterator[tuple[Tissue, str, Floats, Floats]]:
    """Each area's tissue, colour, outline and inked edge, from the back of the picture to its front."""
    voiced = inversion.voicing is not None and inversion.voicing[frame] > VOICED
    for tissue, fill, edge in areas(_lines(inversion, frame)):
        yield tissue, _VOICED_FOLDS if voiced and tissue == "folds" else _FILLS[tissue], fill, edge


def sheet_frames(inversion: Inversion) -> list[tuple[int, str]]:
    """The middle frame and the symbol of each phone, or of an even choice of them if there are many."""
    seconds = inversion.frames / inversion.frame_rate
    phones = [phone for phone in inversion.phones if phone.symbol != SILENCE]
    times = [(phone.start + phone.end) / 2 for phone in phones] or np.arange(0, seconds, 0.1).tolist()
    chosen = np.linspace(0, len(times) - 1, min(len(times), _SHEET_PANELS)).round().astype(int)
    frames = [min(int(times[each] * inversion.frame_rate), inversion.frames - 1) for each in chosen]
    labels = [phones[each].symbol if phones else "" for each in chosen]
    return list(zip(frames, labels, strict=True))


def _lines(inversion: Inversion, frame: int) -> Lines:
    outlines = {VELUM_OUTLINE if name == "velum" else name: each for name, each in inversion.outlines.items()}
    return inversion.fixed | {name: each[frame] for name, each in (inversion.contours | outlines).items()}


def view_of(inversion: Inversion) -> tuple[float, float, float, float]:
    """Left, bottom, right and top. A whole head's view is the same for every utterance."""
    if is_whole_head(lines := _lines(inversion, 0)):
        nose, trachea = lines["nose"], lines["trachea_back"]
        left, right = nose[:, 0].min() - _MARGIN_MM, trachea[0, 0] + 3 * _MARGIN_MM
        return left, trachea[len(trachea) // 2, 1], right, nose[0, 1] + _MARGIN_MM
    parts = [*inversion.contours.values(), *inversion.outlines.values(), *inversion.fixed.values()]
    left, bottom = (min(part[..., axis].min() for part in parts) - _MARGIN_MM for axis in (0, 1))
    right, top = (max(part[..., axis].max() for part in parts) + _MARGIN_MM for axis in (0, 1))
    return left, bottom, right, top


def symbol_at(inversion: Inversion, frame: int) -> str:
    phones, seconds = inversion.phones, frame / inversion.frame_rate
    index = bisect_right(phones, seconds + 1e-6, key=lambda phone: phone.start) - 1
    if index < 0 or seconds >= phones[index].end or phones[index].symbol == SILENCE:
        return ""
    return phones[index].symbol
