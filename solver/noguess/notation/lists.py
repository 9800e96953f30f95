"""Reading a grid that is written as a list of rows, as JSON, Python and NumPy print it."""

import re
from collections.abc import Iterable, Iterator

from noguess.model.errors import InputError
from noguess.model.shape import MAX_CELLS
from noguess.notation import grids, symbols
from noguess.notation.content import Content, Found, LineError, ReadOptions, attempt
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line

# A list of lists or of strings, perhaps after `board =` or `array(`. Not one row of single cells.
_OPENING = re.compile(
    r"""[\w .:=(]{0,40}?\[\s*(\[|$|["'\u2018\u201c][^"'\u2019\u201d:]{2}[^:]*$|[^]]*\], ?\[)"""
)
_STRING = re.compile("[\"'\u2018\u201c]([^\"'\u2019\u201d]*+)[\"'\u2019\u201d]")
_CLICK = re.compile(r"\bclick ?= ?\[[\d, ]*\]")  # It follows the matrix in the problem's examples.
_INNERMOST = re.compile(r"\[([^\[\]]*+)\]([\s,]*+\])?")


def recognises(first_lines: list[str]) -> bool:
    for line in first_lines:
        if _OPENING.match(line) and not symbols.is_comment(line):
            return True
        if not symbols.is_title(line):
            break
    return False


def read_lines(given: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    lines: list[str] = []
    first = depth = length = 0
    for number, text, _ in given:
        line = _CLICK.sub("", text)
        if not lines and (not _OPENING.match(line) or symbols.is_comment(line)):
            if line.strip("),;") and not symbols.is_title(line):
                yield Found(number, InputError("Expected a matrix: a list of rows, in brackets."))
            continue
        first, length = first if lines else number, (length if lines else 0) + len(line) + 1
        if length > MAX_TEXT or len(lines) > MAX_LINES:
            raise LineError.at(first, TOO_LONG if length > MAX_TEXT else TOO_MANY_LINES)
        lines.append(line)
        if (depth := depth + line.count("[") - line.count("]")) <= 0:
            yield from _matrices("\n".join(lines), first, options)
            lines, depth = [], 0
    if lines:
        cause = "is nested too deeply" if depth > 3 else "is cut short"
        yield Found(first, InputError(f"The matrix {cause}: a [ is never closed."))


def _matrices(whole: str, line: int, options: ReadOptions) -> Iterator[Found]:
    """One list of rows, or a list of such lists."""
    rows: list[Line] = []
    at = cells = 0
    holds_strings = whole.count("[") == 1
    for found in _INNERMOST.finditer(whole):
        line, at = line + whole.count("\n", at, found.start()), found.start()
        if not (row := found[1].strip().rstrip(",")):
            raise LineError.at(line, "The matrix has an empty row.")
        if (cells := cells + symbols.least_cells(row)) > MAX_CELLS:
            raise LineError.at(line, f"The matrix has more cells than the limit of {MAX_CELLS:,}.")
        if holds_strings:
            rows = [Line(line, text) for text in _strings(row)]
        else:
            rows.append(Line(line, _as_line(row)))
        if found[2] and rows:
            yield attempt(rows[0].number, _parse, rows, options)
            rows, cells = [], 0
    if rows:
        yield attempt(rows[0].number, _parse, rows, options)


def _strings(items: str) -> list[str]:
    """The rows in a list of strings. Where nothing else marks a safe cell, a space does."""
    rows = _STRING.findall(items) or symbols.plain(items).replace(",", " ").split()
    used = set().union(*rows)
    if used <= set(" *12345678"):
        return [row.replace(" ", "." if used <= set(" *") else "0") for row in rows]
    return rows


def _as_line(row: str) -> str:
    return ",".join(symbols.plain(row).replace(",", " ").split())


def _parse(rows: list[Line], options: ReadOptions) -> Content:
    if not all(row.text for row in rows):
        raise InputError("The matrix has an empty row.")
    return grids.parse(rows, {}, options)
