"""Names and conventions of the geometry: millimetres, face to the left, x to the back, y up."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

POINTS = 50
SAMPLE_RATE = 16_000
FRAME_RATE = 50

ARTICULATORS = (
    "arytenoid_cartilage",
    "epiglottis",
    "lower_lip",
    "pharyngeal_wall",
    "velum",
    "tongue",
    "upper_lip",
    "vocal_folds",
)
