"""`noguess click`."""

import io
import os
import re
from itertools import islice
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import From, Legend
from noguess.cli.status import Status
from noguess.files.reading import (
    Item,
    called,
    is_pasted,
    items_in,
    read_options,
    standard_input,
)
from noguess.formats import matrix
from noguess.formats.source import Source, as_path, opened
from noguess.model import revealing
from noguess.model.board import words_of
from noguess.model.errors import InputError, NoGuessError
from noguess.model.shape import parse_cell, shape_of
from noguess.notation.content import Played, View

_ROWS = re.compile(r"[MEBX1-8/\s]*")
# With any letters, so that a slip in a matrix is reported as one. Other grids have other symbols.
_LISTS = re.compile(r"""\s*\[[\s\[]*["'\u2018\u201c][^*.0{]*""")


def click(
    source: Annotated[
        str,
        typer.Argument(metavar="INPUT", help="A matrix or any other board: a file, - or itself."),
    ],
    cell: Annotated[str, typer.Argument(metavar="ROW,COL", help="The cell to click.")],
    from_: From = None,
    legend: Legend = None,
) -> Status:
    """Click one cell of an M/E/B/X matrix, as in LeetCode 529, and print the result as JSON.

    M is a covered mine, E a covered safe cell, B an open zero, 1 to 8 an open number, and X a mine
    that was hit. The matrix may be JSON, a list in single quotes, or rows such as EEE/EEM.
    """
    clicked = parse_cell(cell, "click")
    # Unlike Path.exists, this does not raise when the text is too long for a file's name.
    is_text = is_pasted(source) or (bool(_ROWS.fullmatch(source)) and not os.path.exists(source))  # noqa: PTH110
    try:
        data = source.encode(errors="replace") if is_text else _bytes_of(source)
        text = Source(io.BytesIO(data)).text()
        if from_ is None and legend is None and (_ROWS.fullmatch(text) or _LISTS.fullmatch(text)):
            console.emit(matrix.serialise(revealing.click(matrix.parse(text.upper()), clicked)))
            return Status.YES
    except InputError as error:
        raise InputError(str(error) if is_text else f"{called(source)}: {error}") from None
    found = list(islice(items_in(io.BytesIO(data), source, read_options(from_, legend)), 2))
    rows = _matrix_of(found[0])
    if len(list(islice((entry for item in found for entry in item.entries()), 2))) > 1:
        raise InputError(f"{called(source)}: A click is on one board, and this holds several.")
    console.emit(matrix.serialise(revealing.click(rows, clicked)))
    return Status.YES


def _matrix_of(item: Item) -> list[list[str]]:
    """Any other board is covered, but for its givens or the cells that its file shows open."""
    entry = next(item.entries())
    if isinstance(board := entry.value, NoGuessError):
        raise board
    if not shape_of(board).is_grid:
        raise InputError(
            f"{entry.name}: A matrix is a grid, and this is a {shape_of(board).kind} board."
        )
    if shape_of(board).holes or board.paper:
        what = "is played on paper" if board.paper else "has holes"
        raise InputError(f"{entry.name}: A matrix is a game on a full rectangle, and this {what}.")
    if isinstance(view := item.content, View) and view.position.mines is not None:
        return matrix.of_board(
            Played(shape_of(board), words_of(board).tobytes(), None, position=view.position)
        )
    return matrix.of_board(board.with_start(None) if board.given is None else board)


def _bytes_of(source: str) -> bytes:
    with standard_input() if source == "-" else opened(as_path(source)) as stream:
        return Source(stream).whole()
