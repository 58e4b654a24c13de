import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_an_installed_wheel_serves_the_shipped_models_without_pytorch(launch, tmp_path, clip, monkeypatch):
    """Needs a package index, for the dependencies."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", *tmp_path.glob("*.whl"))
    installed = {line.partition("==")[0].lower() for line in run(*pip, "list", "--format=freeze").split()}
    assert "onnxruntime" in installed
    assert not installed & {"torch", "librosa", "scipy", "matplotlib"}

    monkeypatch.setenv("PATH", str(programs))
    with launch([programs / "vocaltract", "serve"]) as server:
        server.wait_until_ready()
        assert len(server.get("/models").json()["models"]) == 4
        assert len(server.post("/invert", content=clip).json()["contours"]["tongue"]) == 50
        assert server.post("/invert", json={"text": "rabbit"}).json()["source"] == "phonemes"
        for path in ("/", "/web/vocal-tract.js", "/openapi.json"):
            assert server.get(path).status_code == 200
