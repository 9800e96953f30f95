"""What the loops that rate layouts ask of a kernel, whichever one it is.

A *rater* adds to a player the scratch space to find a layout's depth, and a *scorer* adds to a
rater that for its score.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens
from noguess.engine.marks import by_class
from noguess.engine.player import Player
from noguess.engine.rating.effort import Effort
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.tally import Tally


class Rater(Protocol):
    @property
    def player(self) -> Player: ...

    @property
    def tally(self) -> Tally: ...


class Scorer(Protocol):
    @property
    def rater(self) -> Rater: ...

    @property
    def effort(self) -> Effort: ...


class Clicker(Protocol):
    @property
    def player(self) -> Player: ...


@by_class
def climb(rater: Rater, givens: Givens, deepest: int, counts_stalls: bool, resumes: bool) -> bool:
    """Play the player's layout with steps of up to `deepest` constraints, and fill in the tally.

    If they do not finish it, its depth is one more than `deepest`. Returns False if it has paused:
    to go on from there, call it again with `resumes`.
    """
    raise NotImplementedError


@by_class
def score(scorer: Scorer, givens: Givens, allowed: int, resumes: bool) -> int:
    """Play the player's layout, fill in the effort, and return a status.

    Unless `allowed` is EVERY_STEP, play uses only single clues and that set of patterns. After
    PAUSED, call it again with `resumes`.
    """
    raise NotImplementedError


@by_class
def count_bbbv(rater: Rater, facts: CellFacts) -> int:
    """The 3BV of the player's layout."""
    raise NotImplementedError


@by_class
def count_clicks(clicker: Clicker, scores: NDArray[np.int32]) -> None:
    """Fill in the 3BV, ZiNi, openings and islands of the player's layout. Small frames only."""
    raise NotImplementedError


@by_class
def lowest_rung(rater: Rater, givens: Givens) -> int:
    """The lowest rung of the ladder that finishes the player's layout: 1, 2 or HIGHER_RUNG.

    Unlike a rating's depth, these rungs never use the mine total.
    """
    raise NotImplementedError
