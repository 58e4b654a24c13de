"""OpenAPI for the bodies that routes read themselves."""

from typing import Any

from vocaltract.http.replies.problems import documented
from vocaltract.http.replies.shapes import COMPACT_MEDIA_TYPE
from vocaltract.http.requests.forms import BINARY_SCHEMA, Body
from vocaltract.http.requests.upload import MULTIPART

SHAPE_RESPONSES = documented() | {
    200: {
        "description": "JSON, or with `format=compact` a JSON header and int16 coordinates.",
        "content": {COMPACT_MEDIA_TYPE: {"schema": BINARY_SCHEMA}},
    }
}
COMPARE_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "As from `/invert`, or with `format=csv` the results by sound and position.",
        "content": {
            COMPACT_MEDIA_TYPE: {"schema": BINARY_SCHEMA},
            "text/csv": {"schema": {"type": "string"}},
        },
    }
}


def request_body(forms: dict[str, type[Body]], raw: str | None = None) -> dict[str, Any]:
    """A route's `openapi_extra`. `raw` says what the body is when it is one file."""
    content: dict[str, Any] = {}
    for media_type, form in forms.items():
        schema = form.model_json_schema()
        examples = {", ".join(each): {"value": each} for each in schema.pop("examples", [])}
        schema = _written_out(schema, schema.pop("$defs", {}))
        if media_type == MULTIPART:
            schema["properties"] = {name: _as_part(each) for name, each in schema["properties"].items()}
        content[media_type] = {"schema": schema, "examples": examples}
    if raw:
        content["application/octet-stream"] = {"schema": BINARY_SCHEMA | {"description": raw}}
    return {"requestBody": {"required": True, "content": content}}


def _written_out(schema: Any, definitions: dict[str, Any]) -> Any:
    """Without references, which would point nowhere in the whole document."""
    if isinstance(schema, list):
        return [_written_out(each, definitions) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _written_out(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {key: _written_out(value, definitions) for key, value in schema.items()}


def _as_part(field: dict[str, Any]) -> dict[str, Any]:
    """A form has no null and no lists, so each field is shown as the first of its types.

    Swagger UI fills in a field that has no example with "string", 0 or the first choice, and sends that.
    """
    while choices := field.pop("anyOf", None) or field.pop("oneOf", None):
        field |= choices[0]
    if field.get("default") is None:
        field.pop("default", None)
    return field if "default" in field or "examples" in field else field | {"example": ""}
