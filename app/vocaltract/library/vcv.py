"""`vocaltract.classify_vcv`."""

import io
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.files import File, read_file
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, Model, find_model
from vocaltract.mri.classification import Classification
from vocaltract.mri.classifier import VcvModel


def classify_vcv(
    video: File | NDArray[Any],
    *,
    fps: float | None = None,
    split: bool | None = None,
    use_sound: bool = False,
    model: Model | None = None,
    models_dir: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Classification:
    """Ranked labels for each vowel-consonant-vowel token in a midsagittal real-time MRI video.

    The video is a path, a file's bytes, or an array of [frames, height, width]. `fps` gives or overrides
    its rate. A long recording is split into its tokens unless `split` is False. `use_sound` settles voicing
    from the sound track. A model is a name or a model folder. Raises `InputError` if the video is unusable.
    """
    if isinstance(video, np.ndarray):
        file = io.BytesIO()
        np.save(file, video)
        video = file.getvalue()
    classifier = _classifier(find_model(model or DEFAULT_VCV_MODEL, "vcv", models_dir), limits)
    return classifier.classify(read_file(video, limits), fps=fps, split=split, use_sound=use_sound)


@lru_cache(maxsize=4)
def _classifier(folder: Path, limits: Limits) -> VcvModel:
    return VcvModel(folder, limits)
