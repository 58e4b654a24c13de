"""The library's short way in: one call, with the models loaded on first use."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np

from vocaltract.anatomy import SAMPLE_RATE, Floats
from vocaltract.audio import convert_samples
from vocaltract.comparison import Comparison
from vocaltract.errors import InputError, LimitError
from vocaltract.inversion import Inversion
from vocaltract.inverter import Audio, Inverter
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.model_folder import Catalogue
from vocaltract.phonemes.notation import Alphabet
from vocaltract.phonemes.script import Phonemes

File = str | os.PathLike[str] | bytes


def invert(
    audio: File | Floats | None = None,
    *,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    textgrid: File | None = None,
    tier: str | None = None,
    alphabet: Alphabet | None = None,
    sample_rate: int | None = None,
    model: str | os.PathLike[str] | None = None,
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
        model=name,
    )


def compare(
    attempt: File | Floats,
    target: File | Floats | None = None,
    *,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    alphabet: Alphabet | None = None,
    sample_rate: int | None = None,
    model: str | os.PathLike[str] | None = None,
    models_dir: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Comparison:
    """An attempt against its target, sound by sound.

    The target is a model recording, English text, or phonemes between slashes or square brackets. `text`
    and `phonemes` give it with no guessing, or say what the model recording says.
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
        alphabet=alphabet,
        model=name,
    )


def inverter_for(
    model: str | os.PathLike[str] | None, models_dir: str | os.PathLike[str] | None, limits: Limits
) -> tuple[Inverter, str | None]:
    """An inverter that has the model, and the model's name in it."""
    further = () if models_dir is None else (Path(models_dir).resolve(),)
    if model is None or (isinstance(model, str) and Path(model).name == model):
        return _inverter(further, limits), model
    folder = Path(model).resolve()
    return _inverter((*further, folder), limits), folder.name


def read_file(file: File, limits: Limits = DEFAULT_LIMITS) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(limits.max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {os.fspath(file)}: {error.strerror}.") from error
    if len(data) > limits.max_bytes:
        raise LimitError(f"{os.fspath(file)} is larger than the limit of {limits.max_bytes:,} bytes.")
    return data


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
    """Whether it ends as a file's name does, and not as a sentence does."""
    suffix = target.rpartition(".")[2]
    return "." in target and 3 <= len(suffix) <= 4 and suffix.isalnum() and suffix[0].isalpha()
