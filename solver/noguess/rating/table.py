"""Ratings as a table of numbers, with a row for each board. What is unknown is 0."""

import enum
from itertools import pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine import status
from noguess.engine.interface import PATTERNS
from noguess.engine.rating import scores

Table = NDArray[np.int32]

# The columns that only a no-guess board has, and those that every layout has.
OF_PLAY: Final = {
    "depth": scores.DEPTH,
    "needs_total": scores.NEEDS_TOTAL,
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

# These take another play, so they are in a table of their own, which is made only when asked for.
# A row is a kernel's effort: the count of each pattern, and then the score.
OF_EFFORT: Final = ("score", "patterns")
OUT_OF_TIME: Final = -1  # In place of a score.


class Difficulty(enum.StrEnum):
    """A board's depth in a word. Members compare as their text does, so sort boards by depth."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXTREME = "extreme"


DIFFICULTY_AT: Final = {
    depth: difficulty
    for difficulty, depths in zip(Difficulty, pairwise(scores.LEAST_DEPTHS), strict=True)
    for depth in range(*depths)
}


def empty_table(count: int) -> Table:
    return np.zeros((count, scores.SCORES), np.int32)


def measures_in(row: list[int]) -> dict[str, int]:
    return {key: row[column] for key, column in OF_LAYOUT.items()}


def effort_in(row: list[int]) -> dict[str, Any]:
    """A no-guess board's row of effort, by the keys OF_EFFORT. They are None if time ran out."""
    *counts, score = row
    if score == OUT_OF_TIME:
        return dict.fromkeys(OF_EFFORT)
    patterns = {name: count for name, count in zip(PATTERNS, counts, strict=True) if count}
    return {"score": score, "patterns": patterns}


def fields_in(row: list[int]) -> dict[str, Any]:
    """A row by its KEYS."""
    if row[scores.STATUS] != status.NO_GUESS:
        return dict.fromkeys(KEYS) | measures_in(row)
    fields: dict[str, Any] = {"difficulty": DIFFICULTY_AT[row[scores.DEPTH]]}
    fields |= {key: row[column] for key, column in OF_PLAY.items()}
    return fields | {"needs_total": bool(row[scores.NEEDS_TOTAL])} | measures_in(row)
