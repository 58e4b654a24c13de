"""A request's body, parsed in memory. Starlette's own form parser would spool large files to disk."""

import io
import math
import re
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, cast

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WithJsonSchema
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from vocaltract.errors import InputError
from vocaltract.http.replies.problems import explain
from vocaltract.limits import Limits

JSON = "application/json"
MULTIPART = "multipart/form-data"
BINARY_SCHEMA = {"type": "string", "format": "binary", "contentMediaType": "application/octet-stream"}

_MAX_FIELDS = 16
_MEDIA_FIELDS = {"audio", "target_audio", "video"}
_PARSED_AT_ONCE = 1 << 20  # The parser copies what it is given.
# No media file starts like these, and `curl -d` labels whatever it sends as a form.
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s{0,99}\{\s{0,99}["}]')
_FORM_START = re.compile(rb"[a-z_]{1,20}=")


def as_text(value: Any) -> Any:
    """A form's fields arrive as bytes. Text from a file may start with a byte-order mark."""
    return value.decode("utf-8-sig") if isinstance(value, bytes) else value


FileBytes = Annotated[bytes, WithJsonSchema(BINARY_SCHEMA)]
Text = Annotated[str, BeforeValidator(as_text)]


class Body(BaseModel):
    """Base of the fields that a route takes."""

    model_config = ConfigDict(extra="forbid")


_Body = TypeVar("_Body", bound=Body)


@dataclass(frozen=True)
class Upload:
    data: bytes
    content_type: str

    def parse(self, form: type[_Body], limits: Limits, *, raw: str, json: type[Body] | None = None) -> _Body:
        """The body's fields. One that is neither a form nor JSON is the file of the field named `raw`."""
        if not self.data:
            raise InputError(f"The request's body is empty. Send `{raw}` in a form; /docs lists the fields.")
        media_type, parameters = parse_options_header(self.content_type)
        media_type = media_type.lower()
        try:
            if media_type == MULTIPART.encode():
                parts = self._multipart(parameters.get(b"boundary"))
                for name in parts.keys() & form.model_fields.keys() - _MEDIA_FIELDS:
                    limits.check_text(len(parts[name]), f"The field `{name}`")
                return form.model_validate(parts)
            if _JSON_START.match(self.data) or (media_type == JSON.encode() and b"\0" not in self.data):
                if json is None:
                    raise InputError(f"This route takes no JSON. Send `{raw}` as a file in a multipart form.")
                return form.model_validate(json.model_validate(self._json(limits)), from_attributes=True)
            if _FORM_START.match(self.data):
                _check_count(self.data.count(b"&") + 1)
                fields = QueryParams(self._as_text(limits))
                return form.model_validate({name: value for name, value in fields.items() if value})
            return form.model_validate({raw: self.data})
        except ValidationError as error:
            raise InputError(explain(error.errors(include_input=False))) from error

    def _as_text(self, limits: Limits) -> str:
        limits.check_text(len(self.data), "The body")
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise HTTPException(400, "The body is not UTF-8 text. Encode it as UTF-8.") from error

    def _json(self, limits: Limits) -> Any:
        try:
            document = orjson.loads(self._as_text(limits))
        except orjson.JSONDecodeError as error:
            raise HTTPException(400, f"The body is not valid JSON: {error}.") from error
        if not isinstance(document, dict):
            raise InputError('The JSON must be an object, such as {"text": "rabbit"}.')
        _check_count(len(document))
        return document

    def _multipart(self, boundary: bytes | None) -> dict[str, bytes]:
        fields: dict[str, bytes] = {}
        names: list[str] = []

        def add(raw_name: bytes | None, value: bytes | None, file_name: bytes | None = None) -> None:
            name = (raw_name or b"").decode(errors="replace")
            if name in names:
                raise InputError(f"The form has {name[:40]!r} twice. Send one in each request.")
            names.append(name)
            _check_count(len(names))
            if value or file_name:  # A page sends its blank inputs too.
                fields[name] = value or b""

        def add_field(field: Field) -> None:
            add(field.field_name, field.value)

        def add_file(file: File) -> None:
            add(file.field_name, cast(io.BytesIO, file.file_object).getvalue(), file.file_name)

        try:
            in_memory = {"MAX_MEMORY_FILE_SIZE": math.inf}
            parser = FormParser(MULTIPART, add_field, add_file, boundary=boundary, config=in_memory)
            for start in range(0, len(self.data), _PARSED_AT_ONCE):
                parser.write(self.data[start : start + _PARSED_AT_ONCE])
            parser.finalize()
        except FormParserError as error:
            raise HTTPException(
                400,
                "The multipart form is malformed. Let your HTTP library set Content-Type and its boundary.",
            ) from error
        return fields


def _check_count(fields: int) -> None:
    if fields > _MAX_FIELDS:
        raise InputError(f"The body has over {_MAX_FIELDS} fields. /docs lists those that are taken.")
