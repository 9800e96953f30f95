"""The `fast` engine's way to play one board from many starts."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from noguess.engine.native.blocks import laid_out
from noguess.deduction.fast import FastEngine
from noguess.deduction.verdict import OUTCOMES, Outcome
from noguess.engine import status
from noguess.engine.arrays import NO_CELL
from noguess.engine.table import explore
from noguess.engine.table.explore import SUMMARY_SIZE, UNDECIDED, WIDEST
from noguess.engine.table.play import cover, play_on
from noguess.engine.table.state import MINES_LEFT, SAFE_LEFT
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words, unpack
from noguess.model.revealing import reveal
from noguess.model.shape import Mask, Shape


class FastExplorer:
    """Plays a layout from one start after another. It takes over the engine's scratch space.

    The caller marks in `works` the starts that it finds to work. A play ends on opening one.
    """

    def __init__(self, engine: FastEngine, layout: Words, works: Mask, deadline: Deadline) -> None:
        self._engine, self._deadline = engine, deadline
        player = engine.table_player
        player.layout[: len(layout)] = layout
        self._table = player.table
        self._base, self._end = np.zeros((2, SUMMARY_SIZE), np.int64)
        self._explorer = laid_out(explore.Explorer(player, works, self._base, self._end))
        cover(player)
        self._base[UNDECIDED] = self._undecided_count

    def play(self, start: int) -> tuple[Outcome, NDArray[np.int32]]:
        """How play ends, and the cells that it decides. The next play overwrites those."""
        result = explore.explore(self._explorer, start)
        try:
            while result == status.PAUSED:
                self._deadline.check()
                result = explore.explore(self._explorer, NO_CELL)
            if result == status.UNSETTLED:
                result = play_on(self._engine.table_player, self._table.decided[:0], True)
                outcome = self._engine.finish(result, self._deadline)
                self._end[WIDEST] = len(self._table.kind)  # Nothing is known of the witnesses now.
                self._end[UNDECIDED] = self._undecided_count
            else:
                outcome = OUTCOMES[result]
        except GaveUpError:
            outcome = Outcome.GAVE_UP
        return outcome, self._table.decided[self._undecided_count : self._base[UNDECIDED]]

    @contextmanager
    def head_start(self) -> Iterator[None]:
        """Within this, each play begins with all that the last one decided before it got stuck."""
        covered = self._base.copy()
        self._base[:] = self._end
        yield
        self._base[:] = covered

    @property
    def _undecided_count(self) -> int:
        return int(self._table.counters[SAFE_LEFT] + self._table.counters[MINES_LEFT])


def every_opening_works(
    engine: FastEngine, shape: Shape, layout: Words, deadline: Deadline
) -> bool:
    """Whether a layout is no-guess from each of its zeros. Raises if time runs out."""
    mines = unpack(shape, layout[None])[0]
    is_zero = ((shape.count_around(mines) == 0) & ~mines).ravel() & ~shape.is_hole
    works, covered = np.zeros(shape.size, np.bool_), np.ones(shape.size, np.bool_)
    explorer = FastExplorer(engine, layout, works, deadline)
    for zero in np.flatnonzero(is_zero).tolist():
        if covered[zero]:
            deadline.check()
            outcome, _ = explorer.play(zero)
            if outcome is Outcome.GAVE_UP:
                raise GaveUpError
            if outcome is Outcome.NEEDS_GUESS:
                return False
            works[zero] = True
            reveal(shape, is_zero, covered, zero)
    return True
