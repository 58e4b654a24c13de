"""An inversion or a comparison as a client asked for it: thinned, rounded, and in JSON or compact form."""

import dataclasses
import struct
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, field_validator

from vocaltract.errors import InputError
from vocaltract.http.replies.json_pieces import Track, json_pieces, to_json
from vocaltract.http.replies.reply import Reply
from vocaltract.inversion.result import Inversion
from vocaltract.practice.comparison import Comparison
from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats

COMPACT_MEDIA_TYPE = "application/octet-stream"
MM_DECIMALS = 2
SHARE_DECIMALS = 3

_MOVING = ("contours", "outlines")


class _Options(BaseModel):
    """The query of a route that gives shapes."""

    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description="A name from `/models`. Unset: the default for the input.")
    outlines: bool = Field(False, description="Add the other moving parts, such as the jaw.")
    articulators: list[str] | None = Field(
        None, description="Only these in `contours`, with commas between. Empty: none."
    )
    points: int = Field(POINTS, ge=2, le=POINTS, description="Points in each moving line, ends included.")
    frame_rate: int | None = Field(None, ge=1, description="Frames a second, up to the model's own rate.")

    @field_validator("articulators")
    @classmethod
    def _split(cls, lists: list[str] | None) -> list[str] | None:
        return lists and " ".join(lists).replace(",", " ").split()


class ShapeOptions(_Options):
    format: Literal["json", "compact"] = Field("json", description="`compact` gives int16 after a header.")


class CompareOptions(_Options):
    format: Literal["json", "compact", "csv"] = Field(
        "json",
        description="`compact` gives int16 after a header, and `csv` the results by sound and position.",
    )


def inversion_reply(inversion: Inversion, options: ShapeOptions) -> Reply:
    document, tracks = _document(inversion, options)
    return _reply(document, tracks, options)


def comparison_reply(comparison: Comparison, options: CompareOptions) -> Reply:
    if options.format == "csv":
        return Reply([comparison.as_csv()], "text/csv; charset=utf-8")
    shapes = (comparison.attempt, comparison.target) if options.frame_rate else comparison.thinned_shapes()
    (attempt, attempt_tracks), (target, target_tracks) = (_document(each, options) for each in shapes)
    document = {"attempt": attempt, "target": target} | comparison.findings()
    return _reply(document, attempt_tracks + target_tracks, options)


def rounded(lines: Mapping[str, Floats]) -> dict[str, Floats]:
    return {name: values.round(MM_DECIMALS) for name, values in lines.items()}


def rounded_shares(values: Floats | None) -> Floats | None:
    return None if values is None else values.round(SHARE_DECIMALS)


def _reply(document: dict[str, Any], tracks: list[Track], options: ShapeOptions | CompareOptions) -> Reply:
    if options.format == "json":
        return Reply(list(json_pieces(document)))
    header = to_json(document)
    header += b" " * (-len(header) % 4)
    blocks = [track.values.data.cast("B") for track in tracks]
    return Reply([struct.pack("<I", len(header)), header, *blocks], COMPACT_MEDIA_TYPE)


def _document(
    inversion: Inversion, options: ShapeOptions | CompareOptions
) -> tuple[dict[str, Any], list[Track]]:
    """The document, and its tracks in order. A compact one holds only their names."""
    frame_rate = options.frame_rate or inversion.frame_rate
    frames, retimed = _retiming(inversion, frame_rate)
    points: Any = slice(None)
    if options.points < POINTS:
        points = np.linspace(0, POINTS - 1, options.points).round().astype(int)
    voicing, confidence = (
        None if values is None else retimed(values) for values in (inversion.voicing, inversion.confidence)
    )
    document = dataclasses.replace(
        inversion,
        frame_rate=frame_rate,
        contours=_chosen(inversion.contours, options.articulators),
        fixed=rounded(inversion.fixed),
        tract_variables=rounded({name: retimed(each) for name, each in inversion.tract_variables.items()}),
        voicing=rounded_shares(voicing),
        confidence=rounded_shares(confidence),
    ).as_dict(outlines=options.outlines)

    parts = [(group, name, part) for group in _MOVING for name, part in document.get(group, {}).items()]
    # An int16 holds 327 mm in hundredths. A model whose origin lies far from the head gets tenths.
    reach = max((max(part.max(), -part.min()) for *_, part in parts), default=0)
    decimals = MM_DECIMALS if reach < 327 else MM_DECIMALS - 1
    tracks = [_track(retimed(part[:, points]), decimals) for *_, part in parts]
    if options.format == "compact":
        document |= {group: list(document.get(group, {})) for group in _MOVING}
        document |= {"frames": frames, "points": options.points, "scale": 10**-decimals}
    else:
        document |= {group: {} for group in _MOVING if group in document}
        for (group, name, _), track in zip(parts, tracks, strict=True):
            document[group][name] = track
    return document, tracks


def _track(part: Floats, decimals: int) -> Track:
    scaled = part * np.float32(10**decimals)
    return Track(np.rint(scaled, out=scaled).astype("<i2", order="C"), decimals)


def _chosen(contours: dict[str, Floats], names: list[str] | None) -> dict[str, Floats]:
    if names is None:
        return contours
    for name in names:
        if name not in contours:
            raise InputError(f"There is no articulator {name[:40]!r}. Choose from: {', '.join(contours)}.")
    return {name: contours[name] for name in names}


def _retiming(inversion: Inversion, frame_rate: int) -> tuple[int, Callable[[Floats], Floats]]:
    """The number of frames at this rate, and a function that interpolates values to their times."""
    if frame_rate == inversion.frame_rate:
        return inversion.frames, lambda values: values
    if frame_rate > inversion.frame_rate:
        raise InputError(f"This model gives {inversion.frame_rate} frames a second. Ask for that or fewer.")
    frames = -(-inversion.frames * frame_rate // inversion.frame_rate)
    earlier, remainder = np.divmod(np.arange(frames) * inversion.frame_rate, frame_rate)
    later = np.minimum(earlier + 1, inversion.frames - 1)
    share = (remainder / frame_rate).astype(np.float32)

    def retimed(values: Floats) -> Floats:
        weights = share.reshape(-1, *[1] * (values.ndim - 1))
        blended: Floats = values[earlier] + (values[later] - values[earlier]) * weights
        return blended

    return frames, retimed
