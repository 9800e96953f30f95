"""Proves chosen cells of many positions, by the easiest step each time and with nothing opened.

A proved cell never makes another step harder. So the largest step that is taken before the last of
those *goals* is proved is the least that any way to them needs.
"""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Matrix
from noguess.engine.board import read_rules
from noguess.engine.interface import IGNORE_FLAGS, Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.native.blocks import Address
from noguess.engine.position import Position, set_up_play
from noguess.engine.rating.effort import ONE_TWO_TWO_ONE
from noguess.engine.steps.finder import find_step, new_finder, step_found
from noguess.engine.steps.hint import find_hint
from noguess.engine.steps.proofs import EVERY_CELL, Prover, proved_by
from noguess.engine.steps.record import new_record, take_step
from noguess.engine.table.state import is_undecided
from noguess.engine.workspace import new


@entry_point
def prove_goals(
    engine: Engine,
    rules: Address,
    mines: int,
    faces: Matrix[np.int8],
    layouts: Matrix[np.int8],
    goals: Matrix[np.bool_],
    most: int,
    depths: NDArray[np.int32],
    steps: Address,
) -> None:
    """Each array has a row for each position, whose layout must fit it. `mines` may be UNSET.

    A depth is 0 if steps of `most` constraints were not enough. The last position's `steps` remain.
    """
    shape = read_rules(engine, rules).shape
    top = engine.top
    for at in range(len(depths)):
        engine.top = top
        position = new(engine, Position(shape, faces[at], mines, False, faces[at], layouts[at]))
        depths[at] = _depth_of(set_up_play(position), goals[at], most, steps)
        engine.done += 1


@entry_point
def find_hint_with_layout(
    engine: Engine,
    rules: Address,
    mines: int,
    faces: NDArray[np.int8],
    layout: NDArray[np.int8],
    steps: Address,
) -> bool:
    """The call `hint` spends most of its time on finding a layout that fits."""
    position = Position(read_rules(engine, rules).shape, faces, mines, False, faces, layout)
    return find_hint(set_up_play(new(engine, position)), steps, IGNORE_FLAGS, False, NO_CELL)


@inlined
def _depth_of(prover: Prover, is_goal: NDArray[np.bool_], most: int, steps: int) -> int:
    record, depth = new_record(new_finder(prover), steps, ONE_TWO_TWO_ONE), 0
    for cell in range(len(is_goal)):
        while is_goal[cell] and is_undecided(prover.player.table, cell):
            size = find_step(record.finder, most)
            if not 0 < size <= most:
                return 0
            clues, uses_total = step_found(record.finder)
            take_step(record, clues, uses_total, proved_by(prover, clues, uses_total, EVERY_CELL))
            depth = max(depth, size)
    return depth
