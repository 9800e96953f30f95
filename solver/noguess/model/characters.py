"""Rows of text as arrays of character codes, and back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.errors import CellError, InputError, WrongNumberError, brief
from noguess.model.shape import Mask, Shape, ShapeLike, as_graph

Codes = NDArray[np.uint8]

ZERO, HOLE = b"0~"

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"  # Only a graph has numbers past 8.
_CODE_OF_NUMBER = np.frombuffer(DIGITS.encode(), np.uint8)
_NUMBER_OF_CODE = np.full(256, -1, np.int8)
_NUMBER_OF_CODE[_CODE_OF_NUMBER] = range(len(DIGITS))


def to_numbers(codes: Codes) -> NDArray[np.int8]:
    """The number that each code stands for, or -1."""
    return _NUMBER_OF_CODE.take(codes)


def from_numbers(numbers: NDArray[np.int8], otherwise: ArrayLike) -> Codes:
    """The code of each number, with `otherwise` where there is none."""
    return np.where(numbers < 0, otherwise, _CODE_OF_NUMBER[numbers]).astype(np.uint8)


def with_holes(codes: Codes, shape: Shape) -> Codes:
    """The same (height, width) array, with HOLE written at the shape's holes."""
    if shape.holes:
        codes[shape.is_hole.reshape(codes.shape)] = HOLE
    return codes


def shaped_codes(rows: Any, symbols: str, shape: ShapeLike) -> tuple[Shape, Codes]:
    """The shape and codes of rows that hold only numbers, holes and `symbols`."""
    graph = as_graph(shape.argument if isinstance(shape, Shape) else shape)
    highest = Shape.of(graph.nodes, 1, graph).highest_number if graph else 8
    codes = to_codes(rows, symbols + DIGITS[: highest + 1] + chr(HOLE))
    return Shape.of(codes.shape[1], codes.shape[0], graph or shape).with_holes(codes == HOLE), codes


def to_codes(rows: Any, allowed: str) -> Codes:
    """(height, width) codes, once the rows are shown to be a rectangle of `allowed` characters."""
    if isinstance(rows, np.ndarray):
        rows = rows.tolist()
    if isinstance(rows, str) or not isinstance(rows, Sequence):
        raise InputError(f"The rows must be a list of strings, not {brief(rows)}.")
    for number, row in enumerate(rows):
        if not isinstance(row, str):
            raise InputError(f"Row {number} must be a string, not {brief(row)}.")
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows are ragged: row {number} has {len(row)} cells, "
                f"but row 0 has {len(rows[0])}."
            )
    shape = Shape(len(rows[0]) if rows else 0, len(rows))
    text = "".join(rows)
    encoded = text.encode("ascii", "replace")
    if not text.isascii() or encoded.translate(None, allowed.encode()):
        number = len(text) - len(text.lstrip(allowed))
        row, column = shape.cell(number)
        raise CellError.at(
            (row, column),
            f"Cell {row},{column} is {brief(text[number])}, but a cell must be one of: "
            f"{' '.join(allowed)}",
        )
    return np.frombuffer(encoded, np.uint8).reshape(shape.height, shape.width)


def to_rows(codes: Codes) -> tuple[str, ...]:
    text, width = codes.tobytes().decode("ascii"), codes.shape[1]
    return tuple(text[at : at + width] for at in range(0, len(text), width))


def check_numbers(codes: Codes, mines: Mask, shape: Shape | None = None) -> None:
    """Refuse any digit that is not the number of mines around it."""
    shape = shape or Shape(mines.shape[1], mines.shape[0])
    shown, actual = to_numbers(codes), shape.count_around(mines)
    wrong = (shown >= 0) & (shown != actual)
    if wrong.any():
        row, column = cell = shape.cell(int(wrong.argmax()))
        raise WrongNumberError.at(
            cell,
            f"The numbers contradict the mines: cell {row},{column} shows {shown[cell]}, "
            f"but it is next to {actual[cell]}.",
        )
