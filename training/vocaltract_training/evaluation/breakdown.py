"""A model's errors, summed up by phone or by utterance."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Utterance

_MEASURES = ("part", "frames", "rmse_mm", "mean_shape_rmse_mm")

Rows = Iterator[tuple[object, ...]]


@dataclass(frozen=True)
class FrameErrors:
    """Root mean square errors in mm, as [frame, part], over the utterances in turn. NaN where unmeasured."""

    utterances: Sequence[Utterance]
    parts: list[str]
    model: Array
    mean_shape: Array

    def by_utterance(self) -> Rows:
        yield "utterance", "speaker", "text", *_MEASURES
        ends = np.cumsum([each.frames for each in self.utterances])
        for each, end in zip(self.utterances, ends, strict=True):
            yield from self._rows((each.id, each.speaker, each.text), range(end - each.frames, end))

    def by_phone(self) -> Rows:
        yield "phone", "speaker", *_MEASURES
        frames = defaultdict(list)
        keys = ((phone, each.speaker) for each in self.utterances for *_, phone in each.labelled_frames())
        for frame, key in enumerate(keys):
            frames[key].append(frame)
        for key in sorted(frames):
            yield from self._rows(key, frames[key])

    def _rows(self, key: Sequence[str], frames: Sequence[int]) -> Rows:
        for part, model, mean in zip(
            self.parts, self.model[frames].T, self.mean_shape[frames].T, strict=True
        ):
            if (known := np.isfinite(model)).any():
                means = (round(float(each[known].mean()), 3) for each in (model, mean))
                yield *key, part, int(known.sum()), *means
