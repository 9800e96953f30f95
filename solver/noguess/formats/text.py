"""Plain text: a header line, the rows, and a blank line. Only the rows are needed to read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from noguess.formats import header
from noguess.formats.content import Content, Found, attempt
from noguess.formats.kinds import Format, Holds, Keeps, Reader
from noguess.formats.records import content_of
from noguess.formats.source import Line, Source
from noguess.formats.template import ROWS, Template, filled
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.model.shape import MAX_CELLS

_BETWEEN_CELLS = str.maketrans("", "", " \t\N{NO-BREAK SPACE}")


def template(board: Board) -> Template:
    return Template(f"{header.of_board(board)}\n{ROWS}\n\n", "\n")


def _spell_position(position: Position) -> bytes:
    return f"{header.of_size(position._shape, position.mines)}\n{position}\n\n".encode()


TEXT = Format(
    "text",
    filled(template),
    Holds.STREAM,
    Keeps.ORIGIN,
    (".txt", ".text"),
    spell_position=_spell_position,
    any_shape=True,
)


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


def _read(source: Source) -> Iterator[Found]:
    return (attempt(block.line, _parse, block) for block in _blocks(source.lines()))


READER = Reader("text", Source.is_text, _read)


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    block: _Block | None = None
    after_blank = False
    for number, text, _ in lines:
        if text.startswith("#") and text.strip("#*.012345678"):  # Otherwise it is a faulty row.
            if header.is_header(text):  # Any other is a comment.
                if block:
                    yield block
                block = _Block(number, text, header.height_in(text))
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


def _parse(block: _Block) -> Content:
    if block.cells > MAX_CELLS:
        raise InputError(f"The board has {block.cells:,} cells, and the limit is {MAX_CELLS:,}.")
    if not block.rows:
        raise InputError("The header has no rows after it.")

    record = header.record_in(block.header) | {"rows": block.rows}
    if set("".join(block.rows)) & set("HF" if "edges" in record else "HFx?"):
        record["view"] = [
            row.translate(str.maketrans("x?.*", "HH0F")) for row in record.pop("rows")
        ]
    return content_of(record)
