"""What both kernels record as they play."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.marks import inlined
from noguess.engine.rating.scores import DEPTH, HARD_STALLS, STALLS

Tally = NDArray[np.int64]

# A tally begins with the scores of play, and goes on with these places.
WORK: Final = 3  # Steps taken, as `status.STEPS_PER_CALL` counts them.
TALLY: Final = 4


@inlined
def clear(tally: Tally) -> None:
    tally[DEPTH] = 1
    tally[STALLS] = tally[HARD_STALLS] = tally[WORK] = 0


@inlined
def note_stall(tally: Tally, constraints: int) -> None:
    """Record a stall: a point at which no step has fewer than so many `constraints`."""
    tally[DEPTH] = max(tally[DEPTH], constraints)
    tally[STALLS] += 1
    tally[HARD_STALLS] += constraints > 2
