import json
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CONFIG = Path(__file__).parents[2] / "deploy" / "nginx.conf"

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")


@pytest.fixture(scope="module")
def cluster(launch, tmp_path_factory, until):
    """Two replicas behind the shipped configuration, in which only addresses and paths are changed."""
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with ExitStack() as stack:
        replicas = [stack.enter_context(launch()) for _ in range(2)]
        ports = [replica.wait_until_ready().port for replica in replicas]
        lines = []
        for line in CONFIG.read_text().replace("/tmp/", f"{folder}/").splitlines():
            each = [line.replace("vocaltract:8000", f"127.0.0.1:{port}") for port in ports]
            lines += each if "vocaltract:8000" in line else [line.replace("listen 8080", f"listen {address}")]
        (folder / "nginx.conf").write_text("\n".join(lines))
        log = stack.enter_context((folder / "log").open("a"))
        command = [NGINX, "-c", folder / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
        nginx = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
        stack.callback(nginx.terminate)
        until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
        assert nginx.poll() is None, (folder / "log").read_text()
        # With these gone, a request that nginx tried to spool would fail.
        for name in ("body", "proxy"):
            (folder / name).rmdir()
        http = stack.enter_context(httpx.Client(base_url=f"http://{address}", timeout=60, trust_env=False))
        yield SimpleNamespace(address=address, http=http, replicas=replicas, log=folder / "log")


def frames_streamed(cluster, pcm):
    url = f"ws://{cluster.address}/stream?token=private"
    with connect(url, origin=f"http://{cluster.address}", proxy=None) as stream:
        stream.send(pcm)
        stream.send('{"end": true}')
        return sum(len(json.loads(message)["contours"]["tongue"]) for message in stream)


def test_the_services_own_page_can_stream_and_upload(cluster, voice, wav):
    assert frames_streamed(cluster, voice(1)) == 50
    upload = wav(bytes(4_000_000), 96_000)
    origin = {"Origin": f"http://{cluster.address}"}
    for body in ({"files": {"audio": upload}}, {"content": iter([upload])}):
        assert len(cluster.http.post("/invert", headers=origin, **body).json()["voicing"]) == 1042


def test_too_large_an_upload_is_a_problem(cluster):
    response = cluster.http.post("/invert", content=bytes((128 << 20) + 1))
    assert response.status_code == response.json()["status"] == 413


def test_stopping_a_replica_under_load_loses_no_request(cluster, clip, voice, until):
    statuses, done = [], threading.Event()

    def keep_asking():
        while not done.is_set():
            statuses.append(cluster.http.post("/invert", files={"audio": clip}).status_code)

    first, second = cluster.replicas
    with ThreadPoolExecutor(8) as pool:
        clients = [pool.submit(keep_asking) for _ in range(8)]
        try:
            until(lambda: all(replica.log.count("route=/invert") > 10 for replica in cluster.replicas))
            first.process.terminate()
            first.process.wait(30)
            answered = len(statuses)
            until(lambda: len(statuses) > answered + 20)
        finally:
            done.set()
    assert [client.exception() for client in clients] == [None] * 8
    assert set(statuses) == {200}
    assert frames_streamed(cluster, voice(1)) == 50

    second.process.terminate()
    second.process.wait(30)
    refusal = cluster.http.post("/invert?text=private", content=clip)
    assert (refusal.status_code, refusal.json()["status"], refusal.headers["retry-after"]) == (503, 503, "2")
    cluster.http.get("/private.wav")
    until(lambda: cluster.log.read_text().count("status=503") == 2)
    assert "private" not in cluster.log.read_text()
