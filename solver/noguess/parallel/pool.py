"""Shares work among threads or any other executor, and hands back the results in order.

Work is a job and a range of indices. It goes out in chunks, a bounded number at a time, so memory
does not grow with the count. The size of a chunk changes no result.
"""

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from noguess.kernels.compiler import clock
from noguess.model.errors import InputError, NoGuessError, brief, whole_number
from noguess.model.release import RELEASE

Result = TypeVar("Result", covariant=True)
# Does a chunk, and stops early once the event is set. It belongs to one thread.
Worker = Callable[[range, threading.Event | None], Result]

# A chunk is long enough that handing it out costs nothing, and short enough that progress is smooth
# and little is lost to Ctrl-C. Handing it to another process costs a hundred times as much.
_SECONDS_PER_CHUNK = 0.03
_SECONDS_PER_REMOTE_CHUNK = 0.4
_REMOTE_CHUNKS_A_SECOND = 50  # From all workers: they are collected one at a time.
_CHUNKS_PER_WORKER = 4
_MAX_WORKERS = 1024


class Job(Protocol[Result]):
    """What is to be done for each index. It must pickle."""

    @property
    def cells(self) -> int:
        """The size of its boards, from which to guess their cost before any has been timed."""

    def worker(self) -> Worker[Result]: ...


@dataclass(frozen=True)
class Chunk(Generic[Result]):
    place: int  # Of its job, among those that were shared.
    indices: range
    result: Result


@dataclass(frozen=True)
class WorkerPool:
    """Who does the work: so many threads of our own, or an executor that runs so many at once."""

    workers: int
    executor: Executor | None = None

    @classmethod
    def parse(cls, workers: object, executor: Any = None) -> "WorkerPool":
        if hasattr(executor, "get_executor"):  # A Dask client.
            from noguess.parallel.cluster import ClusterExecutor

            executor = ClusterExecutor(executor)
            with _blaming_the_executor():
                threads = executor.wait_for_workers()
            return cls(threads if workers is None else check_workers(workers), executor)
        if executor is not None and not isinstance(executor, Executor):
            raise InputError(
                "The executor must be a concurrent.futures.Executor or a Dask client, "
                f"not {brief(executor)}."
            )
        return cls(check_workers(workers), executor)

    def share(self, work: Iterable[tuple[Job[Result], range]]) -> Generator[Chunk[Result]]:
        """Every job's indices, in order. Closing this stops the work."""
        runner = _Borrowed(self.executor, self.workers) if self.executor else _Threads(self.workers)
        yield from _share(work, self.workers, runner)

    def at_most(self, workers: int) -> "WorkerPool":
        return WorkerPool(max(1, min(self.workers, workers)), self.executor)


def check_workers(workers: object) -> int:
    """The user's number of threads, or one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "number of workers", 1, _MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _share(
    work: Iterable[tuple[Job[Result], range]], workers: int, runner: "_Threads | _Borrowed"
) -> Generator[Chunk[Result]]:
    in_flight: deque[tuple[int, int, range, Future[tuple[Result, float]]]] = deque()
    cells_per_chunk = 0.0

    def collect() -> Chunk[Result]:
        nonlocal cells_per_chunk
        place, cells, indices, future = in_flight[0]
        result, seconds = runner.result(future)
        in_flight.popleft()
        # Boards vary in cost, so chunks grow only step by step on the strength of one.
        growth = min(runner.seconds_per_chunk / max(seconds, 1e-9), 16)
        cells_per_chunk = len(indices) * cells * growth
        return Chunk(place, indices, result)

    with closing(runner):
        try:
            for place, (job, left) in enumerate(work):
                while left:
                    even_share = -(-len(left) // workers)  # So that all end together.
                    size = max(1, min(int(cells_per_chunk / job.cells), even_share))
                    indices, left = left[:size], left[size:]
                    in_flight.append((place, job.cells, indices, runner.submit(job, indices)))
                    if len(in_flight) >= runner.depth * workers:
                        yield collect()
            while in_flight:
                yield collect()
        finally:
            for *_, future in in_flight:
                future.cancel()


class _Latest(threading.local):
    """The worker that this thread used last. Setting one up costs as much as many boards."""

    key: object = None
    worker: Any = None

    def do(self, key: object, job: Callable[[], Job[Result]], *chunk: Any) -> tuple[Result, float]:
        if self.key is not key and self.key != key:
            self.worker, self.key = job().worker(), key
        began = clock.now()
        return self.worker(*chunk), clock.now() - began


class _Threads:
    """Threads of our own. A single worker is the calling thread itself."""

    seconds_per_chunk = _SECONDS_PER_CHUNK

    def __init__(self, workers: int) -> None:
        self.depth = _CHUNKS_PER_WORKER if workers > 1 else 1
        self._pool = ThreadPoolExecutor(workers, "noguess") if workers > 1 else None
        self._latest = _Latest()
        self._cancelled = threading.Event()

    def submit(self, job: Job[Result], indices: range) -> Future[tuple[Result, float]]:
        if self._pool:
            return self._pool.submit(self._latest.do, job, lambda: job, indices, self._cancelled)
        done: Future[tuple[Result, float]] = Future()
        done.set_result(self._latest.do(job, lambda: job, indices, None))
        return done

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    def close(self) -> None:
        self._cancelled.set()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class _Borrowed:
    """The user's executor, whose workers may be other processes on other machines."""

    depth = _CHUNKS_PER_WORKER

    def __init__(self, executor: Executor, workers: int) -> None:
        self.seconds_per_chunk = max(_SECONDS_PER_REMOTE_CHUNK, workers / _REMOTE_CHUNKS_A_SECOND)
        self._executor = executor
        self._job: object = None
        self._pickled = b""

    def submit(self, job: Job[Result], indices: range) -> Future[tuple[Result, float]]:
        if job is not self._job:
            self._job, self._pickled = job, pickle.dumps(job)
        with _blaming_the_executor():
            return self._executor.submit(work_on, RELEASE, self._pickled, indices)

    def result(self, future: Future[Result]) -> Result:
        with _blaming_the_executor():
            return future.result()

    def close(self) -> None:
        """It is the user's to shut down."""


@contextmanager
def _blaming_the_executor() -> Iterator[None]:
    try:
        yield
    except NoGuessError:
        raise
    except Exception as error:
        why = " ".join(str(error).split())  # Dask's runs to several lines.
        raise InputError(
            f"The workers failed ({type(error).__name__}: {why}). Check that they and any "
            f"scheduler are running, and that noguess {RELEASE} is installed for each."
        ) from error


_remote = _Latest()


def work_on(release: str, pickled_job: bytes, indices: range) -> tuple[Any, float]:
    """What another process runs. Other releases call it too, so its name and form must stay.

    The job stays pickled until the releases are known to agree, as only then do its classes.
    """
    if release != RELEASE:
        raise InputError(other_release("A worker", RELEASE, release))
    return _remote.do(pickled_job, lambda: pickle.loads(pickled_job), indices, None)


def other_release(worker: str, theirs: str, ours: str) -> str:
    return (
        f"{worker} has noguess {theirs} and this machine has {ours}, so their results could "
        "differ. Install the same release everywhere."
    )
