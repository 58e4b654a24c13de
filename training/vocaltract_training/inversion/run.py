"""A training run's folder: what was trained, and its best weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import BaseModel, ValidationError
from safetensors.torch import load_file

from vocaltract.errors import InputError
from vocaltract_training.common.model_writer import WEIGHTS_FILE, write_weights
from vocaltract_training.corpus.format import CorpusIndex
from vocaltract_training.inversion.network import InversionNetwork
from vocaltract_training.inversion.shape_codec import ShapeCodec
from vocaltract_training.recipe import Recipe

INFO_FILE = "training.json"


class RunInfo(BaseModel):
    recipe: Recipe
    anatomy: CorpusIndex
    inventory: list[str]
    durations: dict[str, float]
    shifts: int


@dataclass(frozen=True)
class Trained:
    """A model folder holds these two files as well, so training can start from a served model."""

    info: RunInfo
    network: InversionNetwork
    codec: ShapeCodec

    def save(self, folder: Path) -> None:
        codec = {"mean": torch.from_numpy(self.codec.mean), "basis": torch.from_numpy(self.codec.basis)}
        write_weights(folder / WEIGHTS_FILE, self.network.state_dict() | codec)
        (folder / INFO_FILE).write_text(self.info.model_dump_json() + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Trained":
        try:
            info = RunInfo.model_validate_json((folder / INFO_FILE).read_bytes())
            weights = load_file(folder / WEIGHTS_FILE)
        except (OSError, ValidationError) as error:
            raise InputError(f"{folder} is not a training run or an inversion model: {error}") from error
        codec = ShapeCodec(weights.pop("mean").numpy(), weights.pop("basis").numpy(), info.shifts)
        return cls.of(info, weights, codec)

    @classmethod
    def of(cls, info: RunInfo, weights: Mapping[str, torch.Tensor], codec: ShapeCodec) -> "Trained":
        network = InversionNetwork(
            info.recipe, len(weights["input_mean"]), len(codec.basis), len(info.inventory)
        )
        network.load_state_dict(weights)
        return cls(info, network.eval(), codec)
