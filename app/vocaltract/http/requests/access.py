"""Who may call the service: origins on the allow-list, and holders of the key or of a token."""

from collections.abc import Collection
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from vocaltract.http.replies.problems import problem_response
from vocaltract.http.requests.api_key import ApiKey

WEB_PATH = "/web"


class OriginGate:
    """CORS for listed origins. Others get a 403: CORS alone would still do their work, and open sockets."""

    def __init__(self, app: ASGIApp, allowed: Collection[str]) -> None:
        self._listed = CORSMiddleware(
            app,
            allow_origins=allowed,
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=["Retry-After", "X-Request-ID"],
        )
        # The component's files are public, so that on an unlisted site it loads and can say what is wrong.
        self._public = CORSMiddleware(app, allow_origins=["*"], allow_private_network=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(f"{WEB_PATH}/"):
            await self._public(scope, receive, send)
        elif self._admits(Headers(scope=scope)):
            await self._listed(scope, receive, send)
        else:
            refusal = HTTPException(403, "This origin is not allowed. Add it to VOCALTRACT_ALLOWED_ORIGINS.")
            await problem_response(scope, refusal)(scope, receive, send)

    def _admits(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        return (
            origin is None
            or origin.partition("://")[2] == headers.get("host")
            # The browser's own word, which holds behind a proxy that rewrites `Host`.
            or headers.get("sec-fetch-site") == "same-origin"
            or self._listed.is_allowed_origin(origin)
        )


class _Credential(HTTPBearer):
    """FastAPI's bearer scheme for OpenAPI, read from a WebSocket's handshake as well as from a request."""

    async def __call__(self, connection: HTTPConnection) -> str:  # type: ignore[override]
        scheme, _, credential = connection.headers.get("authorization", "").partition(" ")
        return credential.strip() if scheme.lower() == "bearer" else ""


async def _current_key(connection: HTTPConnection) -> ApiKey:
    key: ApiKey = connection.app.state.api_key
    return key


CurrentKey = Annotated[ApiKey, Depends(_current_key)]
Credential = Annotated[str, Depends(_Credential(scheme_name="key", description="The API key, or a token."))]


async def require_key_or_token(connection: HTTPConnection, key: CurrentKey, credential: Credential) -> None:
    if key.matches(credential) or key.accepts_token(credential):
        return
    # A browser cannot set a WebSocket's headers. Only a token may go in the address, which proxies log.
    in_address = connection.query_params.get("token", "")
    if connection.scope["type"] == "websocket" and key.accepts_token(in_address):
        return
    raise HTTPException(
        401,
        "Send the API key, or a token from POST /tokens that has not expired, as `Authorization: Bearer`. "
        "/stream also takes a token as `?token=`.",
        {"WWW-Authenticate": "Bearer"},
    )
