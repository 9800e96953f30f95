"""What `verify` says about a board."""

from __future__ import annotations

import enum
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from noguess.model.board import Board, beginning_in_words
from noguess.model.notebook import Drawable
from noguess.model.position import Position
from noguess.model.revealing import position_on
from noguess.model.shape import Cell, Mask, shape_of


class Outcome(enum.StrEnum):
    NO_GUESS = "no-guess"
    NEEDS_GUESS = "needs-guess"
    GAVE_UP = "gave-up"
    NO_START = "no-start"  # Only in a rating, which can still measure the layout.


OUTCOMES = tuple(Outcome)  # The first three are in the order of the kernels' statuses.


class PlayResult(NamedTuple):
    """How play ended."""

    outcome: Outcome
    undecided: Mask  # By cell number.


@dataclass(frozen=True, repr=False)
class Verdict(Drawable):
    """Whether a board is no-guess from its start and, if it is not, where play gets stuck.

    A verdict is true only when the outcome is `NO_GUESS`. `starts` is None unless `start="any"` was
    asked for; then it lists the starts that work, and `board` has the first of them.
    """

    board: Board
    outcome: Outcome
    starts: tuple[Cell, ...] | None = None
    # The undecided cells by cell number, or a way to find them: a batch is judged by shortcuts that
    # do not play to the end, and most of its verdicts are never asked.
    _stuck: Mask | Callable[[Board], Mask] | None = field(default=None, compare=False)

    @property
    def start(self) -> Cell | None:
        return self.board.start

    @property
    def undecided(self) -> frozenset[Cell]:
        """The cells that cannot be proved or, after `GAVE_UP`, that had not been proved yet."""
        return frozenset(shape_of(self.board).cells(np.flatnonzero(self._undecided)))

    @property
    def position(self) -> Position:
        """What the player sees when play ends, with a flag on every mine that is proved."""
        is_mine, is_decided = self.board.layout.ravel(), ~self._undecided
        return position_on(self.board, is_decided & ~is_mine, is_decided & is_mine)

    @cached_property
    def _undecided(self) -> Mask:
        if self._stuck is None or self.outcome is Outcome.NO_GUESS:
            return ~shape_of(self.board).is_hole & (self.outcome is not Outcome.NO_GUESS)
        return self._stuck(self.board) if callable(self._stuck) else self._stuck

    def __bool__(self) -> bool:
        return self.outcome is Outcome.NO_GUESS

    def __repr__(self) -> str:
        board = self.board
        spec = shape_of(board).spec(board.mines)
        return f"<Verdict {self.outcome}: {spec} from {beginning_in_words(board)}>"


def undecided_mask(verdict: Verdict) -> Mask:
    """Its undecided cells, by cell number."""
    return verdict._undecided
