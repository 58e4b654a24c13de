"""Vocal tract contours from speech or phonemes, and VCV labels from real-time MRI."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from vocaltract.errors import InputError, LimitError, ModelError, VocalTractError

if TYPE_CHECKING:
    from vocaltract.inversion.result import Inversion
    from vocaltract.library.speech import compare, invert
    from vocaltract.library.vcv import classify_vcv
    from vocaltract.limits import Limits
    from vocaltract.phonemes.symbols import Phone
    from vocaltract.practice.comparison import Comparison
    from vocaltract.practice.results import SoundComparison

# ONNX Runtime reads this as it is imported. Without it, it stores a device id and reports to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Comparison",
    "InputError",
    "Inversion",
    "LimitError",
    "Limits",
    "ModelError",
    "Phone",
    "SoundComparison",
    "VocalTractError",
    "classify_vcv",
    "compare",
    "invert",
]

# Imported on first use, so that `vocaltract --help` does not wait for NumPy and ONNX Runtime.
_MODULES = {
    "Comparison": "practice.comparison",
    "Inversion": "inversion.result",
    "Limits": "limits",
    "Phone": "phonemes.symbols",
    "SoundComparison": "practice.results",
    "classify_vcv": "library.vcv",
    "compare": "library.speech",
    "invert": "library.speech",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
