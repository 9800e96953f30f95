"""Makes a layout no-guess by moving a few of its mines.

`repair` may change a random layout as much as it likes. This is for a layout that somebody cares
about, so it is a local search. Each round tries some moves where play sticks, plays each from the
beginning, and keeps the one that leaves least undecided. At the end it takes back what it can.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, bit_count, copy, fill, has_bit, toggle_bit
from noguess.engine.board import Board, new_layout
from noguess.engine.cells import Words
from noguess.engine.generating.stream import random_below, random_word
from noguess.engine.marks import inlined, kernel
from noguess.engine.memory import address_of, array_at, record_at
from noguess.engine.referee import BY_VECTORS, Referee, new_referee, play_by_table
from noguess.engine.status import NO_GUESS
from noguess.engine.table.state import is_undecided
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.vector.undecided import find_undecided
from noguess.engine.workspace import empty, new, spend

# A round tries fewer moves on a large board, where each costs more.
_FEWEST_TRIES, _MOST_TRIES, _CELLS_A_ROUND = 4, 48, 100_000
_ROUNDS_BEFORE_A_STEP_BACK: Final = 4
_ROUNDS_BEFORE_GIVING_UP: Final = 300  # Since the best layout so far.
_PICKS: Final = 64  # For a move's second cell, of which most may be of the wrong kind.


class Mover(NamedTuple):
    referee: Referee  # Its layout is only scratch.
    givens: Givens
    layout: Words
    undecided: Words
    movable: Words  # The cells that may hold a mine.
    needs_mines: bool  # Whether they must be proved, and do not follow from the safe cells.


@kernel
def new_mover(board: Board, givens: Givens) -> Mover:
    shape = board.shape
    layout, movable = new_layout(shape), new_layout(shape)
    copy(board.layout, layout, len(layout))
    copy(shape.cells, movable, len(shape.cells))
    for cell in givens:
        toggle_bit(movable, shape.bits[cell])
    referee = new_referee(shape, new_layout(shape), board.tells_total, board.paper)
    needs_mines = board.paper and not board.tells_total
    return new(
        shape.engine, Mover(referee, givens, layout, new_layout(shape), movable, needs_mines)
    )


@kernel
def count_undecided(mover: Mover) -> int:
    """Play, and fill in `undecided`. The count is 0 if and only if the layout is no-guess."""
    referee, shape, undecided = mover.referee, mover.referee.shape, mover.undecided
    words, unknown = len(shape.cells), ~np.uint64(0)
    fill(undecided[:words], unknown)
    if referee.kind == BY_VECTORS:
        find_undecided(
            record_at(address_of(referee.quick), VectorPlayer),
            array_at(address_of(mover.layout), (1, words), np.uint64),
            array_at(address_of(mover.givens), (1, len(mover.givens)), np.int32),
            array_at(address_of(undecided), (1, words), np.uint64),
        )
    if undecided[0] == unknown:  # Then most likely the vector kernel could not tell.
        fill(undecided, 0)
        copy(mover.layout, referee.layout, words)
        if play_by_table(shape, referee.by_table, mover.givens) != NO_GUESS:
            for cell, bit in enumerate(shape.bits):
                if is_undecided(referee.by_table.table, cell):
                    toggle_bit(undecided, bit)
    spend(shape.engine, 4 * len(shape.bits))
    count = safe = 0
    for word in range(words):
        count += bit_count(undecided[word])
        safe += bit_count(undecided[word] & ~mover.layout[word])
    return count if safe or mover.needs_mines else 0


@kernel
def search_for_moves(mover: Mover, key: np.uint64) -> bool:
    """Returns whether `layout` has become no-guess."""
    shape = mover.referee.shape
    near = empty(shape.engine, len(shape.bits) + 1, np.int32)
    cost = least = _cost(mover)
    rounds = last_move = last_best = 0
    while cost and rounds - last_best < _ROUNDS_BEFORE_GIVING_UP:
        rounds += 1
        bits = near[: _list_near(mover, near)]
        tried, one, other = _best_move(mover, bits, random_word(key, rounds))
        if one != NO_CELL and (tried < cost or rounds - last_move >= _ROUNDS_BEFORE_A_STEP_BACK):
            _swap(mover, one, other)
            last_move = rounds
        cost = _cost(mover)
        if cost < least:
            least, last_best = cost, rounds
    return cost == 0


@inlined
def _tries(mover: Mover) -> int:
    return max(_FEWEST_TRIES, min(_CELLS_A_ROUND // len(mover.referee.shape.bits), _MOST_TRIES))


@inlined
def _swap(mover: Mover, one: int, other: int) -> None:
    toggle_bit(mover.layout, one)
    toggle_bit(mover.layout, other)


@inlined
def _is_in(mover: Mover, cells: Words, cell: int) -> bool:
    bits = mover.referee.shape.bits
    return cell < len(bits) and has_bit(cells, bits[cell])


@kernel
def _cost(mover: Mover) -> int:
    """First the undecided cells, and then the mines among them, above all those next to a clue.

    The second part leads across a plateau, as when three mines must leave a start's neighbours.
    """
    shape, count, mines = mover.referee.shape, count_undecided(mover), 0
    for cell in range(len(shape.bits) * (count > 0)):
        if _is_in(mover, mover.undecided, cell) and _is_in(mover, mover.layout, cell):
            is_seen = False
            for other in shape.neighbours[cell]:
                is_seen |= other < len(shape.bits) and not (
                    _is_in(mover, mover.undecided, other) or _is_in(mover, mover.layout, other)
                )
            mines += 1 + 16 * is_seen
    return count << 32 | mines


@inlined
def _list_near(mover: Mover, near: NDArray[np.int32]) -> int:
    """List the bits of the undecided cells and the mines on either side of where play sticks.

    If what is undecided has no border, as on an island, list all of it.
    """
    shape, count = mover.referee.shape, 0
    for takes_all in (False, True):
        for cell in range(len(shape.bits) * (count == 0)):
            is_stuck, is_near = _is_in(mover, mover.undecided, cell), False
            for other in shape.neighbours[cell]:
                is_cell = other < len(shape.bits)
                is_near |= is_cell and _is_in(mover, mover.undecided, other) != is_stuck
            near[count] = shape.bits[cell]
            count += (is_near or takes_all) and (is_stuck or _is_in(mover, mover.layout, cell))
    return count


@inlined
def _best_move(mover: Mover, near: NDArray[np.int32], key: np.uint64) -> tuple[int, int, int]:
    """Its cost and its two bits. One of them is near, and half the time so is the other."""
    best = 1 << 62, NO_CELL, NO_CELL
    for turn in range(_tries(mover)):
        own = random_word(key, turn)
        one = int(near[random_below(len(near), own, _PICKS)])
        for pick in range(_PICKS):
            bits = near if turn & 1 and 2 * pick < _PICKS else mover.referee.shape.bits
            other = int(bits[random_below(len(bits), own, pick)])
            differ = has_bit(mover.layout, one) != has_bit(mover.layout, other)
            if differ and has_bit(mover.movable, other):
                _swap(mover, one, other)
                cost = _cost(mover)
                _swap(mover, one, other)
                best = (cost, one, other) if cost < best[0] else best
                break
        if not best[0]:
            break
    return best


@kernel
def take_back_moves(mover: Mover, original: Words) -> None:
    """Put mines back where they were, one by one, for as long as the layout stays no-guess."""
    shape, has_changed = mover.referee.shape, True
    left = empty(shape.engine, len(shape.bits) + 1, np.int32)  # The bits that mines have left,
    taken = empty(shape.engine, len(left), np.int32)  # and those that they have taken.
    while has_changed:
        has_changed, moves = False, _list_only_in(mover, original, mover.layout, left)
        _list_only_in(mover, mover.layout, original, taken)
        for move in range(moves):
            for turn in range(min(moves, _tries(mover))):
                other = taken[(move + turn) % moves]
                if has_bit(mover.layout, other):
                    _swap(mover, left[move], other)
                    if not count_undecided(mover):
                        has_changed = True
                        break
                    _swap(mover, left[move], other)


@kernel
def _list_only_in(mover: Mover, these: Words, those: Words, bits: NDArray[np.int32]) -> int:
    count = 0
    for bit in mover.referee.shape.bits:
        bits[count] = bit
        count += has_bit(these, bit) and not has_bit(those, bit)
    return count
