"""A small network's pronunciation of a word that the dictionary lacks."""

from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.transcript import Pronunciation

GRAPH = Path(__file__).with_name("letter_to_sound.onnx")
LETTERS = "abcdefghijklmnopqrstuvwxyz'"


def letter_indices(word: str) -> NDArray[np.int64]:
    return np.array([LETTERS.index(letter) for letter in word], np.int64)


def sounds_of(word: str, graph: Path = GRAPH) -> Pronunciation:
    """The graph scores the English inventory twice for each letter. Index 0 stands for no sound."""
    scores = _session(graph).run(None, {"letters": letter_indices(word)[None]})[0][0]
    return tuple(ENGLISH[index] for index, _ in groupby(scores.argmax(axis=1).tolist()) if index)


@cache
def _session(graph: Path) -> onnxruntime.InferenceSession:
    return open_session(graph)
