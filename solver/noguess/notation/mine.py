"""Reading rows under a `WIDTHxHEIGHTxMINES` header, as in JSMinesweeper's `.mine` files."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

import numpy as np

from noguess.model.board import Board
from noguess.model.characters import ZERO, check_numbers, to_codes
from noguess.model.errors import InputError, brief
from noguess.model.shape import MAX_CELLS, Shape
from noguess.notation import grids
from noguess.notation.content import Content, Found, LineError, ReadOptions, View, attempt
from noguess.notation.lines import MAX_LINES, Line
from noguess.notation.symbols import is_comment, is_title, without_separators

HEADER = re.compile(r"([0-9]{1,9}) ?x ?([0-9]{1,9}) ?x ?([0-9]{1,9})", re.IGNORECASE)
_CELLS = "012345678HF?MIO"
_SEEN = str.maketrans("?MIO", "HHHF")


def recognises(first_lines: list[str]) -> bool:
    lines = list(islice(filterfalse(is_title, first_lines), 2))
    if not lines or not (header := HEADER.fullmatch(lines[0])):
        return False
    if len(lines) > 1 and re.fullmatch(r"[.*0-8 ]*[.*][.*0-8 ]*", lines[1][:200]):
        return False  # A grid under its size.
    # 1x1x1 is also the top row of a board that has x for a mine.
    widths = [len(without_separators(line)) for line in lines[:2]]
    is_row = len(lines) > 1 and widths[0] == widths[1] and max(lines[0].replace("x", "")) < "6"
    return widths[-1] == int(header[1]) or not is_row


def read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    header: Line | None = None
    rows: list[Line] = []
    room = 0  # For more cells. Nothing past what a header promises, or the limit, is kept.
    for line in lines:
        if size := HEADER.fullmatch(line.text):
            if header:
                yield attempt(header.number, _parse, header.text, rows, options)
            header, rows = line, []
            room = min(int(size[1]) * int(size[2]), MAX_CELLS)
        elif header and room < 0:
            if line.number - header.number > MAX_LINES:
                break
        elif line.text and not (is_comment if room else is_title)(line.text):
            if not header:
                why = f"Expected WIDTHxHEIGHTxMINES, not {brief(line.text)}."
                raise LineError.at(line.number, why)
            rows.append(line)
            room -= max(1, len(without_separators(line.text)))
    if header:
        yield attempt(header.number, _parse, header.text, rows, options)


def _parse(header: str, lines: list[Line], options: ReadOptions) -> Content:
    width, height, mines = map(int, re.findall("[0-9]+", header))
    Shape(width, height)
    rows = [without_separators(line.text).upper() for line in lines]
    if rows and (options.legend or "".join(rows).strip(_CELLS)):  # Typed in other symbols.
        return grids.parse(lines, {"width": width, "height": height, "mines": mines}, options)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            why = f"The row has {len(row)} cells, but the header says {width}."
            raise LineError.at(line.number, why)
    if len(rows) != height:
        found = "more" if len(rows) > height else len(rows)
        raise InputError(f"The header says {height} rows, but there are {found}.")
    return view_of(rows, mines)


def view_of(rows: list[str], mines: int) -> Content:
    """The position and, if the marked cells are all the mines, the board as well."""
    view = View.of([row.translate(_SEEN) for row in rows], mines)
    codes = to_codes(rows, _CELLS)
    marked = np.isin(codes, list(b"F?MIO"))
    if marked.sum() != mines:
        return view
    try:
        check_numbers(codes, marked)
    except InputError as error:  # The flags may be wrong, which is no fault in a position.
        return view._replace(board=error)
    return View.of_play(Board.from_array(marked), codes <= ZERO + 8, np.isin(codes, list(b"FO")))
