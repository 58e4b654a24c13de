"""`WS /stream`: PCM in, frames out."""

import asyncio
from contextlib import suppress

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.exceptions import HTTPException

from vocaltract.errors import InputError
from vocaltract.http.replies.problems import as_problem, busy, explain
from vocaltract.http.running.service import CurrentService, Service
from vocaltract.inversion.live import HIGHEST_RATE, LOWEST_RATE, SAMPLE_BYTES, LiveStream
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.nearness import Nearness
from vocaltract.model_folder.catalogue import DEFAULT_LIVE_MODEL
from vocaltract.practice.evidence import Place, accepted
from vocaltract.units import SAMPLE_RATE

router = APIRouter()

# A client that sends faster than it speaks gets this much sound computed at each turn.
_TURN_SECONDS = 0.1
_CLOSE_CODES = {408: 1001, 503: 1013}
_BAD_INPUT = 1008
_CLOSE_SECONDS = 1


class StreamOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sample_rate: int = Field(SAMPLE_RATE, ge=LOWEST_RATE, le=HIGHEST_RATE)
    model: str = DEFAULT_LIVE_MODEL
    outlines: bool = False
    target: str | None = None
    token: str | None = None


def _nearness_to(symbol: str, model: InversionModel) -> Nearness:
    manifest = model.manifest
    if not model.hears_phonemes:
        raise InputError(f"{model.name} recognises no sounds, so it takes no target.")
    if symbol not in manifest.inventory[1:]:
        raise InputError(f"The target must be one sound of {model.name}: {' '.join(manifest.inventory[1:])}.")
    alone = Place.untimed(symbol)
    return Nearness(accepted(alone, manifest.inventory, manifest.language), manifest.frame_rate)


class _Backlog:
    """Sound that has arrived and has not been computed. When it is full, the socket is not read."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._pcm = bytearray()
        self._ended = False
        self._filled, self._drained = asyncio.Event(), asyncio.Event()

    async def put(self, pcm: bytes) -> None:
        self._pcm += pcm
        self._filled.set()
        while len(self._pcm) >= self._capacity:
            self._drained.clear()
            await self._drained.wait()

    def end(self) -> None:
        self._ended = True
        self._filled.set()

    async def take(self, most: int) -> bytes:
        """Nothing, once the sound has ended and all of it has been taken."""
        while not self._pcm and not self._ended:
            self._filled.clear()
            await self._filled.wait()
        pcm = bytes(self._pcm[:most])
        del self._pcm[:most]
        self._drained.set()
        return pcm


class _Connection:
    """Reads and writes apart, so that a client may send a whole recording before it reads a frame."""

    def __init__(self, socket: WebSocket, service: Service) -> None:
        try:
            self._options = StreamOptions.model_validate(dict(socket.query_params))
        except ValidationError as error:
            raise InputError(explain(error.errors())) from error
        self._socket, self._service = socket, service
        live = service.live_model(self._options.model)
        target = _nearness_to(self._options.target, live.model) if self._options.target else None
        self._stream = LiveStream(live, self._options.sample_rate, target)
        self._backlog = _Backlog(service.settings.max_message_bytes)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._read())
                tasks.create_task(self._write())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _read(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if message.get("bytes") is not None:
                await self._backlog.put(message["bytes"])
            elif _is_end(message["text"]):
                self._backlog.end()
                return
            else:
                raise InputError('Send sound as binary 16-bit PCM. The only text message is {"end": true}.')
        raise WebSocketDisconnect

    async def _write(self) -> None:
        turn_bytes = int(_TURN_SECONDS * self._options.sample_rate) * SAMPLE_BYTES
        patience = self._service.settings.client_timeout
        try:
            while True:
                async with asyncio.timeout(patience):
                    if pcm := await self._backlog.take(turn_bytes):
                        self._stream.feed(pcm)
                    else:
                        self._stream.end()
                    if self._stream.ready:
                        message = await self._service.batcher.message(self._stream, self._options.outlines)
                        await self._socket.send_text(message)
                if not pcm:
                    return
        except TimeoutError:
            detail = f"No sound came, or no frame was read, for {patience:g} s. Connect again to go on."
            raise HTTPException(408, detail) from None


def _is_end(text: str) -> bool:
    try:
        return len(text) < 100 and orjson.loads(text) == {"end": True}
    except orjson.JSONDecodeError:
        return False


@router.websocket("/stream")
async def stream(socket: WebSocket, service: CurrentService) -> None:
    """Errors come after the handshake, as a message, because a browser hides why a handshake failed."""
    problem = None
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        service.streams += 1
        try:
            if service.streams > service.settings.max_streams:
                raise busy(f"All {service.settings.max_streams} live streams are in use.")
            await _Connection(socket, service).run()
        except (InputError, HTTPException) as error:
            problem = as_problem(socket.scope, error)
        finally:
            service.streams -= 1
        async with asyncio.timeout(_CLOSE_SECONDS if problem else service.settings.client_timeout):
            if problem:
                await socket.send_text(problem.model_dump_json())
                await socket.close(_CLOSE_CODES.get(problem.status, _BAD_INPUT), problem.title)
            else:
                await socket.close()
