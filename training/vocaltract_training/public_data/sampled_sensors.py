"""Stands in for articulography: sensors that ride on an MRI speaker's real contours."""

from pathlib import Path

import numpy as np

from vocaltract_training.common.geometry import arc_lengths
from vocaltract_training.corpus.format import Corpus, CorpusIndex, write_arrays, write_index
from vocaltract_training.corpus.sensors import JAW, LOWER_LIP, UPPER_LIP

_BEHIND_TIP_MM = {"TT": 10, "TB": 28, "TD": 46}


def sample_sensors(mri: Corpus, folder: Path) -> Corpus:
    """Each sensor is one numbered point of a line, chosen on the mean shape."""
    parts = mri.index.part_names
    mean = dict(
        zip(parts, np.mean([mri.shapes(each).mean(0) for each in mri.split("train")], 0), strict=True)
    )
    along = arc_lengths(mean["tongue"])
    behind_tip = along[mean["tongue"][:, 0].argmin()] - along
    points = {name: ("tongue", np.abs(behind_tip - mm).argmin()) for name, mm in _BEHIND_TIP_MM.items()} | {
        UPPER_LIP: ("upper_lip", mean["upper_lip"][:, 0].argmin()),
        LOWER_LIP: ("lower_lip", mean["lower_lip"][:, 0].argmin()),
        JAW: ("lower_incisor", mean["lower_incisor"][:, 1].argmax()),
    }
    for utterance in mri.index.utterances:
        shapes = mri.shapes(utterance)
        sensors = {name: shapes[:, parts.index(part), point] for name, (part, point) in points.items()}
        write_arrays(folder, utterance, mri.samples(utterance), sensors=sensors)
    kept = mri.index.model_dump(include={"language", "data_sources", "utterances"})
    return write_index(folder, CorpusIndex(**kept, articulators=[], sensors=list(points)))
