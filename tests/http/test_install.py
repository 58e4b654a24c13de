"""The wheel in an empty environment. These tests need a package index, for the dependencies."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from vocaltract_training.mri.phantom import encode_video, phantom_frames

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv"]
VERSIONS = {
    "lowest": ["--resolution=lowest-direct", "--requirements", ROOT / "pyproject.toml"],
    "newest": ["--upgrade", "--requirements", ROOT / "pyproject.toml"],
    "locked": ["--require-hashes", "--requirements", ROOT / "requirements.lock"],
}


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=VERSIONS)
def programs(request, wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    run(*UV, "venv", "--python", sys.executable, folder)
    run(*UV, "pip", "install", "--python", folder, "--only-binary=:all:", *VERSIONS[request.param])
    run(*UV, "pip", "install", "--python", folder, "--no-deps", wheel)
    run(*UV, "pip", "check", "--python", folder)
    assert not {"torch", "librosa", "scipy"} & set(run(*UV, "pip", "list", "--python", folder).split())
    return folder / "bin"


@pytest.fixture
def home(programs, tmp_path, monkeypatch):
    """A new user's environment, whose home folder must stay empty."""
    for name in set(os.environ) - {"LANG", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("HOME", str(folder := tmp_path / "home"))
    folder.mkdir()
    yield
    assert list(folder.rglob("*")) == []


def test_the_service_does_every_job(home, launch, clip, voice, encode):
    with launch(["vocaltract", "serve"]) as server:
        server.wait_until_ready()
        assert len(server.get("/models").json()["models"]) == 5
        assert len(server.post("/invert", content=clip).json()["contours"]["tongue"]) == 50
        opus = encode([0.1, -0.1] * 24_000, 48_000, "webm", "libopus")
        assert len(server.post("/invert", files={"audio": opus}).json()["contours"]["tongue"]) == 50
        assert server.post("/invert", json={"phonemes": "ɑ p ɑ"}).json()["phones"][1]["symbol"] == "p"
        assert server.post("/invert", json={"text": "21 Peppas"}).json()["source"] == "phonemes"
        sounds = server.post("/compare", files={"audio": clip}, data={"text": "key"}).json()["sounds"]
        assert [sound["symbol"] for sound in sounds] == ["k", "i"]
        video = encode_video(phantom_frames(25), 25)
        assert len(server.post("/classify-vcv", files={"video": video}).json()["top"]) == 10
        with server.stream() as socket:
            socket.send(voice(0.1))
            assert "tongue" in socket.recv(timeout=20)
        for path in ("/", "/web/vocal-tract.js", "/openapi.json", "/docs/swagger-ui-bundle.js", "/metrics"):
            assert server.get(path).status_code == 200


def test_the_commands_and_the_library_work(home, tmp_path, clip):
    (tmp_path / "ah.wav").write_bytes(clip)
    assert "Wrote ah.mp4" in run("vocaltract", "invert", "ah.wav", "-o", "ah.mp4", cwd=tmp_path)
    assert "Verdict" in run("vocaltract", "compare", "ah.wav", "ah.mp4", cwd=tmp_path)
    code = "import vocaltract; print(vocaltract.invert('ah.wav').frames)"
    assert run("python", "-c", code, cwd=tmp_path) == "50\n"
    assert "[train]" in run("vocaltract-train", "export", "run", "model", cwd=tmp_path, status=1)


def test_every_range_has_both_ends():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for requirement in map(Requirement, dependencies):
        assert {each.operator for each in requirement.specifier} == {">=", "<"}, requirement
