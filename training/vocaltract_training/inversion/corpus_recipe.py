"""Chooses the recipe for a user's corpus. The presets were made for the public data, which is larger."""

import math
from collections.abc import Sequence
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.inversion.run import Trained
from vocaltract_training.recipe import PRESETS, Recipe, with_assignments

_WANTED_STEPS, _LEAST_STEPS = 500, 200
_SMALLEST_BATCH = 8
# A few speakers' sensors should correct a model, and not replace what it learnt from many voices.
_SENSOR_RATE_SHARE = 0.25
# fmt: off
_NETWORK = (
    "input", "encoder", "mel_bands", "cepstra", "windows", "causal", "dense_units", "lstm_units",
    "lstm_layers", "residual", "components", "extras", "outlines",
)
# fmt: on


def has_audio(corpus: Corpus) -> bool:
    try:
        for utterance in corpus.index.utterances[:1]:
            corpus.array(utterance, "samples")
    except InputError:
        return False
    return True


def _suited(recipe: Recipe, corpus: Corpus) -> Recipe:
    # With sensors, the first model supplies missing phones.
    if not (corpus.index.sensors or any(utterance.phones for utterance in corpus.index.utterances)):
        recipe = recipe.changed(extras=False, outlines=recipe.has_outlines, edited_share=0)
    if recipe.chunk_frames is None:
        return recipe
    stretches = max(1, sum(utterance.frames for utterance in corpus.split("train")) // recipe.chunk_frames)
    size = min(recipe.batch_size, max(_SMALLEST_BATCH, recipe.epochs * stretches // _WANTED_STEPS))
    epochs = max(recipe.epochs, math.ceil(_LEAST_STEPS / math.ceil(stretches / size)))
    # The last, slow epochs of an annealed run are its best, and short epochs are noisy.
    return recipe.changed(batch_size=size, epochs=epochs, patience=max(recipe.patience, epochs))


def _for_sensors(corpus: Corpus, preset: str | None, parent: Path | None, settings: Sequence[str]) -> Recipe:
    if preset or not parent:
        raise InputError(
            "Sensors show no whole tract. Give a model to --start-from, such as english-audio, and no preset."
        )
    own = Trained.load(parent).info.recipe
    gentler = own.changed(
        source_weights={}, corrected=False, learning_rate=own.learning_rate * _SENSOR_RATE_SHARE
    )
    recipe = with_assignments(_suited(gentler, corpus), settings)
    if changed := [name for name in _NETWORK if getattr(recipe, name) != getattr(own, name)]:
        raise InputError(
            f"Training on sensors keeps the first model's network, so {changed[0]} cannot be set."
        )
    return recipe


def recipe_for(corpus: Corpus, preset: str | None, parent: Path | None, settings: Sequence[str]) -> Recipe:
    """The preset, else the recipe of the model to start from, else the one for what the corpus holds."""
    if preset and preset not in PRESETS:
        raise InputError(f"There is no preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
    if corpus.index.sensors:
        return _for_sensors(corpus, preset, parent, settings)
    if parent and not preset:
        recipe = Trained.load(parent).info.recipe.changed(source_weights={})
    else:
        recipe = PRESETS[preset or ("audio" if has_audio(corpus) else "phonemes")]
    return with_assignments(_suited(recipe, corpus), settings)
