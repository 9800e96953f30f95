"""The matrix of LeetCode 529, as JSON or as people paste it, and any other list of rows."""

import json
import re
from collections.abc import Iterator
from typing import Any

from noguess.formats import grids, symbols
from noguess.formats import text as plain_text
from noguess.formats.content import Content, Found, LineError, attempt, marked_rows
from noguess.formats.kinds import Format, Holds, Keeps, Reader, each
from noguess.formats.source import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line, Source
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.shape import MAX_CELLS

_QUOTES = re.compile("['\u2018\u2019\u201c\u201d]")  # Single, or curled by a word processor.
_TRAILING_COMMA = re.compile(r",(?=\s*\])")
# A list of lists or of strings, perhaps after `board =` or `array(`. Not one row of single cells.
_OPENING = re.compile(
    r"""[\w .:=(]{0,40}?\[\s*(\[|$|["'\u2018\u201c][^"'\u2019\u201d:]{2}[^:]*$|[^]]*\], ?\[)"""
)
_STRING = re.compile("[\"'\u2018\u201c]([^\"'\u2019\u201d]*+)[\"'\u2019\u201d]")
_CLICK = re.compile(r"\bclick ?= ?\[[\d, ]*\]")  # It follows the matrix in the problem's examples.
_INNERMOST = re.compile(r"\[([^\[\]]*+)\]([\s,]*+\])?")


def parse(text: str) -> Any:
    """The rows in a list of lists, or in bare lines such as `EEME/EEEE`. `click` checks them."""
    text = text.strip()
    if not text:
        raise InputError("There is no matrix: the input is empty.")
    if not text.startswith("["):
        return ["".join(row.split()) for row in re.split(r"[/\n]", text) if row.strip()]
    try:
        return json.loads(_TRAILING_COMMA.sub(" ", _QUOTES.sub('"', text)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"Cannot read the matrix at line {error.lineno}, column {error.colno} ({error.msg}). "
            'Write it as in [["E","M"],["E","E"]].'
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The matrix must be a list of rows of single characters.") from None


def serialise(matrix: list[list[str]]) -> str:
    return json.dumps(matrix, separators=(",", ":"))


def of_board(board: Board) -> list[list[str]]:
    return [list(row.replace("0", "B")) for row in marked_rows(board, "M", "E", "M")]


def _serialise_board(board: Board) -> bytes:
    return f"{serialise(of_board(board))}\n".encode()


def _recognises(source: Source) -> bool:
    for line in source.first_lines:
        if _OPENING.match(line) and not symbols.is_comment(line):
            return True
        if not symbols.is_title(line):
            break
    return False


def _read(source: Source) -> Iterator[Found]:
    if not _recognises(source):  # Rows without brackets.
        yield from plain_text.read_lines(source.lines(), source.format)
        return
    lines: list[str] = []
    first = depth = length = 0
    for number, text, _ in source.lines():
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
            yield from _matrices("\n".join(lines), first, source.format)
            lines, depth = [], 0
    if lines:
        cause = "is nested too deeply" if depth > 3 else "is cut short"
        yield Found(first, InputError(f"The matrix {cause}: a [ is never closed."))


def _matrices(whole: str, line: int, format: str | None) -> Iterator[Found]:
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
            yield attempt(rows[0].number, _parse, rows, format)
            rows, cells = [], 0
    if rows:
        yield attempt(rows[0].number, _parse, rows, format)


def _strings(items: str) -> list[str]:
    """The rows in a list of strings. Where nothing else marks a safe cell, a space does."""
    rows = _STRING.findall(items) or symbols.plain(items).replace(",", " ").split()
    used = set().union(*rows)
    if used <= set(" *12345678"):
        return [row.replace(" ", "." if used <= set(" *") else "0") for row in rows]
    return rows


def _as_line(row: str) -> str:
    return ",".join(symbols.plain(row).replace(",", " ").split())


def _parse(rows: list[Line], format: str | None) -> Content:
    if not all(row.text for row in rows):
        raise InputError("The matrix has an empty row.")
    return grids.parse(rows, {}, format)


LEETCODE = Format("leetcode", each(_serialise_board), Holds.ONE, Keeps.OPENING, suffix=".json")
READER = Reader("leetcode", _recognises, _read)
