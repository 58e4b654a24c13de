"""Whole `/invert` requests, in turns with the PyTorch baseline and with SPARC's encoder."""

import sys
from pathlib import Path

from harness import Server, in_turns, print_table, serving, wav

from vocaltract.http.quota import usable_cores
from vocaltract.units import Floats

_ROUNDS_BY_SECONDS = {2: 31, 10: 21, 60: 7}
_SPARC_ROUNDS = 2
_THREADS = [count for count in (1, 2, 4, 8) if count <= usable_cores()]


def run(speech: Floats, effort: float) -> None:
    baseline_command = [sys.executable, str(Path(__file__).with_name("baseline_server.py"))]
    with serving() as service, serving(baseline_command) as baseline:
        rows = [
            _row("Paper's network", "/invert", service, baseline, speech, seconds, rounds * effort)
            for seconds, rounds in _ROUNDS_BY_SECONDS.items()
        ]
        rows.append(_row("SPARC's encoder", "/sparc", service, baseline, speech, 10, _SPARC_ROUNDS * effort))
    header = [
        "Clip",
        "Baseline",
        "One thread, ms",
        "Best ms (threads)",
        "JSON ms",
        "Times faster",
        "Compact ms",
        "Times faster",
    ]
    print_table("/invert against PyTorch", header, rows)


def _row(
    name: str, route: str, service: Server, baseline: Server, speech: Floats, seconds: int, rounds: float
) -> list[object]:
    files = {"audio": wav(speech, seconds)}
    calls = {str(count): baseline.request(f"{route}?threads={count}", files=files) for count in _THREADS}
    calls |= {form: service.request(f"/invert?format={form}", files=files) for form in ("json", "compact")}
    times = in_turns(calls, max(1, round(rounds)))
    best, threads = min((times[str(count)], count) for count in _THREADS)
    ours = [cell for form in ("json", "compact") for cell in (times[form], best / times[form])]
    return [f"{seconds} s", name, times["1"], f"{best:.1f} ({threads})", *ours]
