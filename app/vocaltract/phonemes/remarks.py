"""What a reply says about the user's text, beside the shapes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field


@dataclass(frozen=True)
class Guess:
    """A word that the dictionary lacks, and how it was read."""

    text: Annotated[str, Field(description="The word as it was written.", examples=["Peppa"])]
    phonemes: Annotated[list[str], Field(description="The model's symbols.", examples=[["p", "ɛ", "p", "ə"]])]


@dataclass(frozen=True)
class Mismatch:
    """A stretch in which the text and the sound do not belong together."""

    kind: Annotated[
        Literal["not_said", "not_in_text", "other_words"],
        Field(description="Text without speech, speech without text, or other speech in the text's place."),
    ]
    text: Annotated[str, Field(description="The words as written; empty for `not_in_text`.")]
    word: Annotated[
        int, Field(description="How many words of the text, as spaces part them, come before the stretch.")
    ]
    start: Annotated[float, Field(description="Seconds. For `not_said`, where the words were due.")]
    end: Annotated[float, Field(description="Seconds. For `not_said`, the same as `start`.")]
