"""The two VCV speakers in the data folder: one to train on, and one to test on."""

from pathlib import Path

from vocaltract_training.common.table import rows_of
from vocaltract_training.corpus.clips import Clip

# The listed windows are of uneven length and some start late, so tokens are cut around their consonant.
_BEFORE, _AFTER = 0.42, 0.45


def training_clips(data: Path) -> list[Clip]:
    folder = data / "usc-vcv" / "train"
    return [
        Clip(
            video=folder / f"{row['recording']}_video.mp4",
            label=row["label"],
            speaker=row["recording"].partition("_")[0],
            start=float(row["consonant_s"]) - _BEFORE,
            end=float(row["consonant_s"]) + _AFTER,
            consonant_time=float(row["consonant_s"]),
            split="train",
        )
        for row in rows_of(folder / "tokens.csv", "recording", "label", "consonant_s")
    ]


def unseen_clips(data: Path) -> list[Clip]:
    paths = sorted((data / "usc-vcv" / "test-speaker").glob("*.mp4"))
    return [Clip(video=path, label=path.stem, speaker="sub006", split="test") for path in paths]
