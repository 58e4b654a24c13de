"""Worker threads behind a queue that is bounded."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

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

    def __init__(self, workers: int, size: int) -> None:
        self.jobs = 0
        self._max_jobs = workers + size
        self._idle_workers = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(
            workers, thread_name_prefix="worker", initializer=_yield_to_streams
        )

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits for an idle worker, and keeps it for the block. Raises a 503 if the queue is full."""
        if self.jobs >= self._max_jobs:
            raise busy("The queue is full.")
        self.jobs += 1
        try:
            async with self._idle_workers:
                yield
        finally:
            self.jobs -= 1

    async def run(self, job: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
