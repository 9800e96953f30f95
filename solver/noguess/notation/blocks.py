"""Splitting plain text into blocks: the rows of one board, with what is stated about them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from noguess.model.errors import InputError
from noguess.model.shape import MAX_CELLS
from noguess.notation import grids, header, symbols
from noguess.notation.content import Content, Found, Legend, LineError, ReadOptions, attempt
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line

_BETWEEN_ROWS = re.compile(r"[\s/|,;]+")  # Where they are all on one line.
_LONGEST_JOINED = 1000  # For a header that runs over several lines.
_MOST_LINES_BELOW = 3
_MOST_CELLS_TYPED = MAX_CELLS + MAX_CELLS // 10  # With room for a spreadsheet's labels and margins.


def read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    return (attempt(block.line, _parse, block, options) for block in _blocks(lines, options))


@dataclass
class _Block:
    """The lines of one board."""

    line: int = 0
    header: str = ""
    title: Line | None = None  # The last line of words above it.
    repeats: int = 0  # Of that line, which may turn out to be rows of / or ~.
    rows: list[Line] = field(default_factory=list)
    cells: int = 0  # At least.
    length: int = 0
    below: list[Line] = field(default_factory=list)  # Such as `start: 0,1`, after the rows.

    def takes_as_row(self, text: str, legend: Legend) -> bool:
        if symbols.is_plain_row(text):
            return True
        if text.startswith("#") and header.is_header(text):
            return False
        if "edges=" in self.header[:100] and not self.rows:  # A graph's numbers may spell a word.
            return not symbols.is_comment(text)
        if not symbols.is_title(text) or (
            legend and symbols.is_row(text, "".join(legend) + "012345678.?*")
        ):
            return True
        return bool(self.rows) and symbols.is_spoilt_row(text, self.rows[-1].text)

    def lacks_rows(self) -> bool:
        return len(self.rows) < (header.height_in(self.header) or 0)

    def has_its_size(self) -> bool:
        """Whether it has all the rows that a first line such as `2 3` promises."""
        if len(self.rows) < 2 or len(size := symbols.numbers_in(self.rows[0].text)) < 2:
            return False
        row = self.rows[1].text
        width = symbols.width(row)
        is_no_row = width != symbols.width(self.rows[0].text) or width == len(row)
        return is_no_row and sorted(size[:2]) == sorted((width, len(self.rows) - 1))

    def goes_on(self, row: Line) -> bool:
        """A gap ends a board, unless rows are still due or all its rows are spaced out as far."""
        if not self.rows or header.height_in(self.header) is not None:
            return not self.rows or self.lacks_rows()
        first, last, width = self.rows[0], self.rows[-1], symbols.width(row.text)
        has_two_rows = len(self.rows) > 1 + (symbols.width(first.text) != width)
        if has_two_rows and row.number - last.number > last.number - self.rows[-2].number:
            return False
        is_heading = first is last and re.fullmatch(r"[\d\s,;|]*[1-9][\d\s,;|]*", first.text[:200])
        return bool(is_heading) or width == symbols.width(last.text)

    def may_end_with(self, text: str) -> bool:
        """Whether a line that states something could be about the rows above it."""
        is_new = header.height_in(text) is None and not header.states_more(self.header)
        return bool(self.rows) and is_new and len(self.below) < _MOST_LINES_BELOW

    def next_block(self, line: Line | None) -> "_Block":
        """What is stated between two boards is about the second only if it touches it."""
        block = _Block()
        touches = line and self.below and line.number == self.below[-1].number + 1
        for stated in self.below:
            (block if touches else self).add_header(stated)
        return block

    def add_header(self, line: Line) -> None:
        self.line = self.line or line.number
        if len(self.header) < _LONGEST_JOINED:
            self.header = f"{self.header} {line.text}".strip()

    def add(self, row: Line) -> None:
        """Nothing past the limit is kept, or even split into cells."""
        if self.title and not self.cells and self.title.number == row.number - 1:
            if symbols.is_spoilt_row(self.title.text, row.text):
                self.rows += [self.title] * (1 + self.repeats)
            elif set(row.text) == {"-"} and not symbols.is_comment(self.title.text):
                return  # The title's underline.
        self.line = self.line or row.number
        self.length += len(row.raw)
        if self.length > MAX_TEXT:
            raise LineError.at(self.line, TOO_LONG)
        if row.number - self.line > 2 * MAX_LINES or len(self.rows) > MAX_CELLS + 1:
            raise LineError.at(self.line, TOO_MANY_LINES)
        self.cells += max(symbols.least_cells(row.text), row.raw.count("\t"))
        if self.cells <= _MOST_CELLS_TYPED:
            self.rows.append(row)


def _blocks(lines: Iterable[Line], options: ReadOptions) -> Iterator[_Block]:
    """A header begins a board. So may a title, or a gap: a blank line, a comment or a rule."""
    block, after_gap = _Block(), False
    for line in lines:
        if block.lacks_rows() and line.raw.strip() == "~~~":  # Holes, and not a Markdown fence.
            line = line._replace(text="~~~")
        text = line.text
        if symbols.numbers_in(text)[1:] and block.has_its_size():
            yield block
            block = _Block()
            if text.split() == ["0", "0"]:  # It ends the input of a programming contest.
                continue
        if not text and line.raw.count("\t") < 2:  # With tabs, it is a spreadsheet's empty row.
            after_gap = True
        elif block.takes_as_row(text, options.legend):
            if block.below or (after_gap and not block.goes_on(line)):
                done, block = block, block.next_block(line)
                yield done
            block.add(line)
            after_gap = False
        elif header.is_header(text):
            if block.may_end_with(text):
                block.below.append(line)
                continue
            if block.rows or (block.header and header.height_in(text) is not None):
                done, block = block, block.next_block(None)
                yield done
            block.add_header(line)
        elif not block.rows:
            block.repeats = block.repeats + 1 if block.title and block.title.text == text else 0
            block.title = line
        elif symbols.is_comment(text):
            after_gap = True
        elif (after_gap or block.title or block.below) and not block.lacks_rows():
            done, block = block, block.next_block(None)
            yield done
            block.title = line
        else:
            block.add(line)  # It is where a row should be, and will be refused as one.
    block.next_block(None)
    if block.cells or header.height_in(block.header) is not None or "start" in block.header.lower():
        yield block


def _parse(block: _Block, options: ReadOptions) -> Content:
    if block.cells > _MOST_CELLS_TYPED:
        raise InputError(f"The board has more cells than the limit of {MAX_CELLS:,}.")
    if not block.rows:
        raise InputError("The header has no rows after it.")
    rows, record = block.rows, header.record_in(block.header)
    if options.format == "minesweepr":  # There, any space ends a row.
        rows = [Line(line.number, row) for line in rows for row in line.text.split()]
    elif len(rows) == 1 and record.get("height") != 1:
        rows = _rows_in(rows[0])
    return grids.parse(rows, record, options)


def _rows_in(line: Line) -> list[Line]:
    """A lone line may be one row, or several, as in `..*/...`."""
    words = _BETWEEN_ROWS.split(line.text.strip("|,;"), MAX_CELLS)
    if all(len(word) > 1 and not symbols.named(word) for word in words):
        return [Line(line.number, word) for word in words]
    return [line]
