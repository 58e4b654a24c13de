"""OpenAPI for the bodies that routes read themselves."""

from typing import Any

from vocaltract.http.bodies import BINARY_SCHEMA, Body
from vocaltract.http.problems import documented
from vocaltract.http.shape_reply import COMPACT_MEDIA_TYPE

SHAPE_RESPONSES = documented() | {
    200: {
        "description": "JSON, or with `format=compact` a JSON header and int16 coordinates.",
        "content": {COMPACT_MEDIA_TYPE: {"schema": BINARY_SCHEMA}},
    }
}


def request_body(forms: dict[str, type[Body]], raw: str | None = None) -> dict[str, Any]:
    """A route's `openapi_extra`. `raw` says what the body is when it is one file."""
    content: dict[str, Any] = {}
    for media_type, form in forms.items():
        schema = form.model_json_schema()
        examples = {", ".join(each): {"value": each} for each in schema.pop("examples", [])}
        content[media_type] = {"schema": _plain(schema, schema.pop("$defs", {})), "examples": examples}
    if raw:
        content["application/octet-stream"] = {"schema": BINARY_SCHEMA | {"description": raw}}
    return {"requestBody": {"required": True, "content": content}}


def _plain(schema: Any, definitions: dict[str, Any]) -> Any:
    """With references written out, and a field that may be left out shown as its one type."""
    if isinstance(schema, list):
        return [_plain(each, definitions) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    plain = {key: _plain(value, definitions) for key, value in schema.items() if value is not None}
    # Swagger UI shows a file chooser only for a plain binary string.
    if plain.get("anyOf") == [BINARY_SCHEMA, {"type": "null"}]:
        del plain["anyOf"]
        plain |= BINARY_SCHEMA
    return plain
