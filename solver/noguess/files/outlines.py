"""Reading an outline that is drawn in a text file."""

import numpy as np

from noguess.formats.source import PathLike, Source, as_path, opened
from noguess.generation.request import parse_spec
from noguess.model.errors import InputError
from noguess.model.shape import Mask


def read_outline(path: PathLike | None, spec: str) -> Mask | None:
    """True for a cell, at the spec's size. A space or `~` is a hole, and all else a cell.

    Editors strip the spaces at the end of a line, so a short line is taken to end in holes.
    """
    if path is None:
        return None
    size, slash, _ = spec.partition("/")  # The mines may be a survey's range.
    shape = parse_spec(f"{size}/0" if slash else spec)[0]
    try:
        with opened(as_path(path)) as stream:
            rows = [line.raw.rstrip() for line in Source(stream).lines()]
        if any("\t" in row for row in rows):
            raise InputError("It has a tab, which may be any number of holes. Use spaces or ~.")
        while len(rows) > shape.height and not rows[-1]:
            rows.pop()
        width = max(map(len, rows), default=0)
        if width > shape.width or len(rows) != shape.height:
            raise InputError(
                f"The outline is {width}x{len(rows)}, but the board is {shape}. "
                "Give its size in the SPEC, and draw an empty row with ~."
            )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    padded = (row.ljust(shape.width) for row in rows)
    return np.array([[cell != "~" and not cell.isspace() for cell in row] for row in padded])
