"""`tasks`: sets of questions, each of an exact depth.

Every depth has an endless sequence of tasks, which is made in blocks that share nothing. A set
takes from those sequences in turn, and passes over repeats.

A task that asks for a safe cell is the one of several candidates that best keeps every habit and
fixed cell from getting ahead of luck in its block so far. That is known as herding.
"""

from __future__ import annotations

import hashlib
import threading
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from noguess.engine.interface import MAX_SEED
from noguess.generation.methods import make_boards, resolve
from noguess.generation.request import Request, check_indices, choose_seed
from noguess.generation.run import Generation
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError, one_of, yes_or_no
from noguess.model.filters import depth_range
from noguess.parallel.pool import WorkerPool
from noguess.questions.candidates import Candidates, candidates_in
from noguess.questions.kinds import KINDS, SAFE_CELL, SOLVE
from noguess.questions.writing import Task, hash_of, write_task

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_DEPTH = "1..3"

_BLOCK = 64
# By depth: a safe-cell task is chosen from so many candidates or more. More would be too slow.
_CHOICES = (4, 2, 12, 2, 1)
_CELLS_OF_A_SMALL_BOARD = 128  # Smaller ones give more away, and can afford more candidates.
# These count the cells of the boards that are drawn.
_CELLS_AT_ONCE = 1 << 15
_CELLS_FOR_A_CHOICE = 1 << 12  # If candidates are rarer than this, fewer will do.
_CELLS_IN_VAIN = 1 << 21
_MOST_REPEATS = 2000  # In a row.


def tasks(
    spec: str = "beginner",
    count: int = 1,
    *,
    kind: str = SAFE_CELL,
    depth: int | str | tuple[int | None, int | None] = DEFAULT_DEPTH,
    no_total: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Task]:
    """Questions for a model or a class, all different, each with a worked answer.

    `kind` is "safe-cell" to name a safe cell, "mines" to list every mine that can be proved, or
    "solve" for a paper puzzle. `depth`, as in 3, (3, 5) or "3..5", is how many constraints must be
    used at once. The depths of a range take turns. `no_total` keeps the mine total from the reader.

    `workers` and `executor` are as for `generate_many`. It raises `GaveUpError` if the size seems
    to have no more such tasks, or after `timeout` seconds on one.
    """
    places, pool = check_indices(0, count), WorkerPool.parse(workers, executor)
    plan = Plan.parse(spec, kind, depth, no_total, seed, timeout)
    return [task for task, _ in plan.tasks(places, pool, Counter(), set())]


@dataclass(frozen=True)
class Plan:
    """All that decides a set."""

    request: Request
    kind: str
    depths: range
    tells_total: bool
    seed: int
    timeout: float

    @classmethod
    def parse(
        cls, spec: object, kind: object, depth: object, no_total: object, seed: object, wait: object
    ) -> Plan:
        name, depths = one_of(kind, "kind of task called", KINDS), depth_range(depth)
        tells_total = not yes_or_no(no_total, "no_total")
        request = Request.parse(spec, puzzle="paper")
        if not request.mines:
            raise InputError(f"{request} has no mine to reason about.")
        plan = cls(request, name, depths, tells_total, choose_seed(seed), check_timeout(wait))
        plan.boards_for(depths[0])  # This refuses a size that has none.
        return plan

    @property
    def mines(self) -> int | None:
        """The total, if it is told."""
        return self.request.mines if self.tells_total else None

    def boards_for(self, depth: int) -> Request:
        spec, no_total = str(self.request), not self.tells_total
        if self.kind != SOLVE:
            return replace(Request.parse(spec, "random", "safe"), method="unverified")
        most = "easy" if depth == 1 else "..medium"
        request = Request.parse(spec, puzzle="paper", difficulty=most, no_total=no_total)
        return resolve(request, self.timeout)

    def tasks(
        self, places: range, pool: WorkerPool, passed: Counter[int], seen: set[int]
    ) -> Generator[tuple[Task, int]]:
        """The tasks at some places of the set, each with how far it moved its depth's sequence on.

        `passed` says where each sequence stands, and `seen` has the hashes of the earlier tasks.
        """
        turns = len(self.depths)
        with ExitStack() as stack:
            sequences = [
                stack.enter_context(closing(self._new(depth, passed[depth], count, pool, seen)))
                for turn, depth in enumerate(self.depths)
                for count in [len(places[(turn - places.start) % turns :: turns])]
            ]
            for place in places:
                yield next(sequences[place % turns])

    def _new(
        self, depth: int, first: int, count: int, pool: WorkerPool, seen: set[int]
    ) -> Generator[tuple[Task, int]]:
        stop, moved = first + count, 0
        while True:
            edges = range(first - first % _BLOCK, stop, _BLOCK)
            blocks = (range(max(edge, first), min(edge + _BLOCK, stop)) for edge in edges)
            with closing(pool.map(partial(_make, self, depth), blocks)) as results:
                for made, error in results:
                    for task in made:
                        moved += 1
                        if (name := hash_of(task)) not in seen:
                            seen.add(name)
                            yield task, moved
                            count, moved = count - 1, 0
                    if error:
                        raise error
                    if moved > _MOST_REPEATS:
                        raise self.gave_up(
                            depth,
                            f"the last {moved:,} were all repeats, so there may be no more",
                            "fewer tasks",
                        )
            first, stop = stop, stop + count + -(stop + count) % _BLOCK

    def gave_up(self, depth: int, why: str, way_out: str = "another depth") -> GaveUpError:
        return GaveUpError(
            f"Gave up on {self.kind} tasks of depth {depth} on {self.request}: {why}. "
            f"Try {way_out}, or another size or number of mines."
        )


def _make(
    plan: Plan, depth: int, places: range, cancelled: threading.Event | None
) -> tuple[list[Task], GaveUpError | None]:
    """Some tasks of one block, and the error if one stopped the work."""
    number, first = divmod(places.start, _BLOCK)
    block = _Block(plan, depth, number, first + len(places), cancelled)
    try:
        block.fill()
    except GaveUpError as error:
        why = f"none turned up in {plan.timeout:g} s, so they may be too rare, or may not exist"
        late = plan.gave_up(depth, why, "a longer timeout, another depth")
        return block.tasks[first:], error if block.is_hopeless else late
    return block.tasks[first:], None


class _Block:
    """Makes a block's tasks, each from boards of its own."""

    def __init__(
        self, plan: Plan, depth: int, number: int, count: int, cancelled: threading.Event | None
    ) -> None:
        self.tasks, self.is_hopeless = list[Task](), False
        self._plan, self._depth, self._count, self._cancelled = plan, depth, count, cancelled
        key = f"{plan.kind} total={plan.tells_total} depth={depth} seed={plan.seed} block={number}"
        seed = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) & MAX_SEED
        self._job = Generation(plan.boards_for(depth), seed, plan.timeout)
        self._deadline = Deadline(plan.timeout, cancelled)  # For the next task.
        self._used = 0  # How many boards the tasks so far took.

    def fill(self) -> None:
        plan, shape, so_far = self._plan, self._plan.request.shape, np.int64(0)
        for choices in self._choices():
            leads = so_far + choices.leads.astype(np.int64)
            regrets = np.square(np.maximum(leads, 0)).sum(axis=1)
            for best in regrets.argsort(kind="stable").tolist():
                one = choices.taking(slice(best, best + 1))
                deadline = Deadline(plan.timeout, self._cancelled)
                if task := write_task(plan.kind, self._depth, shape, plan.mines, one, deadline):
                    self.tasks.append(task)
                    self._deadline.restart()
                    so_far, self._used = leads[best], int(choices.boards[-1]) + 1
                    break
            if len(self.tasks) == self._count:
                return

    def _choices(self) -> Iterator[Candidates]:
        """Those for one task after another. No board's candidates are split between two."""
        scale = max(1, _CELLS_OF_A_SMALL_BOARD // self._job.cells)
        enough = _CHOICES[self._depth - 1] * scale if self._plan.kind == SAFE_CELL else 1
        most_boards, left = _CELLS_FOR_A_CHOICE // self._job.cells, None
        for found in self._candidates():
            if left is not None:
                found = left.followed_by(found)
            boards, first = found.boards.tolist(), 0
            for stop, (board, following) in enumerate(pairwise([*boards, None]), 1):
                has_enough = stop - first >= enough or board - boards[first] >= most_boards
                if board != following and has_enough:
                    yield found.taking(slice(first, stop))
                    first = stop
            left = found.taking(slice(first, None))

    def _candidates(self) -> Iterator[Candidates]:
        """How many boards are drawn at once changes only the speed."""
        plan, job, drawn = self._plan, self._job, 0
        while (drawn - self._used) * job.cells < max(_CELLS_IN_VAIN, 100 * job.cells):
            self._deadline.check()
            made = len(self.tasks)
            likely = (self._count - made) * self._used // (made + 2) if made else drawn
            indices = range(drawn, drawn + 1 + min(likely, _CELLS_AT_ONCE // job.cells))
            deadline = Deadline(plan.timeout, self._cancelled)  # For each board.
            layouts, beginnings, _ = make_boards(job.request, job.seed, indices, deadline)
            if len(layouts) < len(indices):
                raise GaveUpError
            boards, drawn = job.batch(indices, layouts, beginnings), indices.stop
            yield candidates_in(boards, plan.kind, self._depth, plan.mines, deadline)
        self.is_hopeless = True
        why = f"{drawn - self._used:,} boards in a row gave none, so there may be none"
        raise plan.gave_up(self._depth, why)
