"""Finding the cells of a typed grid, among its labels, margins and lines of numbers.

The top line of `3 3 1 / . . * / . . . / . . .` may be a row, or the size and the total. So we list
the ways in which the lines may be laid out, plainest first, and take the first that makes sense.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from noguess.model.errors import CellError, InputError, brief
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Content, LineError, ReadOptions, View
from noguess.notation.legends import has_layout, interpret
from noguess.notation.lines import Line
from noguess.notation.records import content_of
from noguess.notation.symbols import BARS, BLANK, CELLS

_NUMBERING = re.compile(r"#+ ?\d*|\d+[.):]")  # Of the boards in a file.
_RULE = re.compile(r"-{3,}|/{3,}|~{3,}")
_AFTER_NAME = rf"\s*[:),;]|\.\s|\s*(?=[{BARS}])|\s"
_NAMED_ROW = re.compile(rf'[{BARS}\s"]*(\d{{1,7}}|[A-Za-z])"?({_AFTER_NAME})(.*)')


def parse(lines: Sequence[Line], record: Mapping[str, Any], options: ReadOptions) -> Content:
    """The board or position in these lines. `record` holds what a header stated."""
    record = {**record, "shape": options.shape or record.get("shape")}
    if record["shape"] == "graph":  # Its letters are numbers.
        rows = [symbols.without_separators(line.text) for line in lines]
        return content_of({**record, "view" if set("".join(rows)) & set("HFS") else "rows": rows})
    *others, (last, last_stated) = _layouts(lines)
    for body, stated in others:
        with suppress(InputError):
            found = _read(body, {**stated, **record}, options)
            if not isinstance(found, View) or has_layout(found, options.mines):
                return found
    try:
        return _read(last, {**last_stated, **record}, options)
    except InputError as error:
        counts = [len(symbols.numbers_in(line.text)) for line in lines]
        if all(counts) and counts[-1] == 2:
            error.args = (
                f"{error} This looks like a list of cells, which could count from 0 or 1 and put "
                "rows or columns first. Draw it as a grid, with * for a mine and . for the rest.",
            )
        raise


def _with_commas_for_tabs(lines: Sequence[Line]) -> list[Line]:
    """Between a spreadsheet's tabs, a cell may be empty. Other tabs are white space."""
    tabs, words = {line.raw.count("\t") for line in lines}, lines[0].raw.split("\t")
    if len(tabs) == 1 and words[1:] and all(map(symbols.named, words)):
        return [Line(number, raw.replace("\t", ",").strip()) for number, _, raw in lines]
    return [line for line in lines if line.text] or [lines[0]]


def _layouts(lines: Sequence[Line]) -> Iterator[tuple[list[Line], dict[str, int]]]:
    """Each choice of lines that may be the rows, with the total if a line above them states it."""
    yield from ((body, {}) for body in _without_labels(lines))
    numbers: list[int] = []
    for count, (_, text, _) in enumerate(lines[:-1][:3], 1):
        if not (symbols.numbers_in(text) or _NUMBERING.fullmatch(text)):
            return
        numbers += symbols.numbers_in(text)
        for body in _without_labels(lines[count:]):
            width, height = symbols.width(body[-1].text), len(body)
            is_no_row = symbols.width(lines[0].text) != width
            sizes = [sorted((width - spare, height)) for spare in (0, body[-1].text.endswith(","))]
            shows_more = count == 1 and any(re.search(r"[\d*.]", line.text) for line in body)
            if sorted(numbers[:2]) in sizes and (is_no_row or shows_more):
                yield body, {"mines": numbers[2]} if numbers[2:] else {}
            elif is_no_row and len(numbers) < 2 and sum(numbers) <= width * height:
                is_total = numbers and not numbers[0] == width == height  # Or a square's side.
                yield body, {"mines": numbers[0]} if is_total else {}


def _without_labels(typed: Sequence[Line]) -> list[list[Line]]:
    """The lines as they are, and then without the names of columns and rows that they may have."""
    lines = _with_commas_for_tabs(typed)
    plainly = _without_row_names(lines, must_stand_out=True) or lines
    top, bottom = _column_names(lines[0].text), _column_names(lines[-1].text)
    bottom = bottom if "A" in bottom else []  # As on a chessboard.
    names, body = top or bottom, lines[bool(top) : len(lines) - bool(bottom)]
    if not names or not body:
        return [plainly]
    if lines[0].text.endswith((",", ";")):
        body = [Line(number, re.sub("[,;]$", "", text)) for number, text, _ in body]
    found = []
    is_from_pandas = lines[0].text.startswith((",", ";", '""')) and names[0] == "0"
    is_no_row = is_from_pandas or len(names) > 4 or not names[0].isdigit()  # No edge shows 4 5.
    if is_no_row and symbols.width(body[-1].text) == len(names):
        found.append(body)
    if (is_no_row or body[1:]) and (rows := _without_row_names(body, must_stand_out=False)):
        spare = len(names) - symbols.width(rows[-1].text)
        if spare == 0 or (spare == 1 and names[0] == "0"):  # The corner may hold a 0.
            found.append(rows)
    return found if found and is_from_pandas else [plainly, *found]


def _column_names(text: str) -> list[str]:
    names = symbols.plain(text[:4000]).replace(",", " ").split()
    names = list(names[0]) if len(names) == 1 else names
    if not names or names[0] not in ("0", "1", "A", "V1"):
        return []
    return names if _counts([name.removeprefix("V") or name for name in names]) else []


def _counts(names: list[str]) -> bool:
    """Whether they run 0 1 2, 1 2 3 or A B C. Numbers may show only their last digit."""
    runs = [[str(low + n) for n in range(len(names))] for low in (0, 1)]
    runs += [[name[-1] for name in run] for run in runs]
    return names == list(ascii_uppercase[: len(names)]) or names in runs


def _without_row_names(lines: list[Line], must_stand_out: bool) -> list[Line]:
    """The rows after their names, if they have any. `0: . *` and `0 .*` stand out; `0 . *` not."""
    found = [match for line in lines if (match := _NAMED_ROW.fullmatch(line.text))]
    names = [match[1].upper() for match in found]
    if len(found) < len(lines) or not (_counts(names) or _counts(names[::-1])):
        return []
    if must_stand_out and found[0][2].strip() not in (":", ")", "."):
        between = found[0][2].strip() or (BARS if found[0][3][0] in BARS else " \t")
        rests = [match[3].strip(BARS + " ") for match in found]
        if not lines[1:] or set(between) & set().union(*rests) or all(map(symbols.named, rests)):
            return []
    return [Line(line.number, match[3].strip()) for line, match in zip(lines, found, strict=True)]


def _read(lines: list[Line], record: Mapping[str, Any], options: ReadOptions) -> Content:
    if record.keys() & {"start", "given"}:
        options = options._replace(wants_position=False)
    rows = [Line(line.number, symbols.cells_of(line.text)) for line in lines]
    if all(len(row.text) == 1 or row.text == "-1" for row in rows):  # One column.
        rows = [Line(number, symbols.named(text) or text) for number, text, _ in rows]
    framed = _in_frame(lines, rows)
    rows = framed or _without_margins(rows, options)
    _check_rectangle(lines, rows, CELLS + "".join(options.legend))
    if "height" not in record and not framed:
        _check_one_reading(lines, rows, options)
    try:
        found = interpret([row.text for row in rows], record, options)
    except CellError as error:
        raise LineError.at(rows[error.cell[0]].number, error) from None
    if isinstance(found, View) and isinstance(fault := found.board, CellError):
        return found._replace(board=LineError.at(rows[fault.cell[0]].number, fault))
    return found


def _in_frame(lines: list[Line], rows: list[Line]) -> list[Line]:
    """The rows between two upright bars, if the spaces there are cells rather than gaps."""
    if not all(re.fullmatch(f"[{BARS}][^{BARS}]+[{BARS}]", line.text) for line in lines):
        return []
    inner = [Line(line.number, symbols.plain(line.text[1:-1])) for line in lines]
    is_ragged = len({len(row.text) for row in rows}) > 1
    is_all_mines = not any(row.text.strip("*") for row in rows)
    even, odd = ("".join(row.text[first::2] for row in inner).strip() for first in (0, 1))
    return inner if (is_ragged or is_all_mines) and even and odd else []


def _without_margins(rows: list[Line], options: ReadOptions) -> list[Line]:
    """Drop the empty rows and columns around a spreadsheet's grid, unless they are cells."""
    if BLANK in options.legend or not any(BLANK in row.text for row in rows):
        return rows
    filled = [row for row in rows if row.text.strip()]
    margin = min((len(row.text) - len(row.text.lstrip()) for row in filled), default=0)
    inner = [Line(row.number, row.text[margin:].rstrip()) for row in filled]
    if any(BLANK in row.text or len(row.text) != len(inner[0].text) for row in inner):
        return rows
    used = set().union(*(row.text for row in inner))
    if (options.wants_position or options.mines is not None) and used <= set("012345678F!P"):
        return rows  # Nothing else can be the covered cells.
    has_safe_symbol = used & set("0.")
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


def _check_rectangle(lines: list[Line], rows: list[Line], known: str) -> None:
    if not rows:
        raise InputError("There are no rows.")
    for at, (number, cells, _) in enumerate(rows):
        if stray := cells.lstrip(known):
            column = len(cells) - len(stray)
            text = next(line.text for line in lines if line.number == number)
            has_commas = re.search("[,;]", text)
            words = re.split("[,;]", text) if has_commas else symbols.without_separators(text)
            word = words[column] if column < len(words) else text
            raise LineError.at(
                number,
                f"Cell {at},{column} is {brief(word.strip())}, which is no known symbol. "
                "A mine is * or x, a safe cell is its number or a dot, and a covered cell is H. "
                "Give other symbols a meaning with --legend.",
            )
    width = Shape(len(rows[0].text), len(rows)).width
    for at, (number, cells, _) in enumerate(rows):
        if len(cells) != width:
            why = f"The rows are ragged: row {at} has {len(cells)} cells, but row 0 has {width}."
            raise LineError.at(number, why)


def _check_one_reading(lines: list[Line], rows: list[Line], options: ReadOptions) -> None:
    """Refuse spaces that may be cells, and a row that may be a ruled line."""
    rules = [row for row in rows if _RULE.fullmatch(row.text)]
    used = set().union(*(row.text for row in rows if not _RULE.fullmatch(row.text)), options.legend)
    if rules and rules[0].text[0] not in used and ("." in used or {"0", "*"} <= used):
        raise LineError.at(
            rules[0].number,
            "These dashes can be read two ways: as a rule, or as a row of cells. "
            "Delete the line, or write its cells like the others.",
        )
    if rules or used & set(f".-_/0E{BLANK}{symbols.NO}"):
        return
    for number, text, raw in lines:
        if " " in (raw or text) and (used <= {"*"} or symbols.has_gaps(text)):
            raise LineError.at(
                number,
                "These spaces can be read two ways: as gaps, or as safe cells. "
                "Write a dot or a 0 for each safe cell.",
            )
