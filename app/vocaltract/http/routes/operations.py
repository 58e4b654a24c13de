"""Probes, model cards and metrics."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel, Field

from vocaltract.http.replies.problems import documented
from vocaltract.http.running.service import CurrentService
from vocaltract.model_folder.manifest import InversionManifest, ListenerManifest, VcvManifest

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


class ListenerCard(ListenerManifest, _Card):
    """A model that `/compare` judges with."""


class Models(BaseModel):
    models: list[Annotated[InversionCard | VcvCard | ListenerCard, Field(discriminator="task")]]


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
