"""The USC-TIMIT sentence videos: ten anatomies with known text, some with tissue masks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.io import loadmat

from vocaltract.media.video import Video, decode_video
from vocaltract.units import Floats
from vocaltract_training.public_data.speech_sources import usc_prompts

# Some files declare another rate than the one at which they were recorded.
SENTENCE_RATE = 23.18


@dataclass(frozen=True)
class Sentence:
    path: Path
    speaker: str
    text: str
    video: Video

    @property
    def session(self) -> str:
        """Sentences that share an anatomy and a look."""
        return f"{self.path.parent.name}/{self.speaker}"

    def mean_masks(self) -> Floats | None:
        """The upper face, the jaw with the tongue, and the rear wall, averaged over time."""
        path = self.path.with_suffix(".mat")
        if not path.is_file():
            return None
        frames = loadmat(path, simplify_cells=True)["masks"]
        masks = [[frame[f"mask{number}"] for number in (1, 2, 3)] for frame in frames]
        mean: Floats = np.array(masks, np.float32).mean(0)
        return mean


def read_sentences(data: Path) -> list[Sentence]:
    prompts = usc_prompts(data)
    sentences = []
    for path in sorted((data / "usc-timit").glob("video*/*.mp4")):
        speaker, number = path.stem.split("_")
        video = decode_video(path.read_bytes(), fps=SENTENCE_RATE)
        sentences.append(Sentence(path, speaker, prompts[int(number)], video))
    return sentences
