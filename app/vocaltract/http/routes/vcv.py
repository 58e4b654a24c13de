"""`POST /classify-vcv`."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from vocaltract.http.replies import schemas
from vocaltract.http.replies.problems import documented
from vocaltract.http.replies.reply import Reply
from vocaltract.http.requests.forms import VcvForm
from vocaltract.http.requests.upload import MULTIPART, Upload
from vocaltract.http.routes.openapi import request_body
from vocaltract.http.running.job import Job
from vocaltract.http.running.service import CurrentService
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL

router = APIRouter(tags=["real-time MRI"])

_TEXTGRID = {"description": "JSON, or a TextGrid.", "content": {"text/plain": {"schema": {"type": "string"}}}}


class VcvOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description=f"A name from `/models`. Unset: `{DEFAULT_VCV_MODEL}`.")
    format: Literal["json", "textgrid"] = "json"


@router.post(
    "/classify-vcv",
    response_model=schemas.VcvLabels,
    responses=documented() | {200: _TEXTGRID},
    openapi_extra=request_body({MULTIPART: VcvForm}, raw="A video that states its frame rate."),
)
async def classify_vcv(service: CurrentService, options: Annotated[VcvOptions, Query()]) -> Job:
    """Labels for the vowel-consonant-vowel tokens in a midsagittal clip or a whole recording."""

    def compute(upload: Upload) -> Reply:
        form = upload.parse(VcvForm, service.settings, raw="video")
        model = service.vcv_model(options.model or form.model or DEFAULT_VCV_MODEL)
        labels = model.classify(form.video, fps=form.fps, split=form.split, use_sound=form.use_sound)
        if options.format == "textgrid":
            return Reply([labels.as_textgrid().encode()], "text/plain; charset=utf-8")
        return Reply.of(labels.as_dict())

    return Job(service, compute)
