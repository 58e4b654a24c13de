"""`POST /tokens`, which is served only if there is an API key."""

import time

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from vocaltract.http.replies.problems import documented
from vocaltract.http.requests.access import Credential, CurrentKey
from vocaltract.http.running.service import CurrentService

router = APIRouter(tags=["operations"], responses=documented(401, 403))


class Token(BaseModel):
    token: str
    expires_at: int = Field(description="Seconds since 1970.")


@router.post("/tokens")
async def tokens(
    service: CurrentService, key: CurrentKey, credential: Credential, response: Response
) -> Token:
    """A short-lived token for a browser. Your server asks for it with the API key, which stays there."""
    if not key.matches(credential):
        raise HTTPException(403, "A token cannot be renewed with a token. Send the API key.")
    response.headers["Cache-Control"] = "no-store"
    expires_at = int(time.time()) + service.settings.token_seconds
    return Token(token=key.token(expires_at), expires_at=expires_at)
