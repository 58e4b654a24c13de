"""The arrays and rates that every part of the package shares."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SAMPLE_RATE = 16_000
FRAME_RATE = 50
