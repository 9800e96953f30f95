"""`verify_many`, which judges layouts as packed bits and makes a `Verdict` only when asked."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.batches import in_chunks, screen
from noguess.deduction.engines import ENGINES
from noguess.deduction.gathering import (
    Many,
    Results,
    all_started,
    for_each,
    gathered,
    packed_groups,
)
from noguess.deduction.verdict import OUTCOMES, Outcome, Verdict, undecided_mask
from noguess.deduction.verification import verify
from noguess.model.board import Board, check_board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, one_of
from noguess.model.packed import PackedBoards
from noguess.model.shape import Mask, ShapeLike
from noguess.model.starts import StartToPlay, is_any
from noguess.parallel.pool import WorkerPool

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, eq=False, repr=False)
class Verdicts(Results[Verdict]):
    """A sequence of verdicts, as `verify_many` returns it."""

    _statuses: NDArray[np.uint8]
    _verdict_at: Callable[[int, Outcome], Verdict]
    _places: range

    @overload
    def __getitem__(self, at: int) -> Verdict: ...

    @overload
    def __getitem__(self, at: slice) -> Verdicts: ...

    def __getitem__(self, at: int | slice) -> Verdict | Verdicts:
        if isinstance(at, slice):
            return replace(self, _statuses=self._statuses[at], _places=self._places[at])
        return self._verdict_at(self._places[at], OUTCOMES[self._statuses[at]])

    def __repr__(self) -> str:
        outcomes = Outcome.NO_GUESS, Outcome.NEEDS_GUESS, Outcome.GAVE_UP
        counts = (f"{np.count_nonzero(self._are(outcome)):,} {outcome}" for outcome in outcomes)
        return f"<Verdicts: {', '.join(counts)}>"


def verify_many(
    boards: Iterable[Board] | ArrayLike,
    start: StartToPlay = None,
    *,
    shape: ShapeLike = None,
    outline: ArrayLike | None = None,
    engine: str = "fast",
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Verdicts:
    """Verify a batch, any other boards, or a (count, height, width) array that is true at mines.

    The options are `verify`'s, and `timeout` is for each board. An array needs a `start`, and
    takes a `shape` if it is not a grid, and an `outline` if it has holes. `workers` and
    `executor` are as for `generate_many`.
    """
    seconds = check_timeout(timeout)
    if isinstance(boards, Board):
        raise InputError("verify_many takes many boards. For one, call verify.")
    given, pool = gathered(boards, shape, outline), WorkerPool.parse(workers, executor)
    one_of(engine, "engine", ENGINES)
    given = for_each(given, check_board) if is_any(start) else all_started(given, start)
    if engine == "sat" or is_any(start):
        ask = partial(
            verify, start=start if is_any(start) else None, engine=engine, timeout=timeout
        )
        chunks = in_chunks(partial(_ask_each, ask), list(given), pool)
        verdicts = [verdict for chunk in chunks for verdict in chunk]
        statuses = np.array([OUTCOMES.index(verdict.outcome) for verdict in verdicts], np.uint8)
        return Verdicts(statuses, partial(_ready_verdict, verdicts), range(len(verdicts)))

    statuses = np.empty(len(given), np.uint8)
    for places, group in packed_groups(given):
        statuses[places] = np.concatenate(in_chunks(partial(_screen, seconds), group, pool))
    return Verdicts(statuses, partial(_lazy_verdict, given, timeout), range(len(given)))


def _ask_each(ask: Callable[[Board], Verdict], boards: list[Board], _: object) -> list[Verdict]:
    return list(map(ask, boards))


def _screen(
    seconds: float, boards: PackedBoards, cancelled: threading.Event | None
) -> NDArray[np.uint8]:
    return screen(boards, Deadline(seconds, cancelled))


def _ready_verdict(verdicts: list[Verdict], at: int, outcome: Outcome) -> Verdict:
    return verdicts[at]


def _lazy_verdict(boards: Many, timeout: float | None, at: int, outcome: Outcome) -> Verdict:
    replay = partial(_undecided_on, timeout) if outcome is Outcome.NEEDS_GUESS else None
    return Verdict(boards[at], outcome, None, replay)


def _undecided_on(timeout: float | None, board: Board) -> Mask:
    return undecided_mask(verify(board, timeout=timeout))
