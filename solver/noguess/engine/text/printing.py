"""Spells boards and reports as text. A Python string for each would cost more than the board."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, Matrix, bit_count, copy
from noguess.engine.cells import Words
from noguess.engine.marks import entry_point, kernel
from noguess.engine.numbers import Bytes, count_on_grid, pitch_for

# Bytes of a template that stand for something of the board's.
START: Final = 1
INDEX: Final = 2
MINES: Final = 3
ROWS: Final = 4

_ZERO: Final = ord("0")
_MINE: Final = ord("*")
_COMMA: Final = ord(",")


class Printer(NamedTuple):
    width: int
    height: int
    stride: int
    template: Bytes  # The text of one board.
    separator: Bytes  # What goes between its rows.
    scratch: Bytes  # For `count_on_grid`.


@entry_point
def print_boards(
    printer: Printer,
    layouts: Layouts,
    starts: NDArray[np.int32],
    indices: NDArray[np.int64],
    text: Bytes,
) -> int:
    """Write each packed layout into `text`, which must have room. Returns the length used."""
    end = 0
    for board in range(len(layouts)):
        for byte in printer.template:
            if byte > ROWS:
                text[end] = byte
                end += 1
            elif byte == START:
                end = _print_number(starts[board] // printer.width, text, end)
                text[end] = _COMMA
                end = _print_number(starts[board] % printer.width, text, end + 1)
            elif byte == INDEX:
                end = _print_number(indices[board], text, end)
            elif byte == MINES:
                mines = 0
                for word in layouts[board]:
                    mines += bit_count(word)
                end = _print_number(mines, text, end)
            else:
                end = _print_rows(printer, layouts[board], text, end)
    return end


@entry_point
def print_numbers(
    numbers: NDArray[np.int64], unknown: Bytes, text: Bytes, ends: NDArray[np.int64]
) -> None:
    """Write each from its place in `ends`, and note the next place. One below 0 is `unknown`."""
    for at, number in enumerate(numbers):
        if number < 0:
            ends[at + 1] = ends[at] + copy(unknown, text[ends[at] :], len(unknown))
        else:
            ends[at + 1] = _print_number(number, text, ends[at])


@entry_point
def join_spans(
    source: Bytes, starts: Matrix[np.int64], ends: Matrix[np.int64], text: Bytes
) -> None:
    """Lay spans of the source end to end: those of the first column, then the second, and so on."""
    end = 0
    for column in range(starts.shape[1]):
        for row in range(len(starts)):
            start = starts[row, column]
            end += copy(source[start:], text[end:], ends[row, column] - start)


@kernel
def _print_number(number: int, text: Bytes, end: int) -> int:
    digits, rest = 1, number // 10
    while rest:
        digits, rest = digits + 1, rest // 10
    for place in range(digits):
        text[end + digits - 1 - place] = _ZERO + number % 10
        number //= 10
    return end + digits


@kernel
def _print_rows(printer: Printer, layout: Words, text: Bytes, end: int) -> int:
    width, pitch = printer.width, pitch_for(printer.width)
    characters = count_on_grid(
        width, printer.height, printer.stride, layout, printer.scratch, _ZERO, _MINE
    )
    for row in range(printer.height):
        if row:
            end += copy(printer.separator, text[end:], len(printer.separator))
        end += copy(characters[row * pitch :], text[end:], width)
    return end
