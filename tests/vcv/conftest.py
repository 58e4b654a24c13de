import io

import numpy as np
import pytest

from vocaltract.model_folder import DEFAULT_VCV_MODEL, SHIPPED
from vocaltract.vcv.classifier import VcvModel
from vocaltract_training.vcv.phantom import phantom_frames


@pytest.fixture(scope="session")
def model():
    return VcvModel(SHIPPED / DEFAULT_VCV_MODEL)


@pytest.fixture(scope="session")
def head():
    """A second of a made-up head at 25 frames/s."""
    return phantom_frames(25)


@pytest.fixture(scope="session")
def npy():
    def saved(array):
        file = io.BytesIO()
        np.save(file, array)
        return file.getvalue()

    return saved


@pytest.fixture(scope="session")
def recording(data):
    """Eighteen tokens with sound, as the corpus ships them."""
    return next((data / "usc-vcv" / "original").rglob("*.mp4"))
