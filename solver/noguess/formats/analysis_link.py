"""JSMinesweeper's `?analysis=` link: a `.mine` position, with its runs of cells counted."""

import re
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.characters import from_numbers, to_numbers, to_rows
from noguess.model.errors import InputError, brief
from noguess.model.position import Position, codes_of, total_of
from noguess.model.shape import Shape, shape_of
from noguess.notation import mine
from noguess.notation.content import Content, seen

PAGE = "https://davidnhill.github.io/JSMinesweeper/"
LINK = re.compile(r"(?:^|[?&#\s])analysis=([^\s&#\"')>,;]*)", re.IGNORECASE)

_BASE_62 = ascii_lowercase + ascii_uppercase + digits
# The digits in which the length of a run of each symbol is written. A lone one is repeated.
_DIGITS = {
    **{"0": "abcdefghij", "1": "klmnopq", "2": "rstuv", "3": "wxyzA", "4": "BCDE", "5": "FGH"},
    **{"6": "IJK", "7": "L", "8": "M", "I": "NOPQ", "H": "RSTUVWXYZ0", "F": "12345678", "O": "9"},
}
_SYMBOLS = {digit: symbol for symbol, its in _DIGITS.items() for digit in its}
_SIDE = 62 * 62 - 1


def _serialise(position: Position, mines: int) -> bytes:
    """A number leaves out the F flags around it. A flag that would take it below zero is an O."""
    shape, numbers, codes = shape_of(position), position.numbers, codes_of(position)
    flags = codes == ord("F")
    overflagged = (numbers >= 0) & (shape.count_around(flags) > numbers)
    uncounted = flags & (shape.count_around(overflagged) > 0)
    left = numbers - shape.count_around(flags & ~uncounted).view(np.int8)
    cells = from_numbers(left, np.where(uncounted, ord("O"), codes)).tobytes().decode()
    size = ((shape.width, 2), (shape.height, 2), (mines, 4))
    text = "".join(_written(number, _BASE_62).rjust(length, "a") for number, length in size)
    text += "".join(_written(len(list(run)), _DIGITS[symbol]) for symbol, run in groupby(cells))
    return f"{PAGE}?analysis={text}\n".encode()


def parse(found: re.Match[str]) -> Content:
    """The position of a match of `LINK`."""
    text = found[1]
    if stray := text.lstrip(_BASE_62):
        raise InputError(f"The link holds {brief(stray[0])}, but may hold only letters and digits.")
    if len(text) < 8:
        raise InputError("The link is too short to hold a size. Copy the whole link.")
    shape = Shape(_value(text[:2], _BASE_62), _value(text[2:4], _BASE_62))
    runs, room = [], shape.size
    too_many = InputError(f"The link holds more cells than a {shape} board has.")
    if len(text) - 8 > room:
        raise too_many
    for symbol, run in groupby(text[8:], _SYMBOLS.__getitem__):
        length = _value("".join(run), _DIGITS[symbol])
        if (room := room - length) < 0:
            raise too_many
        runs.append(symbol * length)
    if room:
        raise InputError(f"The link lacks {room:,} of a {shape} board's cells. Copy all of it.")

    codes = np.frombuffer("".join(runs).encode(), np.uint8).reshape(shape.height, shape.width)
    left, counted = to_numbers(codes), np.isin(codes, list(b"FI"))
    numbers = np.where(left < 0, left, left + shape.count_around(counted).view(np.int8))
    if numbers.max() > 8:
        raise InputError("The link is damaged: it gives a cell a number past 8.")
    return mine.view_of(list(to_rows(from_numbers(numbers, codes))), _value(text[4:8], _BASE_62))


def _written(number: int, digits: str) -> str:
    if len(digits) == 1:
        return digits * number
    rest, last = divmod(number, len(digits))
    return (_written(rest, digits) if rest else "") + digits[last]


def _value(text: str, digits: str) -> int:
    if len(digits) == 1:
        return len(text)
    number = 0
    # Twenty digits are already more than any board has room for.
    for digit in text.lstrip(digits[0])[:20]:
        number = number * len(digits) + digits.index(digit)
    return number


ANALYSIS = Format(
    "analysis",
    each(lambda board: _serialise(seen(board), board.mines)),
    Holds.STREAM,
    Keeps.VIEW,
    serialise_position=lambda position: _serialise(position, total_of(position)),
    most_columns=_SIDE,
    most_rows=_SIDE,
)
