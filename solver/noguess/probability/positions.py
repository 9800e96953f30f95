"""`positions`: what a player sees along a board's solution, labelled with what can be proved."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise, repeat
from typing import TYPE_CHECKING

import numpy as np

from noguess.deduction.gathering import kind_of
from noguess.deduction.verification import with_start
from noguess.model.board import Board, check_board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, NoGuessError, brief, is_iterable
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import StartToPlay
from noguess.parallel.pool import WorkerPool
from noguess.probability.labeller import Advice, Labels, Wanted, check_count, label
from noguess.probability.probabilities import Probabilities

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Boards that are alike, as they are started; their labels; and the error that follows those.
_Run = tuple[list[Board], Labels | None, NoGuessError | None]

_NO_ADVICE = Advice(None, None)
_MOST_CELLS_IN_A_BLOCK = 1 << 15
# Of positions. A board with more is labelled in rounds, so that its first are not long in coming.
_CELLS_IN_FIRST_ROUND = 1 << 26


@dataclass(frozen=True)
class LabelledPosition:
    """A position with no flags, and all that can be proved from it alone.

    `step` is how many of `explain(board)`'s steps lead to it. `depth` is that of the easiest way to
    a safe cell, as in `hint`, or None if there is none. `text` is that hint in words, if that was
    asked for.
    """

    board: Board = field(repr=False)
    step: int
    position: Position
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]
    depth: int | None
    probabilities: Probabilities | None = field(repr=False)
    text: str | None = field(default=None, repr=False)

    @property
    def view(self) -> tuple[str, ...]:
        """The position's rows: a digit is an open cell, `H` a covered one, and see `Position`."""
        return self.position.rows


def positions(
    boards: Board | Iterable[Board],
    start: StartToPlay = None,
    *,
    probabilities: bool = False,
    depth: int | str | tuple[int | None, int | None] | None = None,
    text: bool | None = None,
    count: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Iterator[LabelledPosition]:
    """Each position that arises as the boards are solved, easiest step first, one at a time.

    A finished board is left out, and a board that needs a guess ends with a position that has no
    safe cell. `start` is as for `explain`. `depth`, as in 3, (3, 5) or "3..5", keeps only such
    positions, and `count` only the first so many. `text` adds each hint's words, and is true by
    default if there is a `depth`. `timeout` is for each position.

    `workers` and `executor` are as for `generate_many`. Workers read ahead, so boards that have no
    length get one thread unless you ask for more.
    """
    wanted = Wanted.parse(depth, text, probabilities, check_timeout(timeout))
    count = check_count(count)
    if isinstance(boards, Board):
        boards = [boards]
    if isinstance(boards, str | bytes) or not is_iterable(boards):
        raise InputError(
            f"Expected a board or several, not {brief(boards)}. For a file, pass read(path)."
        )
    is_alone = workers is None and executor is None and not isinstance(boards, Sized)
    pool = WorkerPool.parse(1 if is_alone else workers, executor)
    return _positions(boards, start, wanted, math.inf if count is None else count, pool)


def _positions(
    boards: Iterable[Board], start: StartToPlay, wanted: Wanted, left: float, pool: WorkerPool
) -> Iterator[LabelledPosition]:
    advises = pool.workers > 1 or pool.executor is not None  # Or it waits until it is asked for.
    work = partial(_label_each, start, wanted, left, advises)
    with closing(pool.split(work, _blocks(boards) if left else ())) as chunks:
        for started, labels, error in (each for chunk in chunks for each in chunk.result):
            for labelled in _in_rounds(started, labels, left):
                yield labelled
                if not (left := left - 1):
                    return
            if error:
                raise error


def _blocks(boards: Iterable[Board]) -> Iterator[list[Board]]:
    """Each is about as long as all before it, so that the first positions wait for few boards."""
    block: list[Board] = []
    cells = earlier = 0
    try:
        for board in boards:
            block.append(check_board(board))
            cells += shape_of(board).size
            if cells >= min(earlier, _MOST_CELLS_IN_A_BLOCK):
                yield block
                block, cells, earlier = [], 0, earlier + cells
    except Exception:
        yield block
        raise
    yield block


def _label_each(
    start: StartToPlay,
    wanted: Wanted,
    most: float,
    advises: bool,
    boards: list[Board],
    cancelled: threading.Event | None,
) -> list[_Run]:
    started, deadline = [], Deadline(wanted.seconds, cancelled)
    failures: list[_Run] = []
    try:
        for board in boards:
            started.append(with_start(board, start, wanted.seconds))
    except NoGuessError as error:
        failures.append(([], None, error))
    runs: list[_Run] = []
    for _, group in groupby(started, kind_of):
        packed = PackedBoards.packing(alike := list(group))
        first_round = _first_round(packed)
        runs.append((alike, *label(packed, wanted, min(most, first_round), deadline, advises)))
    return runs + failures


def _first_round(boards: PackedBoards) -> int:
    return _CELLS_IN_FIRST_ROUND // boards.shape.size


def _in_rounds(
    boards: list[Board], labels: Labels | None, most: float
) -> Iterator[LabelledPosition]:
    """If the labels stop short, do them again for four times as many positions, and go on."""
    if labels is None:
        return
    yield from _one_by_one(boards, labels)
    room = _first_round(labels.boards)
    while len(labels) == room < most:
        done, room, wanted = room, int(min(4 * room, most)), labels.wanted
        packed, deadline = PackedBoards.packing(boards), Deadline(wanted.seconds)
        labels, error = label(packed, wanted, room, deadline, advises=False)
        yield from _one_by_one(boards, labels[done:])
        if error:
            raise error


def _one_by_one(boards: list[Board], labels: Labels) -> Iterator[LabelledPosition]:
    shape, wanted = labels.boards.shape, labels.wanted
    cell_at = list(shape.cells(np.arange(shape.size))).__getitem__
    for shown in labels.shown():
        safe, mines = (
            [cells.data[first:last] for first, last in pairwise(ends.tolist())]
            for cells, ends in zip(shown.cells, shown.ends, strict=True)
        )
        some = shown.labels
        advice = shown.advice() if wanted.has_text or wanted.has_chances else repeat(_NO_ADVICE)
        facts = some.places.tolist(), some.steps.tolist(), some.depths.tolist(), safe, mines
        for position, place, step, depth, *proved, (text, chances) in zip(
            shown.positions(), *facts, advice, strict=False
        ):
            yield LabelledPosition(
                boards[place],
                step,
                position,
                frozenset(map(cell_at, proved[0])),
                frozenset(map(cell_at, proved[1])),
                depth or None,
                None if chances is None else Probabilities(position, chances),
                text,
            )
