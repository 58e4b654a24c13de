"""Builds the shipped listener from the data folder. Run again, it carries on at its last finished stage."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from threadpoolctl import threadpool_limits
from torch import nn

from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import DEFAULT_LISTENER, Catalogue
from vocaltract_training.common.model_writer import record_scores
from vocaltract_training.corpus.format import Split
from vocaltract_training.evaluation.practice import practice_scores
from vocaltract_training.listening.examples import speaker_examples
from vocaltract_training.listening.head_training import train_head
from vocaltract_training.listening.judge_cases import speaker_cases
from vocaltract_training.listening.judge_training import train_judge
from vocaltract_training.listening.model_folder import export_hearing, write_listener
from vocaltract_training.listening.networks import Encoder
from vocaltract_training.public_data.practice_speech import Attempt, attempts, rooms

_EPOCHS = 6

_Made = TypeVar("_Made")


def rebuild_listener(data: Path, work: Path, models: Path) -> None:
    """The judge is fitted to the installed audio model, so rebuild it whenever that changes."""
    encoder, hearing = (work / DEFAULT_LISTENER / name for name in ("encoder.onnx", "hearing.onnx"))
    real_rooms = rooms(data, test=False)
    if not hearing.exists():
        frozen = Encoder.pretrained()
        export_hearing(frozen, encoder, "features")
        examples = by_speaker(
            partial(speaker_examples, encoder=encoder, real_rooms=real_rooms), data, "train"
        )
        export_hearing(nn.Sequential(frozen, train_head(examples, _EPOCHS)), hearing, "log_posteriors")
    cases = by_speaker(partial(speaker_cases, listener=hearing, real_rooms=real_rooms), data, "valid")
    write_listener(models / DEFAULT_LISTENER, hearing, train_judge(cases))
    record_scores(models / DEFAULT_LISTENER, practice_scores(Inverter(Catalogue(models)), data))


def by_speaker(make: Callable[[Sequence[Attempt]], list[_Made]], data: Path, split: Split) -> list[_Made]:
    speakers = defaultdict(list)
    for attempt in attempts(data):
        if attempt.split == split:
            speakers[attempt.speaker].append(attempt)
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        return [
            each for made in pool.map(make, sorted(speakers.values(), key=len, reverse=True)) for each in made
        ]
