"""`mend`: a board that needs a guess, made no-guess with little change."""

import itertools
import math
from dataclasses import replace

import numpy as np

from noguess.binding import structs
from noguess.deduction.batches import screen
from noguess.deduction.last_resort import engine_for
from noguess.deduction.verification import verified, with_start
from noguess.engine.interface import MAX_SEED, OK
from noguess.engine.status import NEEDS_GUESS, NO_GUESS
from noguess.generation.methods import make_boards, refuse_impossible
from noguess.generation.request import Request
from noguess.model.board import (
    Board,
    beginning_at,
    beginning_in_words,
    check_board,
    givens_of,
    with_origin,
    words_of,
)
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError, one_of, whole_number, yes_or_no
from noguess.model.filters import NO_FILTERS
from noguess.model.origin import MENDS, Derivation, Origin
from noguess.model.packed import PackedBoards
from noguess.model.packing import Words, pack
from noguess.model.shape import Cell, Mask, shape_of
from noguess.model.starts import NoStartError, StartToPlay

_MOST_CELLS_TRIED = 1 << 23  # In all the layouts of a board whose every layout is tried.
_CELLS_MADE = 1 << 13  # In all the new boards from which the nearest is taken.
_OPEN_INSTEAD = "Mend it by givens instead."


def mend(
    board: Board,
    by: str = "givens",
    *,
    start: StartToPlay = None,
    paper: bool = False,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Board:
    """Make a board no-guess. One that already is comes back unchanged.

    By "givens", it keeps the mines and opens more cells at the beginning, none of which can be
    spared. By "moves", it keeps the start and the total, and moves a few mines. The result is
    verified. Its `method` is "mended", and its `added` or its `moved` says what changed.

    `start` is as for `verify`. With `paper`, the result is a paper puzzle. Another `seed` may give
    another mend. Raises `InputError` if there is none, and `GaveUpError` if none is found in time.
    """
    seconds, by = check_timeout(timeout), one_of(by, "way to mend called", MENDS)
    seed, board = whole_number(seed, "seed", 0, MAX_SEED), check_board(board)
    if start is not None:
        board = with_start(board, start, seconds)
    if by == "moves" and board.start is None and board.given is None:
        raise NoStartError(
            "To mend by moves, the board needs a start. Give one with --start ROW,COL (in Python, "
            "start=), let --start any choose one, or mend it by givens."
        )
    if yes_or_no(paper, "paper") and not board.paper:
        board = beginning_at(board, _open_cells(board), True, board.tells_total)
    mended = (_by_givens if by == "givens" else _by_moves)(board, seed, Deadline(seconds))
    if not verified(mended, None, seconds):
        raise RuntimeError(f"noguess has a bug: it did not mend {board!r}.")
    return mended


def _open_cells(board: Board) -> list[Cell]:
    return [board.start] if board.start else list(board.given or ())


def _ask(call: str, board: Board, seed: int, result: Mask | Words, deadline: Deadline) -> bool:
    with engine_for(shape_of(board), deadline) as engine:
        given = structs.of_board(board), np.array([seed], np.uint64)
        return bool(engine.call(call, *given, result) == OK)


def _by_givens(board: Board, seed: int, deadline: Deadline) -> Board:
    shape, own = shape_of(board), _open_cells(board)
    board = board if board.start or board.given is not None else board.with_start([])
    if not _ask("add_givens", board, seed, is_added := np.zeros(shape.size, np.bool_), deadline):
        raise InputError(
            "No givens can mend this puzzle: some mine touches no safe cell, so only the total "
            "could show it. Tell the total, or play it as a game."
        )
    if not (added := tuple(shape.cells(np.flatnonzero(is_added)))):
        return board
    origin = Origin.derived(seed, "mended", Derivation("givens", added))
    return replace(board, start=None, given=(*own, *added), _origin=origin)


def _by_moves(board: Board, seed: int, deadline: Deadline) -> Board:
    shape, words = shape_of(board), words_of(board).copy()
    if not _ask("move_mines", board, seed, words, deadline):
        if not len(others := _no_guess_layouts(board, seed, deadline)):
            raise GaveUpError(
                f"Gave up: no moves were found that mend this layout. {_OPEN_INSTEAD}"
            )
        words = others[np.bitwise_count(others & words).sum(axis=1).argmax()].copy()  # The nearest.
        _ask("move_mines", board, seed, words, deadline)  # It takes back the moves that it can.
    mended = replace(board, _packed=words.tobytes())
    if mended == board:
        return board
    old, new = board.layout, mended.layout
    left, taken = (shape.cells(np.flatnonzero(cells)) for cells in (old & ~new, new & ~old))
    moved = tuple(zip(left, taken, strict=True))
    return with_origin(mended, Origin.derived(seed, "mended", Derivation("moves", (), moved)))


def _no_guess_layouts(board: Board, seed: int, deadline: Deadline) -> Words:
    """For when the search fails: all of them if there are few layouts, or else some new ones."""
    shape, cannot = shape_of(board), "No move can mend this layout."
    room = np.setdiff1d(np.flatnonzero(~shape.is_hole), givens_of(board))
    fewer = min(board.mines, len(room) - board.mines)
    if fewer < 32 and math.comb(len(room), fewer) * shape.size <= _MOST_CELLS_TRIED:
        places = list(itertools.combinations(room.tolist(), board.mines))
        layouts = np.zeros((len(places), shape.size), np.bool_)
        np.put_along_axis(layouts, np.array(places, np.intp), True, axis=1)
        alike = PackedBoards.packing([board])[np.zeros(len(places), np.intp)]
        every = replace(alike, words=pack(shape, layouts.reshape(-1, shape.height, shape.width)))
        statuses = screen(every, deadline)
        if (statuses == NEEDS_GUESS).all():
            raise InputError(
                f"{cannot} Every layout of {shape.spec(board.mines)} needs a guess from "
                f"{beginning_in_words(board)}. {_OPEN_INSTEAD}"
            )
        return every.words.compress(statuses == NO_GUESS, axis=0)
    if not board.start:
        return np.empty(0, np.uint64)
    request = Request(shape, board.mines, board.start, "safe", "repair", NO_FILTERS, None)
    try:
        refuse_impossible(request)
    except InputError as error:
        raise InputError(f"{cannot} {error} {_OPEN_INSTEAD}") from None
    made = make_boards(request, seed, range(1 + _CELLS_MADE // shape.size), deadline)[0]
    deadline.check()  # With only some of them, the mend would depend on the clock.
    return made
