"""Spells boards as text. A Python string for each would cost more than making the board."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, copy
from noguess.engine.cells import Words
from noguess.engine.marks import entry_point, inlined, kernel

Bytes = NDArray[np.uint8]

# Bytes of a template that stand for something of the board's.
START: Final = 1
INDEX: Final = 2
ROWS: Final = 3

_ZERO: Final = ord("0")
_MINE: Final = ord("*")
_COMMA: Final = ord(",")


class Printer(NamedTuple):
    width: int
    height: int
    stride: int
    template: Bytes  # The text of one board.
    separator: Bytes  # What goes between its rows.
    mines: Bytes  # Scratch, all zero: (height + 2) * (width + 2), for a board with a margin.
    characters: Bytes  # Scratch of the same size.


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
            else:
                end = _print_rows(printer, layouts[board], text, end)
    return end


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
    """Its loops count from zero over slices, which is the form that LLVM turns into vectors."""
    width, pitch = printer.width, printer.width + 2
    for row in range(printer.height):
        for column in range(0, width, 64):
            bit = row * printer.stride + column
            word = layout[bit >> 6] >> np.uint64(bit & 63)
            cells = printer.mines[(row + 1) * pitch + 1 + column :]
            for place in range(min(64, width - column)):
                cells[place] = word >> np.uint64(place) & np.uint64(1)

    above, level, below = printer.mines, printer.mines[pitch:], printer.mines[2 * pitch :]
    for at in range(printer.height * pitch - 2):
        count = _three(above, at) + _three(level, at) + _three(below, at)
        printer.characters[at] = _MINE if level[at + 1] else _ZERO + count

    for row in range(printer.height):
        if row:
            end += copy(printer.separator, text[end:], len(printer.separator))
        end += copy(printer.characters[row * pitch :], text[end:], width)
    return end


@inlined
def _three(cells: Bytes, at: int) -> np.uint8:
    return np.uint8(cells[at] + cells[at + 1] + cells[at + 2])
