"""Rows of text as arrays of character codes, and back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError, brief
from noguess.model.shape import Mask, Shape

Codes = NDArray[np.uint8]

ZERO = ord("0")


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
        raise InputError(
            f"Cell {row},{column} is {brief(text[number])}, but a cell must be one of: "
            f"{' '.join(allowed)}"
        )
    return np.frombuffer(encoded, np.uint8).reshape(shape.height, shape.width)


def to_rows(codes: Codes) -> tuple[str, ...]:
    text, width = codes.tobytes().decode("ascii"), codes.shape[1]
    return tuple(text[at : at + width] for at in range(0, len(text), width))


def check_numbers(codes: Codes, mines: Mask) -> None:
    """Refuse any digit that is not the number of mines around it."""
    shape = Shape(mines.shape[1], mines.shape[0])
    shown, actual = codes - np.uint8(ZERO), shape.count_around(mines)
    wrong = (shown <= 8) & (shown != actual)
    if wrong.any():
        row, column = cell = shape.cell(int(wrong.argmax()))
        raise InputError(
            f"The numbers contradict the mines: cell {row},{column} shows {shown[cell]}, "
            f"but it is next to {actual[cell]}."
        )
