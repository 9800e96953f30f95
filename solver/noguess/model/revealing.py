"""What a click opens."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import BLANK, COVERED
from noguess.model.board import Board, givens_of
from noguess.model.characters import ZERO, check_numbers, to_codes, to_rows
from noguess.model.errors import InputError, brief
from noguess.model.position import Position, position_of
from noguess.model.shape import Cell, Mask, Shape, shape_of

_MINE, _EXPLODED, _EMPTY, _BLANK = b"MXEB"


def reveal(shape: Shape, is_zero: Mask, covered: Mask, cell: int) -> NDArray[np.int32]:
    """Open a covered safe cell, and the neighbours of each zero in turn. All is by cell number.

    Updates `covered`, and returns the cells that were opened, nearest first.
    """
    from noguess.engine.flood import flood

    opened = np.empty(shape.size, np.int32)
    return opened[: flood(shape.neighbours, is_zero, covered, cell, opened)]


def open_at_first(board: Board) -> Mask:
    """By cell number: the start or the givens and, in a game, all that their zeros open."""
    shape, is_zero = shape_of(board), board.numbers.ravel() == 0
    covered = np.ones(shape.size, np.bool_)
    for cell in givens_of(board):
        if covered[cell] and is_zero[cell] and not board.paper:
            reveal(shape, is_zero, covered, cell)
        covered[cell] = False
    return ~covered


def numbers_in_play(board: Board) -> NDArray[np.int8]:
    """By cell number, what each cell shows once it is open. On paper, that is mostly BLANK."""
    numbers = board.numbers.ravel()
    if board.paper:
        is_blank = numbers >= 0
        is_blank[givens_of(board)] = False
        numbers[is_blank] = BLANK
    return numbers


def position_on(board: Board, is_open: Mask, flagged: Mask | None = None) -> Position:
    """What the player of a board sees when these safe cells are open. All is by cell number."""
    shown = np.where(is_open, numbers_in_play(board), np.int8(COVERED))
    flagged = np.zeros(len(shown), np.bool_) if flagged is None else flagged
    return position_of(shape_of(board), board.mines if board.tells_total else None, shown, flagged)


def click(matrix: Sequence[Sequence[str]], cell: Cell) -> list[list[str]]:
    """A new matrix with `cell` clicked, by the rules of LeetCode 529.

    `M` is a covered mine, `E` a covered safe cell, `B` an open zero, `1` to `8` an open number and
    `X` a mine that was hit. A row is a list of those, or a string. An open cell stays as it is.
    """
    codes = to_codes(_joined_rows(matrix), "MEBX12345678").copy()
    shape = Shape(codes.shape[1], codes.shape[0])
    cell = shape.check(cell, "click")
    mines = (codes == _MINE) | (codes == _EXPLODED)
    check_numbers(np.where(codes == _BLANK, np.uint8(ZERO), codes), mines)

    if codes[cell] == _MINE:
        codes[cell] = _EXPLODED
    elif codes[cell] == _EMPTY:
        numbers = shape.count_around(mines).ravel()
        opened = reveal(shape, numbers == 0, (codes == _EMPTY).ravel(), shape.number(cell))
        codes.flat[opened] = np.where(numbers[opened], numbers[opened] + ZERO, _BLANK)
    return [list(row) for row in to_rows(codes)]


def _joined_rows(matrix: Any) -> list[str]:
    if isinstance(matrix, np.ndarray):
        matrix = matrix.tolist()
    if isinstance(matrix, str) or not isinstance(matrix, Sequence):
        raise InputError(f"The matrix must be a list of rows, not {brief(matrix)}.")
    for number, row in enumerate(matrix):
        if not isinstance(row, Sequence) or not all(
            isinstance(cell, str) and len(cell) == 1 for cell in row
        ):
            raise InputError(f"Row {number} must be a list of single characters, not {brief(row)}.")
    return ["".join(row) for row in matrix]
