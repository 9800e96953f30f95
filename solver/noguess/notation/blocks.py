"""Splitting plain text into blocks: the rows of one board, with what is stated about them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from noguess.engine.interface import MAX_CELLS
from noguess.notation import header, symbols
from noguess.notation.content import Legend, LineError, ReadOptions
from noguess.notation.lines import (
    MAX_LINES,
    MAX_TEXT,
    TOO_LONG,
    TOO_MANY_LINES,
    Line,
    is_fence,
    line_of,
)
from noguess.notation.rows import is_like, sorted_out, width

MOST_CELLS_TYPED = MAX_CELLS + MAX_CELLS // 10  # With room for a spreadsheet's labels and margins.

_LONGEST_HEADER = 1000  # For one that runs over several lines.
_MOST_LINES_BELOW = 3


@dataclass
class Block:
    """The lines of one board."""

    line: int = 0
    rows: list[Line] = field(default_factory=list)
    header: str = ""
    fault: str = ""  # Why there are no rows.
    has_title: bool = False
    cells: int = 0  # At least.
    length: int = 0
    below: list[Line] = field(default_factory=list)  # Such as `start: 0,1`, after the rows.

    def lines(self, options: ReadOptions) -> list[Line]:
        """A line for each row. A lone line may hold several, as in `..*/...`."""
        if options.format == "minesweepr":  # There, any space ends a row.
            return [line_of(line.number, row) for line in self.rows for row in line.text.split()]
        if len(self.rows) > 1 or header.height_in(self.header) == 1:
            return self.rows
        for between in [mark for mark in "/;|, " if mark not in options.legend]:
            text = symbols.plain(self.rows[0].text).strip(";|, ")
            rows = [row.strip() for row in re.split(f"[{between}] *", text)]
            is_one_row = between != "/" and all(map(symbols.is_cell, map(symbols.symbol_of, rows)))
            if len(rows) > 1 and min(map(len, rows)) > 1 and not is_one_row:
                return [line_of(self.rows[0].number, row) for row in rows]
        return self.rows

    def is_list_of_cells(self) -> bool:
        """Whether it could be the coordinates of the mines, perhaps under a size and a total."""
        numbers = [symbols.numbers_in(row.text.strip("()")) for row in self.rows[:100]]
        return all(numbers) and len(numbers[-1]) == 2 and max(map(max, numbers)) > 1

    def lacks_rows(self) -> bool:
        return len(self.rows) < (header.height_in(self.header) or 0)

    def takes_fence(self, fence: Line, may_be_row: bool) -> bool:
        """Whether a Markdown fence is a row. A header that states the height settles it."""
        if self.lacks_rows():
            return may_be_row or fence.raw.strip() == "~~~"
        is_full = self.rows and header.height_in(self.header) is not None
        return may_be_row and not (is_full and fence.number == self.rows[-1].number + 1)

    def ends_before(self, line: Line) -> bool:
        """Whether it has the rows that a first line such as `2 3` promises, and this is no more."""
        if len(self.rows) < 2 or len(size := symbols.numbers_in(self.rows[0].text)) < 2:
            return False
        row = self.rows[1]
        if is_like(self.rows[0], row) or is_like(line, row) or not is_like(self.rows[-1], row):
            return False
        return sorted(size[:2]) == sorted((width(row), len(self.rows) - 1))

    def goes_on(self, row: Line) -> bool:
        """A gap ends a board, unless rows are still due or all its rows are spaced out as far."""
        if header.height_in(self.header) is not None:
            return self.lacks_rows()
        first, last = self.rows[0], self.rows[-1]
        has_two_rows = len(self.rows) > 1 + (not is_like(first, row))
        if has_two_rows and row.number - last.number > last.number - self.rows[-2].number:
            return False
        is_heading = first is last and re.fullmatch(r"[\w\s,;|\u2502]+", first.text[:200])
        return bool(is_heading and first.text.strip("0")) or width(row) == width(last)

    def may_end_with(self, text: str) -> bool:
        """Whether a line that states something could be about the rows above it."""
        is_new = header.height_in(text) is None and not header.states_more(self.header)
        return bool(self.rows) and is_new and len(self.below) < _MOST_LINES_BELOW

    def next_block(self, row: Line | None = None) -> "Block":
        """What is stated between two boards is about the second only if it touches it."""
        block = Block()
        touches = row and self.below and row.number == self.below[-1].number + 1
        for stated in self.below:
            (block if touches else self).add_header(stated)
        return block

    def add_header(self, line: Line) -> None:
        self.line = self.line or line.number
        if len(self.header) < _LONGEST_HEADER:
            self.header = f"{self.header} {line.text}".strip()

    def add(self, row: Line) -> None:
        """Nothing past the limit is kept, or even split into cells."""
        self.line = self.line or row.number
        self.length += len(row.raw)
        if self.length > MAX_TEXT:
            raise LineError.at(self.line, TOO_LONG)
        if row.number - self.line > 2 * MAX_LINES or len(self.rows) > MAX_CELLS + 1:
            raise LineError.at(self.line, TOO_MANY_LINES)
        self.cells += max(symbols.least_cells(row.text), row.raw.count("\t"))
        if self.cells <= MOST_CELLS_TYPED:
            self.rows.append(row)


def blocks_in(lines: Iterable[Line], legend: Legend) -> Iterator[Block]:
    """A header begins a board. So may a title, or a gap: a blank line, a comment or a rule."""
    block, after_gap = Block(), False
    words: Line | None = None  # Since the last row.
    for line, is_row in sorted_out(lines, legend):
        text = line.text
        if is_fence(line):
            is_row = block.takes_fence(line, is_row)
            line = line._replace(text=line.raw.strip()) if is_row else line
        elif text and "edges=" in block.header[:100] and not block.rows:
            is_row = not symbols.is_comment(text)  # A graph's numbers may spell a word.
        if symbols.numbers_in(text)[1:] and block.ends_before(line):
            yield block
            block = Block()
            if text.split() == ["0", "0"]:  # It ends the input of a programming contest.
                continue
        if is_row:
            is_titled = words and (after_gap or block.has_title) and not block.lacks_rows()
            if block.rows and (block.below or is_titled or (after_gap and not block.goes_on(line))):
                done, block = block, block.next_block(line)
                yield done
            if words and block.rows:
                block.add(words)  # It is where a row should be, and will be refused as one.
            block.has_title |= bool(words) and not block.rows
            block.add(line)
            after_gap, words = False, None
        elif header.is_header(text) and block.may_end_with(text):
            block.below.append(line)
        elif header.is_header(text):
            if block.rows or (block.header and header.height_in(text) is not None):
                done, block = block, block.next_block()
                yield done
            block.add_header(line)
        elif re.search(r"\w", text) and not (block.rows and symbols.is_comment(text)):
            words = line
        else:
            after_gap = True
    block.next_block()
    if block.cells or header.height_in(block.header) is not None or "start" in block.header.lower():
        yield block
