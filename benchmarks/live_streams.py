"""How long after the instant that it shows a frame reaches the client, and how well it matches `/invert`."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import orjson
import psutil
from harness import HOST, Server, pcm, print_table, serving, wav
from many_clients import keep_sending
from websockets.asyncio.client import connect

import vocaltract
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats

_SECONDS = 10
_MESSAGE_SECONDS = 0.02
_TARGET_MS = 60
# Streams, their sample rate, and clients that keep /invert busy meanwhile.
_CASES = [(1, SAMPLE_RATE, 0), (20, SAMPLE_RATE, 0), (20, 48_000, 0), (20, SAMPLE_RATE, 4)]

Arrivals = list[tuple[float, bytes]]


def run(speech: Floats, effort: float) -> None:
    seconds = max(1, round(_SECONDS * effort))
    with serving() as server:
        rows = [_case(server, speech, seconds, *case) for case in _CASES]
        agreement = _agreement(server, speech)
    header = ["Streams", "Hz", "`/invert` clients", "Median ms", "95th percentile", f"Within {_TARGET_MS} ms"]
    print_table("Live streams", [*header, "Service's cores"], rows)
    print(f"\nArticulography channels of `/stream` against `/invert`: r = {agreement:.2f}.")


def _case(
    server: Server, speech: Floats, seconds: int, streams: int, rate: int, clients: int
) -> list[object]:
    sound = np.frombuffer(pcm(speech, seconds), "<i2").repeat(rate // SAMPLE_RATE).tobytes()
    process = psutil.Process(server.pid)
    # In processes of their own, so that they do not delay the clock readings here.
    with ProcessPoolExecutor(max(1, clients), get_context("spawn")) as others:
        list(others.map(keep_sending, [server.port] * clients, [wav(speech, 1)] * clients, [0.5] * clients))
        load = [
            others.submit(keep_sending, server.port, wav(speech, 10), seconds + 1) for _ in range(clients)
        ]
        cpu, began = sum(process.cpu_times()[:2]), time.perf_counter()
        arrivals = asyncio.run(_speak_together(server.port, sound, rate, streams, _MESSAGE_SECONDS))
        cores = (sum(process.cpu_times()[:2]) - cpu) / (time.perf_counter() - began)
        served = sum(status == "200" for client in load for status, _ in client.result())
    delays = np.concatenate([_delays_ms(each) for each in arrivals])
    if len(delays) != streams * seconds * FRAME_RATE:
        raise RuntimeError("Frames are missing.")
    median, high = map(float, np.percentile(delays, [50, 95]))
    busy = f"{clients} ({served / (seconds + 1):.0f} clips a second)" if clients else "0"
    return [streams, rate, busy, median, high, f"{np.mean(delays <= _TARGET_MS):.1%}", f"{cores:.2f}"]


async def _speak_together(port: int, sound: bytes, rate: int, streams: int, pace: float) -> list[Arrivals]:
    """The streams' messages are spread evenly in time, which leaves the least to batch."""
    start = time.perf_counter() + 0.3
    starts = [start + index / streams * _MESSAGE_SECONDS for index in range(streams)]
    return await asyncio.gather(*(_speak(port, sound, rate, each, pace) for each in starts))


async def _speak(port: int, sound: bytes, rate: int, start: float, pace: float) -> Arrivals:
    """Sends each piece when a microphone would have finished it. Times count from the first sample."""
    size = round(rate * _MESSAGE_SECONDS) * 2
    async with connect(f"ws://{HOST}:{port}/stream?sample_rate={rate}", proxy=None) as socket:

        async def send() -> None:
            for count, offset in enumerate(range(0, len(sound), size), 1):
                await asyncio.sleep(start + count * pace - time.perf_counter())
                await socket.send(sound[offset : offset + size])
            await socket.send('{"end": true}')

        sender = asyncio.create_task(send())
        arrivals = [(time.perf_counter() - start, str(message).encode()) async for message in socket]
        await sender
    return arrivals


def _delays_ms(arrivals: Arrivals) -> Floats:
    times = [at for at, message in arrivals for _ in orjson.loads(message)["contours"]["tongue"]]
    return ((np.array(times) - np.arange(len(times)) / FRAME_RATE) * 1000).astype(np.float32)


def _agreement(server: Server, speech: Floats) -> float:
    # Slow to import, and each client's process imports this module.
    from vocaltract_training.evaluation.articulography import channels_of, correlations

    seconds = min(len(speech) / SAMPLE_RATE, 60)
    (arrivals,) = asyncio.run(_speak_together(server.port, pcm(speech, seconds), SAMPLE_RATE, 1, pace=0))
    messages = [orjson.loads(message)["contours"] for _, message in arrivals]
    whole = vocaltract.invert(wav(speech, seconds))
    contours = {
        name: np.concatenate([each[name] for each in messages], dtype="f4") for name in whole.contours
    }
    return float(correlations(channels_of(replace(whole, contours=contours)), channels_of(whole)).mean())
