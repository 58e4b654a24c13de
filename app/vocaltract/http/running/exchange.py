"""What surrounds every request: its id, its log line, its metrics, and an orderly end."""

import asyncio
import logging
import re
import secrets
import time
import traceback
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vocaltract.http.replies.problems import problem_response
from vocaltract.http.running.metrics import Metrics

log = logging.getLogger("vocaltract")

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_STARTS = ("http.response.start", "websocket.accept", "websocket.http.response.start")
_CLIENT_LEFT = 499
_DISCARD_SECONDS = 10


class _Exchange:
    """One request's `receive` and `send`, watched."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        offered = headers.get("x-request-id", "")
        self.id = offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)
        self.status: int | None = None
        self._uploading = headers.get("content-length", "0") != "0" or "transfer-encoding" in headers
        self._receive, self._send = receive, send

    async def receive(self) -> Message:
        message = await self._receive()
        self._uploading = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] in _STARTS:
            self.status = message.get("status", 101)
            message.setdefault("headers", [])
            MutableHeaders(scope=message).update(
                {"X-Request-ID": self.id, "X-Content-Type-Options": "nosniff"}
            )
        elif message["type"] == "http.response.body" and self._uploading and not message.get("more_body"):
            # Closing on a client that is still sending resets the connection, and loses it the refusal.
            await self._send({**message, "more_body": True})
            await self._discard_upload()
            message = {"type": "http.response.body"}
        await self._send(message)

    async def _discard_upload(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_DISCARD_SECONDS):
                while self._uploading:
                    await self.receive()


class ExchangeMiddleware:
    """Logs the route's pattern, never the path, the query or an error's message, which can hold input."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        began = time.perf_counter()
        exchange = _Exchange(scope, receive, send)
        scope["request_id"] = exchange.id
        try:
            await self._app(scope, exchange.receive, exchange.send)
        except Exception as error:
            if "rehearsal" in scope:
                raise
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("id=%s failed with %s\n%s", exchange.id, type(error).__name__, frames)
            if exchange.status is None:
                await problem_response(scope, error)(scope, exchange.receive, exchange.send)
        finally:
            if "rehearsal" not in scope:
                self._record(scope, exchange, time.perf_counter() - began)

    def _record(self, scope: Scope, exchange: _Exchange, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        status = exchange.status or _CLIENT_LEFT
        self._metrics.requests.labels(route, status).inc()
        if scope["type"] == "http":
            self._metrics.request_seconds.labels(route).observe(seconds)
        if not route.startswith("/health/"):
            log.info("id=%s route=%s status=%d ms=%.1f", exchange.id, route, status, seconds * 1000)
