"""Discord spoilers: messages in which each covered cell is an emoji behind bars."""

import re
from collections.abc import Iterator

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import CellError, InputError, brief
from noguess.notation.content import Content, Found, LineError, View, attempt, seen
from noguess.notation.symbols import is_title

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "bomb")
# As Discord names them, or as the emoji themselves. Any square may be a zero, and any blast a mine:
# every safe cell has its number, so the board is refused if that is wrong.
_SPELLINGS = {
    "*": "boom collision \N{BOMB} \N{COLLISION SYMBOL}",
    "0": "white_large_square black_large_square blue_square \N{WHITE LARGE SQUARE} "
    "\N{BLACK LARGE SQUARE} \N{LARGE BLUE SQUARE}",
}
_CELLS = dict(zip(_NAMES, "012345678*", strict=True))
_CELLS |= {f"{digit}\N{COMBINING ENCLOSING KEYCAP}": digit for digit in "012345678"}
_CELLS |= {name: cell for cell, names in _SPELLINGS.items() for name in names.split()}
# Bars on both sides, or on neither.
_EMOJI = re.compile(r"(\|\| ?)?(:\w{1,40}:|\d\u20e3|[^\0-\u25ff\w])(?(1) ?\|\|) *")
_MOST_CHARACTERS = 2000
_MOST_SYMBOLS = 199  # Each emoji is one, and each spoiler is another.


def _serialise(board: Board) -> bytes:
    """Its messages, split between rows, with a blank line after each but the last."""
    covered = seen(board).numbers < 0
    messages: list[str] = []
    symbols = 0
    for numbers, hidden in zip(board.numbers.tolist(), covered.tolist(), strict=True):
        row = "".join(
            f"||:{_NAMES[number]}:||" if is_hidden else f":{_NAMES[number]}:"
            for number, is_hidden in zip(numbers, hidden, strict=True)
        )
        symbols += (its_symbols := len(numbers) + sum(hidden))
        if messages and symbols <= _MOST_SYMBOLS and len(messages[-1] + row) < _MOST_CHARACTERS:
            messages[-1] += f"\n{row}"
        else:
            messages.append(row)
            symbols = its_symbols
    return ("\n\n".join(messages) + "\n").encode()


def _cells_in(line: str) -> tuple[list[tuple[bool, str]], str]:
    """Whether each emoji is hidden, with its name, and then what else the line holds."""
    line = line.lower().replace("\N{VARIATION SELECTOR-16}", "")
    cells = [(bool(bars), name.strip(":")) for bars, name in _EMOJI.findall(line)]
    return cells, _EMOJI.sub("", line)


def _recognises(source: Source) -> bool:
    """Bare emoji, with no spoiler or name among them, are a typed grid."""
    return any(
        name in _CELLS and (is_hidden or line.lower().startswith(f":{name}:"))
        for line in source.first_lines
        for is_hidden, name in _cells_in(line[:2000])[0]
    )


def _read(source: Source) -> Iterator[Found]:
    yield attempt(1, _parse, source.text())


def _parse(text: str) -> Content:
    """All the messages make one board. A line with words and no spoiler is talk."""
    rows: dict[int, str] = {}  # By line number.
    is_open: list[bool] = []
    for number, line in enumerate(text.split("\n"), 1):
        cells, rest = _cells_in(line)
        has_spoiler = any(is_hidden for is_hidden, _ in cells)
        if has_spoiler or (cells and not is_title(rest)):
            if unknown := next((name for _, name in cells if name not in _CELLS), rest):
                why = f"{brief(unknown)} is no cell. Expected :zero: to :eight:, :bomb: or :boom:."
                raise LineError.at(number, why)
            rows[number] = "".join(_CELLS[name] for _, name in cells)
            is_open += [not is_hidden and _CELLS[name] != "*" for is_hidden, name in cells]
    if not rows:
        raise InputError("Expected rows of emoji, such as ||:one:||||:bomb:||.")
    try:
        board = Board.from_rows(list(rows.values()))
    except CellError as error:
        raise LineError.at(list(rows)[error.cell[0]], error) from None
    if not any(is_open):
        return board
    view = View.of_play(board, np.array(is_open))
    if isinstance(view.board, Board) and view.board.start:
        return view
    # No one click opens just those cells, so they are its givens.
    return board.with_start([divmod(at, board.width) for at, shown in enumerate(is_open) if shown])


READER = Reader(_recognises, _read)
DISCORD = Format(
    "discord",
    each(_serialise),
    Holds.ONE,
    Keeps.OPENING,
    (".discord",),
    advice="Where a blank line splits a board, send each part as a message of its own.",
    most_columns=_MOST_SYMBOLS // 2,
)
