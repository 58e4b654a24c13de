"""Makes closures touch and keeps tissue from passing through tissue.

Contours traced from MRI stay 2 to 3 mm apart in a full closure, and a network that averages them blurs
closures further. So a model also says which gestures are being made, and they are completed here.
"""

import numpy as np

from vocaltract.anatomy import POINTS, Floats
from vocaltract.manifest import InversionManifest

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
_THIRD = POINTS // 3
_TIP, _BLADE, _DORSUM = slice(37, 46), slice(33, 43), slice(16, 33)
_LIP_TOP, _LIP_UNDERSIDE = slice(8, 34, 2), slice(20, 42, 2)
_VELUM_ORAL_FACE = slice(1, 26, 3)
# A lowering velum drops as it leaves the wall.
_VELUM_OPENING = np.array([-1, -0.6], dtype=np.float32)


class Contact:
    """Changes the shapes of one model in place, frame by frame."""

    def __init__(self, manifest: InversionManifest) -> None:
        names = [*manifest.articulators, *(f"{name} outline" for name in manifest.outlines)]
        self._parts = {name: number for number, name in enumerate(names)}
        self._palate = np.array(manifest.fixed["hard_palate"], dtype=np.float32)
        incisor = np.array(manifest.fixed.get("upper_incisor", self._palate[:1]), dtype=np.float32)
        self._incisor_edge = incisor[[incisor[:, 1].argmin()]]
        self._roof = np.vstack([self._incisor_edge, self._palate[:-1:3], self._palate[-1:]])
        # Seen from here, the tongue's surface and the walls around it each cross a ray once.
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
        _keep_below(lower, upper, _CLEARANCE)
        _reach(upper, _LIP_UNDERSIDE, lower[:, _LIP_TOP], strength["lips"] * 0.3, 0, spread=12)
        _reach(lower, _LIP_TOP, upper[:, _LIP_UNDERSIDE], strength["lips"], _PRESS, spread=14)
        _reach(lower, _LIP_TOP, self._incisor_edge, strength["labiodental"], -0.3, spread=14)
        _keep_below(lower, upper, _CLEARANCE * (1 - strength["lips"][:, None]))

    def _place_tongue(self, tongue: Floats, velum: Floats, wall: Floats, strength: dict[str, Floats]) -> None:
        roof = np.concatenate([_per_frame(self._roof, len(tongue)), velum], axis=1)
        barriers = [self._polar(roof), self._polar(wall[:, ::-7])]
        self._keep_inside(tongue, barriers, _CLEARANCE)
        soft_palate = np.concatenate([_per_frame(self._palate[-12::3], len(tongue)), velum[:, :4]], axis=1)
        between_teeth = self._incisor_edge + np.array([-2.5, -1], dtype=np.float32)
        _reach(tongue, _TIP, between_teeth, strength["dental"], 0, spread=3.5)
        _reach(
            tongue, _BLADE, self._palate[_THIRD - 6 : _THIRD + 3 : 2], strength["postalveolar"], 1.8, spread=5
        )
        _reach(tongue, _TIP, self._palate[1:9:2], strength["alveolar"], _GROOVE, spread=3.5)
        _reach(tongue, _TIP, self._palate[1:11:2], strength["tip"], _PRESS, spread=3.5)
        _reach(tongue, _DORSUM, soft_palate, strength["body"], _PRESS, spread=7)
        self._keep_inside(tongue, barriers, 0)

    def _polar(self, points: Floats) -> tuple[Floats, Floats]:
        """Angles that grow from the floor of the mouth over the teeth to the throat, and distances."""
        x, y = points[..., 0] - self._centre[0], points[..., 1] - self._centre[1]
        return np.arctan2(x, y), np.sqrt(x * x + y * y)

    def _keep_inside(self, tongue: Floats, barriers: list[tuple[Floats, Floats]], clearance: float) -> None:
        angles, radii = self._polar(tongue)
        limit = np.minimum(*(_height_at(angles, *barrier) for barrier in barriers))
        excess = np.maximum(radii - limit + clearance, 0)
        # Neighbours give way too, or the end of a barrier would cut a notch.
        excess[:, 1:-1] = np.maximum(excess[:, 1:-1], (excess[:, :-2] + excess[:, 2:]) * 0.4)
        share = excess / np.maximum(radii, 1)
        for axis in (0, 1):
            tongue[..., axis] -= (tongue[..., axis] - self._centre[axis]) * share


def _per_frame(points: Floats, frames: int) -> Floats:
    return np.broadcast_to(points, (frames, *points.shape[-2:]))


def _height_at(positions: Floats, along: Floats, heights: Floats) -> Floats:
    """Each frame's line, interpolated at that frame's positions; infinite beyond the line's ends."""
    along = np.maximum.accumulate(along, axis=1)
    # Laying the frames end to end makes it one interpolation.
    offsets = np.arange(len(along))[:, None] * 1024.0
    found = np.interp(positions + offsets, (along + offsets).ravel(), heights.ravel()).astype(np.float32)
    found[(positions < along[:, :1]) | (positions > along[:, -1:])] = np.inf
    return found


def _keep_below(lower: Floats, upper: Floats, clearance: Floats | float) -> None:
    underside, top = upper[:, 16:46:2], lower[:, 6:38]
    ceiling = _height_at(top[..., 0], underside[..., 0], underside[..., 1])
    np.minimum(top[..., 1], ceiling - clearance, out=top[..., 1])


def _reach(lines: Floats, span: slice, target: Floats, strength: Floats, gap: float, spread: float) -> None:
    """Moves the stretch of each line that is nearest the target until `gap` mm remain."""
    active = np.flatnonzero(strength > 0.01)
    if not len(active):
        return
    goal, mover = _per_frame(target, len(lines))[active], lines[active, span]
    dx, dy = (goal[:, None, :, axis] - mover[:, :, None, axis] for axis in (0, 1))
    distances = np.sqrt(dx * dx + dy * dy)
    least = distances.min(axis=(1, 2))
    # A soft choice of the nearest pair, so that the place does not hop between frames.
    weights = np.exp((least[:, None, None] - distances) * 2)
    direction = np.stack([np.einsum("fij,fij->f", weights, offset) for offset in (dx, dy)], axis=1)
    direction /= np.linalg.norm(direction, axis=1, keepdims=True) + 1e-6
    place = weights.sum(axis=2) @ _INDEX[span] / weights.sum(axis=(1, 2))
    bump = np.exp(-0.5 * np.square((_INDEX - place[:, None]) / spread))
    step = direction * (strength[active] * (least - gap))[:, None]
    lines[active] += bump[:, :, None] * step[:, None, :]


def _set_velar_port(parts: dict[str, Floats], velum: Floats, nasal: Floats, oral: Floats) -> None:
    wall, rear = parts["pharyngeal_wall"][:, ::7], velum[:, 20:]
    gaps = _height_at(rear[..., 1], wall[..., 1], wall[..., 0]) - rear[..., 0]
    gap = np.minimum(gaps.min(axis=1), 2 * _NASAL_PORT)
    # A port traced as nearly shut is shut.
    wanted = gap * np.clip(gap / _NASAL_PORT, 0, 1) * (1 - oral)
    wanted += nasal * np.maximum(_NASAL_PORT - wanted, 0)
    step = (wanted - gap)[:, None, None] * _VELUM_OPENING
    hinge = velum[:, :1, 0].copy()
    length = np.maximum(velum[..., 0].max(axis=1, keepdims=True) - hinge, 1)
    for name in parts.keys() & {"velum", "velum outline"}:
        line = parts[name]
        line += np.square(np.clip((line[..., 0] - hinge) / length, 0, 1))[..., None] * step
