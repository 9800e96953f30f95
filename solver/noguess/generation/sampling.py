"""Counts the no-guess boards among random layouts, for the rows of a survey."""

import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.batches import judge_many, screen
from noguess.engine.interface import RUNGS
from noguess.engine.rating.scores import HIGHER_RUNG
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request
from noguess.generation.survey_rows import Counts, Share
from noguess.model.deadline import Deadline
from noguess.model.packed import PackedBoards
from noguess.model.starts import Rules
from noguess.parallel.pool import Worker, WorkerPool


@dataclass(frozen=True)
class Sampling:
    """The job of counting the no-guess layouts for one row of a survey."""

    request: Request
    seed: int
    timeout: float

    @property
    def cells(self) -> int:
        return self.request.shape.size

    def worker(self) -> Worker[NDArray[np.int64]]:
        return self._count

    def _count(self, indices: range, cancelled: threading.Event | None) -> NDArray[np.int64]:
        """The `Counts` of these indices' layouts."""
        deadline = Deadline(self.timeout, cancelled)
        counts = np.zeros(len(Counts._fields), np.int64)
        for boards in ordinary_boards(self.request, self.seed, indices):
            if cancelled and cancelled.is_set():
                break
            counts += _counts_in(boards, deadline)
        return counts


def _counts_in(boards: PackedBoards, deadline: Deadline) -> Counts:
    # Most layouts need a guess, and the verifier is quickest to see it, so it goes first.
    verdicts = screen(boards, deadline)
    no_guess = boards[np.flatnonzero(verdicts == NO_GUESS)]
    lowest = np.full(len(no_guess), HIGHER_RUNG, np.uint8)
    judge_many(no_guess, RUNGS, lowest, deadline)
    harder = no_guess[np.flatnonzero(lowest == HIGHER_RUNG)]
    blind = screen(replace(harder, rules=Rules(tells_total=False)), deadline)
    kinds = (
        lowest == 1,
        lowest == 2,
        blind == NO_GUESS,
        blind == NEEDS_GUESS,
        verdicts == NEEDS_GUESS,
        np.append(verdicts, blind) == UNSETTLED,
    )
    return Counts(*(int(np.count_nonzero(kind)) for kind in kinds))


def shares(
    jobs: Sequence[Sampling],
    samples: int,
    pool: WorkerPool,
    advance: Callable[[int], None] = lambda count: None,
) -> Generator[Share]:
    """Run the jobs, and yield each one's row of the survey as soon as it is done."""
    counts = np.zeros(len(Counts._fields), np.int64)
    with closing(pool.share((job, range(samples)) for job in jobs)) as chunks:
        for chunk in chunks:
            counts += chunk.result
            advance(len(chunk.indices))
            if chunk.indices.stop == samples:
                job = jobs[chunk.place]
                yield Share.of(job.request, job.seed, Counts(*counts.tolist()))
                counts[:] = 0
