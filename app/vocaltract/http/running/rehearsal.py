"""A request that the service sends itself as it starts. FastAPI builds its routes on the first one."""

import asyncio
import io
import wave

from starlette.types import ASGIApp, Message

from vocaltract.http.settings import Settings
from vocaltract.units import SAMPLE_RATE

# Long enough to make the allocators fetch what an ordinary clip needs.
_SECONDS = 10


async def rehearse(app: ASGIApp, settings: Settings) -> None:
    silence = io.BytesIO()
    with wave.open(silence, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(bytes(2 * SAMPLE_RATE * _SECONDS))
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    inbox.put_nowait({"type": "http.request", "body": silence.getvalue()})

    async def discard(_: Message) -> None:
        pass

    key = settings.api_key.get_secret_value() if settings.api_key else ""
    headers = [(b"authorization", f"Bearer {key}".encode())]
    scope = {"type": "http", "method": "POST", "path": "/invert", "query_string": b"", "headers": headers}
    await app(scope | {"rehearsal": True}, inbox.get, discard)
