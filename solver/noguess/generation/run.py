"""One run of generation: shares the indices among threads, and hands back boards in order."""

import os
import threading
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.generation.methods import maker_for
from noguess.generation.request import Request
from noguess.model import packing
from noguess.model.batch import Batch
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, whole_number
from noguess.model.packing import Words

# Long enough that Python's share of the work is nothing, and short enough that progress is smooth
# and little is lost to Ctrl-C. The size of a chunk changes no board.
_SECONDS_PER_CHUNK = 0.03
_MAX_WORKERS = 1024


def check_workers(workers: object) -> int:
    """The user's number of threads, or one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "number of workers", 1, _MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Chunk(NamedTuple):
    boards: Batch
    asked: range
    seconds: float


@dataclass(frozen=True)
class Run:
    request: Request  # A settled one.
    seed: int
    indices: range
    workers: int
    timeout: float
    _per_thread: threading.local = field(default_factory=threading.local)

    def batches(self) -> Generator[Batch]:
        """The boards in order, some at a time. At the first that runs out of time, it raises."""
        for chunk in self._chunks():
            if chunk.boards:
                yield chunk.boards
            if len(chunk.boards) < len(chunk.asked):
                raise GaveUpError(
                    f"Gave up on board {chunk.asked[len(chunk.boards)]} of {self.request} after "
                    f"{self.timeout:g} s: such boards may be too rare to find, or may not exist. "
                    "Try fewer mines or a longer timeout."
                )

    def batch(self, indices: range, layouts: Words, starts: NDArray[np.int32]) -> Batch:
        request = self.request
        origin = request.origin(self.seed)
        return Batch(request.shape, request.mines, layouts, starts, indices, origin)

    def empty_arrays(self, count: int) -> tuple[Words, NDArray[np.int32]]:
        words = packing.word_count(self.request.shape)
        return np.empty((count, words), np.uint64), np.empty(count, np.int32)

    def _chunks(self) -> Generator[_Chunk]:
        left, size = self.indices, 1
        if self.workers == 1 or len(left) == 1:
            while left:
                chunk = self._make(left[:size], None)
                yield chunk
                left, size = left[size:], _next_size(chunk)
            return

        cancelled = threading.Event()
        pool = ThreadPoolExecutor(self.workers, thread_name_prefix="noguess")
        in_flight: deque[Future[_Chunk]] = deque()
        try:
            while left or in_flight:
                while left and len(in_flight) < 4 * self.workers:
                    size = min(size, -(-len(left) // self.workers))  # So that all end together.
                    in_flight.append(pool.submit(self._make, left[:size], cancelled))
                    left = left[size:]
                chunk = in_flight.popleft().result()
                yield chunk
                size = _next_size(chunk)
        finally:
            cancelled.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def _make(self, indices: range, cancelled: threading.Event | None) -> _Chunk:
        if not hasattr(self._per_thread, "maker"):
            self._per_thread.maker = maker_for(self.request, self.seed)
        began = time.perf_counter()
        layouts, starts = self.empty_arrays(len(indices))
        deadline = Deadline(self.timeout, cancelled)
        made = self._per_thread.maker.fill(indices.start, layouts, starts, deadline)
        boards = self.batch(indices, layouts, starts)[:made]
        return _Chunk(boards, indices, time.perf_counter() - began)


def _next_size(chunk: _Chunk) -> int:
    """Boards vary in cost, so a size grows only step by step on the strength of one chunk."""
    growth = min(_SECONDS_PER_CHUNK / max(chunk.seconds, 1e-9), 16)
    return max(1, int(len(chunk.asked) * growth))
