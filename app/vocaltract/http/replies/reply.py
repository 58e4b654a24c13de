"""A finished job's reply, sent no faster than the client reads it."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from starlette.types import Send

from vocaltract.http.replies.json_pieces import TrackText, to_json

_CHUNK_BYTES = 128 << 10


@dataclass(frozen=True)
class Reply:
    pieces: Sequence[bytes | memoryview | TrackText]
    media_type: str = "application/json"

    @classmethod
    def of(cls, document: Any) -> "Reply":
        return cls([to_json(document)])

    @property
    def held_bytes(self) -> int:
        return sum(piece.nbytes if isinstance(piece, TrackText) else len(piece) for piece in self.pieces)

    async def send(self, send: Send, moved: Callable[[int], None]) -> None:
        """`moved` is told of the bytes that the client has taken."""
        length = sum(len(piece) for piece in self.pieces)
        headers = {
            "content-type": self.media_type,
            "content-length": str(length),
            "cache-control": "no-store",
        }
        raw_headers = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": raw_headers})
        for chunk in self._chunks():
            length -= len(chunk)
            await send({"type": "http.response.body", "body": chunk, "more_body": length > 0})
            moved(len(chunk))
            # `send` never waits for a fast reader, which would keep the event loop to itself.
            await asyncio.sleep(0)

    def _chunks(self) -> Iterator[bytes]:
        """Small pieces are joined, since every write is a system call."""
        pending: list[bytes | memoryview] = []
        size = 0
        for piece in self.pieces:
            for block in piece if isinstance(piece, TrackText) else [piece]:
                pending.append(block)
                size += len(block)
                if size >= _CHUNK_BYTES:
                    yield b"".join(pending)
                    pending, size = [], 0
        if size:
            yield b"".join(pending)
