"""The still parts of a traced head, by which its recordings are laid over each other."""

from collections.abc import Mapping

import numpy as np
from scipy.spatial import ConvexHull, KDTree

from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array, resample, rigid_fit
from vocaltract_training.corpus.importers.orientation import from_the_front, is_loop

_WIDEST_TOOTH_MM = 18
_CROWN_MM, _TOOTH_MM = 8, 13
_LARGEST_TURN = np.radians(25)
_REFITS = 20


def _tooth_and_palate(outline: Array) -> tuple[Floats, Floats]:
    """ArtSpeech traces the upper incisor and the hard palate as one outline, closed or not."""
    dense = resample(outline, 8 * POINTS)
    edge, rear = int(dense[:, 1].argmin()), int(dense[:, 0].argmax())
    first, last = sorted((edge, rear))
    faces = [dense[first : last + 1]]
    if is_loop(outline):
        faces.append(np.vstack([dense[last:], dense[: first + 1]]))
    oral = min(faces, key=lambda face: face[:, 1].mean())
    oral = oral if oral[0, 0] < oral[-1, 0] else oral[::-1]
    palate = oral[np.linalg.norm(oral - dense[edge], axis=1) > _CROWN_MM]
    tooth = dense[np.linalg.norm(dense - dense[edge], axis=1) < _TOOTH_MM]
    return from_the_front(tooth[ConvexHull(tooth, qhull_options="QJ").vertices]), resample(palate)


def fixed_parts(means: Mapping[str, Floats], velum: Floats | None) -> dict[str, Floats]:
    """From the mean line of each still part that was traced, and that of the velum's oral face."""
    fixed = dict(means)
    if "upper_incisor" in fixed and np.ptp(fixed["upper_incisor"][:, 0]) > _WIDEST_TOOTH_MM:
        fixed["upper_incisor"], palate = _tooth_and_palate(fixed["upper_incisor"])
        if velum is not None:
            # The outline stops short of the velum, and would leave a hole in the roof of the mouth.
            palate = resample(np.vstack([palate[palate[:, 0] < velum[0, 0]], velum[:1]]))
        fixed.setdefault("hard_palate", palate)
    return fixed


def head_motion(own: Mapping[str, Floats], reference: Mapping[str, Floats]) -> tuple[Array, Array]:
    """The rotation and shift that lay one recording's still parts over another's."""
    names = [name for name in reference if name in own]
    if not names:
        return np.eye(2), np.zeros(2)
    points, onto = (np.concatenate([parts[name] for name in names]) for parts in (own, reference))
    rotation, shift = rigid_fit(points, onto)
    # A flat palate fits as well mirrored, and no head turns that far in its coil.
    if np.trace(rotation) < 2 * np.cos(_LARGEST_TURN):
        return np.eye(2), onto.mean(axis=0) - points.mean(axis=0)
    # Where a closed outline starts depends on its tilt, so points are matched again by nearness.
    outline = KDTree(np.concatenate([resample(reference[name], 8 * POINTS) for name in names]))
    for _ in range(_REFITS):
        rotation, shift = rigid_fit(points, outline.data[outline.query(points @ rotation + shift)[1]])
    return rotation, shift
