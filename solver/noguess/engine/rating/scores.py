"""Places in the row of scores that is filled in for each layout."""

from typing import Final

DEPTH: Final = 0
STALLS: Final = 1
HARD_STALLS: Final = 2  # Those that take three constraints or more.
BBBV: Final = 3
ZINI: Final = 4
OPENINGS: Final = 5
ISLANDS: Final = 6
NEEDS_TOTAL: Final = 7
STATUS: Final = 8  # As in `engine.status`. It is UNSETTLED if the host gave up.
SCORES: Final = 9

LARGEST_STEP: Final = 4  # Depths up to this are exact, and the next stands for all the rest.
HIGHER_RUNG: Final = 3  # Neither of the ladder's two lowest rungs finishes the layout.
LEAST_DEPTHS: Final = (1, 2, 3, 5, 6)  # Where each difficulty begins, and where the last has ended.
