"""Reading a grid that is written as a list of rows, as JSON, Python and NumPy print it."""

import re
from collections.abc import Iterable, Iterator

from noguess.engine.interface import MAX_CELLS
from noguess.notation import symbols
from noguess.notation.blocks import Block
from noguess.notation.content import Found, LineError, ReadOptions
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line, line_of
from noguess.notation.readings import read_blocks

# A list of lists or of strings, perhaps after `board =` or `array(`. Not one row of single cells.
_OPENING = re.compile(
    r"""[\w .:=(]{0,40}?\[\s*(\[|$|["'\u2018\u201c][^"'\u2019\u201d:]{2}[^:]*$|[^]]*\], ?\[)"""
)
_ITEM = re.compile(r"""["'\u2018\u201c]([^"'\u2019\u201d]*+)["'\u2019\u201d]|([^\s,]+)""")
_CLICK = re.compile(r"\bclick ?= ?\[[\d, ]*\]")  # It follows the matrix in the problem's examples.
_INNERMOST = re.compile(r"\[([^\[\]]*+)\]([\s,]*+\])?")


def recognises(first_lines: list[str]) -> bool:
    for line in first_lines:
        if _OPENING.match(line) and not symbols.is_comment(line):
            return True
        if not symbols.is_title(line):
            break
    return False


def read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    return read_blocks(_blocks(lines), options)


def _blocks(given: Iterable[Line]) -> Iterator[Block]:
    lines: list[str] = []
    first = depth = length = 0
    for number, text, _ in given:
        line = _CLICK.sub("", text)
        if not lines and (not _OPENING.match(line) or symbols.is_comment(line)):
            if line.strip("),;") and not symbols.is_title(line):
                yield Block(number, fault="Expected a matrix: a list of rows, in brackets.")
            continue
        first, length = first if lines else number, (length if lines else 0) + len(line) + 1
        if length > MAX_TEXT or len(lines) > MAX_LINES:
            raise LineError.at(first, TOO_LONG if length > MAX_TEXT else TOO_MANY_LINES)
        lines.append(line)
        if (depth := depth + line.count("[") - line.count("]")) <= 0:
            yield from _matrices("\n".join(lines), first)
            lines, depth = [], 0
    if lines:
        cause = "is nested too deeply" if depth > 3 else "is cut short"
        raise LineError.at(first, f"The matrix {cause}: a [ is never closed.")


def _matrices(whole: str, line: int) -> Iterator[Block]:
    """One list of rows, or a list of such lists."""
    block, at = Block(), 0
    for found in _INNERMOST.finditer(whole):
        line, at = line + whole.count("\n", at, found.start()), found.start()
        items = found[1].strip().rstrip(",")
        if block.cells + symbols.least_cells(items) > MAX_CELLS:
            raise LineError.at(line, f"The matrix has more cells than the limit of {MAX_CELLS:,}.")
        words = [quoted or bare for quoted, bare in _ITEM.findall(items)]
        for row in _rows(words) if whole.count("[") == 1 else [",".join(words)]:
            if not row:
                raise LineError.at(line, "The matrix has an empty row.")
            block.add(line_of(line, row))
        if found[2]:
            yield block
            block = Block()
    if block.rows:
        yield block


def _rows(strings: list[str]) -> list[str]:
    """The quotes are a frame, which shows where a row ends if its last cells are spaces."""
    return [f"|{row}|" for row in strings] if any(" " in row for row in strings) else strings
