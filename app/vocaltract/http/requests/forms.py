"""The fields that each route takes in its body."""

import re
from typing import Annotated, Any

import orjson
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StrictFloat,
    Tag,
    WithJsonSchema,
)
from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

from vocaltract.inverter import Alphabet, Dialect, Strictness

BINARY_SCHEMA = {"type": "string", "format": "binary", "contentMediaType": "application/octet-stream"}
MEDIA_FIELDS = frozenset({"audio", "target_audio", "video"})

# Square brackets alone do not make JSON: phonetic transcriptions have them too.
_JSON_LIST = re.compile(r'\s*\[\s*["{]')


def _as_text(value: Any) -> Any:
    """A form's fields arrive as bytes. Text from a file may start with a byte-order mark."""
    return value.decode("utf-8-sig") if isinstance(value, bytes) else value


FileBytes = Annotated[bytes, WithJsonSchema(BINARY_SCHEMA)]
Text = Annotated[str, BeforeValidator(_as_text)]


class Body(BaseModel):
    """Base of the fields that a route takes."""

    model_config = ConfigDict(extra="forbid")


class TimedPhoneme(TypedDict):
    symbol: str
    start: StrictFloat
    end: StrictFloat


def _listed(value: Any) -> Any:
    value = _as_text(value)
    return orjson.loads(value) if isinstance(value, str) and _JSON_LIST.match(value) else value


def _kind(value: Any) -> str:
    if not isinstance(value, list):
        return "string"
    return "timed" if not value or isinstance(value[0], dict) else "symbols"


# Without `fail_fast`, a long list of wrong items makes gigabytes of findings.
Phonemes = Annotated[
    Annotated[str, Tag("string")]
    | Annotated[list[str], Tag("symbols"), Field(min_length=1, fail_fast=True)]
    | Annotated[list[TimedPhoneme], Tag("timed"), Field(fail_fast=True)],
    Discriminator(_kind),
    BeforeValidator(_listed),
]


class ModelChoice(Body):
    model: Text | None = Field(None, description="As in the query.")


class Wording(ModelChoice):
    text: Text | None = Field(
        None, description="English words, and /phonemes/ between slashes.", examples=["rabbit"]
    )
    phonemes: Phonemes | None = Field(
        None, description="IPA, ARPAbet or SAMPA, with or without times in seconds."
    )
    alphabet: Annotated[Alphabet, BeforeValidator(_as_text)] | None = Field(
        None, description="Unset: told from the symbols."
    )
    dialect: Annotated[Dialect, BeforeValidator(_as_text)] | None = Field(
        None, description="Whose pronunciations and phonetic symbols are meant. Unset: `en-US`."
    )


class InvertJson(Wording):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"text": "rabbit"},
                {"phonemes": "ɑ p ɑ"},
                {
                    "phonemes": [
                        {"symbol": "AA", "start": 0, "end": 0.2},
                        {"symbol": "P", "start": 0.2, "end": 0.3},
                    ],
                    "alphabet": "arpabet",
                },
            ]
        }
    )


class InvertForm(Wording):
    audio: FileBytes | None = Field(None, description="A recording. `text` or `phonemes` are aligned to it.")
    textgrid: FileBytes | None = Field(None, description="A Praat TextGrid.")
    tier: Text | None = Field(None, description="The TextGrid's phone tier. Unset: found by its contents.")


class CompareForm(Wording):
    audio: FileBytes = Field(description="The attempt.")
    target_audio: FileBytes | None = Field(None, description="A model recording, as the target.")
    choices: Text | None = Field(
        None, description="Words with commas between, in place of a target. The nearest becomes the target."
    )
    focus: Text | None = Field(
        None, description="The sounds being practised, such as `r` or `s,z`. Only they decide the verdicts."
    )
    accept: Text | None = Field(
        None, description="Further pronunciations that are right, such as `bath=/bɑf/, three=/fɹi/`."
    )
    strictness: Annotated[Strictness, BeforeValidator(_as_text)] = Field(
        "normal", description="How near to the target a sound must be."
    )


class VcvForm(ModelChoice):
    video: FileBytes = Field(description="MP4, AVI, WebM, GIF, DICOM, a zip of frames, or `.npy`.")
    fps: float | None = Field(None, allow_inf_nan=False, description="Overrides a wrong or missing rate.")
    split: bool | None = Field(None, description="Whether to look for several tokens. Unset: by length.")
    use_sound: bool = Field(False, description="Settle voicing (p/b, t/d, k/g) from the sound track.")
