"""The demo page, and the component's files."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles

from vocaltract.http.requests.access import WEB_PATH

router = APIRouter(include_in_schema=False)

# Browsers refuse a module of another type, and Windows' registry often names another.
mimetypes.add_type("text/javascript", ".js")
_files = StaticFiles(directory=Path(__file__).parents[2] / "web")


@router.api_route("/", methods=["GET", "HEAD"])
async def demo(request: Request) -> Response:
    return await web_file(request, "index.html")


@router.api_route(WEB_PATH + "/{name:path}", methods=["GET", "HEAD"])
async def web_file(request: Request, name: str) -> Response:
    # Ranges are of no use for small files, and Starlette refuses a bad one in plain text.
    request.scope["headers"] = [header for header in request.scope["headers"] if header[0] != b"range"]
    response = await _files.get_response(name, request.scope)
    # The modules import each other, so after an upgrade a browser must not mix old and new ones.
    response.headers["Cache-Control"] = "no-cache"
    del response.headers["Accept-Ranges"]
    return response
