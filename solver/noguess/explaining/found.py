"""Steps as the engine finds them: clues and cells by number, with no words yet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.binding.structs import Struct
from noguess.binding.workspace import Engine
from noguess.deduction.analysis import ask_about
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import COVERED, IS_MINE, NO, OK, PATTERNS, STEP, STEPS, UNSET
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.packing import pack
from noguess.model.position import Position
from noguess.model.shape import Cell, Mask, Shape, shape_of


class Move(NamedTuple):
    clues: list[int]
    uses_total: bool
    safe: list[int]
    mines: list[int]
    pattern: str | None

    @property
    def size(self) -> int:
        return 2 if self.pattern else len(self.clues) + self.uses_total


class Found(NamedTuple):
    moves: Iterator[Move]  # Made as they are read, since a large board has very many.
    known_after: NDArray[np.int32]  # For each cell, how many of the moves it took, or NEVER.
    wrong_flags: list[int]
    is_success: bool  # Whether they finish the board, or reach a safe cell or the one asked about.


def solution_of(board: Board, deadline: Deadline) -> Found:
    steps, shape = structs.struct(STEPS), shape_of(board)
    deadline.check()
    with engine_for(shape, deadline) as engine:
        return _read(
            engine, engine.call("explain", structs.of_board(board), steps), steps, shape.size
        )


def way_to_a_safe_cell(position: Position, flags: int, deadline: Deadline) -> Found:
    steps, shape = structs.struct(STEPS), shape_of(position)
    deadline.check()
    with engine_for(shape, deadline) as engine:
        status = ask_about(engine, "hint", position, structs.of_position(position, flags), steps)
        return _read(engine, status, steps, shape.size)


def way_to(
    cell: Cell, position: Position, flags: int, deadline: Deadline
) -> tuple[Found, tuple[Board, ...]]:
    """If there is none, it gives two layouts: one where the cell is safe, and one where not."""
    steps, shape = structs.struct(STEPS), shape_of(position)
    given, numbers = structs.of_position(position, flags), np.empty((2, shape.size), np.int8)
    deadline.check()
    with engine_for(shape, deadline) as engine:
        status = ask_about(engine, "hint_cell", position, given, *cell, steps, numbers)
        found = _read(engine, status, steps, shape.size)
    if found.is_success:
        return found, ()
    packed = pack(shape, numbers.reshape(2, shape.height, shape.width) == COVERED)
    return found, tuple(Board(shape, each.tobytes(), None) for each in packed)


def way_in_layout(
    shape: Shape, mines: int | None, faces: NDArray[np.int8], layout: Mask, deadline: Deadline
) -> Found:
    """As `way_to_a_safe_cell`, for a caller who has a layout that fits the faces."""
    from noguess.engine.tasks.goals import find_hint_with_layout

    steps, total = structs.struct(STEPS), UNSET if mines is None else mines
    given = structs.of_game(shape), total, faces, layout * np.int8(IS_MINE)
    with engine_for(shape, deadline) as engine:
        is_found = engine.call(find_hint_with_layout, *given, steps)
        return _read(engine, OK if is_found else NO, steps, shape.size)


def ways_to_goals(
    shape: Shape,
    mines: int | None,
    faces: NDArray[np.int8],
    layouts: Mask,
    goals: Mask,
    most: int,
    deadline: Deadline,
) -> tuple[NDArray[np.int32], Found]:
    """How deep each position must go to prove its goals, or 0 if past `most`; and the last's steps.

    The arrays have a row for each of one position or more, and each layout must fit its faces.
    """
    from noguess.engine.tasks.goals import prove_goals

    steps, depths = structs.struct(STEPS), np.empty(len(faces), np.int32)
    rules, total = structs.of_game(shape), UNSET if mines is None else mines
    kinds = layouts * np.int8(IS_MINE)
    deadline.check()
    with engine_for(shape, deadline) as engine:
        engine.call(prove_goals, rules, total, faces, kinds, goals, most, depths, steps)
        return depths, _read(engine, OK if depths[-1] else NO, steps, shape.size)


def _read(engine: Engine, status: int, steps: Struct, cells: int) -> Found:
    known_after = engine.array_at(steps("known_after"), cells, np.int32).copy()
    count = steps("wrong_flag_count")
    wrong_flags = engine.array_at(steps("wrong_flags"), count, np.int32).tolist() if count else []
    rows = engine.array_at(steps("steps"), steps("step_count"), STEP).tolist()
    length = sum(row[0] + row[1] + row[2] for row in rows)
    listed = engine.array_at(rows[0][6], length, np.int32).tolist() if rows else []
    return Found(_moves(rows, listed), known_after, wrong_flags, status == OK)


def _moves(rows: list[tuple[int, ...]], listed: list[int]) -> Iterator[Move]:
    """Each row is a STEP. Their clues, safe cells and mines lie one after another in `listed`."""
    end = 0
    for clues, safe, mines, uses_total, pattern, is_reduced, *_ in rows:
        name = None if pattern == UNSET else PATTERNS[pattern] + " reduced" * is_reduced
        own, safe_from, end = end, end + clues, end + clues + safe + mines
        yield Move(
            listed[own:safe_from],
            bool(uses_total),
            listed[safe_from : end - mines],
            listed[end - mines : end],
            name,
        )
