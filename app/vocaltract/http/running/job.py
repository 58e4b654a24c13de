"""A request's way through the service: read into memory, computed by a worker, sent back."""

from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from vocaltract.errors import InputError, LimitError
from vocaltract.http.replies.problems import busy, problem_response
from vocaltract.http.replies.reply import Reply
from vocaltract.http.requests.upload import Upload, read_upload
from vocaltract.http.running.memory import Hold
from vocaltract.http.running.service import Service


class Job(Response):
    """Works when it is called as the response, so that it knows when the last byte has left."""

    def __init__(self, service: Service, compute: Callable[[Upload], Reply]) -> None:
        super().__init__()
        self._service, self._compute = service, compute

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            reply = await self._reply(Request(scope, receive))
            if isinstance(reply, Response):
                await reply(scope, receive, send)
                return
            # A client that has stopped reading is dropped.
            with self._service.memory.holding(reply.held_bytes) as hold, suppress(TimeoutError):
                async with hold.transfer():
                    await reply.send(send, hold.moved)

    async def _reply(self, request: Request) -> Reply | Response:
        with self._service.memory.holding() as hold:
            try:
                upload = await self._read(request, hold)
                async with self._service.queue.turn():
                    if await request.is_disconnected():
                        raise ClientDisconnect
                    await self._service.memory.make_room(hold)
                    return await self._service.queue.run(lambda: self._work(upload, request))
            except (InputError, HTTPException) as error:
                # Raised further, it would keep what was read in memory while the rest is discarded.
                return problem_response(request.scope, error)

    def _work(self, upload: Upload, request: Request) -> Reply | Response:
        try:
            return self._compute(upload)
        except (InputError, HTTPException) as error:
            # Raised through a future, it would keep the upload in memory until the next garbage collection.
            return problem_response(request.scope, error)

    async def _read(self, request: Request, hold: Hold) -> Upload:
        self._check_size(int(request.headers.get("content-length", 0)))
        try:
            async with hold.transfer():
                return await read_upload(request.headers, self._chunks(request, hold))
        except TimeoutError:
            if hold.dropped:
                raise busy("The service is full, and this upload was among the slowest.") from None
            raise HTTPException(408, "The upload stalled. Send it again.", {"Connection": "close"}) from None

    async def _chunks(self, request: Request, hold: Hold) -> AsyncGenerator[bytes, None]:
        async for chunk in request.stream():
            if hold.dropped:
                raise TimeoutError
            hold.size += len(chunk)
            hold.moved(len(chunk))
            self._check_size(hold.size)
            await self._service.memory.make_room(hold)
            yield chunk

    def _check_size(self, size: int) -> None:
        """Starlette's own limit refuses in plain text, which no client of this service could show."""
        if size > (limit := self._service.settings.max_bytes):
            raise LimitError(
                f"The upload is over the limit of {limit:,} bytes. "
                "Send a shorter or a compressed file, or raise VOCALTRACT_MAX_BYTES."
            )
