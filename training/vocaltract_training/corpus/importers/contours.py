"""One recording's contours in millimetres, on the clock of its audio and on the corpus's anatomy."""

from dataclasses import dataclass

import numpy as np

from vocaltract.errors import InputError
from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array, resample
from vocaltract_training.corpus.importers.contour_files import FIXED, OUTLINES, PARTS, read_contours
from vocaltract_training.corpus.importers.orientation import axes_of, oriented, respaced, tongue_spacing
from vocaltract_training.corpus.importers.recording import Recording
from vocaltract_training.corpus.importers.skull import fixed_parts, head_motion

_ESSENTIAL = ("tongue", "upper_lip", "lower_lip")
# An outline that was traced in fewer of the frames would cost the articulators the rest.
_LEAST_OUTLINE_SHARE = 0.9
_STILL_FRAMES = 200


@dataclass(frozen=True)
class Anatomy:
    """What all recordings of a corpus share. The first one sets it."""

    parts: list[str]
    fixed: dict[str, Floats]
    still: dict[str, Floats]  # As traced: what is derived from them changes with the head's tilt.
    tongue_spacing: Array


@dataclass(frozen=True)
class Contours:
    """`shapes` is [frame, part, point, xy], for the frames in which every part was traced."""

    anatomy: Anatomy
    shapes: Floats
    numbers: list[int]  # As in the user's files.
    times: Array
    frame_rate: float
    derived: tuple[str, ...]
    unused: frozenset[str]


def _in_millimetres(parts: dict[str, dict[int, Array]], scale: float) -> dict[str, dict[int, Array]]:
    def sample(name: str) -> list[Array]:
        lines = list(parts[name].values())
        return [resample(line) * scale for line in lines[:: len(lines) // 20 + 1]]

    centres = {name: np.median(np.mean(sample(name), axis=1), axis=0) for name in _ESSENTIAL}
    tongues = sorted(sample("tongue"), key=lambda line: np.ptp(line[:, 0]))
    factors = axes_of(centres, tongues[len(tongues) // 2]) * scale
    return {name: {frame: line * factors for frame, line in lines.items()} for name, lines in parts.items()}


def _moving_parts(parts: dict[str, dict[int, Array]]) -> list[str]:
    least = _LEAST_OUTLINE_SHARE * len(parts["tongue"])
    outlines = [name for name in OUTLINES if len(parts.get(name, ())) >= least]
    return [*(name for name in ARTICULATORS if name in parts), *outlines]


def _still_mean(name: str, lines: dict[int, Array]) -> Floats:
    mean: Floats = oriented(name, list(lines.values())[:: len(lines) // _STILL_FRAMES + 1]).mean(axis=0)
    return mean


def load_contours(recording: Recording, anatomy: Anatomy | None, *, stills: bool = False) -> Contours:
    """With `stills`, a single frame will do, and needs no frame rate."""
    tracing = read_contours(recording.contours)
    frame_rate = recording.frame_rate or tracing.frame_rate
    if stills and not frame_rate and all(len(lines) == 1 for lines in tracing.parts.values()):
        frame_rate = np.nan
    scale = recording.mm_per_pixel or tracing.mm_per_pixel
    if not frame_rate or not scale:
        raise InputError("Give its --frame-rate and its --mm-per-pixel, which is 1 for contours in mm.")
    if lacking := [name for name in (anatomy.parts if anatomy else _ESSENTIAL) if name not in tracing.parts]:
        raise InputError(f"It has no {', '.join(lacking)}. The parts' names are: {', '.join(PARTS)}.")
    parts = _in_millimetres(tracing.parts, scale)
    names = anatomy.parts if anatomy else _moving_parts(parts)
    frames = sorted(set.intersection(*(set(parts[name]) for name in names)))
    if len(frames) < (1 if stills else 2):
        counts = ", ".join(f"{name} {len(parts[name])}" for name in names)
        raise InputError(f"Too few frames have every part. Frames traced: {counts}.")
    lines = {name: oriented(name, [parts[name][frame] for frame in frames]) for name in names}
    still = {name: _still_mean(name, parts[name]) for name in FIXED if name in parts}
    if anatomy is None:
        velum = lines.get("velum_outline", lines.get("velum"))
        fixed = fixed_parts(still, None if velum is None else velum.mean(axis=0))
        origin = fixed["hard_palate"][0] if "hard_palate" in fixed else np.float32(0)
        fixed, traced = ({name: line - origin for name, line in each.items()} for each in (fixed, still))
        anatomy = Anatomy(names, fixed, traced, tongue_spacing(lines["tongue"]))
    elif anatomy.still and not anatomy.still.keys() & still.keys():
        raise InputError(f"It lacks the still parts that place the head: {', '.join(anatomy.still)}.")
    lines["tongue"] = respaced(lines["tongue"], anatomy.tongue_spacing)
    rotation, shift = head_motion(still, anatomy.still)
    shapes = (np.stack(list(lines.values()), axis=1) @ rotation + shift).astype(np.float32)
    times = recording.offset + np.array(frames) / frame_rate
    unused = tracing.unknown | (parts.keys() - {*names, *FIXED})
    numbers = [frame + tracing.first_number for frame in frames]
    return Contours(anatomy, shapes, numbers, times, frame_rate, tracing.derived, unused)
