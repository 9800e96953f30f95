"""`noguess click`."""

import os
import re
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.status import Status
from noguess.formats import matrix
from noguess.formats.reading import standard_input
from noguess.formats.source import MAX_TEXT, TOO_LONG, Source, as_path, opened
from noguess.model import revealing
from noguess.model.errors import InputError
from noguess.model.shape import parse_cell

_PASTED = re.compile(r"\s*\[.*|[MEBX1-8/\s]+", re.DOTALL)


def click(
    source: Annotated[
        str,
        typer.Argument(metavar="INPUT", help="A file, - for standard input, or the matrix itself."),
    ],
    cell: Annotated[str, typer.Argument(metavar="ROW,COL", help="The cell to click.")],
) -> Status:
    """Click one cell of an M/E/B/X matrix, as in LeetCode 529, and print the result as JSON."""
    clicked = parse_cell(cell, "click")
    # Unlike Path.exists, this does not raise when the text is too long for a file's name.
    if _PASTED.fullmatch(source) and not os.path.exists(source):  # noqa: PTH110
        after = revealing.click(matrix.parse(source), clicked)
    else:
        try:
            after = revealing.click(matrix.parse(_text_of(source)), clicked)
        except InputError as error:
            raise InputError(f"{'standard input' if source == '-' else source}: {error}") from None
    console.emit(matrix.spell(after))
    return Status.YES


def _text_of(source: str) -> str:
    lines, length = [], 0
    with standard_input() if source == "-" else opened(as_path(source)) as stream:
        for line in Source(stream).lines():
            lines.append(line.text)
            length += len(line.text) + 1
            if length > MAX_TEXT:
                raise InputError(TOO_LONG)
    return "\n".join(lines)
