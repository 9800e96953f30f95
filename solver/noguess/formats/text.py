"""Plain text: a header line, the rows, and a blank line. Only the rows are needed to read it.

CSV and minesweepr's positions are read here too, as they differ only in their symbols.
"""

import re
from collections.abc import Iterable, Iterator

from noguess.formats import scanning
from noguess.formats.cursor import Cursor
from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.scanning import Form
from noguess.formats.source import Source
from noguess.formats.template import INDEX, MINES, ROWS, START, Template, filled
from noguess.model.board import Board, origin_of
from noguess.model.position import Position
from noguess.model.shape import Shape, shape_of
from noguess.model.starts import start_text
from noguess.notation.content import Found, LineError, ReadOptions
from noguess.notation.header import GIVEN
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_MANY_LINES, Line

_LONGEST_SCANNED = 1 << 18
# N lines in a row, after any comments, that are all rows or all single words. No board can end
# among them, so a large N shows at once that one board has too many lines.
_UNBROKEN = (
    r"(?i)(?:#.*\n|\n)*+(?:(?:[ ,;|]*+[*.0-9xhf?][*.0-9xhf? \t,;|]*+\n){N}+|(?:[a-z]++\n){N}+)"
)


def _read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    from noguess.notation.readings import read_lines  # Writing a board does without all this.

    return read_lines(lines, options)


def _size_header(shape: Shape, mines: int | str | None) -> str:
    header = f"# {shape}/{'?' if mines is None else mines}"
    header += "" if shape.is_grid else f" shape={shape.kind}"
    if edges := shape.fields().get("edges"):
        header += f" edges={','.join(f'{one}-{other}' for one, other in edges)}"
    return header


def _header(board: Board) -> str:
    """The line above a board, with a template's gaps for the mines, the start and the index."""
    words = [_size_header(shape_of(board), MINES)]
    words += [f"start={START}"] if board.start else []
    if board.given is not None:
        words += [f"start={GIVEN}{';'.join(map(start_text, board.given))}"]
        words += ["paper=true" * board.paper, "tells-total=false" * (not board.tells_total)]
    if origin := origin_of(board):
        words += [f"seed={origin.seed} index={INDEX} method={origin.method}"]
        words += [] if origin.proposals is None else [f"proposals={origin.proposals}"]
        if origin.derivation:
            words += [str(origin.derivation)]
        elif not origin.filters.puzzle:
            words += [f"start-rule={origin.start}"] if isinstance(origin.start, str) else []
            words += [f"first-click={origin.first_click}"]
        words += [str(origin.filters), f"release={origin.release}"]
    return " ".join(filter(None, words))


def template(board: Board) -> Template:
    return Template(f"{_header(board)}\n{ROWS}\n\n", "\n")


def _serialise_position(position: Position) -> bytes:
    return f"{_size_header(shape_of(position), position.mines)}\n{position}\n\n".encode()


TEXT = Format(
    "text",
    filled(template),
    Holds.STREAM,
    Keeps.ORIGIN,
    (".txt", ".text"),
    serialise_position=_serialise_position,
    any_shape=True,
)


def _serialise_csv(board: Board) -> bytes:
    return "".join(f"{','.join(map(str, row))}\n" for row in board.numbers.tolist()).encode()


CSV = Format("csv", each(_serialise_csv), Holds.ONE, Keeps.MINES, (".csv",))


def _read(source: Source) -> Iterator[Found]:
    if not source.head.startswith(b"# ") or source.format not in (None, "text"):
        yield from _read_typed(source.cursor(), source.options)
        return
    # For as long as the text is just what we would write, a blank line is sure to end a board.
    cursor, count = source.cursor(), 0
    while piece := cursor.peek("\n\n", _LONGEST_SCANNED):
        lines = Cursor(iter([piece]), cursor.line).lines()
        found = next(_read_lines(lines, source.options), None)
        if not found or not isinstance(board := found.content, Board):
            break
        if template(board).fill(board) != piece.encode():
            break
        cursor.advance(len(piece))
        yield found
        if (count := count + 1) >= scanning.BOARDS_BEFORE_SCANNING and scanning.can_scan(board):
            yield from scanning.scan(cursor, _form_of(board), "\n\n")
    yield from _read_typed(cursor, source.options)


def _read_typed(cursor: Cursor, options: ReadOptions) -> Iterator[Found]:
    """Millions of lines take seconds to refuse one by one, so look ahead for them first."""

    def is_unbroken(lines: int) -> bool:
        return bool(re.compile(_UNBROKEN.replace("N", str(lines))).match(cursor.text, cursor.at))

    cursor.peek("\n", MAX_TEXT)
    if is_unbroken(2000):
        cursor.read_more(MAX_TEXT)
        if is_unbroken(2 * MAX_LINES + 2):
            raise LineError.at(cursor.line, TOO_MANY_LINES)
    yield from _read_lines(cursor.lines(), options)


def _form_of(board: Board) -> Form:
    start = f"{scanning.START_ROW},{scanning.START_COLUMN}"
    if board.start and (origin := origin_of(board)) and not isinstance(origin.start, str):
        start = f"{board.start[0]},{board.start[1]}"  # Another start would be another origin.
    gaps = {START: start, INDEX: scanning.INDEX, MINES: scanning.MINES, ROWS: scanning.ROWS}
    return Form(template(board).text.translate(str.maketrans(gaps)), "\n", board)


READER = Reader(lambda source: True, _read)
