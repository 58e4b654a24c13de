"""`vocaltract.invert` and `vocaltract.compare`."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.result import Inversion
from vocaltract.inverter import Accept, Alphabet, Audio, Dialect, Inverter, Phonemes, Strictness
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.audio import convert_samples
from vocaltract.media.files import File, read_file
from vocaltract.model_folder.catalogue import Catalogue, Model, model_path
from vocaltract.practice.comparison import Comparison
from vocaltract.units import SAMPLE_RATE, Floats

_FILE_SUFFIX = re.compile(r"\.([a-z][a-z0-9]{1,3}|3g[p2])$", re.IGNORECASE)


def invert(
    audio: File | Floats | None = None,
    *,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    textgrid: File | None = None,
    tier: str | None = None,
    alphabet: Alphabet | None = None,
    dialect: Dialect | None = None,
    sample_rate: int | None = None,
    model: Model | None = None,
    models_dir: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Inversion:
    """The vocal tract over time, for audio, for English text, phonemes or a TextGrid, or for both.

    A file is a path or its bytes; an array of samples needs its `sample_rate`. A model is a name or a
    model folder, and `models_dir` holds further ones. Raises `InputError` if the input cannot be used.
    """
    inverter, name = inverter_for(model, models_dir, limits)
    return inverter.invert(
        None if audio is None else _audio(audio, sample_rate, limits),
        text=text,
        phonemes=phonemes,
        textgrid=None if textgrid is None else read_file(textgrid, limits),
        tier=tier,
        alphabet=alphabet,
        dialect=dialect,
        model=name,
    )


def compare(
    attempt: File | Floats,
    target: File | Floats | None = None,
    *,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    choices: str | Sequence[str] | None = None,
    focus: str | Sequence[str] | None = None,
    accept: Accept | None = None,
    alphabet: Alphabet | None = None,
    dialect: Dialect | None = None,
    strictness: Strictness = "normal",
    sample_rate: int | None = None,
    model: Model | None = None,
    models_dir: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Comparison:
    """An attempt against its target, sound by sound.

    The target is a model recording, English text, or phonemes between slashes or square brackets. `text`
    and `phonemes` give it with no guessing, or say what the model recording says. In its place, `choices`
    are words of which the nearest is taken. With a `focus`, only those sounds decide the verdicts.
    `accept` lists further pronunciations, as in `{"bath": "/bɑf/"}`.
    """
    inverter, name = inverter_for(model, models_dir, limits)
    if isinstance(target, str) and text is None and phonemes is None:
        if target[:1] + target[-1:] in ("//", "[]"):
            target, phonemes = None, target
        elif not _names_a_file(target):
            target, text = None, target
    return inverter.compare(
        _audio(attempt, sample_rate, limits),
        text=text,
        phonemes=phonemes,
        recording=None if target is None else _audio(target, sample_rate, limits),
        choices=choices,
        focus=focus,
        accept=accept,
        alphabet=alphabet,
        dialect=dialect,
        strictness=strictness,
        model=name,
    )


def inverter_for(
    model: Model | None, models_dir: str | os.PathLike[str] | None, limits: Limits
) -> tuple[Inverter, str | None]:
    """An inverter that has the model, and the model's name in it."""
    further = () if models_dir is None else (Path(models_dir).resolve(),)
    if model and (folder := model_path(model)):
        return _inverter((*further, folder), limits), folder.name
    return _inverter(further, limits), str(model) if model else None


@lru_cache(maxsize=4)
def _inverter(further: tuple[Path, ...], limits: Limits) -> Inverter:
    return Inverter(Catalogue(*further), limits)


def _audio(audio: File | Floats, sample_rate: int | None, limits: Limits) -> Audio:
    if not isinstance(audio, np.ndarray):
        return read_file(audio, limits)
    if sample_rate is None:
        raise InputError(f"An array of samples needs its rate, such as sample_rate={SAMPLE_RATE}.")
    return convert_samples(audio, int(sample_rate), limits)


def _names_a_file(target: str) -> bool:
    """Whether it is a file's name, or ends as one does and a sentence does not."""
    # Unlike Path.is_file, this does not fail on a text that is too long to be a name.
    exists = os.path.isfile(target)  # noqa: PTH113
    if exists and target.isalpha():
        raise InputError(f"{target!r} is a word and also a file here. Write ./{target}, or give it as text.")
    return exists or bool(_FILE_SUFFIX.search(target))
