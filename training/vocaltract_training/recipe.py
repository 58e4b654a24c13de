"""Every setting of an inversion model and its training, and the named presets."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from vocaltract.errors import InputError

Input = Literal["mfcc", "wav2vec2", "phonemes"]


class Recipe(BaseModel):
    """The defaults are the paper's."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    input: Input = Field("mfcc", description="What the network reads.")
    corrected: bool = Field(False, description="Use the corpus's corrected segmentation.")
    encoder: str = Field("facebook/wav2vec2-base-960h", description="CTC checkpoint for `wav2vec2` input.")

    mel_bands: PositiveInt = Field(40, description="Mel filters from which the MFCCs are computed.")
    cepstra: PositiveInt = Field(13, description="MFCCs kept of each window, before deltas.")
    windows: int = Field(1, ge=1, le=2, description="25 ms analysis windows in each 20 ms frame.")
    causal: bool = Field(False, description="Look 32 ms ahead at most, for streaming.")

    dense_units: PositiveInt = Field(
        300, description="Width of the dense layers; with `residual`, the first."
    )
    lstm_units: PositiveInt = Field(300, description="Width of each LSTM layer, in each direction.")
    lstm_layers: PositiveInt = Field(2, description="LSTM layers after the two dense ones.")
    residual: bool = Field(False, description="Layer normalisation and skip connections around the LSTMs.")
    dropout: float = Field(0, ge=0, lt=1, description="Share dropped before each LSTM and the output.")
    components: PositiveInt | None = Field(None, description="Predict principal components, not coordinates.")
    extras: bool = Field(False, description="Add gestures, phonemes, voicing and confidence.")
    outlines: bool | None = Field(
        None, description="Predict the corpus's outlines too. Unset: with `extras`."
    )

    loss: Literal["mse", "distance"] = Field("mse", description="A frame's mean squared error, or its root.")
    optimizer: Literal["adam", "muon"] = Field(
        "adam", description="For the hidden matrices; AdamW has the rest."
    )
    learning_rate: PositiveFloat = Field(1e-3, description="The rate throughout, or with `anneal` its peak.")
    weight_decay: float = Field(0, ge=0, description="As in AdamW. With Muon, of the hidden matrices alone.")
    anneal: bool = Field(False, description="Warm the rate up, and lower it to nothing by the last epoch.")
    epochs: PositiveInt = Field(300, description="The most passes over the training split.")
    patience: PositiveInt = Field(10, description="Stop after so many epochs with no lower validation loss.")
    batch_size: PositiveInt = Field(10, description="Utterances or stretches in a step, for each process.")
    seed: int = Field(0, description="Decides the first weights, the batches and their augmentation.")

    chunk_frames: PositiveInt | None = Field(
        None, description="Train on stretches this long, not utterances."
    )
    edited_share: float = Field(0, ge=0, le=1, description="Stretches that are cut up, held or silent.")
    augment: bool = Field(False, description="Vary tempo and, for MFCCs, voice, room and microphone.")
    source_weights: dict[str, float] = Field({}, description="How often to draw each source, per frame.")

    int8: bool = Field(False, description="Export 8-bit LSTMs, if the shapes stay within 0.05 mm.")

    @property
    def has_outlines(self) -> bool:
        return self.extras if self.outlines is None else self.outlines

    def changed(self, **changes: Any) -> "Recipe":
        try:
            return Recipe.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
            raise InputError(f"Bad setting. {faults}. Settings: {', '.join(Recipe.model_fields)}.") from error


_TUNED = Recipe(
    residual=True,
    components=32,
    extras=True,
    loss="distance",
    optimizer="muon",
    learning_rate=3e-3,
    weight_decay=0.03,
    anneal=True,
    batch_size=32,
    chunk_frames=100,
    augment=True,
)
_AUDIO = _TUNED.changed(
    mel_bands=64,
    cepstra=32,
    windows=2,
    dense_units=256,
    lstm_units=128,
    lstm_layers=3,
    edited_share=0.45,
    batch_size=48,
    learning_rate=3.5e-3,
    epochs=18,
    int8=True,
)

PRESETS = {
    "paper": Recipe(),
    "audio": _AUDIO,
    "live": _AUDIO.changed(causal=True, dense_units=224, lstm_units=224, lstm_layers=2, epochs=8),
    "phonemes": _TUNED.changed(
        input="phonemes",
        dense_units=128,
        lstm_units=64,
        dropout=0.2,
        weight_decay=0.1,
        edited_share=0.2,
        batch_size=16,
        epochs=40,
        patience=40,
    ),
}


def with_assignments(recipe: Recipe, assignments: Sequence[str]) -> Recipe:
    """Applies `name=value` settings from the command line."""
    pairs = (assignment.partition("=") for assignment in assignments)
    return recipe.changed(**{name: None if value == "none" else value for name, _, value in pairs})
