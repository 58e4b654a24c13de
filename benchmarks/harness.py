"""What the service's benchmarks share: servers, clips, timing and tables."""

import http.client
import io
import platform
import socket
import statistics
import subprocess
import sys
import time
import wave
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from vocaltract.http.quota import usable_cores
from vocaltract.units import SAMPLE_RATE, Floats

HOST = "127.0.0.1"
COMMAND = [sys.executable, "-c", "from vocaltract.cli import app; app()"]

# Long enough for one server's threads to stop spinning before the other is timed.
_PAUSE_SECONDS = 0.02
_IDLE_SECONDS = 60


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    ready_seconds: float

    def request(self, path: str, **body: Any) -> Callable[[], int]:
        """A call that sends one request on a kept connection, reads all of the reply and gives its size.

        `body` is what httpx takes. It is encoded beforehand, and the reply is not parsed.
        """
        encoded = httpx.Request("POST" if body else "GET", f"http://{HOST}{path}", **body)
        content = encoded.read()
        connection = http.client.HTTPConnection(HOST, self.port)

        last_used = time.monotonic()

        def send() -> int:
            nonlocal last_used
            if time.monotonic() - last_used > _IDLE_SECONDS:
                connection.close()  # The server may have closed it. The request opens another.
            last_used = time.monotonic()
            connection.request(encoded.method, path, content, dict(encoded.headers))
            response = connection.getresponse()
            reply = response.read()
            if response.status != 200:
                raise RuntimeError(f"{path} gave {response.status}: {reply[:300]!r}")
            return len(reply)

        return send


@contextmanager
def serving(command: Sequence[str] = (*COMMAND, "serve")) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    began = time.perf_counter()
    with subprocess.Popen([*command, "--port", str(port)], stderr=subprocess.DEVNULL) as process:
        try:
            while not _ready(port):
                if process.poll() is not None:
                    raise RuntimeError(f"The server did not start. Run it to see why: {command}")
                time.sleep(0.02)
            yield Server(port, process.pid, time.perf_counter() - began)
        finally:
            process.kill()


def _ready(port: int) -> bool:
    with suppress(ConnectionError):
        connection = http.client.HTTPConnection(HOST, port)
        connection.request("GET", "/health/ready")
        return connection.getresponse().status == 200
    return False


def pcm(speech: Floats, seconds: float) -> bytes:
    """The speech, cut or repeated to this length."""
    return (np.resize(speech, round(seconds * SAMPLE_RATE)).clip(-1, 1) * 32767).astype("<i2").tobytes()


def wav(speech: Floats, seconds: float) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(pcm(speech, seconds))
    return file.getvalue()


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return (time.perf_counter() - began) * 1000


def in_turns(calls: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each call's median time in ms, after one round that is not counted."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(1 + rounds):
        for name, call in calls.items():
            time.sleep(_PAUSE_SECONDS)
            times[name].append(milliseconds(call))
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    sys.stdout.flush()


def machine() -> str:
    cpu = platform.processor()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        cpu = next(line.partition(": ")[2] for line in lines if line.startswith("model name"))
    packages = ["onnxruntime", "numpy", "av", "fastapi", "uvicorn", "orjson", "torch", "librosa"]
    return (
        f"{cpu}, {usable_cores()} cores shared by client and server, {platform.system()}, "
        f"Python {platform.python_version()}, {', '.join(f'{name} {version(name)}' for name in packages)}."
    )
