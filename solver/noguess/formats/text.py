"""Plain text: a header line, the rows, and a blank line. Only the rows are needed to read it.

CSV and minesweepr's positions are read here too, as they differ only in their symbols.
"""

import io
from collections.abc import Iterator

from noguess.formats import scanning
from noguess.formats.kinds import Format, Holds, Keeps, Reader, each
from noguess.formats.scanning import Feed, Scan
from noguess.formats.source import Source, lines_of
from noguess.formats.template import INDEX, ROWS, START, Template, filled
from noguess.model.board import Board, origin_of
from noguess.model.position import Position
from noguess.model.shape import Shape, shape_of
from noguess.notation.blocks import read_lines
from noguess.notation.content import Found

_LONGEST_SCANNED = 1 << 18


def _size_header(shape: Shape, mines: int) -> str:
    header = f"# {shape}/{mines}" if shape.is_grid else f"# {shape}/{mines} shape={shape.kind}"
    if edges := shape.fields().get("edges"):
        header += f" edges={','.join(f'{one}-{other}' for one, other in edges)}"
    return header


def _header(board: Board) -> str:
    """The line above a board, with a template's gaps for the start and the index."""
    words = [_size_header(shape_of(board), board.mines)]
    words += [f"start={START}"] if board.start else []
    if origin := origin_of(board):
        words += [f"seed={origin.seed} index={INDEX} method={origin.method}"]
        words += [] if origin.proposals is None else [f"proposals={origin.proposals}"]
        words += [f"start-rule={origin.start}"] if isinstance(origin.start, str) else []
        words += [f"first-click={origin.first_click}", str(origin.filters)]
        words += [f"release={origin.release}"]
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
        yield from read_lines(source.lines(), source.format)
        return
    # For as long as the text is just what we would write, a blank line is sure to end a board.
    feed, count = Feed(source), 0
    while piece := feed.peek(b"\n\n", _LONGEST_SCANNED):
        lines = lines_of(io.BytesIO(piece), "utf-8", feed.line)
        found = next(read_lines(lines, None), None)
        if not found or not isinstance(board := found.content, Board):
            break
        if template(board).fill(board) != piece:
            break
        feed.skip(piece)
        yield found
        if (count := count + 1) >= scanning.BOARDS_BEFORE_SCANNING and shape_of(board).is_grid:
            yield from feed.stacks(_pattern(board), b"\n\n")
    yield from read_lines(feed.rest(), None)


def _pattern(board: Board) -> Scan:
    start = f"{scanning.START_ROW},{scanning.START_COLUMN}"
    if board.start and (origin := origin_of(board)) and not isinstance(origin.start, str):
        start = f"{board.start[0]},{board.start[1]}"  # Another start would be another origin.
    gaps = {START: start, INDEX: scanning.INDEX, ROWS: scanning.ROWS}
    text = template(board).text.translate(str.maketrans(gaps))
    return Scan(text.replace(f"/{board.mines}", f"/{scanning.MINES}", 1), "\n", board)


READERS = [Reader(name, Source.is_text, _read) for name in ("text", "csv", "minesweepr")]
