"""Reading rows under a `WIDTHxHEIGHTxMINES` header, as in JSMinesweeper's `.mine` files."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

import numpy as np

from noguess.model.board import Board
from noguess.model.characters import ZERO, check_numbers, to_codes
from noguess.model.errors import InputError
from noguess.model.shape import Shape
from noguess.notation.blocks import Block, blocks_in
from noguess.notation.content import Content, Found, LineError, ReadOptions, View, attempt
from noguess.notation.header import is_header, record_in
from noguess.notation.lines import Line, line_of
from noguess.notation.readings import read_blocks
from noguess.notation.symbols import is_title, without_separators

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
    is_row = len(lines) > 1 and widths[0] == widths[1] and max("".join(header.groups())) < "6"
    return widths[-1] == int(header[1]) or not is_row


def read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    legend = {**dict.fromkeys("HFMIO", "covered"), **options.legend}
    for block in blocks_in(map(_with_our_header, lines), legend):
        rows = [without_separators(line.text).upper() for line in block.rows]
        if block.header and (options.legend or "".join(rows).strip(_CELLS)):  # Other symbols.
            yield from read_blocks([block], options)
        else:
            yield attempt(block.line, _parse, block, rows)


def _with_our_header(line: Line) -> Line:
    """The format has its own, so a line such as `# mines: 0,6 1,3` is only a comment."""
    if size := HEADER.fullmatch(line.text):
        return line_of(line.number, "# {}x{}/{}".format(*size.groups()))
    return line_of(line.number, "") if is_header(line.text) else line


def _parse(block: Block, rows: list[str]) -> Content:
    stated = record_in(block.header)
    if "width" not in stated:
        raise InputError("Expected WIDTHxHEIGHTxMINES above these rows.")
    shape = Shape(stated["width"], stated["height"])
    for line, row in zip(block.rows, rows, strict=True):
        if len(row) != shape.width:
            why = f"The row has {len(row)} cells, but the header says {shape.width}."
            raise LineError.at(line.number, why)
    if len(rows) != shape.height:
        raise InputError(f"The header says {shape.height} rows, but there are {len(rows)}.")
    return view_of(rows, stated["mines"])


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
