"""What a click finds in a kind or a cruel game."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import BLANK, CLICK, COVERED, LUCKS, NO, POSITION
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.packing import pack
from noguess.model.shape import Cell, shape_of


class Luck(NamedTuple):
    """It has no state: a draw depends only on the seed, the index, what shows and the click."""

    name: str
    seed: int
    index: int  # type: ignore[assignment]
    timeout: float

    def decide(
        self, board: Board, numbers: NDArray[np.int8], shown: NDArray[np.int8], cell: Cell
    ) -> tuple[Board, bool]:
        """The board on which a covered cell is to be opened, and whether that is a forced guess.

        `numbers` are the board's and `shown` is the view, both by cell number.
        """
        shape, drawn = shape_of(board), numbers.copy()
        if shape.holes:
            shown = np.where(shape.is_hole, np.int8(BLANK), shown)
        position = structs.struct(POSITION, shape, mines=board.mines, view=shown)
        fields = {"luck": LUCKS.index(self.name), "seed": self.seed, "index": self.index}
        click = structs.struct(CLICK, None, row=cell[0], column=cell[1], **fields)
        with engine_for(shape, Deadline(self.timeout)) as engine:
            is_forced = engine.call("redraw", position, click, drawn) == NO
        if not is_forced and drawn.tobytes() == numbers.tobytes():
            return board, False
        packed = pack(shape, drawn.reshape(1, shape.height, shape.width) == COVERED).tobytes()
        is_first = board.given is None and not (shown >= 0).any()  # Its start may now be a mine.
        start = cell if is_first else board.start
        return replace(board, _packed=packed, start=start, _origin=None), is_forced
