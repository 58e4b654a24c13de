"""Bounds that uvicorn lacks: it waits for ever for a header, and accepts until it runs out of files."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Unsent frames that the kernel may hold. More would keep a slow reader's pings unanswered for too long.
_STREAM_BACKLOG_BYTES = 128 << 10


def bounded_protocol(patience: float, most: int) -> type[asyncio.Protocol]:
    """Headers must arrive within `patience` seconds. Past `most` connections, the quietest is closed."""
    # Connections without a whole request, the quietest first.
    awaited: dict[HttpToolsProtocol, None] = {}

    class BoundedProtocol(HttpToolsProtocol):
        _header_timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            if len(self.connections) > most and awaited:
                quietest = next(iter(awaited))
                del awaited[quietest]
                quietest.transport.abort()
            self._await_client()
            self._start_timer()

        def data_received(self, data: bytes) -> None:
            if self in awaited:
                self._await_client()
            if self.cycle is None or self.cycle.response_complete:
                self._start_timer()
            super().data_received(data)

        def on_headers_complete(self) -> None:
            self._stop_timer()
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            if self.cycle is None or not self.cycle.response_complete:
                awaited.pop(self, None)
            super().on_message_complete()

        def on_response_complete(self) -> None:
            if not self.pipeline and not self.transport.is_closing():
                self._await_client()
            super().on_response_complete()

        def handle_websocket_upgrade(self) -> None:
            self._forget()
            with suppress(AttributeError, OSError):  # Not every system has this option.
                connection = self.transport.get_extra_info("socket")
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _STREAM_BACKLOG_BYTES)
            super().handle_websocket_upgrade()
            # A client answers the close only when it has read every frame before it.
            self.transport.get_protocol().close_timeout = patience  # type: ignore[attr-defined]

        def connection_lost(self, exc: Exception | None) -> None:
            self._forget()
            super().connection_lost(exc)

        def _await_client(self) -> None:
            awaited.pop(self, None)
            awaited[self] = None

        def _start_timer(self) -> None:
            self._header_timer = self._header_timer or self.loop.call_later(patience, self.transport.abort)

        def _stop_timer(self) -> None:
            if self._header_timer:
                self._header_timer.cancel()
            self._header_timer = None

        def _forget(self) -> None:
            self._stop_timer()
            awaited.pop(self, None)

    return BoundedProtocol
