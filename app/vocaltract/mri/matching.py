"""Whether a stretch of speech is a VCV token at all. The classifier ranks its labels for anything.

Both limits were chosen on the training speakers. `docs/vcv.md` says what they catch.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from vocaltract.mri.imaging import blur
from vocaltract.mri.labels import parts_of
from vocaltract.units import Floats

# A token goes from rest to its vowel, to its consonant and back, which stays under four widths.
_LONGEST_PATH = 4.0
_COMPONENTS = 4
_LEAST_AGREEMENT = 0.3
# Shares of the way from the consonant to one end of the token.
_THERE_AND_BACK = (0.85, 0.45, 0, 0.45, 0.85)


def is_running_speech(views: Floats) -> bool:
    """Whether the picture travels many times the width of its own range, as it does over many sounds."""
    pixels = blur(views, 1.0)[:, 3:-3, 3:-3].reshape(len(views), -1)
    pixels = pixels - pixels.mean(0)
    # Noise would lengthen the path, and the first principal components hold little of it.
    variances, directions = np.linalg.eigh(pixels @ pixels.T)
    points = directions[:, -_COMPONENTS:] * np.sqrt(np.maximum(variances[-_COMPONENTS:], 0))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return bool(np.diag(distances, 1).sum() > _LONGEST_PATH * distances.max())


def vowels_fit(
    views: Floats,
    consonant_frame: float,
    labels: Sequence[str],
    read: Callable[[Floats], NDArray[np.float64]],
) -> bool:
    """Each half, played there and back, is a token of its own. Both must show the vowel of one label.

    `read` gives the labels' probabilities for clips. It cannot name a lone vowel if labels have two.
    """
    vowels = [parts_of(label)[::2] for label in labels]
    if any(len(set(pair)) != 1 for pair in vowels):
        return True
    middle = np.clip(round(consonant_frame), 2, len(views) - 3)
    frames = np.rint(middle + np.outer([-middle, len(views) - 1 - middle], _THERE_AND_BACK)).astype(np.intp)
    before, after = read(views[frames])
    names = np.array([first for first, _ in vowels])
    return bool(before @ (names[:, None] == names) @ after >= _LEAST_AGREEMENT)
