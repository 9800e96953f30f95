"""The `.board` files of ms_toollib and Metasweeper: a [real] layout, a player's [view], or both."""

import re
from collections.abc import Iterator

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board, origin_of
from noguess.model.errors import InputError, brief
from noguess.model.position import Position, codes_of
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Content, Found, LineError, View, attempt, seen
from noguess.notation.lines import Line

_SIGNATURE = "# MINESWEEPER-BOARD"
_FROM_EMOJI = {
    **dict.fromkeys("\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}", ""),
    "\N{WHITE LARGE SQUARE}": "U",
    "\N{TRIANGULAR FLAG ON POST}": "F",
    "\N{BLACK QUESTION MARK ORNAMENT}": "?",
    "\N{COLLISION SYMBOL}": "X",
    "\N{BOMB}": "*",
    "\N{CROSS MARK}": "#",
}
_ASCII = str.maketrans(_FROM_EMOJI)
_CELLS = {"real": "*012345678", "view": "UF?X@*#012345678"}
_SEEN = str.maketrans("U?X@*#", "HHHHHF")


def _serialise(board: Board) -> bytes:
    position = seen(board)
    view = _view(position) if (position.numbers >= 0).any() else []
    # Only ours were surely verified, and a classic game begins from one click.
    is_no_guess = origin_of(board) and board.given is None
    mode = "classic_no_guess" if is_no_guess else "classic"
    return _serialised(board, mode, "[real]", *board.rows, *view)


def _serialise_position(position: Position) -> bytes:
    return _serialised(position, "classic", *_view(position))


def _view(position: Position) -> list[str]:
    return ["[view]", str(position).replace("H", "U")]


def _serialised(value: Board | Position, mode: str, *grids: str) -> bytes:
    return (
        f"{_SIGNATURE} v0.1\n# Render: ascii\n\nrows: {value.height}\ncolumns: {value.width}\n"
        f"mines: {value.mines}\ngame_mode: {mode}\n" + "\n".join(grids).replace("[", "\n[") + "\n"
    ).encode()


def _recognises(source: Source) -> bool:
    return any(
        line.upper().startswith((_SIGNATURE, "[REAL]", "[VIEW]")) for line in source.first_lines
    )


def _read(source: Source) -> Iterator[Found]:
    lines: list[Line] = []
    for number, text in enumerate(source.text().split("\n"), 1):
        if text.upper().startswith(_SIGNATURE) and any(line.text[0] == "[" for line in lines):
            yield attempt(lines[0].number, _parse, lines)
            lines = []
        lines += [Line(number, text)] if text else []
    if lines:
        yield attempt(lines[0].number, _parse, lines)


def _parse(lines: list[Line]) -> Content:
    fields: dict[str, str] = {}
    grids: dict[str, list[Line]] = {}
    rows: list[Line] | None = None
    for number, text, _ in lines:
        if section := re.fullmatch(r"\[(\w+)\]", text):
            rows = grids.setdefault(section[1].lower(), [])
        elif field := re.fullmatch(r"(\w+) *: *(.*)", text):
            fields[field[1].lower()] = field[2]
        elif symbols.is_title(text) and str(len(rows or ())) == fields.get("rows"):
            rows = None
        elif rows is not None and not symbols.is_comment(text):
            rows.append(Line(number, symbols.without_separators(text.translate(_ASCII)).upper()))
    height, width, mines = (_count(fields, key) for key in ("rows", "columns", "mines"))
    shape = Shape(width, height)
    real, view = (_grid(grids.get(name), name, shape) for name in _CELLS)
    if not real and not view:
        raise InputError("It has no [real] or [view] section.")

    played = View.of([row.translate(_SEEN) for row in view], mines) if view else None
    if not real and played:
        return played
    board = Board.from_rows(real)
    if board.mines != mines:
        raise InputError(f"It states {mines} for mines, but [real] has {board.mines}.")
    if not played:
        return board
    shown = played.position.numbers
    if (wrong := (shown >= 0) & (shown != board.numbers)).any():
        row, column = shape.cell(int(np.argmax(wrong)))
        raise LineError.at(
            grids["view"][row].number, f"[view] and [real] differ at {row},{column}."
        )
    return View.of_play(board, shown >= 0, codes_of(played.position) == ord("F"))


def _count(fields: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", value := fields.get(key, "")):
        raise InputError(f"It needs a line such as '{key}: 9', with a whole number.")
    return int(value)


def _grid(lines: list[Line] | None, name: str, shape: Shape) -> list[str]:
    if lines is None:
        return []
    for number, text, _ in lines:
        if stray := text.lstrip(_CELLS[name]):
            raise LineError.at(number, f"{brief(stray[0])} is not a cell of [{name}].")
        if len(text) != shape.width:
            raise LineError.at(number, f"The row has {len(text)} cells, not {shape.width}.")
    if len(lines) != shape.height:
        raise InputError(f"[{name}] has {len(lines)} rows, not {shape.height}.")
    return [line.text for line in lines]


BOARD = Format(
    "board",
    each(_serialise),
    Holds.ONE,
    Keeps.OPENING,
    (".board",),
    serialise_position=_serialise_position,
)
READER = Reader(_recognises, _read)
