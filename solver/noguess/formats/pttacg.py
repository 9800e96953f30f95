"""The `?b=SIZE&m=MINES` links of PTTACG's ZiNi calculator, LlamaSweeper and JSMinesweeper."""

import re

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.shape import Shape

PAGE = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
LINK = re.compile(r"(?:^|[?&#\s])([bm]=\w*(?:&\w+=[\w.-]*)+)", re.ASCII | re.IGNORECASE)

_DIGITS = "0123456789abcdefghijklmnopqrstuv"  # Each is five cells, the first in its high bit.
_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_SIDE = 100  # The most that LlamaSweeper takes.


def _serialise(board: Board) -> bytes:
    size = board.width, board.height
    digits = len(str(max(size)))  # Readers cut the size in half.
    code = {size: code for code, size in _PRESETS.items()}.get(size)
    code = code or f"{size[0]:0{digits}}{size[1]:0{digits}}"
    cells = board.layout.ravel()
    fives = np.pad(cells, (0, -len(cells) % 5)).reshape(-1, 5) @ [16, 8, 4, 2, 1]
    return f"{PAGE}?b={code}&m={''.join(_DIGITS[five] for five in fives.tolist())}\n".encode()


def parse(found: re.Match[str]) -> Board:
    """The board of a match of `LINK`."""
    query = dict(re.findall(r"\b([bm])=(\w*)", found[1].lower()))
    if len(query) < 2:
        raise InputError("The link needs both b= for the size and m= for the mines.")
    shape, mines = _shape(query["b"]), query["m"]
    if stray := mines.lstrip(_DIGITS):
        raise InputError(f"The link's m= holds {brief(stray[0])}, but may hold only 0-9 and a-v.")
    if len(mines) != (due := -(-shape.size // 5)):
        raise InputError(
            f"The link's m= has {len(mines):,} characters, but a {shape} board takes {due:,}. "
            "Copy the whole link."
        )
    fives = np.array([_DIGITS.index(digit) for digit in mines], np.uint8)
    cells = np.unpackbits(fives[:, None], axis=1)[:, 3:].ravel()[: shape.size]
    return Board.from_array(cells.reshape(shape.height, shape.width))


def _shape(code: str) -> Shape:
    if code in _PRESETS:
        return Shape(*_PRESETS[code])
    if not re.fullmatch("[0-9]{2,14}", code):
        raise InputError(f"The link's b={brief(code)} is no size. It is 1, 2, 3, or as in 3016.")
    # LlamaSweeper pads only the height, so it writes 9x100 as 9100.
    half = 1 if re.fullmatch("[1-9]100", code) else len(code) // 2
    return Shape(int(code[:half]), int(code[half:]))


PTTACG = Format(
    "pttacg", each(_serialise), Holds.STREAM, Keeps.MINES, most_columns=_SIDE, most_rows=_SIDE
)
