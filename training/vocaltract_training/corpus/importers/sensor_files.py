"""Reads articulography: MVIEW's `.mat`, and a CSV file with a column for each coordinate."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat

from vocaltract.errors import InputError
from vocaltract.media.audio import convert_samples
from vocaltract.phonemes.symbols import Phone
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.table import as_decimal, as_name, is_missing, read_table
from vocaltract_training.corpus.importers.annotation import Annotation
from vocaltract_training.corpus.importers.recording import OWN_FILES
from vocaltract_training.corpus.sensors import LOWER_LIP, SENSORS, UPPER_LIP, sensor_named

_COORDINATE = re.compile(r"(.+?)_?([xyz])(?:_mm)?")
_TIME = re.compile(r"(t|times?|seconds)(_in)?(_s|_secs?|_seconds)?")
_LOWEST_RATE, _HIGHEST_RATE = 5, 5000


@dataclass(frozen=True)
class Tracks:
    """Each sensor's [sample, axis] as the file has it, with the seconds of the samples."""

    positions: dict[str, Array]
    times: dict[str, Array]
    unknown: set[str]
    samples: Floats | None = None
    labels: Annotation = field(default_factory=lambda: Annotation([], []))


def _signals(path: Path) -> list[dict[str, Any]]:
    """The struct is named after the file, unless the file was renamed."""
    try:
        variables = loadmat(path, simplify_cells=True).values()
    except Exception as error:  # SciPy's reader fails in many ways on a damaged file.
        raise InputError(f"It is not in MATLAB's version 7 format: {error!r}") from error
    for signals in variables:
        if (
            isinstance(signals, list)
            and signals
            and all(isinstance(each, dict) and {"NAME", "SRATE", "SIGNAL"} <= each.keys() for each in signals)
        ):
            return signals
    raise InputError("It is not an MVIEW file: no struct array has NAME, SRATE and SIGNAL.")


def _rate(signal: dict[str, Any]) -> float:
    if not (np.size(signal["SRATE"]) == 1 and np.isreal(signal["SRATE"]) and signal["SRATE"] >= _LOWEST_RATE):
        raise InputError(f"The SRATE of {signal['NAME']} is not a rate in hertz.")
    return float(signal["SRATE"])


def _labels(audio: dict[str, Any]) -> Annotation:
    """Haskins keeps a sentence and its phones with the audio."""
    listed = audio.get("PHONES")
    phones = [
        Phone(each["LABEL"] if isinstance(each["LABEL"], str) else "", *map(float, each["OFFS"]))
        for each in (listed if isinstance(listed, list) else ())
        if np.size(each.get("OFFS")) == 2 and "LABEL" in each
    ]
    text = audio.get("SENTENCE")
    return Annotation(phones, [Phone(text, 0, phones[-1].end)] if phones and isinstance(text, str) else [])


def _mview(path: Path) -> Tracks:
    positions, times, unknown, audio = {}, {}, set(), {}
    for signal in _signals(path):
        name, values = str(signal["NAME"]), np.asarray(signal["SIGNAL"])
        if name.lower() == "audio":
            audio = signal
        elif (sensor := sensor_named(name)) and values.ndim == 2 and values.shape[1] > 1:
            # Further columns are the sensor's angles.
            positions[sensor] = values[:, :3].astype(float)
            times[sensor] = np.arange(len(values)) / _rate(signal)
        else:
            unknown.add(name)
    if not audio:
        return Tracks(positions, times, unknown)
    sound = np.asarray(audio["SIGNAL"], np.float32)
    sound = sound / max(1, np.abs(sound).max(initial=0))
    return Tracks(
        positions, times, unknown, convert_samples(sound, round(_rate(audio)), OWN_FILES), _labels(audio)
    )


def _column(heading: str) -> str:
    """`time`, or as in `TT_x`."""
    name = as_name(" ".join(re.findall(r"[^\W_]+", heading)))
    if (match := _COORDINATE.fullmatch(name)) and (sensor := sensor_named(match[1])):
        return f"{sensor}_{match[2]}"
    return "time" if _TIME.fullmatch(name) else name


def _table(path: Path, frame_rate: float | None) -> Tracks:
    header: list[str] = []

    def names_of(headings: list[str]) -> list[str]:
        header[:] = map(_column, headings)
        return list(header)

    coordinates = [f"{sensor}_{axis}" for sensor in SENSORS for axis in "xyz"]
    rows = list(read_table(path, [f"{UPPER_LIP}_x", f"{LOWER_LIP}_x"], ["time", *coordinates], names_of))

    def numbers(name: str) -> Array:
        values = []
        for line, row in rows:
            try:
                values.append(np.nan if is_missing(cell := row.get(name, "")) else float(as_decimal(cell)))
            except ValueError as error:
                raise InputError(f"Line {line}, {name}: {row[name]!r} is not a number.") from error
        return np.array(values)

    if len(rows) < 2:
        raise InputError("It has fewer than two rows.")
    if "time" in header:
        times = numbers("time")
        if not (rises := np.isfinite(times) & (np.diff(times, prepend=-np.inf) > 0)).all():
            raise InputError(
                f"Line {rows[rises.argmin()][0]} needs a time that is later than the one before."
            )
        if not _LOWEST_RATE <= 1 / np.median(np.diff(times)) <= _HIGHEST_RATE:
            raise InputError("Its time must be in seconds.")
    elif frame_rate:
        # By line, since a spreadsheet saves a sample without any sensor as an empty row.
        times = (np.array([line for line, _ in rows]) - rows[0][0]) / frame_rate
    else:
        raise InputError("It has no column named time, in seconds. Add one, or give its --frame-rate.")
    columns, unknown = defaultdict(list), {*header} - {"time", "", *coordinates}
    for name in filter(header.__contains__, coordinates):
        columns[name[:-2]].append(name)
    if len({"".join(name[-1] for name in names) for names in columns.values()}) > 1:
        raise InputError("Every sensor needs the same axes, as in TT_x, TT_y, UL_x and UL_y.")
    positions = {sensor: np.column_stack(list(map(numbers, names))) for sensor, names in columns.items()}
    return Tracks(positions, dict.fromkeys(positions, times), unknown)


def read_tracks(path: Path, frame_rate: float | None = None) -> Tracks:
    return _mview(path) if path.suffix.lower() == ".mat" else _table(path, frame_rate)
