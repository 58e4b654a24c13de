"""Finding the vocal tract in a picture: where it is, how large, how tilted, and which way it faces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from vocaltract.errors import InputError
from vocaltract.mri.imaging import LOCATOR_ZOOM, Placement, cut_view, even_out, similarity
from vocaltract.units import Floats

LOCATOR_FILE = "locator.onnx"
MIRROR = np.diag([-1.0, 1.0, 1.0])
NUDGES = (
    similarity(),
    similarity(1.04, 3, 0.03, -0.02),
    similarity(0.96, -3, 0.03, 0.02),
    similarity(1.04, -3, -0.03, 0.02),
    similarity(0.96, 3, -0.03, -0.02),
)
"""Small changes of view, over which the networks' answers are averaged."""

# Well below any real head: an open mouth on an unusual anatomy has a likeness of about 0.55.
_LEAST_LIKENESS, _LEAST_ODDS = 0.42, 2.5
_SMALLEST_HALF_VIEW, _MOST_STRETCH = 6, 1.8
_LIPS_AND_PHARYNX = np.array([[-0.7, 0.6], [-0.4, 0.0], [1, 1]])

Locator = Callable[[Floats], Sequence[Floats]]
"""For each view: the change of placement that centres it, the log odds of a head, and atlas likeness."""


@dataclass(frozen=True)
class Registration:
    placement: Placement
    head_log_odds: float
    likeness: float
    """Correlation of the registered picture with the average head."""


def find_head(picture: Floats, locator: Locator) -> Placement:
    """Where the vocal tract is. Raises `InputError` if the picture shows none."""
    found = register(picture, locator)
    widest, narrowest = np.linalg.svd(found.placement[:2, :2], compute_uv=False)
    x, y = found.placement[:2] @ _LIPS_AND_PHARYNX
    height, width = picture.shape
    in_picture = min(*x, *y, *(width - x), *(height - y)) > -1
    plausible = narrowest > _SMALLEST_HALF_VIEW and widest < _MOST_STRETCH * narrowest
    if not (
        in_picture and plausible and found.likeness > _LEAST_LIKENESS and found.head_log_odds > _LEAST_ODDS
    ):
        raise InputError(
            "The video is not a midsagittal MRI view of a head. Send a side view that shows "
            "the vocal tract from the lips to the pharynx."
        )
    return found.placement


def register(picture: Floats, locator: Locator) -> Registration:
    """Searches a clip's mean frame in every orientation, and refines the most head-like views."""
    height, width = picture.shape
    whole = similarity(0.63 * np.sqrt(height * width) / 2, 0, (width - 1) / 2, (height - 1) / 2)
    parts = [similarity(0.6, 0, x, y) for x, y in product((-0.7, 0, 0.7), repeat=2)]
    turns = [similarity(1, degrees) for degrees in (0, 90, 180, 270)]
    starts = [whole @ part @ side for part in [*turns, *parts] for side in (similarity(), MIRROR)]
    placements = np.array(starts)
    for kept in (6, 3, 2, 1):
        placements, log_odds, likeness = _step(picture, placements, locator)
        placements = placements[np.argsort(-log_odds - 10 * likeness)[:kept]]
    return refine(picture, placements[0], locator)


def refine(picture: Floats, placement: Placement, locator: Locator) -> Registration:
    """Settles a placement that is nearly right."""
    for _ in range(2):
        placements, log_odds, likeness = _step(picture, placement @ np.array(NUDGES), locator)
        placement = placements.mean(0)
    return Registration(placement, float(log_odds.mean()), float(likeness.mean()))


def _step(picture: Floats, placements: Placement, locator: Locator) -> tuple[Placement, Floats, Floats]:
    views = np.concatenate([even_out(cut_view(picture[None], each @ LOCATOR_ZOOM)) for each in placements])
    changes, log_odds, likeness = locator(views)
    return placements @ changes, log_odds, likeness
