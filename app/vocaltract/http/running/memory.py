"""The bytes of uploads and unsent replies, bounded over all requests."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from vocaltract.http.replies.problems import busy

# A client is slow if it takes this long to send or read a stride: a share of what it holds, or the least.
_SLOW_SECONDS = 1.0
_STRIDE_SHARE, _LEAST_STRIDE = 1 / 16, 64 << 10


class Hold:
    """The bytes that one request holds, and how fast its client moves them."""

    def __init__(self, size: int, patience: float) -> None:
        self.size = size
        self.dropped = False
        self._patience = patience
        self._deadline: asyncio.Timeout | None = None
        self._moved, self._last_stride = 0, time.monotonic()

    @asynccontextmanager
    async def transfer(self) -> AsyncIterator[None]:
        """Raises `TimeoutError` if the client stalls, or is dropped for being slow."""
        try:
            async with asyncio.timeout(self._patience) as self._deadline:
                yield
        finally:
            self._deadline = None

    def moved(self, count: int) -> None:
        if not self.dropped:
            self._end_in(self._patience)
        self._moved += count
        if self._moved >= max(_LEAST_STRIDE, self.size * _STRIDE_SHARE):
            self._moved, self._last_stride = 0, time.monotonic()

    def drop(self) -> None:
        self.size, self.dropped = 0, True
        self._end_in(0)

    @property
    def in_transfer(self) -> bool:
        return self._deadline is not None

    @property
    def slow(self) -> bool:
        return self.in_transfer and time.monotonic() - self._last_stride >= _SLOW_SECONDS

    def _end_in(self, seconds: float) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(asyncio.get_running_loop().time() + seconds)


class Memory:
    """When it is full, slow clients lose their place before a quick one is refused."""

    def __init__(self, max_bytes: int, patience: float) -> None:
        self._max_bytes, self._patience = max_bytes, patience
        self._holds: set[Hold] = set()

    @property
    def held_bytes(self) -> int:
        return sum(hold.size for hold in self._holds)

    @contextmanager
    def holding(self, size: int = 0) -> Iterator[Hold]:
        self._holds.add(hold := Hold(size, self._patience))
        try:
            yield hold
        finally:
            self._holds.remove(hold)

    async def make_room(self, own: Hold) -> None:
        """Raises a 503 if there is none. A request that is alone always has room."""
        if self._drop_slow(own):
            return
        # Clients that have only just slowed down cannot yet be told from quick ones.
        if sum(hold.size for hold in self._holds - {own} if hold.in_transfer) >= self._excess(own):
            await asyncio.sleep(_SLOW_SECONDS)
            if self._drop_slow(own):
                return
        raise busy("The service holds as many uploads and replies as its memory allows.")

    def _excess(self, own: Hold) -> int:
        return self.held_bytes - max(self._max_bytes, own.size)

    def _drop_slow(self, own: Hold) -> bool:
        """Drops the largest first, and only if that makes room."""
        if (excess := self._excess(own)) <= 0:
            return True
        slow = sorted((hold for hold in self._holds - {own} if hold.slow), key=lambda hold: hold.size)
        if sum(hold.size for hold in slow) < excess:
            return False
        while self._excess(own) > 0:
            slow.pop().drop()
        return True
