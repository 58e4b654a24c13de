"""Decoding a recording of any usual format, in memory."""

from vocaltract.anatomy import Floats
from vocaltract.limits import DEFAULT_LIMITS, Limits


def decode_audio(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """The sound in a file's bytes, as 16 kHz mono samples."""
    raise NotImplementedError
