"""Probes, model cards, metrics and tokens."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel, Field

from vocaltract.http.access import Credential
from vocaltract.http.problems import documented
from vocaltract.http.service import CurrentService
from vocaltract.manifest import InversionManifest, VcvManifest

probes = APIRouter(prefix="/health", tags=["operations"])
router = APIRouter(tags=["operations"], responses=documented(401, 403))


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class _Card(BaseModel):
    name: str = Field(examples=["english-audio"])
    card: str = Field(description="Data, recipe, scores and limits, in Markdown.")


class InversionCard(InversionManifest, _Card):
    """A model for `/invert` and `/compare`, and for `/stream` if `live` is set."""


class VcvCard(VcvManifest, _Card):
    """A model for `/classify-vcv`."""


class Models(BaseModel):
    models: list[Annotated[InversionCard | VcvCard, Field(discriminator="task")]]


class Token(BaseModel):
    token: str
    expires_at: int = Field(description="Seconds since 1970.")


@probes.get("/live")
async def live() -> Health:
    """The process answers."""
    return Health()


@probes.get("/ready")
async def ready() -> Health:
    """Every model has been checked and run: nothing is answered before that."""
    return Health()


@router.get("/models")
async def models(service: CurrentService) -> Models:
    """Each model's manifest and card."""
    cards = [
        {"name": name, "card": service.cards[name], **dict(manifest)}
        for name, manifest in service.catalogue.manifests.items()
    ]
    return Models.model_validate({"models": cards})


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(service: CurrentService) -> Response:
    """Prometheus metrics."""
    return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.post("/tokens")
async def tokens(service: CurrentService, credential: Credential, response: Response) -> Token:
    """A short-lived token for a browser. Your server asks for it with the API key, which stays there."""
    if service.api_key is None:
        raise HTTPException(403, "This service has no API key, so it needs no token. Call it without one.")
    if not service.api_key.matches(credential):
        raise HTTPException(403, "A token cannot be renewed with a token. Send the API key.")
    response.headers["Cache-Control"] = "no-store"
    expires_at = int(time.time()) + service.settings.token_seconds
    return Token(token=service.api_key.token(expires_at), expires_at=expires_at)
