"""The page over HTTPS and `wss:`, behind the shipped nginx configuration with its TLS lines switched on."""

import re
import socket
import subprocess

import pytest
from tests.http.conftest import wait_until
from tests.http.test_replicas import CONFIG, NGINX

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")


@pytest.fixture
def secure_url(keyed, tmp_path):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run([*make.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    config = re.sub(r"# (?=listen|ssl_)", "", CONFIG.read_text().replace("/tmp/", f"{tmp_path}/"))
    for shipped, here in {
        "/etc/nginx/tls": str(tmp_path),
        "listen 8080;": "",
        "listen 8443": f"listen {address}",
        "vocaltract:8000": f"127.0.0.1:{keyed.port}",
    }.items():
        config = config.replace(shipped, here)
    (tmp_path / "nginx.conf").write_text(config)
    command = [NGINX, "-c", tmp_path / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
    with (tmp_path / "log").open("a") as log, subprocess.Popen(command, stdout=log, stderr=log) as nginx:
        try:
            wait_until(lambda: (tmp_path / "nginx.pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None, (tmp_path / "log").read_text()
            yield f"https://{address}/"
        finally:
            nginx.terminate()


def test_the_demo_takes_a_token_records_and_goes_live(page, secure_url, keyed, press, speak, until):
    sockets = []
    page.on("websocket", lambda opened: sockets.append(opened.url))
    page.goto(secure_url)
    page.get_by_label("API key").fill(keyed.token)
    press("Use token")
    until("tract.clip")
    page.evaluate("tract.target = 'heed'")
    speak()
    press("Stop")
    until("seen['vt-load'].at(-1).sounds")
    press("Live")
    until("tract.state === 'live' && seen['vt-frame'].at(-1).time > 0.5")
    assert sockets[0].startswith("wss:")
    assert page.evaluate("seen['vt-error'].map(({ code }) => code)") == ["unauthorized"]
