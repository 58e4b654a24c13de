"""The `manifest.json` of a model folder: all that serving needs to know about the graph beside it."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, PositiveInt

MANIFEST_FILE = "manifest.json"
GRAPH_FILE = "model.onnx"
CARD_FILE = "README.md"


def _distinct(names: list[str]) -> list[str]:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{twice[0]!r} is listed twice")
    return names


Line = list[tuple[float, float]]
Names = Annotated[list[str], AfterValidator(_distinct)]


class Manifest(BaseModel):
    """What every model states. A model's name is its folder's name."""

    format_version: Literal[1] = 1
    description: str
    checksums: dict[str, str] = Field(description="SHA-256 of each graph file, by file name.")
    data_sources: list[str]
    scores: dict[str, Any] = {}


class LiveWindow(BaseModel):
    """Frame k of a causal model reads samples `k * hop - before` up to `k * hop + after`."""

    before: int
    after: int
    state_size: int


class InversionManifest(Manifest):
    """A model that gives contours. `docs/model-folders.md` lists its graph's inputs and outputs."""

    task: Literal["inversion"] = "inversion"
    input: Literal["mfcc", "wav2vec2", "phonemes"]
    frame_rate: PositiveInt
    live: LiveWindow | None = Field(None, description="Set for a causal model.")
    language: str | None = Field(None, description="`en` allows English text and ARPAbet.")
    inventory: Names = Field(description="Symbols in the graph's order, silence first.")
    durations: dict[str, float] = Field(description="Typical seconds of each symbol.")
    articulators: Names
    outlines: Names = Field(description="Further moving parts, after the articulators in `shapes`.")
    fixed: dict[str, Line]
    contact: bool = Field(description="Whether closures are made to touch and collisions are removed.")


class VcvManifest(Manifest):
    """A model that labels real-time MRI clips."""

    task: Literal["vcv"] = "vcv"
    input: Literal["video"] = "video"
    labels: Names
    frames: Literal["registered", "whole"] = Field(
        "registered", description="Whether the graph reads views fitted to the atlas, or frames as they are."
    )


class ListenerManifest(Manifest):
    """A model that `/compare` uses beside any audio model of its language and inventory."""

    task: Literal["listening"] = "listening"
    input: Literal["audio"] = "audio"
    language: str
    inventory: Names


AnyManifest = Annotated[InversionManifest | VcvManifest | ListenerManifest, Field(discriminator="task")]
