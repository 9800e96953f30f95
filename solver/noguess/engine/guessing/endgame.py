"""Perfect play in a set of cells that has few enough layouts to list.

A way of playing wins some of the layouts. Opening a cell loses those in which it is a mine, and
splits the rest into parts by the number that it shows. So the most *wins* in a set of layouts is
the best, over the cells, of the sum of the most wins in each part. The search is branch and bound,
with a transposition table. A layout is one word, with a bit for each listed cell.

A search's *width* is how many live cells it tries at each guess, the safest first. At a width of
one it merely *plays out* every layout. That counts the wins of a good way of playing in place of
the best, and can afford a hundred times the layouts.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix, bit_count
from noguess.engine.counting.space import Records, record
from noguess.engine.generating.stream import random_word
from noguess.engine.interface import COVERED, Engine
from noguess.engine.marks import inlined, kernel
from noguess.engine.workspace import empty, matrix, new, zeros

MOST_CELLS: Final = 63
ANYWHERE: Final = -1  # In place of a region.
EVERY_CELL: Final = MOST_CELLS  # As a width.

_MEMORY: Final = 1 << 14
_STEPS_PER_LAYOUT: Final = 40  # What listing may spend, dead ends and all.

_ENTRY = record(int64="key stamp", int32="wins is_exact")
_USED = record(int64="cells frontier layouts width steps most_steps stamp choice")


class Endgame(NamedTuple):
    neighbours: Matrix[np.int32]
    cells: NDArray[np.int32]  # The cell number of each bit.
    bit_of: NDArray[np.int64]  # By cell number: a word with its bit, or 0 if it is not listed.
    around: NDArray[np.int64]  # By cell number: the bits of its neighbours.
    layouts: NDArray[np.int64]  # As long as the most that are to be listed.
    losses: Matrix[np.int32]  # (depth, bit): the layouts in hand that have a mine there.
    memory: Annotated[Records, _ENTRY]  # The transposition table: the entries with today's `stamp`.
    used: Annotated[Records, _USED]  # One record.
    most_steps: int  # For one search. A step is one look at one layout.


@kernel
def new_endgame(
    engine: Engine, neighbours: Matrix[np.int32], most_layouts: int, most_steps: int
) -> Endgame:
    endgame = Endgame(
        neighbours,
        cells=empty(engine, MOST_CELLS, np.int32),
        bit_of=empty(engine, len(neighbours), np.int64),
        around=empty(engine, len(neighbours), np.int64),
        layouts=empty(engine, most_layouts, np.int64),
        losses=matrix(engine, MOST_CELLS + 1, MOST_CELLS, np.int32, False),
        memory=zeros(engine, _MEMORY, _ENTRY),
        used=zeros(engine, 1, _USED),
        most_steps=most_steps,
    )
    return new(engine, endgame)


@kernel
def list_cells(
    endgame: Endgame, shown: NDArray[np.int8], region_of: NDArray[np.int32], region: int
) -> None:
    """Give a bit to each covered cell of a region, which must have at most MOST_CELLS.

    They are taken clue by clue, so that `list_layouts` soon finds out a broken clue.
    """
    endgame.used[0].cells = 0
    for cell in range(len(endgame.bit_of)):
        endgame.bit_of[cell] = endgame.around[cell] = 0
    for clue in range(len(shown)):
        if shown[clue] >= 0 and (region == ANYWHERE or region_of[clue] == region):
            for cell in endgame.neighbours[clue]:
                if cell < len(shown) and shown[cell] == COVERED:
                    _list_cell(endgame, cell)
    endgame.used[0].frontier = endgame.used[0].cells
    for cell in range(len(shown)):
        if shown[cell] == COVERED and (region == ANYWHERE or region_of[cell] == region):
            _list_cell(endgame, cell)


@inlined
def _list_cell(endgame: Endgame, cell: int) -> None:
    used = endgame.used[0]
    if not endgame.bit_of[cell]:
        endgame.cells[used.cells], endgame.bit_of[cell] = cell, 1 << used.cells
        for other in endgame.neighbours[cell]:
            endgame.around[other] |= 1 << used.cells
        used.cells += 1


@kernel
def list_layouts(
    endgame: Endgame, shown: NDArray[np.int8], least: int, most: int, room: int
) -> bool:
    """List the layouts with `least` to `most` mines. False if there are more than `room`.

    The frontier is filled by backtracking. Each cell is tried as safe and then as a mine, so the
    bits of `layout` are the whole stack.
    """
    used = endgame.used[0]
    used.layouts = 0
    used.stamp += 1
    if not used.frontier:
        return _fill_interior(endgame, 0, least, most, room)
    layout = at = 0
    for _ in range(_STEPS_PER_LAYOUT * room):
        mines, later = _count(layout), -2 << at
        fits = mines <= most and mines + used.cells - at - 1 >= least
        for clue in endgame.neighbours[endgame.cells[at]]:
            if clue < len(shown) and shown[clue] >= 0:
                lacking = shown[clue] - _count(layout & endgame.around[clue])
                fits &= 0 <= lacking <= _count(later & endgame.around[clue])
        if fits and at + 1 < used.frontier:
            at += 1
            continue
        if fits and not _fill_interior(endgame, layout, least - mines, most - mines, room):
            return False
        while at >= 0 and layout >> at & 1:
            layout ^= 1 << at
            at -= 1
        if at < 0:
            return True
        layout |= 1 << at
    return False


@inlined
def _fill_interior(endgame: Endgame, frontier: int, least: int, most: int, room: int) -> bool:
    """List a layout of the frontier with each way to put `least` to `most` mines behind it."""
    used = endgame.used[0]
    cells = used.cells - used.frontier
    for mines in range(max(least, 0), min(most, cells) + 1):
        interior = ~(-1 << mines)
        while not interior >> cells:
            if used.layouts == room:
                return False
            endgame.layouts[used.layouts] = frontier | interior << used.frontier
            used.layouts += 1
            if not interior:
                break
            # The next larger word with as many bits (Gosper's hack).
            carried = interior + (interior & -interior)
            interior = carried | ~(-1 << mines - _count(carried))
    return True


@inlined
def holds_fixed_mines(endgame: Endgame) -> bool:
    """Whether all the listed layouts have the same number of mines."""
    layouts = endgame.layouts[: endgame.used[0].layouts]
    return _gather(endgame.layouts, 0, len(layouts), -1) == len(layouts)


@kernel
def search(endgame: Endgame) -> tuple[int, int]:
    """The best cell for the listed layouts, and its wins: 0 if the search ran out of steps."""
    used = endgame.used[0]
    _begin(endgame, EVERY_CELL)
    wins = _wins(endgame, 0, used.layouts, _all_cells(endgame), 0, 0)
    return endgame.cells[used.choice], wins if used.steps <= used.most_steps else 0


@kernel
def list_position(endgame: Endgame, shown: NDArray[np.int8], mines: int) -> int:
    """List a view with 1 to MOST_CELLS covered cells. Returns its layouts, or 0 if too many."""
    list_cells(endgame, shown, endgame.cells, ANYWHERE)
    fits = list_layouts(endgame, shown, mines, mines, len(endgame.layouts))
    return endgame.used[0].layouts if fits else 0


@kernel
def try_first(endgame: Endgame, cell: int, width: int, to_beat: int) -> int:
    """The most wins in the listed layouts if `cell` is opened first, or -1 if steps ran out.

    An answer that does not exceed `to_beat` may be too high.
    """
    used, bit = endgame.used[0], endgame.bit_of[cell]
    _begin(endgame, width)
    start, end = 0, _put_mined_last(endgame.layouts, 0, used.layouts, bit)[0]
    wins = end
    while start < end and wins > to_beat:
        stop = _gather(endgame.layouts, start, end, endgame.around[cell])
        others = wins - (stop - start)
        wins = others + _wins(endgame, start, stop, _all_cells(endgame) ^ bit, to_beat - others, 1)
        start = stop
    return wins if used.steps <= used.most_steps else -1


@inlined
def _begin(endgame: Endgame, width: int) -> None:
    used = endgame.used[0]
    used.stamp += width != used.width  # What was found at another width does not hold at this.
    used.width, used.steps = width, 0
    # Playing out takes time in proportion to the layouts, so it needs no limit of its own.
    used.most_steps = endgame.most_steps if width > 1 else 1 << 62


@kernel
def _wins(endgame: Endgame, low: int, high: int, covered: int, to_beat: int, depth: int) -> int:
    """The most wins in `layouts[low:high]`, which it shuffles.

    An answer that does not exceed `to_beat` may be too high, as the caller has no use for it.
    """
    size, used, layouts = high - low, endgame.used[0], endgame.layouts
    if size <= max(to_beat, 1) or used.steps > used.most_steps:
        return size
    used.steps += size
    sometimes, always = 0, -1
    for layout in layouts[low:high]:
        sometimes |= layout
        always &= layout

    # A safe cell that tells some layouts apart costs nothing, so it is the only move to try.
    moves, safe, doubtful = 0, covered & ~sometimes, sometimes ^ always
    while safe and not moves:
        bit = safe & -safe
        safe ^= bit
        covered ^= bit
        around = endgame.around[endgame.cells[_count(bit - 1)]] & doubtful
        if around and _numbers_differ(layouts, low, high, around):
            moves = bit
    if size == 2 and depth:
        return 2 if moves else 1

    key, losses = 0, endgame.losses[depth]
    if moves:
        losses[_count(moves - 1)] = 0
    else:
        key = _key(layouts, low, high)
        known = endgame.memory[key & _MEMORY - 1]
        is_known = known.key == key and known.stamp == used.stamp
        if is_known and (known.is_exact or known.wins <= to_beat):
            return int(known.wins)
        moves = doubtful
        _count_losses(layouts, low, high, moves, losses)

    best, tries = 1, used.width
    if not depth:
        used.choice = _safest(moves, losses)
    while moves and tries:
        move = _safest(moves, losses)
        moves ^= 1 << move
        wins, bar = size - losses[move], max(best, to_beat)
        if wins <= bar:
            best = max(best, wins)
            break
        used.steps += size
        around, end = endgame.around[endgame.cells[move]], high
        if losses[move]:
            end, mined_with = _put_mined_last(layouts, low, high, 1 << move)
            if not _numbers_differ(layouts, low, end, around):
                continue  # A dead cell teaches nothing, so it may as well be opened later.
            # A cell that is a mine whenever this one is can be no better: this one would come free.
            moves &= ~mined_with
        start, tries = low, tries - 1
        while start < end and wins > bar:
            stop = _gather(layouts, start, end, around)
            others = wins - (stop - start)
            if stop - start > 1:
                wins = others + _wins(
                    endgame, start, stop, covered & ~(1 << move), bar - others, depth + 1
                )
            start = stop
        if wins > best:
            best = wins
            if not depth:
                used.choice = move
    if key and used.steps <= used.most_steps:
        known = endgame.memory[key & _MEMORY - 1]
        known.key, known.stamp, known.wins, known.is_exact = key, used.stamp, best, best > to_beat
    return best


@inlined
def _count(word: int) -> int:
    return bit_count(np.uint64(word))


@inlined
def _all_cells(endgame: Endgame) -> int:
    return ~(-1 << int(endgame.used[0].cells))


@inlined
def _key(layouts: NDArray[np.int64], low: int, high: int) -> int:
    """A 64-bit hash of a set of layouts, in any order."""
    key = np.uint64(0)
    for at in range(low, high):
        key += random_word(np.uint64(layouts[at]), 0)
    return int(np.int64(key))


@inlined
def _count_losses(
    layouts: NDArray[np.int64], low: int, high: int, moves: int, losses: NDArray[np.int32]
) -> None:
    while moves:
        move = _count((moves & -moves) - 1)
        moves &= moves - 1
        mined = 0
        for layout in layouts[low:high]:
            mined += layout >> move & 1
        losses[move] = mined


@inlined
def _safest(moves: int, losses: NDArray[np.int32]) -> int:
    least = 1 << 62
    while moves:
        move = _count((moves & -moves) - 1)
        moves &= moves - 1
        least = min(least, losses[move] << 6 | move)
    return least & 63


@inlined
def _numbers_differ(layouts: NDArray[np.int64], low: int, high: int, around: int) -> bool:
    number = _count(layouts[low] & around)
    for layout in layouts[low + 1 : high]:  # noqa: SIM110  (Numba cannot compile `any` here.)
        if _count(layout & around) != number:
            return True
    return False


@inlined
def _put_mined_last(layouts: NDArray[np.int64], low: int, high: int, bit: int) -> tuple[int, int]:
    """Returns where the layouts with a mine at `bit` begin, and the mines that they all have."""
    shared = -1
    for at in range(low, high):
        layout = layouts[at]
        layouts[at], layouts[low] = layouts[low], layout
        low += not layout & bit
        shared &= layout if layout & bit else -1
    return low, shared


@inlined
def _gather(layouts: NDArray[np.int64], low: int, high: int, around: int) -> int:
    """Bring forward the layouts with as many mines `around` as the first. Returns their end."""
    number = _count(layouts[low] & around)
    for at in range(low, high):
        layout = layouts[at]
        layouts[at], layouts[low] = layouts[low], layout
        low += _count(layout & around) == number
    return low
