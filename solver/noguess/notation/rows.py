"""Which lines are rows. One is set aside only if it cannot be a row like those near it.

So `-+--` is a row of the grid in `-+-- / 1-1-`, while `+--+` is the frame in `+--+ / |1?|`. And
`===` above `121` is a row too, until a legend calls it a margin: to some, = is a cell.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence

from noguess.notation import header, symbols
from noguess.notation.content import Legend
from noguess.notation.lines import Line, is_fence
from noguess.notation.symbols import BLANK, DIGITS, separators_of

_LONGEST_COMPARED = 100_000
_COMMON = DIGITS | set(".*?-/~")
_DASHES = re.compile(r"[- ]*--[- ]*|(\|-){2,}\|")
_STROKE = re.compile(r"([-=\u2500\u2501\u2550\u2014])\1|:-|-:")  # Part of a rule.
_MOST_NEW_LETTERS = 2  # In a row. Three letters that no other row has are a word.
_LIST_OF_CELLS = re.compile(r"[\[{]?(\(\d+, ?\d+\)[, ]*)+[\]}]?\.?")


def sorted_out(lines: Iterable[Line], legend: Legend) -> Iterator[tuple[Line, bool]]:
    """Each line, and whether it is a row. A line in doubt waits for the rest of its paragraph."""
    named = {case for key in legend if legend[key] != "margin" for case in (key, key.swapcase())}
    used, length = set(named), 0
    held: list[tuple[Line, bool]] = []
    rows: list[Line] = []  # The held lines that are surely rows, and the last row before those.

    def decided() -> Iterator[tuple[Line, bool]]:
        written = {line.number for line, _ in held if line.text}
        is_single_spaced = any(row.number + 1 in written for row in rows)
        for line, is_row in held:
            is_apart = is_single_spaced and written.isdisjoint((line.number - 1, line.number + 1))
            may_be_cells = not is_apart if line.text else BLANK in legend or "\t" in line.raw
            if not is_row and (may_be_cells or is_fence(line)):
                at = bisect(rows, line)
                near = rows[max(at - 1, 0) : at + 1]
                is_row = _may_be_row(line, near, used, legend)
            yield line, is_row

    for line in lines:
        is_example = held and held[-1][0].text.endswith(":") and _LIST_OF_CELLS.fullmatch(line.text)
        is_row = not is_example and _is_sure_row(line, named, legend)
        held.append((line, is_row))
        if is_row:
            rows.append(line)
            used.update(line.text[:200])
        if (length := length + len(line.raw)) > _LONGEST_COMPARED or (
            len(rows) > 2 and not line.text
        ):
            yield from decided()
            held, rows, length = [], rows[-1:], 0
    yield from decided()


def is_like(line: Line, row: Line) -> bool:
    """Whether a line is written as a row is: with the same separators, and as many cells."""
    return separators_of(line.raw) == separators_of(row.raw) and width(line) == width(row)


def width(row: Line) -> int:
    return len(_cells(row))


def _cells(line: Line) -> Sequence[str]:
    return symbols.cells_of(line.raw[:_LONGEST_COMPARED])


def _is_sure_row(line: Line, named: set[str], legend: Legend) -> bool:
    text = line.text[:200]
    if not text or symbols.is_plain_row(text):
        return bool(text)
    if legend and all(legend.get(cell) == "margin" for cell in _cells(line)):
        return False
    if symbols.numbers_in(text) or not (symbols.is_title(text) or _DASHES.fullmatch(text)):
        return True
    cells = set(_cells(line) if named else "")
    return bool(cells & named) and cells <= named | _COMMON and re.search(r"\w", text) is not None


def _may_be_row(line: Line, near: list[Line], used: set[str], legend: Legend) -> bool:
    """Whether a line that looks like a title, a rule or a gap could belong with these rows."""
    if not line.text and is_fence(line):
        return _fence_may_be_row(line, near, used, legend)
    if not line.text:  # A spreadsheet's empty row or, where spaces are cells, a drawing's.
        is_in_sheet = "\t" in line.raw and any(is_like(line, row) for row in near)
        is_drawing = BLANK in legend and all(separators_of(row.raw) <= {" "} for row in near)
        is_drawn = is_drawing and (len(near) == 2 or (" " in line.raw and bool(near)))
        return (is_in_sheet or is_drawn) and legend.get(BLANK) != "margin"
    text, words, cells = symbols.plain(line.text[:200]), line.text[:200].split(), _cells(line)
    if header.is_header(line.text) or (cells and legend.get(cells[0]) == "margin"):
        return False
    is_drawn_apart = _STROKE.search(text) or ("-|-" in text and all(" " in r.text for r in near))
    if is_drawn_apart and "|" in (symbols.in_frame(text) or text):
        return False  # A rule that crosses a table's columns.
    if used >= set(cells) and not any(separators_of(row.raw) for row in [line, *near]):
        return True  # Even at the wrong length: a mistyped row must be refused, not lost.
    is_comment, known = symbols.is_comment(text), used | _COMMON
    new_letters = {
        letter for cell in set(cells) - known - {BLANK} for letter in cell if letter.isalpha()
    }
    return any(
        (separators_of(line.raw) == separators_of(row.raw) and len(way) == width(row))
        or (text[0] == symbols.plain(row.text[:1]) == "|" and len(line.text) == len(row.text))
        for way in ([cells] if is_comment else [cells, words])  # A word may stand for a cell.
        if 2 * sum(cell in known for cell in way) >= len(way)
        or (way is cells and len(new_letters) <= _MOST_NEW_LETTERS)
        or (is_comment and text[0] in used & set("#/"))
        for row in near
    )


def _fence_may_be_row(fence: Line, near: list[Line], used: set[str], legend: Legend) -> bool:
    """Markdown's `~~~` is also three holes. Backticks are cells only if the legend says so."""
    text = fence.raw.strip()
    alike = [row for row in near if is_like(fence, row)]
    if text[0] not in legend:
        alike = [row for row in alike if text[0] == "~" and abs(row.number - fence.number) == 1]
    return bool(alike) and _may_be_row(fence._replace(text=text), alike, used, legend)
