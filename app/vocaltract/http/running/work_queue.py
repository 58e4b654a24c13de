"""Worker threads behind a queue that is bounded in requests and in bytes."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from vocaltract.http.replies.problems import busy

_Result = TypeVar("_Result")


def _yield_to_streams() -> None:
    """A live frame is worthless when late; a request is not. Only Linux has priorities for threads."""
    if sys.platform == "linux":
        os.nice(5)


class WorkQueue:
    """Threads suffice: decoding, ONNX Runtime and NumPy release the GIL, and the models are shared.

    A request takes a place only once it has been read, so slow uploads keep nobody waiting.
    """

    def __init__(self, workers: int, size: int, max_bytes: int) -> None:
        self.jobs = 0
        self.held_bytes = 0
        self._max_jobs = workers + size
        self._max_bytes = max_bytes
        self._idle_workers = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(
            workers, thread_name_prefix="worker", initializer=_yield_to_streams
        )

    @contextmanager
    def holding(self) -> Iterator[Callable[[int], None]]:
        """Gives a function that counts bytes as held until the block ends."""
        held = 0

        def hold(count: int) -> None:
            nonlocal held
            held += count
            self.held_bytes += count

        try:
            yield hold
        finally:
            self.held_bytes -= held

    def check_room(self, own_bytes: int) -> None:
        """A request that is alone always has room, however the limits are set."""
        if self.held_bytes > max(self._max_bytes, own_bytes):
            raise busy("The service holds as many uploads and replies as its memory allows.")

    async def run(self, job: Callable[[], _Result], request: Request, own_bytes: int) -> _Result:
        if self.jobs >= self._max_jobs:
            raise busy("The queue is full.")
        self.jobs += 1
        try:
            async with self._idle_workers:
                if await request.is_disconnected():
                    raise ClientDisconnect
                self.check_room(own_bytes)
                return await asyncio.get_running_loop().run_in_executor(self._threads, job)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
