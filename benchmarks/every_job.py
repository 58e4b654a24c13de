"""Start-up, every route, the library and the command line."""

import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import COMMAND, Server, in_turns, milliseconds, print_table, serving, wav

import vocaltract
from vocaltract.units import Floats

_SENTENCE = "the rainbow is a division of white light into many beautiful colors"
_WORDS = "rabbit on a swing"
_LIST = (
    "sunlight, strikes, raindrops, air, act, prism, form, rainbow, division, white, "
    "light, many, beautiful, colors, shape, long, round, arch, path, horizon"
)
_FOLDER_CLIPS = 20

Calls = dict[str, Callable[[], object]]


def run(speech: Floats, video: Path | None, effort: float) -> None:
    _start_up(speech, max(1, round(3 * effort)))
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        times = in_turns(_routes(server, speech, video) | _library(speech, video), max(1, round(9 * effort)))
        longest = server.request("/invert", content=wav(speech, 300))
        listed = server.request("/compare", files={"audio": wav(speech, 300)}, data={"text": _LIST})
        times |= in_turns(
            {"`/invert`, 300 s of audio": longest, "`/compare`, 300 s with 20 words": listed}, 1
        )
        times |= in_turns(_commands(Path(folder), speech, video), 1)
    print_table("Every job", ["Job", "ms"], list(times.items()))


def _start_up(speech: Floats, launches: int) -> None:
    figures = []
    for _ in range(launches):
        with serving() as server:
            invert = server.request("/invert", files={"audio": wav(speech, 10)})
            text = server.request("/invert", json={"text": _SENTENCE})
            figures.append([server.ready_seconds * 1000, *map(milliseconds, (invert, invert, text, text))])
    header = ["Launch to ready, ms", "First 10 s clip", "Second", "First text", "Second"]
    print_table("Start-up", header, [[statistics.median(column) for column in zip(*figures, strict=True)]])


def _routes(server: Server, speech: Floats, video: Path | None) -> Calls:
    short, long = {"audio": wav(speech, 2)}, {"audio": wav(speech, 10)}
    timed = [
        {"symbol": "ɑpisu"[index % 5], "start": index / 10, "end": (index + 1) / 10} for index in range(100)
    ]
    intervals = "".join(f'{each["start"]}\n{each["end"]}\n"{each["symbol"]}"\n' for each in timed)
    grid = f'"ooTextFile"\n"TextGrid"\n0\n10\n<exists>\n1\n"IntervalTier"\n"phones"\n0\n10\n100\n{intervals}'
    calls: Calls = {
        "`/invert`, 10 s of audio with text": server.request("/invert", files=long, data={"text": _SENTENCE}),
        "`/invert`, 10 s of timed phonemes": server.request("/invert", json={"phonemes": timed}),
        "`/invert`, a 10 s TextGrid": server.request("/invert", files={"textgrid": grid.encode()}),
        "`/invert`, `ɑ p ɑ`": server.request("/invert", json={"phonemes": "ɑ p ɑ"}),
        "`/invert`, a text of 12 words": server.request("/invert", json={"text": _SENTENCE}),
        "`/compare`, 2 s with text": server.request("/compare", files=short, data={"text": _WORDS}),
        "`/compare`, 2 s with 20 choices": server.request("/compare", files=short, data={"choices": _LIST}),
        "`/compare`, 2 s with a recording": server.request(
            "/compare", files=short | {"target_audio": wav(speech[3000:], 2)}
        ),
    }
    if video:
        calls["`/classify-vcv`, one clip"] = server.request(
            "/classify-vcv", files={"video": video.read_bytes()}
        )
    return calls | {
        f"`GET {path}`": server.request(path) for path in ("/health/ready", "/models", "/metrics", "/")
    }


def _library(speech: Floats, video: Path | None) -> Calls:
    calls: Calls = {
        "`vocaltract.invert`, 10 s of audio": partial(vocaltract.invert, wav(speech, 10)),
        "`vocaltract.compare`, 2 s with text": partial(vocaltract.compare, wav(speech, 2), text=_WORDS),
    }
    if video:
        calls["`vocaltract.classify_vcv`, one clip"] = partial(vocaltract.classify_vcv, video)
    return calls


def _commands(folder: Path, speech: Floats, video: Path | None) -> Calls:
    """Each time includes starting Python and loading the model."""
    clips = folder / "clips"
    clips.mkdir()
    for index in range(_FOLDER_CLIPS):
        (clips / f"{index}.wav").write_bytes(wav(speech, 10))
    arguments: dict[str, list[str | Path]] = {
        "`vocaltract invert`, 10 s to JSON": ["invert", clips / "0.wav", "-o", folder / "out.json"],
        f"`vocaltract invert`, a folder of {_FOLDER_CLIPS} such": [
            "invert",
            clips,
            "-o",
            folder / "out",
            "--overwrite",
        ],
    }
    if video:
        arguments["`vocaltract classify-vcv`, one clip"] = ["classify-vcv", video]
    return {
        name: partial(subprocess.run, [*COMMAND, *each], check=True, stdout=subprocess.DEVNULL)
        for name, each in arguments.items()
    }
