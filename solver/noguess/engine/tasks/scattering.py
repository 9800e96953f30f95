"""Makes positions in which the first safe cell, or the first mine, takes steps of just one size.

Few positions of a real game are deep, and in most of those the total clears the far corner. So this
plays as a very lucky player would, who opens safe cells at random. A click is kept if there is
still nothing to find, and taken back if there is. The clues so grow ever more entangled, and a
click that is taken back often leaves something hard to find. That position is a candidate.

The search goes by the clues alone, and keeps a few mines out of their sight. So the total seldom
adds anything, which is as well: it is slow to reason with. A candidate's key does use it, but
its depth must still be checked.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, Matrix, copy, has_bit
from noguess.engine.board import read_rules
from noguess.engine.generating.puzzles import shuffle_cells
from noguess.engine.interface import COVERED, FLAG, IS_MINE, IS_SAFE, UNSET, Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.native.blocks import Address
from noguess.engine.position import Position, is_interior, set_up_play
from noguess.engine.steps.finder import find_step, forget_changes, new_finder, step_found
from noguess.engine.steps.proofs import (
    ANY_SAFE_CELL,
    EVERY_CELL,
    EVERY_FLAG,
    Prover,
    proved_by,
    proved_by_all,
)
from noguess.engine.table.state import ONE_CLUE, SAFE, decide, enqueue, is_live
from noguess.engine.tasks.checking import prove_flagged
from noguess.engine.workspace import empty, new, spend


class Scattered(NamedTuple):
    """Every board has the same number of rows here, and fills some of them."""

    is_filled: NDArray[np.bool_]
    faces: Matrix[np.int8]  # Covered cells of the sought kind have a FLAG.
    keys: Matrix[np.int8]  # UNPROVED, but at the cells of the sought kind that can be proved.


@entry_point
def scatter_clues(
    engine: Engine,
    rules: Address,
    mines: int,
    layouts: Layouts,
    seeds: NDArray[np.uint64],
    sought: int,
    depth: int,
    found: Scattered,
) -> None:
    """The `sought` kind is SAFE or MINE, and `mines` may be UNSET."""
    shape, room = read_rules(engine, rules).shape, len(found.faces) // len(layouts)
    cells = len(shape.bits)
    faces, kept = empty(engine, cells, np.int8), empty(engine, cells, np.int8)
    order, pending = empty(engine, cells, np.int32), empty(engine, cells, np.int32)
    layout = empty(engine, cells, np.int8)
    untold = new(engine, Position(shape, faces, UNSET, False, faces, layout))
    told = new(engine, Position(shape, faces, mines, False, faces, layout))
    top = engine.top
    for board in range(len(layouts)):
        for cell in range(cells):
            layout[cell] = IS_MINE if has_bit(layouts[board], shape.bits[cell]) else IS_SAFE
            kept[cell] = FLAG if (layout[cell] == IS_SAFE) == (sought == SAFE) else COVERED
        row, count = board * room, shuffle_cells(shape, layouts[board], seeds[board], order)
        first_turn = 0 if sought == SAFE and depth <= 2 else (count + 11) // 12
        # A round before turn 0 spreads clues evenly, or the safe cell would be where they cluster.
        for turn in range(-count if sought == SAFE else 0, count):
            clicked = order[turn % count]
            if kept[clicked] >= 0 or row == (board + 1) * room:
                continue
            if turn < 0 and not is_interior(shape, kept, clicked):
                continue
            engine.top = top
            spend(engine, copy(kept, faces, cells))
            _click(untold, clicked, pending)
            is_early = turn < first_turn  # There are too few clues yet for a good question.
            # An opening shows many cells at once, which luck would find. Only depth 1 needs them.
            is_unwanted = not faces[clicked] and (is_early or depth > 1)
            if is_unwanted or _unseen(untold) < (cells - count) // 5:
                continue
            # Steps of 3 are enough to learn that there is something to find.
            most = min(depth, 3) if is_early else depth
            size = _depth_of_first(set_up_play(untold), kept, sought, most)
            if not size:
                copy(faces, kept, cells)
            elif size == depth and not is_early:
                found.is_filled[row] = True
                copy(faces, found.faces[row], cells)
                prove_flagged(told, found.keys[row])
                row += 1
        engine.done += 1


@inlined
def _click(position: Position, first: int, pending: NDArray[np.int32]) -> None:
    """Open a safe cell and, as in a game, all around each zero."""
    faces, neighbours, cells = position.faces, position.shape.neighbours, len(position.faces)
    pending[0], faces[first], count = first, 0, 1
    while count:
        count -= 1
        cell = pending[count]
        for other in neighbours[cell]:
            faces[cell] += other < cells and position.layout[other] == IS_MINE
        for other in neighbours[cell]:
            if not faces[cell] and other < cells and faces[other] < 0:
                pending[count], faces[other] = other, 0
                count += 1


@inlined
def _unseen(position: Position) -> int:
    """How many mines touch no clue."""
    count = 0
    for cell in range(len(position.faces)):
        if position.layout[cell] == IS_MINE:
            count += is_interior(position.shape, position.faces, cell)
    return count


@kernel
def _depth_of_first(prover: Prover, before: NDArray[np.int8], sought: int, most: int) -> int:
    """The largest step on the easiest way to a cell of this kind, or else more than `most`.

    It is 0 if there is nothing to find, as there was nothing `before` the last click.
    """
    table, finder, depth = prover.player.table, new_finder(prover), 0
    forget_changes(finder)
    for opened in range(len(before)):
        if prover.faces[opened] != before[opened]:
            enqueue(table, ONE_CLUE, opened, True)
            for other in table.neighbours[opened]:
                enqueue(table, ONE_CLUE, other, is_live(table, other))
    while True:
        size = find_step(finder, min(most, 2))
        if not size:
            # Longer proofs are slow to rule out one by one, so ask first if there is any.
            asked = ANY_SAFE_CELL if sought == SAFE else EVERY_FLAG
            if most <= 2 or (depth <= 2 and not len(proved_by_all(prover, False, asked))):
                return most + 1 if depth else 0
            size = find_step(finder, most)
        if not 0 < size <= most:
            return most + 1
        depth = max(depth, size)
        clues, uses_total = step_found(finder)
        for cell in proved_by(prover, clues, uses_total, EVERY_CELL):
            if table.kind[cell] == sought:
                return depth
            decide(table, cell)
