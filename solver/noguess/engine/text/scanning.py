"""Reads boards whose text differs from a pattern only in its gaps. It undoes `printing`.

It never says that text is bad. It only stops, and leaves that text to the general reader.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, copy
from noguess.engine.cells import Words
from noguess.engine.marks import entry_point, inlined, kernel

Bytes = NDArray[np.uint8]

# Bytes of a pattern that are gaps. The first four are numbers, and also places in `numbers`.
START_ROW: Final = 0
START_COLUMN: Final = 1
INDEX: Final = 2
MINES: Final = 3
ROWS: Final = 4
ANY: Final = 5  # A JSON word, number or simple string that is of no interest.

_NO_MATCH: Final = -1
_MOST_DIGITS: Final = 15  # Any such number is a valid index.
_ZERO: Final = ord("0")
_MINE: Final = ord("*")
_DOT: Final = ord(".")
_QUOTE: Final = ord('"')
_BACKSLASH: Final = ord("\\")
_WORDS: Final = np.frombuffer(b"true\0false\0null\0", np.uint8)


class Scanner(NamedTuple):
    width: int
    height: int
    stride: int
    pattern: Bytes  # The text of one board.
    separator: Bytes  # What goes between its rows.
    numbers: NDArray[np.int64]  # The last that each gap held. Without a gap, it stays as given.
    mines: Bytes  # Scratch, all zero: (height + 2) * (width + 2), for a board with a margin.
    characters: Bytes  # Scratch of the same size, all dots.


@entry_point
def scan_boards(
    scanner: Scanner,
    text: Bytes,
    layouts: Layouts,
    starts: NDArray[np.int32],
    indices: NDArray[np.int64],
) -> tuple[int, int]:
    """Fill the arrays from the beginning of `text`. Returns the count of boards and of bytes.

    `layouts` must be all zero. A start or a count of mines of -1 in `numbers` means none.
    """
    count = done = 0
    numbers = scanner.numbers
    while count < len(layouts):
        end = _match(scanner, text, done)
        if end == _NO_MATCH:
            break
        mines = _mines_if_sound(scanner)
        if mines < 0 or (numbers[MINES] >= 0 and numbers[MINES] != mines):
            break
        row, column = numbers[START_ROW], numbers[START_COLUMN]
        if row >= scanner.height or column >= scanner.width:
            break
        if row >= 0 and scanner.mines[(row + 1) * (scanner.width + 2) + column + 1]:
            break
        starts[count] = row * scanner.width + column if row >= 0 else -1
        indices[count] = numbers[INDEX]
        _pack(scanner, layouts[count])
        count, done = count + 1, end
    return count, done


@kernel
def _match(scanner: Scanner, text: Bytes, at: int) -> int:
    """Where the text that fits the pattern ends. Its rows are left in `characters`."""
    for byte in scanner.pattern:
        if at == _NO_MATCH or at >= len(text):
            return _NO_MATCH
        if byte > ANY:
            at = at + 1 if text[at] == byte else _NO_MATCH
        elif byte == ROWS:
            at = _match_rows(scanner, text, at)
        elif byte == ANY:
            at = _match_any(text, at)
        else:
            at, scanner.numbers[byte] = _match_number(text, at)
    return at


@kernel
def _match_number(text: Bytes, at: int) -> tuple[int, int]:
    end, number = at, 0
    while end < len(text) and end - at < _MOST_DIGITS and _ZERO <= text[end] < _ZERO + 10:
        end, number = end + 1, number * 10 + text[end] - _ZERO
    is_sound = end == at + 1 or (end > at and text[at] != _ZERO)
    return (end if is_sound else _NO_MATCH), number


@kernel
def _match_any(text: Bytes, at: int) -> int:
    if text[at] == _QUOTE:
        for end in range(at + 1, min(len(text), at + 1000)):
            if text[end] == _QUOTE:
                return end + 1
            if text[end] == _BACKSLASH or not 32 <= text[end] < 127:
                break
        return _NO_MATCH
    for word in (0, 5, 11):
        end = at
        while end < len(text) and _WORDS[word + end - at] and text[end] == _WORDS[word + end - at]:
            end += 1
        if not _WORDS[word + end - at]:
            return end
    end, _ = _match_number(text, at)
    if 0 <= end < len(text) - 1 and text[end] == _DOT and _ZERO <= text[end + 1] < _ZERO + 10:
        end += 1
        while end < len(text) and _ZERO <= text[end] < _ZERO + 10:
            end += 1
    return end


@kernel
def _match_rows(scanner: Scanner, text: Bytes, at: int) -> int:
    width, separator = scanner.width, scanner.separator
    if at + scanner.height * (width + len(separator)) - len(separator) > len(text):
        return _NO_MATCH
    for row in range(scanner.height):
        for place in range(len(separator) if row else 0):
            if text[at] != separator[place]:
                return _NO_MATCH
            at += 1
        at += copy(text[at:], scanner.characters[(row + 1) * (width + 2) + 1 :], width)
    return at


@kernel
def _mines_if_sound(scanner: Scanner) -> int:
    """Fills `mines`, and counts them if every other cell is a dot or its right number. Else -1."""
    pitch, characters, mines = scanner.width + 2, scanner.characters, scanner.mines
    count = 0
    for at in range(len(mines)):
        mines[at] = characters[at] == _MINE
        count += mines[at]

    above, level, below, shown = mines, mines[pitch:], mines[2 * pitch :], characters[pitch + 1 :]
    is_wrong = False
    for at in range(scanner.height * pitch - 2):
        due = np.uint8(_ZERO + _three(above, at) + _three(level, at) + _three(below, at))
        is_wrong |= (shown[at] != due) & (shown[at] != _MINE) & (shown[at] != _DOT)
    return -1 if is_wrong else count


@inlined
def _three(cells: Bytes, at: int) -> np.uint8:
    return np.uint8(cells[at] + cells[at + 1] + cells[at + 2])


@kernel
def _pack(scanner: Scanner, layout: Words) -> None:
    width = scanner.width
    for row in range(scanner.height):
        for column in range(0, width, 64):
            cells, word = scanner.mines[(row + 1) * (width + 2) + 1 + column :], np.uint64(0)
            for place in range(min(64, width - column)):
                word |= np.uint64(cells[place]) << np.uint64(place)
            bit = row * scanner.stride + column
            layout[bit >> 6] |= word << np.uint64(bit & 63)
