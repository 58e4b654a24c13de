import http.client
import json
import select
import socket
import time
import urllib.error
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
from tests.http.conftest import SERVE
from websockets.exceptions import ConnectionClosed

MEGABYTE = 1_000_000
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post_and_close(server, body):
    """urllib sends all of its body before it reads, and asks for the connection to be closed."""
    try:
        with DIRECT.open(f"{server.url}/invert", body, timeout=120) as response:
            response.read()
            return response.status
    except urllib.error.HTTPError as refusal:
        assert json.load(refusal)["status"] == refusal.status
        assert refusal.status != 503 or refusal.headers["Retry-After"] == "1"
        return refusal.status


def begin_upload(server, length, sent):
    connection = http.client.HTTPConnection(server.host, server.port, timeout=60)
    connection.putrequest("POST", "/invert")
    connection.putheader("Content-Length", length)
    connection.endheaders(sent)
    return connection


@pytest.fixture(scope="module")
def long_clip(voice, wav):
    return wav(voice(1) * 10)


@pytest.fixture(scope="module")
def small(launch):
    settings = {
        "workers": 1,
        "queue_size": 1,
        "max_streams": 1,
        "max_message_bytes": 9999,
        "client_timeout": 2,
    }
    with launch(**settings, max_bytes=4 * MEGABYTE, queue_bytes=3 * MEGABYTE, max_seconds=100) as server:
        yield server.wait_until_ready()


def test_64_clients_are_all_served_in_600_megabytes(launch, long_clip):
    with launch(workers=2) as server, ThreadPoolExecutor(64) as clients:
        server.wait_until_ready()
        process = psutil.Process(server.process.pid)
        requests = [clients.submit(post_and_close, server, long_clip) for _ in range(64)]
        for request in requests:
            assert server.get("/health/ready").status_code == 200
            assert process.memory_info().rss < 600 * MEGABYTE
            assert request.result() == 200


def test_overload_is_a_503_and_no_connection_is_dropped(small, long_clip, until):
    with ThreadPoolExecutor(24) as clients:
        statuses = Counter(clients.map(lambda _: post_and_close(small, long_clip), range(24)))
    assert statuses.keys() == {200, 503}
    until(lambda: small.metric("vocaltract_jobs") == small.metric("vocaltract_held_bytes") == 0)


def test_a_stalled_upload_is_let_go_and_a_lone_one_always_fits(small, until):
    stalled = begin_upload(small, 4 * MEGABYTE, bytes(2 * MEGABYTE))
    until(lambda: small.metric("vocaltract_held_bytes") == 2 * MEGABYTE)
    assert stalled.getresponse().status == 408
    stalled.close()
    assert post_and_close(small, bytes(4 * MEGABYTE)) == 422


def test_trickling_uploads_give_way_to_a_quick_one(small, long_clip, until):
    slow = [begin_upload(small, 4 * MEGABYTE, bytes(745_000)) for _ in range(4)]
    until(lambda: small.metric("vocaltract_held_bytes") == 4 * 745_000)
    with ThreadPoolExecutor() as client:
        quick = client.submit(post_and_close, small, long_clip)
        while not quick.done():
            for upload in slow:
                upload.send(b"0")
            time.sleep(0.1)
    assert quick.result() == 200
    refused = [upload for upload in slow if select.select([upload.sock], [], [], 0)[0]]
    assert [upload.getresponse().status for upload in refused] == [503]
    for upload in slow:
        upload.close()


@pytest.mark.parametrize("pieces", [[], [b"GET /health/live HTTP/1.1\r\nX: ", *[b"x"] * 40]])
@pytest.mark.parametrize("used", [False, True])
def test_a_header_must_arrive_in_time(small, pieces, used):
    connection = http.client.HTTPConnection(small.host, small.port, timeout=20)
    connection.connect()
    if used:
        connection.request("GET", "/health/live")
        connection.getresponse().read()
        connection.send(b"\r\n")
    for piece in pieces:
        connection.send(piece)
        if select.select([connection.sock], [], [], 0.25)[0]:
            break
    else:
        assert not pieces, "a byte now and then kept the connection open"
    with suppress(ConnectionResetError):
        assert connection.sock.recv(1) == b""


@pytest.mark.parametrize(
    "sent", [b"", b"POST /invert HTTP/1.1\r\nHo", b"POST /invert HTTP/1.1\r\nContent-Length: 9\r\n\r\nx"]
)
def test_idle_connections_leave_files_for_others(launch, clip, sent):
    command = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *SERVE]
    with launch(command) as server, ExitStack() as idle:
        server.wait_until_ready()
        for _ in range(300):
            connection = idle.enter_context(socket.create_connection((server.host, server.port)))
            with suppress(ConnectionError):
                connection.send(sent)
            time.sleep(0.001)
        assert [server.get(path).status_code for path in ("/health/ready", "/")] == [200, 200]
        assert post_and_close(server, clip) == 200


def test_limits_hold_while_reading(small, detail, wav):
    assert begin_upload(small, 10**12, b"").getresponse().status == 413
    assert post_and_close(small, bytes(30 * MEGABYTE)) == 413
    assert "4,000,000" in detail(small.post("/invert", content=iter([bytes(MEGABYTE)] * 5)), 413)
    assert "100 seconds" in detail(small.post("/invert", content=wav(bytes(2 * 8000 * 101), 8000)), 413)


def test_a_reply_that_is_never_read_is_let_go(small, wav, until):
    body = wav(bytes(2 * 8000 * 60), 8000)
    deaf = begin_upload(small, len(body), body)
    until(lambda: small.metric("vocaltract_held_bytes") > len(body))
    until(lambda: small.metric("vocaltract_held_bytes") == 0)
    with pytest.raises(http.client.IncompleteRead):
        deaf.getresponse().read()


def test_streams_are_limited_and_an_idle_one_is_closed(small):
    with small.stream() as idle, small.stream() as extra:
        assert json.loads(extra.recv(timeout=20))["status"] == 503
        assert json.loads(idle.recv(timeout=20))["status"] == 408
        assert list(idle) == []
    assert (idle.close_code, extra.close_code) == (1001, 1013)
    with small.stream() as greedy, pytest.raises(ConnectionClosed, match="1009"):
        greedy.send(bytes(10_000))
        greedy.recv(timeout=20)


def test_sigterm_finishes_the_request_in_flight(launch, clip, until):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex((server.host, int(server.port))) != 0

    with launch() as server:
        upload = begin_upload(server.wait_until_ready(), len(clip), clip[:100])
        until(lambda: server.metric("vocaltract_held_bytes") == 100)
        with server.stream() as stream:
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                stream.recv(timeout=20)
        until(refuses_connections)
        upload.send(clip[100:])
        assert len(json.load(upload.getresponse())["contours"]["tongue"]) == 50
        server.process.wait(20)
        assert "ERROR" not in server.log
