"""The whole job: choose a model, read the input, give the shapes."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from vocaltract.anatomy import Floats
from vocaltract.comparison import Comparison
from vocaltract.inversion import Inversion, InversionModel
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.model_folder import DEFAULT_RUNTIME, Catalogue, Runtime
from vocaltract.phonemes.symbols import Phone

Alphabet = Literal["ipa", "arpabet"]
Phonemes = str | Sequence[str] | Sequence[Phone] | Sequence[Mapping[str, Any]]


class Inverter:
    """Loads a catalogue's inversion models as they are needed. Threads may share it."""

    def __init__(
        self, catalogue: Catalogue, limits: Limits = DEFAULT_LIMITS, runtime: Runtime = DEFAULT_RUNTIME
    ) -> None:
        raise NotImplementedError

    def model(self, name: str) -> InversionModel:
        raise NotImplementedError

    def warm_up(self) -> None:
        """Load, check and run every inversion model, so that no request is the slow first one."""
        raise NotImplementedError

    def invert(
        self,
        audio: bytes | Floats | None = None,
        *,
        text: str | None = None,
        phonemes: Phonemes | None = None,
        textgrid: bytes | None = None,
        tier: str | None = None,
        alphabet: Alphabet | None = None,
        model: str | None = None,
    ) -> Inversion:
        raise NotImplementedError

    def compare(
        self,
        attempt: bytes | Floats,
        *,
        text: str | None = None,
        phonemes: Phonemes | None = None,
        recording: bytes | Floats | None = None,
        alphabet: Alphabet | None = None,
        model: str | None = None,
    ) -> Comparison:
        raise NotImplementedError
