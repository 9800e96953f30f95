"""One run of generation: shares out the indices, and hands back boards in order."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import MAX_INDEX
from noguess.generation.methods import make_boards, resolve
from noguess.generation.request import Request, choose_seed
from noguess.generation.unique import Seen, hashes_of
from noguess.model.board import Board
from noguess.model.deadline import Deadline, check_timeout
from noguess.model.errors import GaveUpError
from noguess.model.packed import PackedBoards
from noguess.model.packing import Words
from noguess.parallel.pool import Worker, WorkerPool


class Generated(NamedTuple):
    """What a worker made of some indices: fewer boards than those if one ran out of time."""

    boards: PackedBoards
    candidates: int


@dataclass(frozen=True)
class Generation:
    """The job of making one seed's boards, as it is sent to each worker."""

    request: Request  # With its method resolved.
    seed: int
    timeout: float
    rate: bool = False
    scored: bool = True  # Whether ratings include the score and the patterns.

    @classmethod
    def parse(
        cls, request: Request, seed: object, timeout: object, rate: bool = False
    ) -> "Generation":
        checked_seed, seconds = choose_seed(seed), check_timeout(timeout)
        return cls(resolve(request, seconds), checked_seed, seconds, rate)

    @property
    def cells(self) -> int:
        return self.request.shape.size

    def worker(self) -> Worker[Generated]:
        return self._make

    def _make(self, indices: range, cancelled: threading.Event | None) -> Generated:
        layouts, beginnings, candidates = make_boards(
            self.request, self.seed, indices, Deadline(self.timeout, cancelled)
        )
        boards = self.batch(indices[: len(layouts)], layouts, beginnings)
        if self.rate:
            from noguess.rating.ratings import with_ratings

            boards = with_ratings(boards, self.timeout, self.scored)
        return Generated(boards, candidates)

    def batch(
        self, indices: range | NDArray[np.int64], layouts: Words, beginnings: NDArray[Any]
    ) -> PackedBoards:
        request = self.request
        origin = request.origin(self.seed)
        return PackedBoards.generated(request.shape, layouts, beginnings, indices, origin)

    def gave_up(self, index: int) -> GaveUpError:
        """The error for a board that ran out of time."""
        request = self.request
        filters = f" with {request.filters}" if request.filters else ""
        or_slow = " or too slow to rate" if self.rate else ""
        ways = "wider ranges" if request.filters.needs_rating else "fewer mines"
        ways += ", a smaller board" if request.filters.every_opening else ""
        ways += ", the method walk or repair," if request.method == "reject" else ""
        return GaveUpError(
            f"Gave up on board {index} of {request}{filters} after "
            f"{self.timeout:g} s: such boards may be too rare to find{or_slow}, "
            f"or may not exist. Try {ways} or a longer timeout."
        )


@dataclass
class Run:
    """A job under way, and its counts so far.

    With `seen`, repeats are left out, and later indices make up for them.
    """

    job: Generation
    indices: range
    pool: WorkerPool
    seen: Seen | None = None
    made: int = 0
    candidates: int = 0
    repeats: int = 0

    def batches(self) -> Generator[PackedBoards]:
        """The boards in order, some at a time. At the first that runs out of time, it raises."""
        if self.seen is None or not self.indices:
            batches = self._every_board(self.indices)
        else:
            batches = self._new_boards(self.seen)
        with closing(batches):
            for batch in batches:
                self.made += len(batch)
                yield batch

    def _every_board(self, indices: range) -> Generator[PackedBoards]:
        pool = self.pool.at_most(len(self.indices))
        with closing(pool.share([(self.job, indices)])) as chunks:
            for chunk in chunks:
                boards, candidates = chunk.result
                self.candidates += candidates
                if boards:
                    yield boards
                if len(boards) < len(chunk.indices):
                    raise self.job.gave_up(chunk.indices[len(boards)])

    def _new_boards(self, seen: Seen) -> Generator[PackedBoards]:
        wanted = len(self.indices)
        last_new = time.monotonic()
        with closing(self._every_board(range(self.indices.start, MAX_INDEX + 1))) as batches:
            for batch in batches:
                new = np.flatnonzero(seen.add(hashes_of(batch.words, batch.beginnings), wanted))
                wanted -= len(new)
                self.repeats += (len(batch) if wanted else int(new[-1]) + 1) - len(new)
                if len(new):
                    yield batch if len(new) == len(batch) else batch[new]
                if not wanted:
                    return
                if len(new):
                    last_new = time.monotonic()
                elif time.monotonic() - last_new > self.job.timeout:
                    break
        raise GaveUpError(
            f"Gave up after {len(seen):,} different boards of {self.job.request}: for "
            f"{self.job.timeout:g} s every board was a repeat, so there may be no more. "
            "Ask for fewer boards or a larger size, or allow repeats."
        )


class BoardStream(Iterator[Board]):
    """A run's boards one by one. Closing it, or dropping it, stops the workers."""

    def __init__(self, run: Run) -> None:
        self._batches = run.batches()
        self._batch: PackedBoards | None = None
        self._place = 0

    def __next__(self) -> Board:
        if self._batch is None or self._place == len(self._batch):
            self._batch, self._place = next(self._batches), 0
        self._place += 1
        return self._batch[self._place - 1]

    def close(self) -> None:
        self._batch = None
        self._batches.close()


def remaining_batches(stream: BoardStream) -> Iterator[PackedBoards]:
    """The boards that are left, as arrays, which are far quicker to write."""
    if stream._batch is not None:
        batch, stream._batch = stream._batch, None
        yield batch[stream._place :]
    yield from stream._batches
