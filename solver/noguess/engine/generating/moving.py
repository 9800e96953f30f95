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


class Mender(NamedTuple):
    referee: Referee  # Its layout is only scratch.
    givens: Givens
    layout: Words
    undecided: Words
    movable: Words  # The cells that may hold a mine.
    needs_mines: bool  # Whether they must be proved, and do not follow from the safe cells.


@kernel
def new_mender(board: Board, givens: Givens) -> Mender:
    shape = board.shape
    layout, movable = new_layout(shape), new_layout(shape)
    copy(board.layout, layout, len(layout))
    copy(shape.cells, movable, len(shape.cells))
    for cell in givens:
        toggle_bit(movable, shape.bits[cell])
    referee = new_referee(shape, new_layout(shape), board.tells_total, board.paper)
    needs_mines = board.paper and not board.tells_total
    return new(
        shape.engine, Mender(referee, givens, layout, new_layout(shape), movable, needs_mines)
    )


@kernel
def count_undecided(mender: Mender) -> int:
    """Play, and fill in `undecided`. The count is 0 if and only if the layout is no-guess."""
    referee, shape, undecided = mender.referee, mender.referee.shape, mender.undecided
    words, unknown = len(shape.cells), ~np.uint64(0)
    fill(undecided[:words], unknown)
    if referee.kind == BY_VECTORS:
        find_undecided(
            record_at(address_of(referee.quick), VectorPlayer),
            array_at(address_of(mender.layout), (1, words), np.uint64),
            array_at(address_of(mender.givens), (1, len(mender.givens)), np.int32),
            array_at(address_of(undecided), (1, words), np.uint64),
        )
    if undecided[0] == unknown:  # Then most likely the vector kernel could not tell.
        fill(undecided, 0)
        copy(mender.layout, referee.layout, words)
        if play_by_table(shape, referee.by_table, mender.givens) != NO_GUESS:
            for cell, bit in enumerate(shape.bits):
                if is_undecided(referee.by_table.table, cell):
                    toggle_bit(undecided, bit)
    spend(shape.engine, 4 * len(shape.bits))
    count = safe = 0
    for word in range(words):
        count += bit_count(undecided[word])
        safe += bit_count(undecided[word] & ~mender.layout[word])
    return count if safe or mender.needs_mines else 0


@kernel
def search_for_moves(mender: Mender, key: np.uint64) -> bool:
    """Returns whether `layout` has become no-guess."""
    shape = mender.referee.shape
    near = empty(shape.engine, len(shape.bits) + 1, np.int32)
    cost = least = _cost(mender)
    rounds = last_move = last_best = 0
    while cost and rounds - last_best < _ROUNDS_BEFORE_GIVING_UP:
        rounds += 1
        bits = near[: _list_near(mender, near)]
        tried, one, other = _best_move(mender, bits, random_word(key, rounds))
        if one != NO_CELL and (tried < cost or rounds - last_move >= _ROUNDS_BEFORE_A_STEP_BACK):
            _swap(mender, one, other)
            last_move = rounds
        cost = _cost(mender)
        if cost < least:
            least, last_best = cost, rounds
    return cost == 0


@inlined
def _tries(mender: Mender) -> int:
    return max(_FEWEST_TRIES, min(_CELLS_A_ROUND // len(mender.referee.shape.bits), _MOST_TRIES))


@inlined
def _swap(mender: Mender, one: int, other: int) -> None:
    toggle_bit(mender.layout, one)
    toggle_bit(mender.layout, other)


@inlined
def _is_in(mender: Mender, cells: Words, cell: int) -> bool:
    bits = mender.referee.shape.bits
    return cell < len(bits) and has_bit(cells, bits[cell])


@kernel
def _cost(mender: Mender) -> int:
    """First the undecided cells, and then the mines among them, above all those next to a clue.

    The second part leads across a plateau, as when three mines must leave a start's neighbours.
    """
    shape, count, mines = mender.referee.shape, count_undecided(mender), 0
    for cell in range(len(shape.bits) * (count > 0)):
        if _is_in(mender, mender.undecided, cell) and _is_in(mender, mender.layout, cell):
            is_seen = False
            for other in shape.neighbours[cell]:
                is_seen |= other < len(shape.bits) and not (
                    _is_in(mender, mender.undecided, other) or _is_in(mender, mender.layout, other)
                )
            mines += 1 + 16 * is_seen
    return count << 32 | mines


@inlined
def _list_near(mender: Mender, near: NDArray[np.int32]) -> int:
    """List the bits of the undecided cells and the mines on either side of where play sticks.

    If what is undecided has no border, as on an island, list all of it.
    """
    shape, count = mender.referee.shape, 0
    for takes_all in (False, True):
        for cell in range(len(shape.bits) * (count == 0)):
            is_stuck, is_near = _is_in(mender, mender.undecided, cell), False
            for other in shape.neighbours[cell]:
                is_cell = other < len(shape.bits)
                is_near |= is_cell and _is_in(mender, mender.undecided, other) != is_stuck
            near[count] = shape.bits[cell]
            count += (is_near or takes_all) and (is_stuck or _is_in(mender, mender.layout, cell))
    return count


@inlined
def _best_move(mender: Mender, near: NDArray[np.int32], key: np.uint64) -> tuple[int, int, int]:
    """Its cost and its two bits. One of them is near, and half the time so is the other."""
    best = 1 << 62, NO_CELL, NO_CELL
    for turn in range(_tries(mender)):
        own = random_word(key, turn)
        one = int(near[random_below(len(near), own, _PICKS)])
        for pick in range(_PICKS):
            bits = near if turn & 1 and 2 * pick < _PICKS else mender.referee.shape.bits
            other = int(bits[random_below(len(bits), own, pick)])
            differ = has_bit(mender.layout, one) != has_bit(mender.layout, other)
            if differ and has_bit(mender.movable, other):
                _swap(mender, one, other)
                cost = _cost(mender)
                _swap(mender, one, other)
                best = (cost, one, other) if cost < best[0] else best
                break
        if not best[0]:
            break
    return best


@kernel
def take_back_moves(mender: Mender, original: Words) -> None:
    """Put mines back where they were, one by one, for as long as the layout stays no-guess."""
    shape, has_changed = mender.referee.shape, True
    left = empty(shape.engine, len(shape.bits) + 1, np.int32)  # The bits that mines have left,
    taken = empty(shape.engine, len(left), np.int32)  # and those that they have taken.
    while has_changed:
        has_changed, moves = False, _list_only_in(mender, original, mender.layout, left)
        _list_only_in(mender, mender.layout, original, taken)
        for move in range(moves):
            for turn in range(min(moves, _tries(mender))):
                other = taken[(move + turn) % moves]
                if has_bit(mender.layout, other):
                    _swap(mender, left[move], other)
                    if not count_undecided(mender):
                        has_changed = True
                        break
                    _swap(mender, left[move], other)


@kernel
def _list_only_in(mender: Mender, these: Words, those: Words, bits: NDArray[np.int32]) -> int:
    count = 0
    for bit in mender.referee.shape.bits:
        bits[count] = bit
        count += has_bit(these, bit) and not has_bit(those, bit)
    return count
