"""The fields that each route takes in its body."""

import re
from typing import Annotated, Any

import orjson
from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, StrictFloat, Tag
from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

from vocaltract.http.requests.bodies import Body, FileBytes, Text, as_text
from vocaltract.inverter import Alphabet

# Square brackets alone do not make JSON: phonetic transcriptions have them too.
_JSON_LIST = re.compile(r'\s*\[\s*["{]')


class TimedPhoneme(TypedDict):
    symbol: str
    start: StrictFloat
    end: StrictFloat


def _listed(value: Any) -> Any:
    value = as_text(value)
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


class Transcript(ModelChoice):
    text: Text | None = Field(None, description="English words.")
    phonemes: Phonemes | None = Field(None, description="IPA or ARPAbet, with or without times in seconds.")
    alphabet: Annotated[Alphabet, BeforeValidator(as_text)] | None = Field(
        None, description="Unset: told from the symbols."
    )


class InvertJson(Transcript):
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


class InvertForm(Transcript):
    audio: FileBytes | None = Field(None, description="A recording. `text` or `phonemes` are aligned to it.")
    textgrid: FileBytes | None = Field(None, description="A Praat TextGrid.")
    tier: Text | None = Field(None, description="The TextGrid's phone tier. Unset: found by its contents.")


class CompareForm(Transcript):
    audio: FileBytes = Field(description="The attempt.")
    target_audio: FileBytes | None = Field(None, description="A model recording, as the target.")


class VcvForm(ModelChoice):
    video: FileBytes = Field(description="MP4, AVI, WebM, GIF, DICOM, a zip of frames, or `.npy`.")
    fps: float | None = Field(None, allow_inf_nan=False, description="Overrides a wrong or missing rate.")
    split: bool | None = Field(None, description="Whether to look for several tokens. Unset: by length.")
    use_sound: bool = Field(False, description="Settle voicing (p/b, t/d, k/g) from the sound track.")
