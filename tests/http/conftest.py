import io
import os
import re
import subprocess
import sys
import time
import wave
from contextlib import contextmanager

import httpx
import numpy as np
import pytest
from websockets.sync.client import connect

SERVE = [sys.executable, "-c", "from vocaltract.cli import app; app()", "serve"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


class Server:
    """`vocaltract serve` in a process of its own, on a free port."""

    def __init__(self, folder, command, settings):
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("VOCALTRACT_")
        }
        environment |= {f"VOCALTRACT_{name.upper()}": str(value) for name, value in settings.items()}
        self._log = folder / "log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--port", "0"], env=environment, stdout=log, stderr=log, cwd=folder
            )

    @property
    def log(self):
        return self._log.read_text()

    def wait_until_ready(self):
        wait_until(lambda: "Serving on" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.host, self.port = re.search(r"http://(.+):(\d+)", self.log).groups()
        self.url = f"http://{self.host}:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.get, self.post = self.http.get, self.http.post
        return self

    def stream(self, query="", **options):
        return connect(f"ws://{self.host}:{self.port}/stream?{query}", max_size=None, proxy=None, **options)

    def metric(self, name, **options):
        return float(re.search(rf"^{re.escape(name)} (.+)$", self.get("/metrics", **options).text, re.M)[1])


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    @contextmanager
    def launched(command=SERVE, **settings):
        server = Server(tmp_path_factory.mktemp("server"), command, settings)
        try:
            yield server
        finally:
            server.process.kill()
            server.process.wait()

    return launched


@pytest.fixture(scope="session")
def server(launch):
    """The service with its default settings."""
    with launch() as server:
        yield server.wait_until_ready()
        assert "ERROR" not in server.log


@pytest.fixture(scope="session")
def until():
    return wait_until


@pytest.fixture(scope="session")
def voice():
    """Gives the PCM of a buzz whose timbre keeps changing, so that the shapes move."""

    def pcm(seconds, rate=16_000, pitch=140):
        time = np.arange(round(seconds * rate)) / rate
        formants = 500 + 250 * np.sin(5 * time), 1600 + 700 * np.sin(7 * time)
        sound = sum(
            np.sin(2 * np.pi * harmonic * time) / (1 + ((harmonic - formant) / 90) ** 2)
            for harmonic in range(pitch, 3000, pitch)
            for formant in formants
        )
        return (sound * 4000).astype("<i2").tobytes()

    return pcm


@pytest.fixture(scope="session")
def wav():
    def file(pcm, rate=16_000):
        data = io.BytesIO()
        with wave.open(data, "wb") as writer:
            writer.setparams((1, 2, rate, 0, "NONE", ""))
            writer.writeframes(pcm)
        return data.getvalue()

    return file


@pytest.fixture(scope="session")
def clip(voice, wav):
    """One second of sound, as a WAV file."""
    return wav(voice(1))


@pytest.fixture(scope="session")
def detail():
    """Checks that a response is an RFC 9457 problem of this status, and gives its message."""

    def checked(response, status):
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/problem+json"
        problem = response.json()
        assert problem.keys() == {"type", "title", "status", "detail", "request_id"}
        assert (problem["status"], problem["request_id"]) == (status, response.headers["x-request-id"])
        return problem["detail"]

    return checked
