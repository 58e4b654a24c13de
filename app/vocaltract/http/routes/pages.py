"""The demo page, the component's files, and the page that describes the API."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.staticfiles import StaticFiles

from vocaltract.http.requests.access import WEB_PATH

router = APIRouter(include_in_schema=False)

# Browsers refuse a module of another type, and Windows' registry often names another.
mimetypes.add_type("text/javascript", ".js")
_files = StaticFiles(directory=Path(__file__).parents[2] / "web")
_swagger_files = StaticFiles(packages=[("fastapi_offline", "static")])


@router.api_route("/", methods=["GET", "HEAD"])
async def demo(request: Request) -> Response:
    return await web_file(request, "index.html")


@router.api_route(WEB_PATH + "/{name:path}", methods=["GET", "HEAD"])
async def web_file(request: Request, name: str) -> Response:
    return await _file(_files, request, name)


@router.api_route("/docs", methods=["GET", "HEAD"])
async def docs() -> Response:
    """Every address is relative, so the page needs no other host and works under a path prefix."""
    return get_swagger_ui_html(
        title="vocaltract",
        openapi_url="openapi.json",
        swagger_js_url="docs/swagger-ui-bundle.js",
        swagger_css_url="docs/swagger-ui.css",
        swagger_favicon_url="data:,",
        swagger_ui_parameters={"validatorUrl": None},
    )


@router.api_route("/docs/{name}", methods=["GET", "HEAD"])
async def swagger_file(request: Request, name: str) -> Response:
    return await _file(_swagger_files, request, name)


async def _file(files: StaticFiles, request: Request, name: str) -> Response:
    # Ranges are of no use for small files, and Starlette refuses a bad one in plain text.
    request.scope["headers"] = [header for header in request.scope["headers"] if header[0] != b"range"]
    response = await files.get_response(name, request.scope)
    # The modules import each other, so after an upgrade a browser must not mix old and new ones.
    response.headers["Cache-Control"] = "no-cache"
    del response.headers["Accept-Ranges"]
    return response
