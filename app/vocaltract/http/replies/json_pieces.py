"""JSON for documents that are nearly all coordinates.

Ten seconds of contours are 400,000 numbers. Formatting them takes longer than computing them, and holds
the GIL meanwhile. So each is rounded to an int16, whose text is looked up in a table as the reply is sent.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

_LOWEST, _COUNT = -(1 << 15), 1 << 16
_FRAMES_A_BLOCK = 256


@dataclass(frozen=True)
class Track:
    """One moving part: [frames, points, 2], in units of 10 ** -decimals mm."""

    values: NDArray[np.int16]
    decimals: int


class TrackText:
    """A track's nested lists, made a block at a time. Spaces pad the numbers to one width."""

    def __init__(self, track: Track) -> None:
        frames, points, _ = track.values.shape
        self.nbytes = track.values.nbytes
        self._rows = track.values.reshape(frames, points * 2)
        self._table = text_table(track.decimals, width=6 if self._rows.min() > -10_000 else 7)
        self._offsets = np.tile([-_LOWEST, _COUNT - _LOWEST], points)
        self._row_length: int = points * 2 * self._table.itemsize + 2

    def __len__(self) -> int:
        return 1 + len(self._rows) * self._row_length

    def __iter__(self) -> Iterator[bytes]:
        yield b"["
        for start in range(0, len(self._rows), _FRAMES_A_BLOCK):
            rows = self._rows[start : start + _FRAMES_A_BLOCK]
            text = np.empty((len(rows), self._row_length), np.uint8)
            text[:, 0] = ord("[")
            text[:, 1:-1] = self._table.take(rows + self._offsets).view(np.uint8)
            text[:, -2:] = list(b"],")  # The bracket replaces the last point's comma.
            if start + len(rows) == len(self._rows):
                text[-1, -1] = ord("]")
            yield text.tobytes()


@cache
def text_table(decimals: int, width: int) -> NDArray[np.bytes_]:
    """`[x,` for every int16, then `y],` for every int16. Numbers too long for the width are cut: unusable."""
    millimetres = np.arange(_LOWEST, _LOWEST + _COUNT) / 10**decimals
    written = f"%7.{decimals}f".encode() * _COUNT % tuple(millimetres.tolist())
    numbers = np.frombuffer(written, np.uint8).reshape(_COUNT, 7)[:, -width:].copy().view(f"S{width}").ravel()
    return np.concatenate([b"[" + numbers + b",", numbers + b"],"])


def json_pieces(value: Any) -> Iterator[bytes | TrackText]:
    """The pieces of a document's JSON. Tracks may lie in dictionaries at any depth."""
    if isinstance(value, Track):
        yield TrackText(value)
    elif isinstance(value, dict) and value:
        for index, (key, item) in enumerate(value.items()):
            yield (b"," if index else b"{") + orjson.dumps(key) + b":"
            yield from json_pieces(item)
        yield b"}"
    else:
        yield to_json(value)


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
