"""The USC 75-speaker corpus, whose VCV recordings have a known order of tokens but no times."""

import re
from collections.abc import Sequence
from pathlib import Path

from rich.progress import track

from vocaltract.errors import InputError
from vocaltract.mri.classification import Token
from vocaltract.mri.classifier import VcvModel
from vocaltract_training.corpus.clips import Clip, read_video, split_by_speaker

_NAME = re.compile(r"(sub\d+)_2drt_\d+_vcv([123])_r\d+_video\.mp4")
_CONSONANTS = {"1": "p t k b d g", "2": "th s sh m n l", "3": "f v r h w j"}
# So many vowels in a row that fit their neighbours' labels are no misreading.
_LEAST_SHIFTED = 3


def import_usc75(corpus: Path, model: VcvModel) -> tuple[list[Clip], list[str]]:
    """The tokens of every VCV recording below a folder, and a line about each doubt.

    A token that the model misreads stays in: without the hard ones, every later score would be too high.
    """
    recordings = [
        (path, name) for path in sorted(corpus.rglob("*.mp4")) if (name := _NAME.fullmatch(path.name))
    ]
    if not recordings:
        raise InputError(f"{corpus} holds no recording named like sub001_2drt_01_vcv1_r1_video.mp4.")
    clips, problems = [], []
    for path, name in track(recordings, "Finding tokens"):
        try:
            tokens = model.classify_video(read_video(path), split=True).tokens
            labels = labels_in_order(tokens, name[2])
        except InputError as error:
            problems.append(f"{path.name} was left out. {error}")
            continue
        for token, label in zip(tokens, labels, strict=True):
            clips.append(Clip(video=path, label=label, speaker=name[1], start=token.start, end=token.end))
            if not _has_vowel_of(token, label):
                problems.append(
                    f"{path.name}: {label} at {token.start:g} s looks like {token.label}. Check it."
                )
    return split_by_speaker(clips), problems


def labels_in_order(tokens: Sequence[Token], stimulus: str) -> list[str]:
    """The stimulus list, if these tokens are that list. One lost and one added would pass a count alone."""
    labels = [vowel + consonant + vowel for consonant in _CONSONANTS[stimulus].split() for vowel in "aui"]
    if len(tokens) != len(labels):
        raise InputError(f"{len(tokens)} tokens were found, not {len(labels)}. List them by their times.")
    if max(_shifted_run(tokens, labels, shift) for shift in (-1, 1)) >= _LEAST_SHIFTED:
        raise InputError("Its vowels do not come in the order a, u, i. List its tokens by their times.")
    return labels


def _shifted_run(tokens: Sequence[Token], labels: Sequence[str], shift: int) -> int:
    """How many more vowels fit if the likeliest stretch of tokens is moved by one place."""
    best = run = 0
    for place, token in enumerate(tokens):
        gain = _has_vowel_of(token, labels[(place + shift) % len(labels)]) - _has_vowel_of(
            token, labels[place]
        )
        run = max(0, run + gain)
        best = max(best, run)
    return best


def _has_vowel_of(token: Token, label: str) -> bool:
    return next(iter(token.vowel), None) == label[0]
