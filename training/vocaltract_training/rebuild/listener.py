"""Builds the shipped listener from the data folder. Run again, it carries on at its last finished stage."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import DEFAULT_LISTENER, Catalogue
from vocaltract_training.common.model_writer import record_scores
from vocaltract_training.corpus.format import Split
from vocaltract_training.evaluation.practice import practice_scores
from vocaltract_training.listening.examples import Example, examples_of
from vocaltract_training.listening.judge_cases import speaker_cases
from vocaltract_training.listening.judge_training import train_judge
from vocaltract_training.listening.listener_training import train_listener
from vocaltract_training.listening.model_folder import export_hearing, write_listener
from vocaltract_training.listening.networks import Encoder
from vocaltract_training.listening.pieces import voice_of
from vocaltract_training.listening.rooms import Rooms
from vocaltract_training.public_data.practice_speech import Attempt, attempts, rooms

_CYCLES = ((40, 1.5e-3), (26, 1e-3))

_Made = TypeVar("_Made")


def rebuild_listener(data: Path, work: Path, models: Path) -> None:
    """The judge is fitted to the installed audio model, so rebuild it whenever that changes."""
    hearing, real_rooms = work / DEFAULT_LISTENER / "hearing.onnx", rooms(data, test=False)
    if not hearing.exists():
        voices, random = by_speaker(voice_of, data, "train"), np.random.default_rng(0)
        places = Rooms(*real_rooms, random)

        def new_examples() -> Iterator[Example]:
            return (each for voice in voices for each in examples_of(voice, places, random))

        export_hearing(train_listener(Encoder.pretrained(), new_examples, _CYCLES), hearing)
    made = by_speaker(partial(speaker_cases, listener=hearing, real_rooms=real_rooms), data, "valid")
    cases = [case for own in made for case in own]
    write_listener(models / DEFAULT_LISTENER, hearing, train_judge(cases))
    record_scores(models / DEFAULT_LISTENER, practice_scores(Inverter(Catalogue(models)), data))


def by_speaker(make: Callable[[Sequence[Attempt]], _Made], data: Path, split: Split) -> list[_Made]:
    speakers = defaultdict(list)
    for attempt in attempts(data):
        if attempt.split == split:
            speakers[attempt.speaker].append(attempt)
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        return list(pool.map(make, sorted(speakers.values(), key=len, reverse=True)))
