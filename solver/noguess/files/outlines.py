"""Reading an outline that is drawn in a text file."""

import numpy as np

from noguess.formats.source import PathLike, Source, as_path, opened
from noguess.generation.request import parse_spec
from noguess.model.errors import InputError, brief
from noguess.model.shape import Mask, Shape
from noguess.model.wording import listed
from noguess.notation import symbols
from noguess.notation.symbols import BLANK

_HOLES = {"~", BLANK}
_BACKGROUNDS = {".", "-", "_", "0", "false", "\N{MIDDLE DOT}"}


def read_outline(path: PathLike | None, spec: str) -> Mask | None:
    """True for a cell, at the spec's size."""
    if path is None:
        return None
    size, slash, _ = spec.partition("/")  # The mines may be a survey's range.
    shape = parse_spec(f"{size}/0" if slash else spec)[0]
    try:
        with opened(as_path(path)) as stream:
            if not (source := Source(stream)).is_text:
                raise InputError("This is not a text file. Draw the outline with # and ~.")
            lines = [line.raw.rstrip("\n") for line in source.lines() if line.raw[:3] != "```"]
        rows = _rows(lines, shape)
        holes = _holes(rows)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return np.array([[cell not in holes for cell in row] for row in rows])


def _rows(lines: list[str], shape: Shape) -> list[list[str]]:
    """The symbols of each row. Editors strip the ends of lines, so a short one ends in blanks."""
    while len(lines) > shape.height and not lines[-1].strip(" \t,;"):
        lines.pop()
    spare = max(len(lines) - shape.height, 0)  # Only so many can be titles.
    if all(symbols.is_title(line) or not line.strip(" \t,;") for line in lines[:spare]):
        lines = lines[spare:]
    lines = list(map(symbols.plain, lines))
    delimiter = next((mark for mark in ",;\t" if any(mark in line for line in lines)), "")
    if delimiter:
        fields = (line.lower().split(delimiter) for line in lines if line.strip(" "))
        rows = [list(map(symbols.symbol_of, row)) for row in fields]
        if stray := next((cell for row in rows for cell in row if not symbols.is_cell(cell)), ""):
            between = "tabs" if delimiter == "\t" else brief(delimiter)
            raise InputError(f"{brief(stray)} is not one cell between {between}. A hole is ~.")
    else:
        lines = [line.rstrip() for line in lines]
        is_spaced = not any(line[1::2].strip() for line in lines)
        step = 2 if is_spaced and max(map(len, lines), default=0) > shape.width else 1
        rows = [list(map(symbols.symbol_of, line[::step])) for line in lines]
    width = max((at for row in rows for at, cell in enumerate(row, 1) if cell != BLANK), default=0)
    if delimiter and max(map(len, rows)) < shape.width:  # No editor strips commas.
        width = max(map(len, rows))
    elif width <= shape.width and len(rows) == shape.height:
        return [(row + [BLANK] * shape.width)[: shape.width] for row in rows]
    raise InputError(
        f"The outline is {width}x{len(rows)}, but the board is {shape}. "
        "Give its size in the SPEC, and draw an empty row with ~."
    )


def _holes(rows: list[list[str]]) -> set[str]:
    """The symbols that are holes. Without a blank or a ~, one of two symbols must be."""
    used = set().union(*rows)
    drawn = used - _HOLES
    background = drawn & _BACKGROUNDS
    if len(drawn) < 2 or "~" in used or (BLANK in used and not background):
        return _HOLES
    corners = {rows[row][column] for row in (0, -1) for column in (0, -1)}
    # Dots among corners of # are as likely a room's floor as holes, but 0 is always false.
    if len(used) == 2 and len(background) == 1 and background <= corners | {"0", "false"}:
        return background
    names = listed(sorted("blanks" if cell == BLANK else brief(cell) for cell in used), "symbol")
    raise InputError(
        f"It is drawn in {names}, and does not say which is a hole. Write ~ for those."
    )
