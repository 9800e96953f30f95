"""The engine's work on many packed boards of one shape and rules."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import VERDICTS
from noguess.engine.status import UNSETTLED
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packed import PackedBoards
from noguess.model.packing import Words, unpack
from noguess.model.shape import Mask
from noguess.parallel.pool import Worker, WorkerPool

Result = TypeVar("Result")

_CELLS_WORTH_A_THREAD = 1 << 19


def in_chunks(work: Worker[Result], boards: Any, pool: WorkerPool) -> list[Result]:
    """What `work` makes of each slice of some boards. Packed ones are quick, and may stay whole."""
    if isinstance(boards, PackedBoards):
        pool = pool.at_most(len(boards) * boards.shape.size // _CELLS_WORTH_A_THREAD)
    if not boards or (pool.workers == 1 and pool.executor is None):
        return [work(boards, None)]
    return [chunk.result for chunk in pool.split(work, [boards])]


def judge_many(
    boards: PackedBoards, wanted: int, results: NDArray[Any], deadline: Deadline
) -> list[int]:
    """Fill in a row of results for each board. Returns the places of those that ran out of time."""
    layouts, givens = _arrays_of(boards)
    rules, late, done = structs.of_rules(boards.shape, boards.rules), [], 0
    with engine_for(boards.shape, deadline) as engine:
        while done < len(boards):
            deadline.restart()
            try:
                rest = layouts[done:], givens[done:], givens.shape[1], results[done:]
                engine.call("judge_many", rules, wanted, len(boards) - done, *rest)
                break
            except GaveUpError:
                late.append(done + int(engine.state["done"]))
                done = late[-1] + 1
    return late


def screen(boards: PackedBoards, deadline: Deadline) -> NDArray[np.uint8]:
    """A status for each board. UNSETTLED means that its time ran out."""
    statuses = np.empty(len(boards), np.uint8)
    statuses[judge_many(boards, VERDICTS, statuses, deadline)] = UNSETTLED
    return statuses


def undecided_masks(boards: PackedBoards) -> Mask:
    """(count, cells): what each board leaves undecided, or nothing if only `verify` can tell."""
    layouts, givens = _arrays_of(boards)
    rules, found = structs.of_rules(boards.shape, boards.rules), np.zeros_like(layouts)
    with engine_for(boards.shape, Deadline(float("inf"))) as engine:
        engine.call(
            "undecided_in_many", rules, len(boards), layouts, givens, givens.shape[1], found
        )
    return unpack(boards.shape, found).reshape(len(boards), boards.shape.size)


def _arrays_of(boards: PackedBoards) -> tuple[Words, NDArray[np.int32]]:
    return np.ascontiguousarray(boards.words), np.ascontiguousarray(boards.given_cells, np.int32)
