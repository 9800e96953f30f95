"""Boards to look at: SVG and PNG. They are drawn by `views`, which loads only when asked."""

from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.board import Board
from noguess.model.position import Position
from noguess.views.limits import LONGEST_SIDE


def _picture(name: str, binary: bool) -> Format:
    def serialise(value: Board | Position) -> bytes:
        from noguess.views.pictures import picture_of

        return picture_of(value, name)

    return Format(
        name,
        each(serialise),
        Holds.ONE,
        Keeps.LOOKS,
        (f".{name}",),
        serialise_position=serialise,
        binary=binary,
        any_shape=True,
        most_columns=LONGEST_SIDE,
        most_rows=LONGEST_SIDE,
    )


SVG = _picture("svg", binary=False)
PNG = _picture("png", binary=True)
