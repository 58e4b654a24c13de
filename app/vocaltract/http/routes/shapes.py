"""`POST /invert` and `POST /compare`."""

from typing import Annotated

from fastapi import APIRouter, Query

from vocaltract.http.replies import schemas
from vocaltract.http.replies.reply import Reply
from vocaltract.http.replies.shapes import CompareOptions, ShapeOptions, comparison_reply, inversion_reply
from vocaltract.http.requests.forms import CompareForm, InvertForm, InvertJson
from vocaltract.http.requests.upload import JSON, MULTIPART, Upload
from vocaltract.http.routes.openapi import COMPARE_RESPONSES, SHAPE_RESPONSES, request_body
from vocaltract.http.running.job import Job
from vocaltract.http.running.service import CurrentService

router = APIRouter(tags=["shapes"], responses=SHAPE_RESPONSES)

Options = Annotated[ShapeOptions, Query()]


@router.post(
    "/invert",
    response_model=schemas.Shapes,
    openapi_extra=request_body({JSON: InvertJson, MULTIPART: InvertForm}, raw="A recording."),
)
async def invert(service: CurrentService, options: Options) -> Job:
    """Vocal tract contours for a recording, phonemes, English text or a TextGrid."""

    def compute(upload: Upload) -> Reply:
        form = upload.parse(InvertForm, service.settings, raw="audio", json=InvertJson)
        inversion = service.inverter.invert(
            form.audio,
            text=form.text,
            phonemes=form.phonemes,
            textgrid=form.textgrid,
            tier=form.tier,
            alphabet=form.alphabet,
            dialect=form.dialect,
            model=options.model or form.model,
        )
        return inversion_reply(inversion, options)

    return Job(service, compute)


@router.post(
    "/compare",
    response_model=schemas.Comparison,
    responses=COMPARE_RESPONSES,
    openapi_extra=request_body({MULTIPART: CompareForm}),
)
async def compare(service: CurrentService, options: Annotated[CompareOptions, Query()]) -> Job:
    """An attempt beside its target (text, phonemes, choices or a recording), by word and by sound."""

    def compute(upload: Upload) -> Reply:
        form = upload.parse(CompareForm, service.settings, raw="audio")
        comparison = service.inverter.compare(
            form.audio,
            text=form.text,
            phonemes=form.phonemes,
            recording=form.target_audio,
            choices=form.choices,
            focus=form.focus,
            accept=form.accept,
            strictness=form.strictness,
            alphabet=form.alphabet,
            dialect=form.dialect,
            model=options.model or form.model,
        )
        return comparison_reply(comparison, options)

    return Job(service, compute)
