"""A request's way through the service: read into memory, computed by a worker, sent back."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from vocaltract.errors import InputError, LimitError
from vocaltract.http.replies.problems import problem_response
from vocaltract.http.replies.reply import Reply
from vocaltract.http.requests.bodies import Upload
from vocaltract.http.running.service import Service


class Job(Response):
    """Works when it is called as the response, so that it knows when the last byte has left."""

    def __init__(self, service: Service, compute: Callable[[Upload], Reply]) -> None:
        super().__init__()
        self._settings, self._queue, self._compute = service.settings, service.queue, compute

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            reply = await self._reply(Request(scope, receive))
            if isinstance(reply, Response):
                await reply(scope, receive, send)
                return
            # A client that has stopped reading is dropped.
            with self._queue.holding() as hold, suppress(TimeoutError):
                hold(reply.held_bytes)
                await reply.send(send, self._settings.client_timeout)

    async def _reply(self, request: Request) -> Reply | Response:
        with self._queue.holding() as hold:
            upload = Upload(await self._read(request, hold), request.headers.get("content-type", ""))
            return await self._queue.run(lambda: self._work(upload, request), request, len(upload.data))

    def _work(self, upload: Upload, request: Request) -> Reply | Response:
        try:
            return self._compute(upload)
        except (InputError, HTTPException) as error:
            # Raised through a future, it would keep the upload in memory until the next garbage collection.
            return problem_response(request.scope, error)

    async def _read(self, request: Request, hold: Callable[[int], None]) -> bytes:
        self._check_size(int(request.headers.get("content-length", 0)))
        body = io.BytesIO()
        patience = self._settings.client_timeout
        try:
            async with asyncio.timeout(patience) as deadline:
                async for chunk in request.stream():
                    deadline.reschedule(asyncio.get_running_loop().time() + patience)
                    hold(body.write(chunk))
                    self._check_size(body.tell())
                    self._queue.check_room(body.tell())
        except TimeoutError:
            raise HTTPException(408, "The upload stalled. Send it again.", {"Connection": "close"}) from None
        return body.getvalue()

    def _check_size(self, size: int) -> None:
        if size > self._settings.max_bytes:
            raise LimitError(
                f"The upload is over the limit of {self._settings.max_bytes:,} bytes. "
                "Send a shorter or a compressed file, or raise VOCALTRACT_MAX_BYTES."
            )
