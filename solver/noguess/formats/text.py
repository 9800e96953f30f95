"""Plain text: a header line, the rows, and a blank line. Only the rows are needed to read it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from noguess.formats.records import board_from
from noguess.formats.source import Found, Line
from noguess.formats.template import INDEX, ROWS, START, Template
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.shape import MAX_CELLS, parse_cell

_SIZE = re.compile(r"#\s*(\d{1,9})x(\d{1,9})/(\d{1,9})\b", re.ASCII)
_FIELD = re.compile(r"\b([a-z-]{1,20})\s?=\s?(\d+, \d+|\S+)", re.ASCII)
_BETWEEN_CELLS = str.maketrans("", "", " \t\N{NO-BREAK SPACE}")


def template(board: Board) -> Template:
    header = f"# {board._shape}/{board.mines}"
    if board.start:
        header += f" start={START}"
    if origin := board._origin:
        header += f" seed={origin.seed} index={INDEX} method={origin.method}"
        if isinstance(origin.start, str):
            header += f" start-rule={origin.start}"
        header += f" first-click={origin.first_click} release={origin.release}"
    return Template(f"{header}\n{ROWS}\n\n", "\n")


@dataclass
class _Block:
    """The lines of one board."""

    line: int
    header: str = ""
    height: int | None = None  # If the header states it.
    rows: list[str] = field(default_factory=list)
    cells: int = 0
    spaced: bool = False  # Whether its rows have blank lines between them.

    def goes_on(self, row: str, after_blank: bool) -> bool:
        """A blank line ends a board, unless rows are still due or the whole file is spaced out."""
        if not after_blank or not self.rows:
            return True
        if self.height is not None:
            return len(self.rows) < self.height
        self.spaced |= len(self.rows) == 1
        return self.spaced and len(row) == len(self.rows[0])

    def add(self, row: str) -> None:
        self.cells += len(row)
        if self.cells <= MAX_CELLS:
            self.rows.append(row)


def read(lines: Iterable[Line]) -> Iterator[Found]:
    for block in _blocks(lines):
        try:
            yield Found(block.line, _parse(block))
        except InputError as error:
            yield Found(block.line, error)


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    block: _Block | None = None
    after_blank = False
    for number, text in lines:
        if text.startswith("#") and text.strip("#*.012345678"):  # Otherwise it is a faulty row.
            header, size = text.lower(), _SIZE.match(text.lower())
            if size or "start" in dict(_FIELD.findall(header)):  # Any other is a comment.
                if block:
                    yield block
                block = _Block(number, header, int(size[2]) if size else None)
        elif row := text.translate(_BETWEEN_CELLS):
            if block and not block.goes_on(row, after_blank):
                yield block
                block = None
            block = block or _Block(number)
            block.add(row)
            after_blank = False
        else:
            after_blank = True
    if block:
        yield block


def _parse(block: _Block) -> Board:
    if block.cells > MAX_CELLS:
        raise InputError(f"The board has {block.cells:,} cells, and the limit is {MAX_CELLS:,}.")
    if not block.rows:
        raise InputError("The header has no rows after it.")

    fields = dict(_FIELD.findall(block.header))
    record: dict[str, Any] = {"rows": block.rows}
    if size := _SIZE.match(block.header):
        record.update(zip(("width", "height", "mines"), map(int, size.groups()), strict=True))
    if "start" in fields:
        record["start"] = parse_cell(fields["start"], "start")
    for key in ("seed", "index", "method", "release"):
        value = fields.get(key, "")
        record[key] = int(value) if value.isdecimal() and len(value) < 20 else value
    record["request"] = {
        "start": fields.get("start-rule", record.get("start")),
        "first_click": fields.get("first-click"),
    }
    return board_from(record)
