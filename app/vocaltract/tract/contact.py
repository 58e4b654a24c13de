"""Makes closures touch and keeps tissue from passing through tissue.

Contours traced from MRI stay 2 to 3 mm apart in a full closure, and a network that averages them blurs
closures further. So a model also says which gestures are being made, and they are completed here.
"""

import numpy as np
from numpy.typing import NDArray

from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats

# The order of a graph's `closures` output. The first three are the full closures, which compete.
GESTURES = ("lips", "tip", "body", "labiodental", "dental", "alveolar", "postalveolar", "nasal", "oral")
MOVED_PARTS = frozenset({"tongue", "upper_lip", "lower_lip", "velum", "pharyngeal_wall"})

# Millimetres. A closure aims past its target, so that the collision step flattens it into a patch.
_CLEARANCE = 1.6
_PRESS = -1.2
_GROOVE = 1.3
_NASAL_PORT = 5.0
_TONGUE_DEPTH = 28.0

_INDEX = np.arange(POINTS, dtype=np.float32)
_UPPER_SURFACE = slice(7, 47)
_TIP, _BLADE, _DORSUM = slice(37, 46), slice(33, 43), slice(16, 33)
_LIP_TOP, _LIP_UNDERSIDE = slice(8, 34, 2), slice(20, 42, 2)
_VELUM_ORAL_FACE = slice(1, 26, 3)
# A lowering velum drops as it leaves the wall.
_VELUM_DROP = 0.6


class Contact:
    """Changes the shapes of one model in place, frame by frame."""

    def __init__(self, manifest: InversionManifest) -> None:
        names = [*manifest.articulators, *(f"{name} outline" for name in manifest.outlines)]
        self._parts = {name: number for number, name in enumerate(names)}
        self._palate = np.array(manifest.fixed["hard_palate"], dtype=np.float32)
        incisor = np.array(manifest.fixed.get("upper_incisor", self._palate[:1]), dtype=np.float32)
        self._incisor_edge = incisor[[incisor[:, 1].argmin()]]
        self._between_teeth = self._incisor_edge + np.array([-2.5, -1], dtype=np.float32)
        self._roof = np.vstack([self._incisor_edge, self._palate[:-1:3], self._palate[-1:]])
        # Seen from here, the tongue's surface and the roof of the mouth each cross a ray once.
        self._centre = np.array(
            [self._palate[3 * POINTS // 4, 0], self._palate[0, 1] - _TONGUE_DEPTH], dtype=np.float32
        )

    def apply(self, shapes: Floats, closures: Floats) -> None:
        """`shapes` is [part, frame, point, xy] and `closures` is [frame, gesture], from 0 to 1."""
        parts = {name: shapes[number] for name, number in self._parts.items()}
        strength = dict(zip(GESTURES, closures.T, strict=True))
        velum = parts.get("velum outline", parts["velum"])
        _set_velar_port(parts, velum, strength["nasal"], strength["oral"])
        self._close_lips(parts["lower_lip"], parts["upper_lip"], strength)
        oral_face = velum[:, _VELUM_ORAL_FACE] if "velum outline" in parts else velum[:, 1::6]
        self._place_tongue(parts["tongue"], oral_face, parts["pharyngeal_wall"], strength)

    def _close_lips(self, lower: Floats, upper: Floats, strength: dict[str, Floats]) -> None:
        closing = strength["lips"]
        _keep_below(lower, upper, np.full_like(closing, _CLEARANCE))
        _reach(upper, _LIP_UNDERSIDE, lower[:, _LIP_TOP], closing * 0.3, 0, spread=12)
        _reach(lower, _LIP_TOP, upper[:, _LIP_UNDERSIDE], closing, _PRESS, spread=14)
        _reach(lower, _LIP_TOP, self._incisor_edge, strength["labiodental"], -0.3, spread=14)
        _keep_below(lower, upper, _CLEARANCE * (1 - closing))

    def _place_tongue(self, tongue: Floats, velum: Floats, wall: Floats, strength: dict[str, Floats]) -> None:
        _keep_before(tongue, wall)
        roof = np.concatenate([_per_frame(self._roof, len(tongue)), velum], axis=1)
        barrier = np.stack(self._polar(roof))
        self._keep_under(tongue, barrier, _CLEARANCE)
        # The roof's last points before the velum, and the velum's first.
        soft_palate = roof[:, len(self._roof) - 4 : len(self._roof) + 4]
        ridge = self._palate[1:11:2]
        moved = np.concatenate(
            [
                _reach(tongue, _TIP, self._between_teeth, strength["dental"], 0, spread=3.5),
                _reach(tongue, _BLADE, self._palate[10:19:2], strength["postalveolar"], 1.8, spread=5),
                _reach(tongue, _TIP, ridge[:-1], strength["alveolar"], _GROOVE, spread=3.5),
                _reach(tongue, _TIP, ridge, strength["tip"], _PRESS, spread=3.5),
                _reach(tongue, _DORSUM, soft_palate, strength["body"], _PRESS, spread=7),
            ]
        )
        if len(moved := np.unique(moved)):
            tongue[moved] = self._keep_under(tongue[moved], barrier[:, moved], 0)

    def _polar(self, points: Floats) -> tuple[Floats, Floats]:
        """Angles that grow from the floor of the mouth over the teeth to the throat, and distances."""
        x, y = points[..., 0] - self._centre[0], points[..., 1] - self._centre[1]
        return np.arctan2(x, y), np.sqrt(x * x + y * y)

    def _keep_under(self, tongue: Floats, barrier: Floats, clearance: float) -> Floats:
        surface = tongue[:, _UPPER_SURFACE]
        angles, radii = self._polar(surface)
        share = _widened(radii - _height_at(angles, *barrier) + clearance) / np.maximum(radii, 1)
        for axis in (0, 1):
            surface[..., axis] -= (surface[..., axis] - self._centre[axis]) * share
        return tongue


def _per_frame(points: Floats, frames: int) -> Floats:
    return np.broadcast_to(points, (frames, *points.shape[-2:]))


def _widened(overlap: Floats) -> Floats:
    """Neighbours give way too, or the end of a barrier would cut a notch."""
    excess = np.maximum(overlap, 0)
    excess[:, 1:-1] = np.maximum(excess[:, 1:-1], (excess[:, :-2] + excess[:, 2:]) * 0.4)
    return excess


def _height_at(positions: Floats, along: Floats, heights: Floats) -> Floats:
    """Each frame's line, interpolated at that frame's positions; infinite beyond the line's ends."""
    along = np.maximum.accumulate(along, axis=1)
    # Laying the frames end to end makes it one interpolation.
    offsets = np.arange(len(along))[:, None] * 1024.0
    found = np.interp(positions + offsets, (along + offsets).ravel(), heights.ravel()).astype(np.float32)
    found[(positions < along[:, :1]) | (positions > along[:, -1:])] = np.inf
    return found


def _keep_before(tongue: Floats, wall: Floats) -> None:
    near = np.flatnonzero(tongue[..., 0].max(axis=1) > wall[..., 0].min(axis=1) - 2 * _CLEARANCE)
    if len(near):
        limit = _height_at(tongue[near, :, 1], wall[near, :, 1], wall[near, :, 0])
        tongue[near, :, 0] -= _widened(tongue[near, :, 0] - limit + _CLEARANCE)


def _keep_below(lower: Floats, upper: Floats, clearance: Floats) -> None:
    underside, top = upper[:, 16:46:2], lower[:, 6:38]
    near = np.flatnonzero(top[..., 1].max(axis=1) > underside[..., 1].min(axis=1) - clearance)
    if len(near):
        ceiling = _height_at(top[near, :, 0], underside[near, :, 0], underside[near, :, 1])
        top[near, :, 1] = np.minimum(top[near, :, 1], ceiling - clearance[near, None])


def _reach(
    lines: Floats, span: slice, target: Floats, strength: Floats, gap: float, spread: float
) -> NDArray[np.intp]:
    """Moves the stretch of each line that is nearest the target until `gap` mm remain. Gives the frames."""
    active = np.flatnonzero(strength > 0.01)
    if not len(active):
        return active
    # [xy, point, frame]: with frames innermost, NumPy's loops are long.
    goal = np.ascontiguousarray(_per_frame(target, len(lines))[active].T)
    offsets = goal[:, None] - np.ascontiguousarray(lines[active, span].T)[:, :, None]
    distances = np.sqrt(np.square(offsets).sum(axis=0))
    least = distances.min(axis=(0, 1))
    # A soft choice of the nearest pair, so that the place does not hop between frames.
    weights = np.exp((least - distances) * 2)
    direction = (weights * offsets).sum(axis=(1, 2))
    share = strength[active]
    # Only a whole gesture closes, or a fricative beside a stop would be drawn shut.
    aim = gap + max(_CLEARANCE - gap, 0) * (1 - share**3)
    step = direction * (share * (least - aim) / (np.hypot(*direction) + 1e-6))
    nearness = weights.sum(axis=1)
    place = _INDEX[span] @ nearness / nearness.sum(axis=0)
    bump = np.exp(-0.5 * np.square(np.minimum(np.abs(_INDEX - place[:, None]) / spread, 8)))
    for axis in (0, 1):
        lines[active, :, axis] += bump * step[axis, :, None]
    return active


def _set_velar_port(parts: dict[str, Floats], velum: Floats, nasal: Floats, oral: Floats) -> None:
    wall, rear = parts["pharyngeal_wall"][:, ::7], velum[:, 20::2]
    gaps = _height_at(rear[..., 1], wall[..., 1], wall[..., 0]) - rear[..., 0]
    gap = np.minimum(gaps.min(axis=1), 2 * _NASAL_PORT)
    # A port traced as nearly shut is shut.
    wanted = gap * np.clip(gap / _NASAL_PORT, 0, 1) * (1 - oral)
    wanted += nasal * np.maximum(_NASAL_PORT - wanted, 0)
    hinge = velum[:, :1, 0].copy()
    length = np.maximum(velum[..., 0].max(axis=1, keepdims=True) - hinge, 1)
    for name in parts.keys() & {"velum", "velum outline"}:
        line = parts[name]
        forward = np.square(np.maximum(line[..., 0] - hinge, 0) / length) * (wanted - gap)[:, None]
        line[..., 0] -= forward
        line[..., 1] -= forward * _VELUM_DROP
