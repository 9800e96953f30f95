"""The score: what a board's steps cost a player. Both kernels add it up here.

Play goes in rounds, as it does for the depth, but tells more kinds of step apart, and goes on to
the end. Each round takes every step of the easiest kind that proves anything, and costs

    proved + weight * sqrt(frontier / proved),    rounded down

where `proved` counts the cells that it proves, and `frontier` the undecided cells next to a clue.
The root is the search for a way forward: it is long when few of many cells can be proved. In a
game, zeros open their neighbours between rounds, for nothing.

No round makes a choice and every cost is a whole number, so turning a board keeps its score.
"""

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.marks import inlined

# The kinds of step, easiest first.
ONE: Final = 0  # One constraint.
PATTERN: Final = 1
PAIR: Final = 2  # Any other two constraints.
COUNTING: Final = 3  # The total, against clues that share no cell.
THREE: Final = 4
FOUR: Final = 5
MORE: Final = 6  # All that the constraints prove together.
WEIGHTS: Final = (2, 25, 50, 50, 120, 200, 350)

MOST_COUNTED: Final = 8  # The most clues that a step of COUNTING adds up.

# The patterns, in the order of `model.filters.PATTERNS`. A set of them has a bit for each.
ONE_ONE: Final = 0
ONE_TWO: Final = 1
ONE_TWO_ONE: Final = 2
ONE_TWO_TWO_ONE: Final = 3
PATTERNS: Final = 4
EVERY_STEP: Final = -1  # In place of a set: all the patterns, and all the other kinds too.

# An effort begins with how often each pattern was met, and ends with the score.
Effort = NDArray[np.int64]
SCORE: Final = PATTERNS
EFFORT: Final = SCORE + 1


@inlined
def note_round(effort: Effort, kind: int, proved: int, frontier: int) -> None:
    searched = max(frontier, proved)  # The total can prove cells beyond the frontier.
    effort[SCORE] += proved + int(math.sqrt(WEIGHTS[kind] ** 2 * searched // proved))


@inlined
def patterns_met(effort: Effort) -> int:
    return int(effort[ONE_ONE] + effort[ONE_TWO] + effort[ONE_TWO_ONE] + effort[ONE_TWO_TWO_ONE])
