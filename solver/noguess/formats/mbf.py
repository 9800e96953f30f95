"""MBF: the width, the height, the count of mines, and then x and y of each. Also as hex digits."""

import re
from collections.abc import Iterator

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Found, LineError, attempt

_SIDE = 255
_LONGEST = 4 + 2 * _SIDE * _SIDE
_PAIRS = re.compile(r"((0x)?[0-9a-f]{2}([\s,;]+|$)){4,}", re.IGNORECASE)


def _serialise(board: Board) -> bytes:
    mines = np.argwhere(board.layout)[:, ::-1].astype(np.uint8)
    return bytes([board.width, board.height]) + len(mines).to_bytes(2) + mines.tobytes()


def _serialise_hex(board: Board) -> bytes:
    return f"{_serialise(board).hex(' ')}\n".encode()


def _parse(data: bytes) -> Board:
    if len(data) < 4:
        raise InputError(f"MBF begins with 4 bytes for the size, but this has {len(data)} in all.")
    shape, count = Shape(data[0], data[1]), int.from_bytes(data[2:4])
    if len(data) != 4 + 2 * count:
        found = "more" if len(data) > _LONGEST else f"{len(data):,}"
        raise InputError(
            f"MBF with {count:,} mines is {4 + 2 * count:,} bytes long, but this has {found}."
        )
    x, y = np.frombuffer(data, np.uint8, offset=4).reshape(count, 2).T
    if (outside := (x >= shape.width) | (y >= shape.height)).any():
        at = outside.argmax()
        raise InputError(f"The mine at {y[at]},{x[at]} is off the {shape} board.")
    layout = np.zeros((shape.height, shape.width), np.bool_)
    layout[y, x] = True
    if (distinct := np.count_nonzero(layout)) != count:
        raise InputError(f"It states {count:,} mines, but repeats some, and has {distinct:,}.")
    return Board.from_array(layout)


def _is_sound(data: bytes) -> bool:
    return isinstance(attempt(0, _parse, data).content, Board)


def _recognises(source: Source) -> bool:
    """It has no signature. If it is not sound, only its name can say that it was meant to be."""
    is_named = source.name.lower().endswith((".mbf", ".abf"))
    is_binary = min(source.head, default=0) < ord("\t")
    return _is_sound(source.head) or (is_named and is_binary and not _is_hex(source))


def _read(source: Source) -> Iterator[Found]:
    if source.format and not _is_sound(source.head) and _is_hex(source):
        return _read_hex(source)
    return iter([attempt(0, _parse, source.head)])


def _digits(text: str) -> str:
    return symbols.without_separators(text.lower().replace("0x", ""))


def _is_hex(source: Source) -> bool:
    lines = [line for line in source.first_lines if not _is_title(line)]
    digits = _digits("".join(lines))
    if not digits or re.search("[^0-9a-f]", _digits(lines[0])):
        return False
    # 10 to 12 are cells of ms_toollib's positions, and rows of 0 and 1 are a mask.
    if _PAIRS.fullmatch(lines[0][:23].strip(" ,;")) and not re.fullmatch("(1[012])+", digits):
        return True
    if len(digits) % 2 or re.search("[^0-9a-f]", digits):
        return False
    return (len(lines) == 1 or bool(digits.strip("01"))) and _is_sound(bytes.fromhex(digits))


def _is_title(text: str) -> bool:
    return symbols.is_title(text) and not re.fullmatch("[0-9a-f]+", _digits(text[:200]))


def _read_hex(source: Source) -> Iterator[Found]:
    """A board may run over several lines, and the next begins on the line after its last byte."""
    first, digits = 0, ""
    for number, text, _ in source.lines():
        if not text or _is_title(text):
            continue
        first, digits = first or number, digits + _digits(text)
        if stray := re.search("[^0-9a-f]", _digits(text)):
            yield Found(number, LineError.at(number, f"{brief(stray[0])} is not a hex digit."))
            first, digits = 0, ""
        elif len(digits) >= 8 and len(digits) >= 8 + 4 * int(digits[4:8], 16):
            yield attempt(first, _parse_hex, digits)
            first, digits = 0, ""
    if digits:
        yield attempt(first, _parse_hex, digits)


def _parse_hex(digits: str) -> Board:
    if len(digits) % 2:
        raise InputError("There is an odd number of hex digits, so a byte is cut in half.")
    return _parse(bytes.fromhex(digits[: 2 * _LONGEST + 2]))


MBF = Format(
    "mbf",
    each(_serialise),
    Holds.ONE,
    Keeps.MINES,
    (".mbf", ".abf"),
    binary=True,
    most_columns=_SIDE,
    most_rows=_SIDE,
)
HEX = Format(
    "hex",
    each(_serialise_hex),
    Holds.ONE,
    Keeps.MINES,
    (".hex",),
    most_columns=_SIDE,
    most_rows=_SIDE,
)
READER = Reader(_recognises, _read)
HEX_READER = Reader(_is_hex, _read_hex)
