"""Ratings as a table of numbers, with a row for each board. What is unknown is 0."""

import enum
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from noguess.kernels import status
from noguess.kernels.rating import scores

Table = NDArray[np.int32]

# A row begins with the kernels' scores, and goes on with these.
NEEDS_TOTAL: Final = scores.SCORES
STATUS: Final = NEEDS_TOTAL + 1  # As in `kernels.status`, where UNSETTLED means that time ran out.


# The columns that only a no-guess board has, and those that every layout has.
OF_PLAY: Final = {
    "depth": scores.DEPTH,
    "needs_total": NEEDS_TOTAL,
    "stalls": scores.STALLS,
    "hard_stalls": scores.HARD_STALLS,
}
OF_LAYOUT: Final = {
    "bbbv": scores.BBBV,
    "zini": scores.ZINI,
    "openings": scores.OPENINGS,
    "islands": scores.ISLANDS,
}
KEYS: Final = ("difficulty", *OF_PLAY, *OF_LAYOUT)


class Difficulty(enum.StrEnum):
    """A board's depth in a word. Members compare as their text does, so sort boards by depth."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXTREME = "extreme"


DIFFICULTY_AT: Final = {
    1: Difficulty.EASY,
    2: Difficulty.MEDIUM,
    3: Difficulty.HARD,
    4: Difficulty.HARD,
    5: Difficulty.EXTREME,
}


def empty_table(count: int) -> Table:
    return np.zeros((count, STATUS + 1), np.int32)


def measures_in(row: list[int]) -> dict[str, int]:
    return {key: row[column] for key, column in OF_LAYOUT.items()}


def fields_in(row: list[int]) -> dict[str, Any]:
    """A row by its KEYS."""
    if row[STATUS] != status.NO_GUESS:
        return dict.fromkeys(KEYS) | measures_in(row)
    fields: dict[str, Any] = {"difficulty": DIFFICULTY_AT[row[scores.DEPTH]]}
    fields |= {key: row[column] for key, column in OF_PLAY.items()}
    return fields | {"needs_total": bool(row[NEEDS_TOTAL])} | measures_in(row)
