"""A request's body, read into memory, and the fields in it."""

import io
import re
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError
from starlette.datastructures import Headers, QueryParams, UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser

from vocaltract.errors import InputError
from vocaltract.http.replies.problems import explain
from vocaltract.http.requests.forms import MEDIA_FIELDS, Body
from vocaltract.limits import Limits

JSON = "application/json"
MULTIPART = "multipart/form-data"

_MAX_FIELDS = 16
# No media file starts like these, and `curl -d` labels whatever it sends as a form.
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s{0,99}\{\s{0,99}["}]')
_FORM_START = re.compile(rb"[a-z_]{1,20}=")

_Body = TypeVar("_Body", bound=Body)


@dataclass(frozen=True)
class Upload:
    content: bytes | dict[str, bytes]  # the whole body, or a multipart form's parts
    media_type: str

    def parse(self, form: type[_Body], limits: Limits, *, raw: str, json: type[Body] | None = None) -> _Body:
        """The body's fields. One that is neither a form nor JSON is the file of the field named `raw`."""
        content = self.content
        try:
            if isinstance(content, dict):
                for name in content.keys() & form.model_fields.keys() - MEDIA_FIELDS:
                    limits.check_text(len(content[name]), f"The field `{name}`")
                return form.model_validate(content)
            if not content:
                raise InputError(
                    f"The request's body is empty. Send `{raw}` in a form; /docs lists the fields."
                )
            if _JSON_START.match(content) or (self.media_type == JSON and b"\0" not in content):
                if json is None:
                    raise InputError(f"This route takes no JSON. Send `{raw}` as a file in a multipart form.")
                return form.model_validate(json.model_validate(_json(content, limits)), from_attributes=True)
            if _FORM_START.match(content):
                _check_count(content.count(b"&") + 1)
                fields = QueryParams(_text(content, limits))
                return form.model_validate({name: value for name, value in fields.items() if value})
            return form.model_validate({raw: content})
        except ValidationError as error:
            raise InputError(explain(error.errors(include_input=False))) from error


async def read_upload(headers: Headers, chunks: AsyncGenerator[bytes, None]) -> Upload:
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == MULTIPART:
        return Upload(await _FormParser(headers, chunks).parts(), media_type)
    body = io.BytesIO()
    async for chunk in chunks:
        body.write(chunk)
    return Upload(body.getvalue(), media_type)


class _FormParser(MultiPartParser):
    """Keeps each part as bytes. Starlette would put a file on disk, and decode one that has no name."""

    def __init__(self, headers: Headers, chunks: AsyncGenerator[bytes, None]) -> None:
        super().__init__(headers, chunks)
        self._parts: dict[str, bytes] = {}
        self._content = io.BytesIO()
        self._closed = False

    async def parts(self) -> dict[str, bytes]:
        parts = self._parts
        try:
            await self.parse()
        except MultiPartException as error:
            raise _malformed("is malformed") from error
        finally:
            # The parser's callbacks point back here, so this object lives until the next collection.
            self._parts, self._content = {}, io.BytesIO()
        if not self._closed:
            raise _malformed("is cut off before its closing boundary")
        return parts

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        self._content.write(data[start:end])

    def on_part_end(self) -> None:
        super().on_part_end()
        _check_count(len(self.items))
        *earlier, (name, value) = self.items
        if name in dict(earlier):
            raise InputError(f"The form has {name[:40]!r} twice. Send one in each request.")
        # A page sends its blank inputs too.
        if self._content.tell() or (isinstance(value, UploadFile) and value.filename):
            self._parts[name] = self._content.getvalue()
        self._content = io.BytesIO()

    def on_end(self) -> None:
        self._closed = True


def _malformed(fault: str) -> HTTPException:
    return HTTPException(
        400, f"The multipart form {fault}. Let your HTTP library write it, and its boundary."
    )


def _text(content: bytes, limits: Limits) -> str:
    limits.check_text(len(content), "The body")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HTTPException(400, "The body is not UTF-8 text. Encode it as UTF-8.") from error


def _json(content: bytes, limits: Limits) -> Any:
    try:
        document = orjson.loads(_text(content, limits))
    except orjson.JSONDecodeError as error:
        raise HTTPException(400, f"The body is not valid JSON: {error}.") from error
    if not isinstance(document, dict):
        raise InputError('The JSON must be an object, such as {"text": "rabbit"}.')
    _check_count(len(document))
    return document


def _check_count(fields: int) -> None:
    if fields > _MAX_FIELDS:
        raise InputError(f"The body has over {_MAX_FIELDS} fields. /docs lists those that are taken.")
