"""Shares work among threads or any other executor, and hands back the results in order.

Work is a job and some blocks: ranges of indices, or anything else that can be sliced. It goes out
in chunks, a bounded number at a time, so memory does not grow with the count. The size of a chunk
changes no result, and neither does who works on it. So after `os.fork()`, which copies no threads,
the child just does the pending chunks again.
"""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from noguess.model.errors import InputError, NoGuessError, brief, whole_number
from noguess.model.release import RELEASE, other_release

if TYPE_CHECKING:  # One board needs no threads, so it does not wait for this import.
    from concurrent.futures import Executor, Future

Result = TypeVar("Result", covariant=True)
# Does a chunk, and stops early once the event is set. It belongs to one thread.
Worker = Callable[[Any, threading.Event | None], Result]
# Waits for a chunk, and gives its result and the seconds that it took.
Wait = Callable[[], tuple[Any, float]]

# A chunk is long enough that handing it out costs nothing, and short enough that progress is smooth
# and little is lost to Ctrl-C. Handing it to another process costs a hundred times as much.
_SECONDS_PER_CHUNK = 0.03
_SECONDS_PER_REMOTE_CHUNK = 0.4
_REMOTE_CHUNKS_A_SECOND = 50  # From all workers: they are collected one at a time.
_CHUNKS_PER_WORKER = 4
_WHOLE_BLOCKS_PER_WORKER = 2  # These may be large.
_MAX_WORKERS = 1024


class Job(Protocol[Result]):
    """What is to be done for each index. It must pickle."""

    @property
    def cells(self) -> int:
        """The size of its boards, from which to guess their cost before any has been timed."""

    def worker(self) -> Worker[Result]: ...


@dataclass(frozen=True)
class _Function(Generic[Result]):
    """The job of a worker that needs no setting up."""

    function: Worker[Result]
    cells: int = 1

    def worker(self) -> Worker[Result]:
        return self.function


@dataclass(frozen=True)
class Chunk(Generic[Result]):
    place: int  # Which block it belongs to, counting from 0.
    indices: Any  # A slice of that block.
    is_last: bool  # Of that block.
    result: Result


@dataclass(frozen=True)
class WorkerPool:
    """Who does the work: so many threads of our own, or an executor that runs so many at once."""

    workers: int
    executor: Executor | None = None
    process: int = field(default_factory=os.getpid)  # The only one in which the executor works.

    @classmethod
    def parse(cls, workers: object, executor: Any = None) -> WorkerPool:
        if hasattr(executor, "get_executor"):  # A Dask client.
            from noguess.parallel.cluster import ClusterExecutor

            executor = ClusterExecutor(executor)
            with _blaming_the_executor():
                threads = executor.wait_for_workers()
            return cls(threads if workers is None else check_workers(workers), executor)
        if executor is not None:
            from concurrent.futures import Executor

            if not isinstance(executor, Executor):
                raise InputError(
                    "The executor must be a concurrent.futures.Executor or a Dask client, "
                    f"not {brief(executor)}."
                )
        return cls(check_workers(workers), executor)

    def split(
        self, work: Worker[Result], blocks: Iterable[Any], seconds: float = 0
    ) -> Generator[Chunk[Result]]:
        """Call `work` on slices of each block. For another process, both must pickle."""
        job = _Function(work)
        tasks = (None if block is None else (job, block) for block in blocks)
        return self.share(tasks, seconds=seconds)

    def map(self, work: Worker[Result], blocks: Iterable[Any]) -> Generator[Result]:
        """Call `work` on each block, whole."""
        job = _Function(work)
        with closing(self.share(((job, block) for block in blocks), whole=True)) as chunks:
            for chunk in chunks:
                yield chunk.result

    def share(
        self,
        work: Iterable[tuple[Job[Result], Any] | None],
        whole: bool = False,
        seconds: float = 0,
    ) -> Generator[Chunk[Result]]:
        """Do each job for its block, and yield the chunks in order. Closing stops the work.

        A None says that the next block may be long in coming, so all before it are yielded first.
        So are they if `work` raises. Chunks that cost much to set up may ask for more `seconds`.
        """
        runner, cells_per_chunk = self._runner(whole), 0.0
        pending: deque[tuple[_Task, Wait]] = deque()  # Oldest first.
        is_paused, failures = False, list[Exception]()

        def cut() -> Iterator[_Task | None]:
            try:
                for place, each in enumerate(work):
                    if each is None:
                        yield None
                    elif whole:
                        yield _Task(place, *each, is_last=True)
                    else:
                        job, left = each
                        while left:
                            size = self._chunk_size(left, cells_per_chunk / job.cells)
                            yield _Task(place, job, left[:size], size == len(left))
                            left = left[size:]
            except Exception as error:
                failures.append(error)

        def until_a_pause() -> Iterator[_Task]:
            nonlocal is_paused
            is_paused = False
            for task in islice(tasks, runner.capacity - len(pending)):
                if is_paused := task is None:
                    return
                assert task
                yield task

        tasks, process = cut(), os.getpid()
        try:
            while True:
                if process != os.getpid():
                    tasks = chain([task for task, _ in pending], tasks)
                    runner, process, pending = self._runner(whole), os.getpid(), deque()
                if not (is_paused and pending):
                    first_two = list(islice(more := until_a_pause(), 2))
                    is_alone = len(first_two) == 1 and not pending
                    for task in chain(first_two, more):
                        pending.append((task, runner.submit(task.job, task.indices, is_alone)))
                if pending:
                    task, wait = pending.popleft()
                    result, taken = wait()
                    # Boards vary in cost, so one quick chunk may make the next only so much larger.
                    growth = min(max(runner.seconds_per_chunk, seconds) / max(taken, 1e-9), 16)
                    cells_per_chunk = 0 if whole else len(task.indices) * task.job.cells * growth
                    yield Chunk(task.place, task.indices, task.is_last, result)
                elif failures:
                    raise failures.pop()
                elif not is_paused:
                    return
        finally:
            if process == os.getpid():  # A parent's futures may be locked for good in a child.
                runner.close()

    def _chunk_size(self, left: Sized, most: float) -> int:
        """What is left goes in equal chunks. A range is a whole run, so all must end together."""
        chunks = -(-len(left) // max(1, int(most)))
        return -(-len(left) // max(chunks, self.workers if isinstance(left, range) else 1))

    @property
    def local(self) -> WorkerPool:
        """Threads of this process, for the reading and writing that no other can do for it."""
        return WorkerPool(min(self.workers, check_workers(None))) if self.executor else self

    def at_most(self, workers: int) -> WorkerPool:
        return WorkerPool(max(1, min(self.workers, workers)), self.executor, self.process)

    def _runner(self, whole: bool) -> _ThreadRunner | _ExecutorRunner:
        each = _WHOLE_BLOCKS_PER_WORKER if whole else _CHUNKS_PER_WORKER
        if self.executor is None or self.process != os.getpid():
            return _ThreadRunner(self.local.workers, each)
        return _ExecutorRunner(self.executor, self.workers, each)


class _Task(NamedTuple):
    place: int
    job: Job[Any]
    indices: Any
    is_last: bool


@contextmanager
def client_at(scheduler: str | None) -> Iterator[Any]:
    """A client of the Dask scheduler at this address, if there is one, for `WorkerPool.parse`."""
    if scheduler is None:
        yield None
        return
    from noguess.parallel.cluster import connected

    with connected(scheduler) as client:
        yield client


def check_workers(workers: object) -> int:
    """The user's number of threads, or one for each core that this process may use."""
    if workers is not None:
        return whole_number(workers, "number of workers", 1, _MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _WorkerCache(threading.local):
    """Keeps each thread's last worker, since setting one up costs as much as many boards."""

    key: object = None
    worker: Any = None

    def run(self, key: object, job: Callable[[], Job[Result]], *chunk: Any) -> tuple[Result, float]:
        """A chunk's result and the seconds that it took. `job` is called only for a new `key`."""
        if self.key is not key and self.key != key:
            self.worker, self.key = job().worker(), key
        began = time.monotonic()
        return self.worker(*chunk), time.monotonic() - began


class _ThreadRunner:
    """Runs chunks on threads of our own. With one worker or one chunk, the caller does the work."""

    seconds_per_chunk = _SECONDS_PER_CHUNK

    def __init__(self, workers: int, chunks_each: int) -> None:
        self._count, self._workers, self._cancelled = workers, _WorkerCache(), threading.Event()
        self._threads: Executor | None = None
        self.capacity = chunks_each * workers if workers > 1 else 1

    def submit(self, job: Job[Any], indices: Any, is_alone: bool) -> Wait:
        run = partial(self._workers.run, job, lambda: job, indices)
        if is_alone:
            return partial(run, None)
        from concurrent.futures import ThreadPoolExecutor

        self._threads = self._threads or ThreadPoolExecutor(self._count, "noguess")
        return self._threads.submit(run, self._cancelled).result

    def close(self) -> None:
        self._cancelled.set()
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)


class _ExecutorRunner:
    """Runs chunks on the user's executor, whose workers may be processes on other machines."""

    def __init__(self, executor: Executor, workers: int, chunks_each: int) -> None:
        self.seconds_per_chunk = max(_SECONDS_PER_REMOTE_CHUNK, workers / _REMOTE_CHUNKS_A_SECOND)
        self.capacity = chunks_each * workers
        self._executor = executor
        self._job: object = None
        self._pickled = b""
        self._futures: deque[Future[Any]] = deque(maxlen=self.capacity)  # The latest.

    def submit(self, job: Job[Any], indices: Any, is_alone: bool) -> Wait:
        import pickle

        if job is not self._job:
            self._job, self._pickled = job, pickle.dumps(job)
        with _blaming_the_executor():
            self._futures.append(self._executor.submit(work_on, RELEASE, self._pickled, indices))
        return _blaming_the_executor()(self._futures[-1].result)

    def close(self) -> None:
        """Cancel our tasks. The executor itself is the user's to shut down."""
        for future in self._futures:
            future.cancel()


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


_remote = _WorkerCache()


def work_on(release: str, pickled_job: bytes, indices: Any) -> tuple[Any, float]:
    """What another process runs. Other releases call it too, so its name and form must stay.

    The job is unpickled only after the releases are compared, since its classes may differ.
    """
    import pickle

    if release != RELEASE:
        raise InputError(other_release("A worker", RELEASE, release))
    return _remote.run(pickled_job, lambda: pickle.loads(pickled_job), indices, None)
