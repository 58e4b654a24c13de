"""The thread that computes live frames. Requests have other threads, so they cannot hold it up."""

import asyncio
import time
from collections import defaultdict, deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from vocaltract.http.replies.json_pieces import to_json
from vocaltract.http.replies.shapes import MM_DECIMALS, SHARE_DECIMALS, rounded, rounded_shares
from vocaltract.inversion.live import LiveFrames, LiveStream
from vocaltract.inversion.model import InversionModel
from vocaltract.tract.gaps import TOUCHING_MM

# Among many streams, batches start this far apart. Back to back they are small, and fill a core.
_CROWDED_PERIOD_SECONDS = 0.004


class LiveBatcher:
    """Runs all the streams that are waiting as one batch. A lone stream is run at once."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[LiveStream, bool, Future[str]]] = deque()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="live")

    async def message(self, stream: LiveStream, outlines: bool) -> str:
        """The JSON message with the stream's ready frames."""
        future: Future[str] = Future()
        self._waiting.append((stream, outlines, future))
        self._thread.submit(self._run_waiting)
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _run_waiting(self) -> None:
        began, crowded = time.perf_counter(), len(self._waiting) > 1
        batches = defaultdict(list)
        while self._waiting:
            stream, outlines, future = self._waiting.popleft()
            if future.set_running_or_notify_cancel():
                batches[stream.live].append((stream, outlines, future))
        for live, batch in batches.items():
            try:
                results = live.advance([stream for stream, *_ in batch])
                for (_, outlines, future), frames in zip(batch, results, strict=True):
                    future.set_result(_message(live.model, frames, outlines))
            except Exception as error:
                for *_, future in batch:
                    if not future.done():
                        future.set_exception(error)
        if crowded:
            time.sleep(max(0, began + _CROWDED_PERIOD_SECONDS - time.perf_counter()))


def _message(model: InversionModel, frames: LiveFrames, outlines: bool) -> str:
    manifest = model.manifest
    shapes = frames.shapes.round(MM_DECIMALS)
    count = len(manifest.articulators)
    message: dict[str, Any] = {
        "first_frame": frames.first_frame,
        "contours": dict(zip(manifest.articulators, shapes[:count], strict=True)),
        "voicing": rounded_shares(frames.voicing),
        "confidence": rounded_shares(frames.confidence),
    }
    if frames.nearness is not None:
        message["nearness"] = [each and round(each, SHARE_DECIMALS) for each in frames.nearness]
    if outlines:
        message["outlines"] = dict(zip(manifest.outlines, shapes[count:], strict=True))
    if frames.first_frame == 0:
        message |= {"model": model.name, "frame_rate": manifest.frame_rate, "fixed": rounded(model.fixed)}
        message |= {"units": "mm", "touching_mm": TOUCHING_MM}
    return to_json(message).decode()
