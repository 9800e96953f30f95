"""Finding every start from which a board is no-guess, without playing it out from each.

All of it rests on one fact: knowing more never proves less. So if play from A opens B, then A gets
at least as far as B does. That saves work in three ways.

- If A fails, so does B, which need not be played.
- If B works, so does A, whose play can end there.
- On a large board that fails, one play decides nearly everything, and leaves some pockets. A start
  in a pocket may break out, and then decide the same cells all over again. Played with those cells
  as a head start, it has only its pocket to do, and that shows how far it could get at most. Only
  the starts that might get furthest are then played in earnest.

A start's *reach* is how many cells play from it decides: all of them, if it works.
"""

from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, copy, fill, sort
from noguess.engine.flood import flood
from noguess.engine.interface import BOARD, NEVER
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.referee import play_to_the_end
from noguess.engine.shape import Shape
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED
from noguess.engine.table.explore import SUMMARY_SIZE, UNDECIDED, WIDEST, Explorer, explore
from noguess.engine.table.play import TablePlayer, cover
from noguess.engine.table.state import MINE, MINES_LEFT, SAFE, STEPS, is_undecided, undecided_count
from noguess.engine.workspace import empty, new, poll, refuse, spend, zeros

_LARGE_SHARE: Final = 8  # A play that decides one cell in so many is worth having as a head start.
_GOLDEN: Final = 0x9E3779B9  # Its multiples are spread most evenly.


class StartFinder(NamedTuple):
    """Arrays by cell number."""

    shape: Shape
    explorer: Explorer
    is_zero: NDArray[np.bool_]
    covered: NDArray[np.bool_]  # But for the openings that work.
    opened: NDArray[np.int32]  # Scratch.


class Standings(NamedTuple):
    """What is known of the starts. The last two are the caller's, who may stop at any time."""

    starts: NDArray[np.int32]  # Those that could prove anything.
    most_reach: NDArray[np.int32]
    best: NDArray[np.int64]  # The cell number of the best start so far, and its reach.
    board: Annotated[Any, BOARD, 0]
    undecided: NDArray[np.uint8]  # What the best leaves. It may be empty.


@entry_point
def new_start_finder(shape: Shape, player: TablePlayer, works: NDArray[np.bool_]) -> StartFinder:
    engine, cells = shape.engine, len(shape.bits)
    base, end = zeros(engine, SUMMARY_SIZE, np.int64), zeros(engine, SUMMARY_SIZE, np.int64)
    explorer = new(engine, Explorer(player, works, base, end))
    is_zero, covered = empty(engine, cells, np.bool_), empty(engine, cells, np.bool_)
    return new(
        engine, StartFinder(shape, explorer, is_zero, covered, empty(engine, cells, np.int32))
    )


@entry_point
def every_opening_works(finder: StartFinder) -> bool:
    """Whether the player's layout is no-guess from each of its zeros."""
    _begin(finder)
    for cell in range(len(finder.is_zero)):
        if finder.is_zero[cell] and finder.covered[cell] and _play(finder, cell) == NEEDS_GUESS:
            return False
    return True


@entry_point
def find_starts(
    finder: StartFinder,
    board: Annotated[Any, BOARD, 0],
    undecided: NDArray[np.uint8],
    finds_all: bool,
) -> bool:
    """Give the board the first start with the greatest reach, and say whether that works."""
    _begin(finder)
    engine, works, starts = finder.shape.engine, finder.explorer.works, _list_starts(finder)
    most_reach = empty(engine, len(works), np.int32)
    fill(most_reach, len(works))
    standings = new(
        engine, Standings(starts, most_reach, zeros(engine, 2, np.int64), board, undecided)
    )
    _note_best(finder, standings, starts[0], 0)
    for start in starts:
        if _could_be_best(standings, start):
            _try(finder, standings, start)
            if standings.best[1] > len(works) // _LARGE_SHARE:
                break
    if not works[standings.best[0]]:
        _bound_the_rest(finder, standings)
        _try_the_most_hopeful_first(finder, standings)
    if finds_all and works[standings.best[0]]:
        _try_the_others(finder, standings)
    return bool(works[standings.best[0]])


@kernel
def _begin(finder: StartFinder) -> None:
    explorer, table = finder.explorer, finder.explorer.player.table
    cover(explorer.player)
    fill(explorer.base, 0)
    explorer.base[UNDECIDED] = undecided_count(table)
    for cell in range(len(finder.is_zero)):
        finder.is_zero[cell] = table.kind[cell] == SAFE and not table.hidden[cell, MINE]
        finder.covered[cell], explorer.works[cell] = True, False


@kernel
def _play(finder: StartFinder, start: int) -> int:
    """Play from the explorer's base. A start that works is marked, with the zeros that it opens."""
    status, shape = _explore(finder, start), finder.shape
    if status == NO_GUESS:
        count = flood(shape.neighbours, finder.is_zero, finder.covered, start, finder.opened)
        for cell in finder.opened[:count]:
            finder.explorer.works[cell] |= finder.is_zero[cell] or cell == start
    return status


@kernel
def _explore(finder: StartFinder, start: int) -> int:
    explorer, engine, table = finder.explorer, finder.shape.engine, finder.explorer.player.table
    spend(engine, 1 + table.counters[STEPS])
    status = explore(explorer, start)
    while status == PAUSED:
        poll(engine)
        status = explore(explorer, NO_CELL)
    if status == UNSETTLED:
        status = play_to_the_end(finder.shape, explorer.player)
        explorer.end[WIDEST] = len(table.kind)  # Nothing is known of the witnesses now.
        explorer.end[UNDECIDED] = undecided_count(table)
    return status


@inlined
def _decided(finder: StartFinder) -> NDArray[np.int32]:
    """The cells that the last play decided beyond its base."""
    table = finder.explorer.player.table
    return table.decided[undecided_count(table) : finder.explorer.base[UNDECIDED]]


@kernel
def _list_starts(finder: StartFinder) -> NDArray[np.int32]:
    """A lone number proves a cell safe only if it is a zero, or if it accounts for every mine."""
    table, engine = finder.explorer.player.table, finder.shape.engine
    starts, count, any_safe = empty(engine, len(table.kind), np.int32), 0, NO_CELL
    for cell in range(len(finder.is_zero)):
        if table.kind[cell] == SAFE:
            any_safe = cell if any_safe == NO_CELL else any_safe
            starts[count] = cell
            count += finder.is_zero[cell] or table.hidden[cell, MINE] == table.counters[MINES_LEFT]
    if any_safe == NO_CELL:
        refuse(engine, "Every cell of the board is a mine, so it has no start.")
    if not count:
        starts[0], count = any_safe, 1
    return starts[:count]


@inlined
def _beats_the_best(standings: Standings, start: int, reach: int) -> bool:
    return bool(
        reach > standings.best[1] or (reach == standings.best[1] and start < standings.best[0])
    )


@inlined
def _could_be_best(standings: Standings, start: int) -> bool:
    return _beats_the_best(standings, start, standings.most_reach[start])


@kernel
def _try(finder: StartFinder, standings: Standings, start: int) -> None:
    works = _play(finder, start) == NO_GUESS
    reach = len(finder.is_zero) if works else len(_decided(finder))
    if _beats_the_best(standings, start, reach):
        _note_best(finder, standings, start, reach)
    if not works:
        _limit(finder, standings, reach)


@kernel
def _note_best(finder: StartFinder, standings: Standings, start: int, reach: int) -> None:
    standings.best[0], standings.best[1] = start, reach
    standings.board.start_row, standings.board.start_column = divmod(start, finder.shape.width)
    for cell in range(len(standings.undecided)):
        is_left = is_undecided(finder.explorer.player.table, cell)
        standings.undecided[cell] = is_left and not finder.explorer.works[start]


@kernel
def _limit(finder: StartFinder, standings: Standings, reach: int) -> None:
    for cell in _decided(finder):
        standings.most_reach[cell] = min(standings.most_reach[cell], reach)


@inlined
def _bound_the_rest(finder: StartFinder, standings: Standings) -> None:
    """Limit the reach of the untried starts, with the last play as their head start."""
    explorer, all_covered = finder.explorer, finder.explorer.base[UNDECIDED]
    copy(explorer.end, explorer.base, SUMMARY_SIZE)
    for start in standings.starts:
        is_untried = standings.most_reach[start] == len(finder.is_zero)
        if is_untried and _explore(finder, start) == NEEDS_GUESS:
            _limit(finder, standings, standings.best[1] + len(_decided(finder)))
    fill(explorer.base, 0)
    explorer.base[UNDECIDED] = all_covered


@inlined
def _try_the_most_hopeful_first(finder: StartFinder, standings: Standings) -> None:
    keys = empty(finder.shape.engine, len(standings.starts), np.int64)
    for at, start in enumerate(standings.starts):
        keys[at] = -standings.most_reach[start] << 32 | start
    sort(keys)
    for key in keys:
        if _could_be_best(standings, key & NEVER):
            _try(finder, standings, key & NEVER)


@inlined
def _try_the_others(finder: StartFinder, standings: Standings) -> None:
    """In a scattered order, the k-th play meets a start that works after about 1/k of the board."""
    starts, bits = standings.starts, 1
    while len(starts) >> bits:
        bits += 1
    for turn in range(1 << bits):
        at = turn * (_GOLDEN >> 32 - bits | 1) & (1 << bits) - 1
        if (
            at < len(starts)
            and not finder.explorer.works[starts[at]]
            and standings.most_reach[starts[at]] == len(finder.is_zero)
        ):
            _try(finder, standings, starts[at])
