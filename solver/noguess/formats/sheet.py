"""Pages of puzzles to print, with their answers. `views.sheet` lays them out."""

from collections.abc import Iterator

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Parts
from noguess.model.board import Board, beginning_at
from noguess.model.errors import GaveUpError, InputError
from noguess.model.revealing import open_at_first
from noguess.model.shape import shape_of
from noguess.views.limits import MOST_SHEET_BOARDS, MOST_SHEET_COLUMNS, MOST_SHEET_ROWS

_WAY_OUT = "Make puzzles with noguess generate --puzzle paper, or play this one with --format html."


def _serialise(parts: Parts) -> Iterator[bytes]:
    from noguess.views import sheet

    boards = [board for part in parts for board in part]
    puzzles = [
        _on_paper(board, f"board {place}" if len(boards) > 1 else "this board")
        for place, board in enumerate(boards)
    ]
    yield sheet.draw(puzzles).encode()


def _on_paper(board: Board, name: str) -> Board:
    """The paper puzzle whose givens are all that is open at first, if it has one solution."""
    from noguess.deduction.verdict import Outcome
    from noguess.deduction.verification import verify

    if board.start is None and board.given is None:
        raise InputError(f"A sheet shows a puzzle's givens, and {name} has none. {_WAY_OUT}")
    givens = list(shape_of(board).cells(np.flatnonzero(open_at_first(board))))
    puzzle = beginning_at(board, givens, paper=True, tells_total=board.tells_total)
    outcome = verify(puzzle).outcome
    if outcome is Outcome.GAVE_UP:
        raise GaveUpError(f"Time ran out before {name} was shown to have only one solution.")
    if outcome is Outcome.NEEDS_GUESS:
        fault = (
            "has more than one solution"
            if board.paper
            else "is a game, which needs the numbers that are under its covered cells"
        )
        raise InputError(f"A sheet is solved on paper, and {name} {fault}. {_WAY_OUT}")
    return puzzle


SHEET = Format(
    "sheet",
    _serialise,
    Holds.WHOLE,
    Keeps.LOOKS,
    suffix=".html",
    any_shape=True,
    most_boards=MOST_SHEET_BOARDS,
    most_columns=MOST_SHEET_COLUMNS,
    most_rows=MOST_SHEET_ROWS,
)
