"""A grid of symbols, as people type it or a spreadsheet saves it: a board, or a position."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from string import ascii_uppercase
from typing import Any

import numpy as np

from noguess.model.board import Board
from noguess.model.characters import to_codes, to_numbers
from noguess.model.errors import CellError, InputError, WrongNumberError, brief
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Content, LineError, View
from noguess.notation.lines import Line
from noguess.notation.records import content_of
from noguess.notation.symbols import BLANK, CELLS, NO, YES

_MINES, _SAFE = "*@9#BMXF", f".-_{BLANK}"
_AS_BOARD = str.maketrans(_MINES + _SAFE, "*" * len(_MINES) + "." * len(_SAFE))
_AS_MASK = {**_AS_BOARD, **str.maketrans(f"1{YES}0{NO}", "**..")}
_FROM_MATRIX = str.maketrans("MXEB", "**.0")
_ROW_NUMBER = re.compile(r"(\d{1,7})(?: *[:|)] *| +(?=[^\s,;\d-]\S+$|\d[^\s.,;]{2,}$))([^|]+)")

AMBIGUOUS = (
    "A grid of only 0 and 1 can be read two ways: as a mask with 1 for a mine, or as the numbers "
    'of a board. For a mask, add --from mask (in Python, format="mask"). For numbers, mark each '
    "mine with * or -1."
)


def parse(lines: Sequence[Line], record: Mapping[str, Any], reading: str | None = None) -> Content:
    """The board or position in these rows.

    `record` holds what a header stated. `reading` is the format that the user named, if any, or
    "position" from a caller that has no use for a board without a start.
    """
    if record.get("shape") == "graph":  # Its letters are numbers.
        rows = [symbols.without_separators(line.text) for line in lines]
        return content_of({**record, "view" if set("".join(rows)) & set("HF") else "rows": rows})
    typed, lines = lines, _rows_of(lines)
    if "height" not in record:
        _check_one_reading(typed, lines)
    try:
        content = _interpreted([line.text for line in lines], record, reading)
    except InputError as error:
        raise _on_its_line(error, lines) from None
    if not isinstance(content, View) or isinstance(content.board, Board):
        return content
    size = re.fullmatch(r"\d+ ?x ?\d+ ?x ?(\d{1,9})", typed[0].text, re.IGNORECASE)
    if size and typed[0].number < lines[0].number and not content.has_total:
        content = View.of(content.position.rows, int(size[1]), content.position.shape)._replace(
            board=content.board
        )
    if isinstance(content.board, InputError):
        return content._replace(board=_on_its_line(content.board, lines))
    return content


def _check_one_reading(typed: Sequence[Line], rows: Sequence[Line]) -> None:
    """Refuses spaces that may be cells, and dashes that may be a rule."""
    dashes = [row for row in rows if len(row.text) > 2 and not row.text.strip("-")]
    used = set().union(*(row.text for row in rows if row.text.strip("-")))
    if dashes and "-" not in used and ("." in used or {"0", "*"} <= used):
        raise LineError.at(
            dashes[0].number,
            "These dashes can be read two ways: as a rule, or as a row of safe cells. "
            "Delete the line, or write its cells like the others.",
        )
    if dashes or used & set(f"{_SAFE}0E{NO}"):
        return
    first = rows[0].number
    for number, text, raw in typed:
        if number >= first and " " in (raw or text) and (used <= {"*"} or symbols.has_gaps(text)):
            raise LineError.at(
                number,
                "These spaces can be read two ways: as gaps, or as safe cells. "
                "Write a dot or a 0 for each safe cell.",
            )


def _on_its_line(error: InputError, lines: Sequence[Line]) -> InputError:
    if isinstance(error, CellError):
        return LineError.at(lines[error.cell[0]].number, error)
    return error


def _interpreted(rows: list[str], record: Mapping[str, Any], reading: str | None) -> Content:
    used = set().union(*rows)

    def board(table: Mapping[int, int]) -> Content:
        return content_of({**record, "rows": [row.translate(table) for row in rows]})

    if reading == "position" and used <= set("012345678.FM") and not record.get("start"):
        return _view(rows, record, dot="H")
    if reading == "mask" or used & {YES, NO}:
        if stray := used & set("2345678"):
            raise InputError(f"A mask holds only 1 for a mine and 0, but this has {min(stray)}.")
        return board(_AS_MASK)
    if used == {"0", "1"} or used == {"1"}:
        if record.get("mines") != sum(row.count("1") for row in rows):
            raise InputError(AMBIGUOUS)
        return board(_AS_MASK)
    if "E" in used or used == {"B"} or ("B" in used and used & {"M", "X"}):
        if stray := used - set("MEBX012345678"):
            raise InputError(f"An M/E/B/X matrix cannot also hold {brief(min(stray))}.")
        return _matrix(rows, board(_FROM_MATRIX))

    covers = used & set("H?UX#")
    if covers - {"X", "#"} or (covers and used & {"*", "F"}) or reading == "minesweepr":
        is_zero = reading == "minesweepr" or "0" not in used or covers <= {"X", "#"}
        return _view(rows, record, dot="0" if is_zero else "H")
    # x and # are a mine to some and a covered cell to others, and so is a dot a safe cell.
    has_mine = used & set(_MINES)
    may_be_view = covers or (
        has_mine <= {"F"} and used & set(_SAFE + "F") and used & set("12345678")
    )
    found: Content | InputError
    try:
        found = board(_AS_BOARD)
    except InputError as error:
        if len(used) == 2 and "0" in used and has_mine and isinstance(error, WrongNumberError):
            error = CellError.at(error.cell, f"{error} If 0 is any safe cell, add --from mask.")
        if not may_be_view or record.get("start"):
            raise error from None
        found = error
    if isinstance(found, Board) and (found.start or not may_be_view):
        return found
    if not covers and "0" not in used and len(blanks := sorted(used & set(_SAFE))) > 1:
        if isinstance(found, InputError):
            raise InputError(
                f"This can be read two ways: either {blanks[0]!r} or {blanks[1]!r} may be the "
                "covered cells. Write H for a covered cell, and 0 for an open one with no number."
            )
        return found
    view = _view(rows, record, dot="0" if covers else "H")
    return view._replace(board=found if isinstance(found, Board | InputError) else None)


def _view(rows: list[str], record: Mapping[str, Any], dot: str) -> View:
    """A mine that a position shows is only a claim, so it becomes a flag."""
    table = str.maketrans(f"?UX#M*@9B{_SAFE}", "HHHHHFFFF" + dot * len(_SAFE))
    view = content_of({**record, "view": [row.translate(table) for row in rows]})
    assert isinstance(view, View)
    return view


def _matrix(rows: list[str], board: Content) -> Content:
    assert isinstance(board, Board)
    codes = to_codes(rows, "MEBX012345678")
    is_open = (to_numbers(codes) >= 0) | (codes == ord("B"))
    return View.of_play(board, is_open) if np.any(is_open) else board


def _rows_of(lines: Sequence[Line]) -> list[Line]:
    """The lines that are rows, with a character for each cell, once shown to be a rectangle."""
    tabs = {line.raw.count("\t") for line in lines}
    by_tabs = len(tabs) == 1 and all(
        len(word.split()) < 2 and (len(word.strip()) < 2 or symbols.is_long_cell(word))
        for word in lines[0].raw.split("\t")
    )
    if by_tabs and tabs != {0}:
        rows = [Line(line.number, symbols.cells_of(line.raw, "\t")) for line in lines]
    else:
        lines = _without_row_numbers([line for line in lines if line.text])
        rows = [Line(line.number, symbols.cells_of(line.text)) for line in lines]
    if all(len(row.text) == 1 or row.text == "-1" for row in rows):  # One column.
        rows = [Line(number, text.replace("-1", "*")) for number, text, _ in rows]
    rows = _without_margins(_without_labels(lines, rows))

    if not rows:
        raise InputError("There are no rows.")
    width = len(rows[0].text)
    for at, (number, text, _) in enumerate(rows):
        if stray := text.lstrip(CELLS + BLANK + YES + NO):
            line = next(line for line in lines if line.number == number)
            raise LineError.at(number, _stray(at, len(text) - len(stray), line))
    Shape(width, len(rows))
    for at, (number, text, _) in enumerate(rows):
        if len(text) != width:
            raise LineError.at(
                number,
                f"The rows are ragged: row {at} has {len(text)} cells, but row 0 has {width}.",
            )
    return rows


def _stray(row: int, column: int, line: Line) -> str:
    text = line.text
    words = (
        re.split("[,;\t]", text) if re.search("[,;]", text) else symbols.without_separators(text)
    )
    word = words[column] if column < len(words) else text
    return (
        f"Cell {row},{column} is {brief(word.strip())}, which is no known symbol. "
        "A mine is * or x, a safe cell is its number or a dot, and a covered cell is H."
    )


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """Drops numbers that count the rows and cannot be cells, as in `0: ..*`, and a ruler above."""
    has_ruler = len(lines) > 1 and _is_ruler(lines[0].text, lines[1].text)
    body = lines[has_ruler:]
    found = list(takewhile(bool, (_ROW_NUMBER.fullmatch(line.text) for line in body)))
    numbers = [int(match[1]) for match in found if match]
    if len(body) < 2 or numbers not in (list(range(low, low + len(body))) for low in (0, 1)):
        return lines
    return [Line(line.number, match[2]) for line, match in zip(body, found, strict=True) if match]


def _is_ruler(text: str, below: str) -> bool:
    """Whether a line counts or letters the columns of a numbered row."""
    names, row = symbols.without_separators(text[:200]).upper(), _ROW_NUMBER.fullmatch(below)
    rulers = ("0123456789" * 20, "1234567890" * 20, ascii_uppercase)
    is_as_wide = row is not None and symbols.width(row[2]) == len(names)
    return is_as_wide and any(ruler.startswith(names) for ruler in rulers)


def _without_labels(lines: Sequence[Line], rows: list[Line]) -> list[Line]:
    """Drops a first line that states the size or names the columns, and then the rows' names."""
    if len(rows) < 2:
        return rows
    first, body, width = lines[0].text[:4000], rows[1:], len(rows[-1].text)
    size = re.fullmatch(r"(\d{1,7}) ?[ ,;x\u00d7\t] ?(\d{1,7})([ ,;x\t]+\d{1,7})?", first.lower())
    is_size = size and sorted(map(int, size.group(1, 2))) == sorted((width, len(body)))
    could_be_row = size and len(rows[0].text) == width and int(size[1]) <= 3 and int(size[2]) <= 5
    if is_size and not could_be_row:
        return body
    if len(rows[0].text) != width and re.fullmatch(r"#+ ?\d*|\d+[.):]", first):
        return body

    names = symbols.plain(first).replace(",", " ").split()
    is_from_r = names == [f"V{n + 1}" for n in range(len(names))] and bool(names)
    counts = ([str(n) for n in range(low, low + len(names))] for low in (0, 1))
    has_corner = first.startswith((",", ";", '""')) or lines[0].raw.startswith("\t")
    # No real top row runs 0 1 2 3 4, or A B.
    is_count = is_from_r or (names in counts and (len(names) > 4 or (has_corner and "0" in names)))
    if not (is_count or (len(names) > 1 and names == list(ascii_uppercase[: len(names)]))):
        return rows
    if width == len(names):
        return body
    unnamed = (re.sub(r'^[|\s"]*\d+"?\s*(?:[,;]|(?=[|\s]))', "", line.text) for line in lines[1:])
    return [
        Line(row.number, symbols.cells_of(text)) for row, text in zip(body, unnamed, strict=True)
    ]


def _without_margins(rows: list[Line]) -> list[Line]:
    """Drops the empty rows and columns around a spreadsheet's grid, unless empty means safe."""
    if not any(BLANK in row.text for row in rows):
        return rows
    filled = [row for row in rows if row.text.strip()]
    margin = min((len(row.text) - len(row.text.lstrip()) for row in filled), default=0)
    inner = [Line(row.number, row.text[margin:].rstrip()) for row in filled]
    if any(BLANK in row.text or len(row.text) != len(inner[0].text) for row in inner):
        return rows
    has_safe_symbol = any(set(row.text) & set("0.") for row in inner)
    places = [at for at, row in enumerate(rows) if row.text.strip()]
    steps = [below - above for above, below in pairwise(places)]
    if has_safe_symbol and len(set(steps)) > 1:
        raise LineError.at(
            rows[places[steps.index(max(steps))] + 1].number,
            "This empty row can be read two ways: as part of a board, or as the end of one. "
            "Delete it, or leave a line with nothing on it between boards.",
        )
    only_trailing_commas = len(inner) == len(rows) and all(
        len(row.text) - len(kept.text) <= 1 for row, kept in zip(rows, inner, strict=True)
    )
    return inner if has_safe_symbol or only_trailing_commas else rows
