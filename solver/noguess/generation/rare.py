"""Estimates shares that are far too small to sample, by sequential Monte Carlo.

Let s(m) be the share of layouts with m mines that are no-guess. Count the pairs of no-guess boards
that differ by one mine, first from the smaller board and then from the larger, and

    s(m + 1) / s(m) = a / r

Here a is the chance that an m-mine board stays no-guess when a random mine is added, and r the
chance that an (m + 1)-mine board does when one is removed. Both are large enough to sample.

A *population* of boards is drawn where sampling is still easy, and carried up one mine at a time.
Each board tries some new mines, and those that stay no-guess are its *children*. A child with many
no-guess parents is the likelier to be born, so it is weighted by 1 / r. The next population is
drawn from the children by weight, and walks a little so that siblings drift apart.

The boards of a population are related, so their spread says nothing of the error. That is read
from several populations, which share nothing.
"""

import hashlib
import math
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.batches import screen
from noguess.deduction.last_resort import engine_for
from noguess.engine.status import NO_GUESS, UNSETTLED
from noguess.generation.methods import full_proposals, key_of
from noguess.generation.ordinary import draw_boards
from noguess.generation.request import Request
from noguess.generation.sampling import Sampling
from noguess.generation.survey_rows import Share, with_estimate
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError
from noguess.model.packed import PackedBoards
from noguess.model.packing import Words
from noguess.parallel.pool import Worker, WorkerPool

POPULATIONS = 16
_STUDENTS_T = 2.131  # For a 95% interval from that many.
_SAMPLES_PER_BOARD = 200  # A population has one board for so many of the survey's samples.
_FEWEST_BOARDS = 8
_ENOUGH_FOUND = 100  # A row for which sampling found so many boards needs no estimate.
_PILOT, _EASY_SHARE = 200, 0.1
_ADDITIONS = 32  # Tried on each board,
_REMOVALS = 16  # and on each child.
_WALK_PART = 16  # After each new mine, a board makes this part of a full walk.

Logs = NDArray[np.float64]
Starts = NDArray[np.int32]


@dataclass(frozen=True)
class Climb:
    """The job of carrying populations up to the request's number of mines, one for each index."""

    request: Request
    seed: int
    timeout: float
    boards: int

    @property
    def cells(self) -> int:
        return self.request.shape.size

    def worker(self) -> Worker[list[Logs]]:
        return self._run

    def _run(self, indices: range, cancelled: threading.Event | None) -> list[Logs]:
        deadline = Deadline(self.timeout, cancelled)
        return [_Population(self, index, deadline).log_shares() for index in indices]


def climbs_for(jobs: Sequence[Sampling], rows: Sequence[Share]) -> dict[Climb, list[int]]:
    """The climbs that a sampled survey needs, each with the places of the rows that it serves."""
    alike: defaultdict[Request, list[int]] = defaultdict(list)
    for place, (job, row) in enumerate(zip(jobs, rows, strict=True)):
        if row.no_guess < _ENOUGH_FOUND:
            alike[replace(job.request, mines=0)].append(place)
    climbs = {}
    for places in alike.values():
        densest = max(places, key=lambda place: rows[place].mines)
        job, boards = jobs[densest], rows[densest].samples // _SAMPLES_PER_BOARD
        climbs[Climb(job.request, job.seed, job.timeout, max(boards, _FEWEST_BOARDS))] = places
    return climbs


def with_estimates(
    rows: Sequence[Share],
    climbs: dict[Climb, list[int]],
    pool: WorkerPool,
    advance: Callable[[int], None] = lambda count: None,
) -> list[Share]:
    """Run the climbs, and put their estimates in the rows."""
    rows = list(rows)
    for climb, places in climbs.items():
        logs: list[Logs] = []
        with closing(pool.share([(climb, range(POPULATIONS))])) as chunks:
            for chunk in chunks:
                logs += chunk.result
                advance(len(chunk.indices))
        for place in places:
            row = rows[place]
            found = estimate(np.array([each[row.mines] for each in logs]))
            # If sampling found far more than luck explains, the populations have missed boards.
            if found and row.no_guess <= 2 * found[2] * row.samples + 10:
                rows[place] = with_estimate(row, *found)
    return rows


def estimate(logs: Logs) -> tuple[float, float, float] | None:
    """The mean of the populations' shares, given as logarithms, and the ends of its 95% interval.

    Each share is a long product, and so roughly log-normal. When they differ widely, the mean rests
    on a lucky few that may not have turned up, so the interval also takes in Cox's for such a mean.
    """
    living = logs[np.isfinite(logs)]
    if len(living) < POPULATIONS // 2:
        return None
    scaled = np.exp(logs - living.max())
    mean = living.max() + math.log(scaled.mean())
    margin = _STUDENTS_T * scaled.std(ddof=1) / scaled.mean() / math.sqrt(len(logs))

    count, variance = len(living), living.var(ddof=1)
    cox_mean = living.mean() + variance / 2 + math.log(count / len(logs))
    cox_margin = _STUDENTS_T * math.sqrt(variance / count + variance**2 / (2 * count - 2))
    low, high = min(mean - margin, cox_mean - cox_margin), max(mean + margin, cox_mean + cox_margin)
    return math.exp(min(mean, 0)), math.exp(min(low, 0)), math.exp(min(high, 0))


class _Population:
    def __init__(self, climb: Climb, index: int, deadline: Deadline) -> None:
        request = climb.request
        self._request = replace(request, start="random") if request.start == "each" else request
        self._climb, self._index, self._deadline = climb, index, deadline
        self._bits = packing.cell_bits(request.shape).astype(np.uint64)
        key = key_of(replace(request, mines=0, method="unverified"), climb.seed)
        self._random = np.random.default_rng([key, index])

    def log_shares(self) -> Logs:
        """The logarithm of the share for each number of mines; -inf where it has no estimate."""
        logs, size = np.full(self._request.mines + 1, -np.inf), self._climb.boards
        easy, draws = self._most_easy_mines(), round(size / _EASY_SHARE)
        first = _PILOT + self._index * draws
        layouts, starts = self._sample(easy, range(first, first + draws))
        if not len(layouts):
            return logs
        log = math.log(len(layouts) / draws)
        layouts, starts = layouts[:size], starts[:size]

        for mines in range(easy + 1, len(logs)):
            children, parents, is_no_guess = self._tries(layouts, starts, _ADDITIONS, adds=True)
            if not is_no_guess.any():
                break
            chosen = self._random.permutation(np.flatnonzero(is_no_guess))[: 2 * size]
            layouts, starts = children[chosen], starts[parents[chosen]]
            # The mine that was just added counts as a removal that worked.
            weights = _REMOVALS / (1 + self._removals(layouts, starts, _REMOVALS - 1))
            log += math.log(is_no_guess.mean() * weights.mean())

            evenly = (self._random.random() + np.arange(size)) / size
            chosen = np.searchsorted(np.cumsum(weights)[:-1] / weights.sum(), evenly)
            layouts, starts = layouts[chosen], starts[chosen]
            self._walk(layouts, starts, mines)
            # Boards on which no removal works were nobody's children, but the walk finds them.
            have_parents = np.count_nonzero(self._removals(layouts, starts, _REMOVALS))
            logs[mines] = log = log - math.log((have_parents + 1) / (size + 1))
        return logs

    def _most_easy_mines(self) -> int:
        """How far up sampling stays easy. It is the same for every population."""
        mines, step = 0, max(1, self._request.shape.cell_count // 100)
        while mines < self._request.mines:
            try:
                if len(self._sample(mines + step, range(_PILOT))[0]) < _EASY_SHARE * _PILOT:
                    break
            except InputError:  # So many do not fit.
                break
            mines += step
        return mines

    def _sample(self, mines: int, indices: range) -> tuple[Words, Starts]:
        """The no-guess boards among some random layouts."""
        boards = draw_boards(replace(self._request, mines=mines), self._climb.seed, indices)
        is_no_guess = self._judge(boards.words, boards.starts)
        return boards.words[is_no_guess], boards.starts[is_no_guess]

    def _removals(self, layouts: Words, starts: Starts, each: int) -> NDArray[np.intp]:
        """For each board, how many of so many random removals leave it no-guess."""
        *_, is_no_guess = self._tries(layouts, starts, each, adds=False)
        return np.asarray(is_no_guess.reshape(-1, each).sum(axis=1))

    def _tries(
        self, layouts: Words, starts: Starts, each: int, adds: bool
    ) -> tuple[Words, NDArray[np.intp], NDArray[np.bool_]]:
        """Add or remove a random mine, so many times on each board.

        Returns the new layouts, the board that each came from, and whether each is no-guess.
        """
        shape, words, shifts = self._request.shape, self._bits >> 6, self._bits & 63
        choices = (layouts[:, words] >> shifts & 1).astype(np.bool_)
        if adds:
            choices = np.pad(~choices & ~shape.is_hole, ((0, 0), (0, 1)))
            around = [shape.neighbours[starts]] if self._request.first_click == "opening" else []
            clear = np.column_stack([starts, *around])
            np.put_along_axis(choices, clear, False, axis=1)
        counts, listed = choices.sum(axis=1), np.argsort(~choices, axis=1, kind="stable")
        boards = np.repeat(np.arange(len(layouts)), each)
        boards = boards[counts[boards] > 0]
        cells = listed[boards, self._random.integers(counts[boards])]
        tried = layouts[boards]
        tried[np.arange(len(boards)), words[cells]] ^= np.uint64(1) << shifts[cells]
        return tried, boards, self._judge(tried, starts[boards])

    def _judge(self, layouts: Words, starts: Starts) -> NDArray[np.bool_]:
        self._deadline.restart()
        self._deadline.check()
        statuses = screen(PackedBoards.of(self._request.shape, layouts, starts), self._deadline)
        if UNSETTLED in statuses:  # To count it either way would bias the estimate.
            raise GaveUpError(
                f"Gave up on a layout after {self._climb.timeout:g} s, on the way to "
                f"{self._request}. Allow a longer timeout."
            )
        return np.asarray(statuses == NO_GUESS)

    def _walk(self, layouts: Words, starts: Starts, mines: int) -> None:
        request = replace(self._request, mines=mines)
        request = replace(request, method="walk", proposals=full_proposals(request) // _WALK_PART)
        names = (f"rare {self._random.integers(1 << 62)}".encode() for _ in layouts)
        keys = np.frombuffer(
            b"".join(hashlib.sha256(name).digest()[:8] for name in names), np.uint64
        )
        self._deadline.restart()
        with engine_for(request.shape, self._deadline) as engine:
            engine.call("walk_many", request.struct(), len(layouts), layouts, starts, keys)
