"""The application factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI

from vocaltract.http.replies.problems import answer_with_problems
from vocaltract.http.requests.access import OriginGate, require_key_or_token
from vocaltract.http.requests.api_key import ApiKey
from vocaltract.http.routes import operations, pages, shapes, stream, tokens, vcv
from vocaltract.http.running.exchange import ExchangeMiddleware
from vocaltract.http.running.service import Service
from vocaltract.http.settings import Settings

_DESCRIPTION = """\
Vocal tract contours from speech or phonemes, and VCV labels from real-time MRI. Shapes are estimates on one
reference anatomy, in millimetres, with the face to the left.

`WS /stream?sample_rate=16000` is not listed below, because OpenAPI cannot describe it. Send it binary
messages of 16-bit little-endian mono PCM, and `{"end": true}` to finish. Each JSON message that comes back
has the new frames in `contours`.
"""


def create_app(settings: Settings | None = None) -> FastAPI:
    """Raises `ModelError` if a model folder is damaged."""
    settings = settings or Settings()
    service = Service(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        service.close()

    app = FastAPI(
        title="vocaltract",
        version="1",
        description=_DESCRIPTION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        # Relative to the document, so that it holds under whatever path a proxy serves it.
        servers=[{"url": "."}],
        # FastAPI's own spans and logs would carry query strings and errors' messages.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.service = service
    routers, guards = [shapes.router, vcv.router, stream.router, operations.router], []
    if settings.api_key:
        app.state.api_key = ApiKey(settings.api_key.get_secret_value())
        routers.append(tokens.router)
        guards.append(Depends(require_key_or_token))
    for router in routers:
        app.include_router(router, dependencies=guards)
    app.include_router(operations.probes)
    app.include_router(pages.router)
    answer_with_problems(app)
    app.add_middleware(OriginGate, allowed=settings.allowed_origins)
    app.add_middleware(ExchangeMiddleware, metrics=service.metrics)
    return app
