import logging
import re
import shutil
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError

from vocaltract.http.app import create_app
from vocaltract.http.quota import usable_cores, usable_memory
from vocaltract.http.settings import Settings
from vocaltract.model_folder.catalogue import SHIPPED

SECRET = "zebedee"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """The application in this process, with a further model."""
    further = tmp_path_factory.mktemp("models")
    shutil.copytree(SHIPPED / "english-phonemes", further / "mine")
    (further / "mine" / "README.md").write_text("# Mine")
    with TestClient(create_app(Settings(models_dir=further))) as client:
        yield client


def test_the_service_binds_to_loopback_and_describes_its_models(server):
    assert server.host == "127.0.0.1"
    models = {model["name"]: model for model in server.get("/models").json()["models"]}
    assert models.keys() == {"english-audio", "english-listener", "english-live", "english-phonemes", "vcv"}
    assert all(model["data_sources"] for model in models.values())
    assert "swagger" in server.get("/docs").text


def test_a_further_model_can_be_chosen(client):
    assert client.post("/invert?model=mine", json={"text": "key"}).json()["model"] == "mine"
    assert {model["name"]: model["card"] for model in client.get("/models").json()["models"]}[
        "mine"
    ] == "# Mine"


def test_a_damaged_model_stops_start_up_with_its_name(launch, tmp_path):
    shutil.copytree(SHIPPED / "english-phonemes", tmp_path / "mine")
    (tmp_path / "mine" / "model.onnx").write_bytes(b"half a download")
    with launch(models_dir=tmp_path) as server:
        assert server.process.wait(60) == 1
        assert "mine" in server.log
        assert "checksum" in server.log
        assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("av.open = lambda: None", "a WAV file at /invert: TypeError"),
        ("av.video.reformatter.VideoReformatter = None", "a video at /classify-vcv"),
    ],
)
def test_a_library_that_does_not_fit_stops_start_up_with_the_cause(launch, fault, cause):
    command = [sys.executable, "-c", f"import av; {fault}; from vocaltract.cli import app; app()", "serve"]
    with launch(command) as server:
        assert server.process.wait(60) == 1
        assert cause in server.log
        assert "Serving" not in server.log


def test_tight_limits_do_not_stop_start_up(launch):
    with launch(max_seconds=0.5, max_video_frames=5) as server:
        assert server.wait_until_ready().get("/health/ready").status_code == 200


def test_a_bad_setting_stops_start_up_with_its_name(launch):
    with launch(workers="many") as server:
        assert server.process.wait(60) == 1
        assert "VOCALTRACT_WORKERS" in server.log


@pytest.mark.parametrize(
    "setting",
    [{"api_key": ""}, {"allowed_origins": "a.example"}, {"allowed_origins": "https://a.example/page"}],
)
def test_settings_that_would_fail_silently_are_refused(setting):
    with pytest.raises(ValidationError):
        Settings(**setting)


def test_the_docs_list_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text("utf-8")
    assert set(re.findall(r"^\| `VOCALTRACT_(\w+)`", page, re.M)) == set(
        map(str.upper, Settings.model_fields)
    )


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
        ({}, 64),
    ],
)
def test_workers_follow_the_containers_quota(tmp_path, monkeypatch, files, quota):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == quota


@pytest.mark.parametrize(
    ("name", "text", "limited"),
    [
        ("memory.max", "1048576\n", True),
        ("memory/memory.limit_in_bytes", "1048576\n", True),
        ("memory.max", "max\n", False),
        ("memory/memory.limit_in_bytes", "9223372036854771712\n", False),
    ],
)
def test_memory_follows_the_containers_limit(tmp_path, name, text, limited):
    (tmp_path / "memory").mkdir()
    (tmp_path / name).write_text(text)
    assert usable_memory(tmp_path) == (1 << 20 if limited else psutil.virtual_memory().total)


@pytest.mark.parametrize(("gibibytes", "workers"), [(0.5, 1), (2, 3), (64, 16)])
def test_workers_fit_the_memory(monkeypatch, gibibytes, workers):
    monkeypatch.setattr("vocaltract.http.settings.usable_cores", lambda: 16)
    monkeypatch.setattr("vocaltract.http.settings.usable_memory", lambda: int(gibibytes * 2**30))
    assert Settings().worker_count == workers


def test_a_large_upload_opens_no_file(client, wav):
    opened, watching = [], [True]
    sys.addaudithook(lambda event, details: watching and event == "open" and opened.append(str(details[0])))
    upload = wav(bytes(3_000_000), 96_000)
    response = client.post("/invert?articulators=", files={"audio": upload})
    watching.clear()
    assert response.status_code == 200
    assert [path for path in opened if path.startswith(tempfile.gettempdir())] == []


def test_nothing_that_a_user_sent_reaches_the_log_or_the_metrics(server, clip, until):
    server.post("/invert", files={"audio": (f"{SECRET}.wav", clip)}, data={"text": f"{SECRET}xx"})
    server.post(f"/invert?model={SECRET}", content=clip)
    server.post(
        "/invert", content=SECRET, headers={"content-type": f"multipart/form-data; boundary={SECRET}"}
    )
    server.get(f"/web/{SECRET}.wav")
    server.get(f"/{SECRET}", headers={"X-Request-ID": f"{SECRET} forged"})
    with server.stream(f"token={SECRET}") as socket:
        socket.send(SECRET)
        socket.recv(timeout=20)
    assert server.get("/models", headers={"X-Request-ID": "the-last"}).headers["x-request-id"] == "the-last"
    until(lambda: "id=the-last route=/models status=200" in server.log)
    assert SECRET not in server.log + server.get("/metrics").text
    assert server.metric('vocaltract_requests_total{route="/invert",status="422"}') >= 2


def test_a_fault_is_a_problem_whose_message_stays_out_of_the_log(client, monkeypatch, caplog, detail):
    def fail(*_, text, **__):
        raise KeyError(text)

    monkeypatch.setattr(client.app.state.service.inverter, "invert", fail)
    with caplog.at_level(logging.INFO, "vocaltract"):
        assert SECRET not in detail(client.post("/invert", json={"text": SECRET}), 500)
    assert "KeyError" in caplog.text
    assert SECRET not in caplog.text
