"""Constrictions measured on the contours, in millimetres."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from vocaltract.tract.gaps import narrowest_gaps
from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats

_TONGUE_ROOT, _TONGUE_BODY, _TONGUE_TIP = slice(0, 20), slice(10, 34), slice(33, POINTS)
_VELUM_ORAL_FACE, _VELUM_REAR = slice(0, 28, 2), slice(14, POINTS)
# Short or straight lines lose nothing by being measured through fewer of their points.
_LIP, _WALL = slice(1, POINTS, 2), slice(1, POINTS, 3)
# So many frames at a time keep the working arrays in the processor's cache.
_FRAMES = 512


class TractVariables:
    """A degree is the least distance between two lines, and 0 where they touch or cross.

    A place is the x of the tongue there, so it grows towards the back. What the parts do not
    allow to be measured is left out.
    """

    def __init__(self, still_parts: Mapping[str, ArrayLike]) -> None:
        fixed = {name: np.array(line, np.float32) for name, line in still_parts.items()}
        self._roofs = None
        self._teeth_x = None
        if (palate := fixed.get("hard_palate")) is not None:
            incisor = fixed.get("upper_incisor", palate[:0])
            edge = incisor[np.argsort(incisor[:, 1])[:1]]
            middle = len(palate) // 2
            self._roofs = np.vstack([edge, palate[: middle + 1]]), palate[:middle:-2][::-1]
            self._teeth_x = np.vstack([incisor, palate])[:, 0].min()

    def __call__(
        self, contours: Mapping[str, Floats], outlines: Mapping[str, Floats] | None = None
    ) -> dict[str, Floats]:
        """One value a frame for each variable, from lines shaped [frame, point, xy]."""
        parts = {**contours, **(outlines or {})}
        has_outline = "velum" in (outlines or {})
        pieces = [
            self._measure({name: line[start : start + _FRAMES] for name, line in parts.items()}, has_outline)
            for start in range(0, len(next(iter(parts.values()))), _FRAMES)
        ]
        return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}

    def _measure(self, parts: Mapping[str, Floats], velum_is_outline: bool) -> dict[str, Floats]:
        upper, lower, tongue, velum, wall = map(
            parts.get, ("upper_lip", "lower_lip", "tongue", "velum", "pharyngeal_wall")
        )
        pairs: dict[str, tuple[Floats, Floats]] = {}
        if upper is not None and lower is not None:
            pairs["lip_aperture"] = lower[:, _LIP], upper[:, _LIP]
        if tongue is not None and self._roofs is not None:
            front, back = (np.broadcast_to(roof, (len(tongue), *roof.shape)) for roof in self._roofs)
            if velum is not None:
                oral_face = velum[:, _VELUM_ORAL_FACE] if velum_is_outline else velum[:, ::3]
                back = np.concatenate([back, oral_face], axis=1)
            pairs["tongue_tip_degree"] = tongue[:, _TONGUE_TIP], front
            pairs["tongue_body_degree"] = tongue[:, _TONGUE_BODY], back
        if tongue is not None and wall is not None:
            pairs["tongue_root_degree"] = tongue[:, _TONGUE_ROOT], wall[:, _WALL]
        if velum is not None and wall is not None:
            pairs["velum_opening"] = velum[:, _VELUM_REAR], wall[:, _WALL]

        variables = {}
        for name, gap in zip(pairs, narrowest_gaps(list(pairs.values())), strict=True):
            variables[name] = gap.width
            if name in ("tongue_tip_degree", "tongue_body_degree"):
                variables[name.replace("degree", "place")] = gap.place()
            elif name == "lip_aperture" and self._teeth_x is not None:
                lower_front, upper_front = (lip[..., 0].min(axis=1) for lip in pairs[name])
                variables["lip_protrusion"] = self._teeth_x - (lower_front + upper_front) / 2
        return variables
