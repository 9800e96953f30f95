"""Discord spoilers: messages in which each covered cell is an emoji behind bars."""

import re
from collections.abc import Iterator

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import CellError, InputError, brief
from noguess.notation.content import Content, Found, LineError, View, attempt, seen

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "bomb")
_CELLS = dict(zip(_NAMES, "012345678*", strict=True)) | {"boom": "*", "collision": "*"}
_EMOJI = re.compile(r"(\|\| ?)?:(\w{1,40}):(?(1) ?\|\|) *")  # Bars on both sides, or on neither.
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


def _recognises(source: Source) -> bool:
    found = (_EMOJI.match(line) for line in source.first_lines)
    return any(emoji and emoji[2].lower() in _CELLS for emoji in found)


def _read(source: Source) -> Iterator[Found]:
    yield attempt(1, _parse, source.text().lower())


def _parse(text: str) -> Content:
    """All the messages make one board. Lines that do not begin with an emoji are talk."""
    rows: dict[int, str] = {}  # By line number.
    is_open: list[bool] = []
    for number, line in enumerate(text.split("\n"), 1):
        if cells := _EMOJI.findall(line) if re.match(r"(\|\| ?)?:\w+:", line) else []:
            unknown = next((name for _, name in cells if name not in _CELLS), _EMOJI.sub("", line))
            if unknown:
                why = f"{brief(unknown)} is no cell. Expected :zero: to :eight:, :bomb: or :boom:."
                raise LineError.at(number, why)
            rows[number] = "".join(_CELLS[name] for _, name in cells)
            is_open += [not bars and _CELLS[name] != "*" for bars, name in cells]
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
