"""Requests that the service sends itself as it starts, so that a broken install never says it is ready.

They also warm it up: FastAPI builds a route on its first request, and the allocators fetch their memory.
"""

import asyncio
import io
import wave
from collections.abc import Iterator
from pathlib import Path

import orjson
from fastapi import FastAPI
from starlette.types import Message

from vocaltract.errors import VocalTractError
from vocaltract.http.running.service import Service
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL, DEFAULT_VCV_MODEL, SHIPPED
from vocaltract.units import SAMPLE_RATE

# The average head opening its mouth, in H.264, with a tone in AAC. It shows no person.
_CLIP = Path(__file__).with_name("rehearsal.mp4")
_WAV_SECONDS = 10
_BOUNDARY = b"the-end-of-a-rehearsed-part"


async def rehearse(app: FastAPI) -> None:
    """Raises `VocalTractError` with the cause if a request fails."""
    service: Service = app.state.service
    key = service.settings.api_key.get_secret_value() if service.settings.api_key else ""
    for what, path, model, fields in _requests():
        failure = f"The service cannot take {what} at {path}"
        advice = "Install vocaltract again in a new environment."
        try:
            status, body = await _post(app, path, fields, key)
        except Exception as error:
            raise VocalTractError(f"{failure}: {type(error).__name__}: {error}. {advice}") from error
        # The operator's limits may refuse this input, and so may a model of their own.
        own_model = service.catalogue.folders.get(model) != SHIPPED / model
        if status not in (200, 413) and not (status == 422 and own_model):
            raise VocalTractError(f"{failure}: {orjson.loads(body)['detail']} {advice}")


def _requests() -> Iterator[tuple[str, str, str, dict[str, bytes]]]:
    silence = io.BytesIO()
    with wave.open(silence, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(bytes(2 * SAMPLE_RATE * _WAV_SECONDS))
    clip = _CLIP.read_bytes()
    yield "a WAV file", "/invert", DEFAULT_AUDIO_MODEL, {"audio": silence.getvalue()}
    yield "compressed sound", "/invert", DEFAULT_AUDIO_MODEL, {"audio": clip}
    yield "a video", "/classify-vcv", DEFAULT_VCV_MODEL, {"video": clip}


async def _post(app: FastAPI, path: str, fields: dict[str, bytes], key: str) -> tuple[int, bytes]:
    """The status, and the first piece of the reply."""
    part = b'--%s\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
    body = b"".join(part % (_BOUNDARY, name.encode(), value) for name, value in fields.items())
    inbox: asyncio.Queue[Message] = asyncio.Queue()
    inbox.put_nowait({"type": "http.request", "body": body + b"--%s--\r\n" % _BOUNDARY})
    sent: asyncio.Queue[Message] = asyncio.Queue()
    headers = [
        (b"authorization", f"Bearer {key}".encode()),
        (b"content-type", b"multipart/form-data; boundary=" + _BOUNDARY),
    ]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}
    await app(scope | {"rehearsal": True}, inbox.get, sent.put)
    return sent.get_nowait()["status"], sent.get_nowait()["body"]
