"""Whatever a user has of a position, as a `Position`."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.board import Board, as_array
from noguess.model.errors import InputError, brief
from noguess.model.position import Position, position_of
from noguess.model.shape import Shape, ShapeLike, as_graph

PositionLike = Position | str | Sequence[str] | ArrayLike

_HEADER = re.compile(r"([0-9]{1,9}) ?x ?([0-9]{1,9}) ?x ?([0-9]{1,9})", re.IGNORECASE)
_SEPARATORS = dict.fromkeys(map(ord, " \t,\N{NO-BREAK SPACE}"))
_SYMBOLS = str.maketrans("?.MIO", "HHHHF")
_LOWER_CASE = str.maketrans("hfmio", "HFHHF")  # On a graph, these are numbers.
_TOOLLIB_COVERED, _TOOLLIB_FLAG = 10, 11


def as_position(given: PositionLike, mines: int | None = None, shape: ShapeLike = None) -> Position:
    """A position from rows, text or an array. `mines` and `shape` override any that it states."""
    if isinstance(given, Position):
        if mines is None and shape is None:
            return given
        shape = given.shape if shape is None else shape
        return Position(given.rows, given.mines if mines is None else mines, shape)
    if isinstance(given, Board) or isinstance(getattr(given, "position", None), Position):
        way = "Game(board) plays it." if isinstance(given, Board) else "Pass its `position`."
        raise InputError(f"Expected a position, not a {type(given).__name__}. {way}")

    shape = "grid" if shape is None else shape
    if isinstance(given, list) and given and str(given[0]).endswith("\n"):  # From readlines().
        given = "\n".join(map(str, given))
    if isinstance(given, str):
        given, stated = _rows_in(given)
        mines = stated if mines is None else mines
    values = _rows_or_numbers(given)
    if not len(values):
        raise InputError("The position is empty. It needs at least one row.")
    if mines is None:
        raise InputError("The position does not state its mine total. Pass mines=N.")
    if isinstance(values, np.ndarray):
        return _from_numbers(values, mines, shape)
    if not as_graph(shape):
        values = [row.translate(_LOWER_CASE) for row in values]
    return Position(tuple(row.translate(_SYMBOLS) for row in values), mines, shape)


def _rows_in(text: str) -> tuple[list[str], int | None]:
    """The rows of some text, and the total if it has the header of a `.mine` file."""
    lines = [line.strip() for line in text.lstrip("\N{BYTE ORDER MARK}").splitlines()]
    lines = [line for line in lines if line]
    uncommented = [line for line in lines if not line.startswith("#")]
    header = _HEADER.fullmatch(uncommented[0]) if uncommented else None
    lines = uncommented if header else lines
    rows = [line.translate(_SEPARATORS) for line in lines[bool(header) :]]
    if len(lines) == 1 and re.search(r"\.(mine|txt|board|jsonl?)$", lines[0]):
        raise InputError(f"{brief(lines[0])} looks like a file's name. Pass the text of the file.")
    if not header:
        return rows, None
    width, height, mines = map(int, header.groups())
    if (found := (len(rows[0]) if rows else 0, len(rows))) != (width, height):
        raise InputError(
            f"The header says {width}x{height}, but the rows are {found[0]}x{found[1]}."
        )
    return rows, mines


def _rows_or_numbers(given: Any) -> list[str] | NDArray[Any]:
    """Rows of text, or else an array of numbers."""
    if isinstance(given, Sequence) and all(isinstance(row, str) for row in given):
        return list(given)
    values = as_array(given)
    if values.dtype.kind == "O" and all(
        cell is None or isinstance(cell, Real) for cell in values.flat
    ):
        values = values.astype(np.float64)  # None becomes NaN.
    if np.ma.is_masked(given) and values.dtype.kind in "iuf":  # What is under the mask is hidden.
        values = np.where(np.ma.getmaskarray(given), np.nan, values)
    if values.dtype.kind == "U" and values.ndim == 1:
        return list(map(str, values))
    if values.dtype.kind == "U" and values.ndim == 2 and (np.char.str_len(values) == 1).all():
        return ["".join(row) for row in values.tolist()]
    if values.dtype.kind not in "iuf" or values.ndim != 2:
        raise InputError(
            "Expected a Position, its rows as text, or a (height, width) array of numbers with -1 "
            f"at the covered cells, not {brief(given)}."
        )
    return values


def _from_numbers(values: NDArray[Any], mines: int, kind: ShapeLike) -> Position:
    shape = Shape.of(values.shape[1], values.shape[0], kind)
    values = values.astype(np.float64).ravel()
    is_open = np.isin(values, range(shape.highest_number + 1))
    flagged = ~is_open & (values == _TOOLLIB_FLAG)
    known = is_open | flagged | (values == -1) | (values == _TOOLLIB_COVERED) | np.isnan(values)
    if not known.all():
        row, column = shape.cell(at := int(known.argmin()))
        raise InputError(
            f"Cell {row},{column} is {values[at]:g}, but must be a number from 0 to "
            f"{shape.highest_number}, or -1 if it is covered."
        )
    return position_of(shape, mines, np.where(is_open, values, -1).astype(np.int8), flagged)
