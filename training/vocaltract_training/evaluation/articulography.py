"""Correlation with movements that were measured while the audio was recorded. Nothing is fitted."""

from pathlib import Path

import numpy as np
from scipy.io import loadmat
from scipy.signal import resample_poly

from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.media.audio import decode_audio
from vocaltract.units import SAMPLE_RATE
from vocaltract_training.common.geometry import (
    Array,
    arc_lengths,
    at_frame_rate,
    least_gap,
    points_at,
    resample,
)

CHANNELS = ("lip_gap", "lower_lip_y", "tip_x", "tip_y", "blade_x", "blade_y", "dorsum_x", "dorsum_y")
_BEHIND_TIP_MM = np.array([8, 24, 40])
_JAPANESE_RATE = 13.84


def _channels(tongue: Array, lower_lip: Array, upper_lip: Array) -> Array:
    """[frame, channel]. The tongue runs from root to underside, and its tip is its foremost point."""
    sensors = [
        points_at(line, arc_lengths(line)[line[:, 0].argmin()] - _BEHIND_TIP_MM).ravel() for line in tongue
    ]
    return np.column_stack([least_gap(lower_lip, upper_lip), lower_lip[..., 1].max(axis=1), sensors])


def channels_of(inversion: Inversion) -> Array:
    return _channels(*(inversion.contours[name] for name in ("tongue", "lower_lip", "upper_lip")))


def correlations(first: Array, second: Array) -> Array:
    return np.diag(np.corrcoef(first.T, second.T), k=len(CHANNELS))


def _scores(found: Array) -> dict[str, float]:
    return {"r": float(found.mean())} | dict(zip(CHANNELS, found.tolist(), strict=True))


def _against(inversion: Inversion, measured: Array, rate: float) -> Array:
    times = np.arange(inversion.frames) / inversion.frame_rate
    return correlations(at_frame_rate(channels_of(inversion), times, len(measured), rate), measured)


def haskins(model: InversionModel, data: Path) -> dict[str, float]:
    """Each whole recording, with the silence at its ends."""
    found = []
    for path in sorted((data / "measured/haskins").glob("*.mat")):
        signals = {entry["NAME"]: entry for entry in loadmat(path, simplify_cells=True)[path.stem]}
        samples = resample_poly(signals["AUDIO"]["SIGNAL"], SAMPLE_RATE, signals["AUDIO"]["SRATE"])
        upper, lower, *tongue = (
            signals[name]["SIGNAL"][:, [0, 2]] * [-1, 1] for name in ("UL", "LL", "TT", "TB", "TR")
        )
        measured = np.column_stack([np.linalg.norm(upper - lower, axis=1), lower[:, 1], *tongue])
        found.append(
            _against(model.from_samples(samples.astype(np.float32)), measured, signals["TT"]["SRATE"])
        )
    return _scores(np.mean(found, axis=0))


def japanese_mri(model: InversionModel, data: Path) -> dict[str, float]:
    """Another language, recorded in a scanner. A pixel is taken as 1 mm, and the sound as in step."""
    folder = data / "measured/japanese-mri"
    table = np.genfromtxt(folder / "xySample.xy", delimiter=",", names=True)

    def part(prefix: str) -> Array:
        columns = [table[name] for name in table.dtype.names or () if name.startswith(prefix)]
        return resample(np.stack(columns, axis=1).reshape(len(table), -1, 2) * [1, -1])

    inversion = model.from_samples(decode_audio((folder / "xySample.webm").read_bytes()))
    return _scores(
        _against(inversion, _channels(part("tng")[:, ::-1], part("llp"), part("ulp")), _JAPANESE_RATE)
    )
