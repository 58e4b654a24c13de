"""64 clients that each send 10 s clips without a pause, while a probe and the memory are watched."""

import http.client
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from harness import HOST, milliseconds, print_table, serving, wav

from vocaltract.units import Floats

_CLIENTS = 64
_SECONDS = 8


def keep_sending(port: int, clip: bytes, seconds: float) -> list[tuple[str, float]]:
    """The status and the seconds of each request that one client makes in this time."""
    outcomes = []
    connection = http.client.HTTPConnection(HOST, port)
    end = time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        try:
            connection.request("POST", "/invert", clip)
            response = connection.getresponse()
            response.read()
            status = str(response.status)
        except (OSError, http.client.HTTPException):
            connection.close()
            status = "dropped"
        outcomes.append((status, time.perf_counter() - began))
    return outcomes


def run(speech: Floats, effort: float) -> None:
    clip = wav(speech, 10)
    with serving() as server, ThreadPoolExecutor(_CLIENTS) as threads:
        process, probe = psutil.Process(server.pid), server.request("/health/ready")
        idle = peak = process.memory_info().rss
        slowest_probe, began = 0.0, time.perf_counter()
        clients = [
            threads.submit(keep_sending, server.port, clip, _SECONDS * effort) for _ in range(_CLIENTS)
        ]
        while not all(client.done() for client in clients):
            slowest_probe = max(slowest_probe, milliseconds(probe))
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        elapsed = time.perf_counter() - began
    outcomes = [outcome for client in clients for outcome in client.result()]
    statuses = Counter(status for status, _ in outcomes)
    row = [
        ", ".join(f"{count} × {status}" for status, count in statuses.most_common()),
        statuses["200"] / elapsed,
        float(np.percentile([seconds for _, seconds in outcomes], 95)) * 1000,
        slowest_probe,
        f"{idle / 1e6:.0f}, {peak / 1e6:.0f}",
    ]
    header = [
        "Replies",
        "Clips a second",
        "95th percentile, ms",
        "Slowest probe, ms",
        "Memory idle, peak, MB",
    ]
    print_table(f"{_CLIENTS} clients", header, [row])
