"""The risk that a guess shares with a 50:50, and that would have to be run anyway.

Two layouts are *twins* if they differ by moving mines from the cells `a` to the cells `b`, and all
the cells that would see the difference, `*`, are mines or off the board:

    * . . *      * * *      * . . *
    * a b *      . a .      . a b .
    * . . *      . b .      . b a .
                 * * *      * . . *

No clue will ever tell twins apart, so at best one of the two is won. A guess at an `a` or a `b`
loses only that one, and a guess at a `*` loses two layouts that were worth one. Either way, the
chance of one twin is *excused* from the cell's risk. If that is all its risk, the guess is free.
"""

from typing import Final

import numpy as np

from noguess.engine.arrays import NO_CELL
from noguess.engine.guessing.circuit import Circuit, chance_of, clear_marks, group_at, pass_up
from noguess.engine.guessing.survey import Survey
from noguess.engine.interface import COVERED
from noguess.engine.marks import inlined, kernel

ROUNDING: Final = 1e-9  # Chances that are closer than this are taken as equal.

_A, _B, _FLANK = range(3)
_PICTURES = ("*..* *ab* *..*", "*** .a. .b. ***", "*..* .ab. .ba. *..*")
# (pattern, its eight cells, (down, right, role)), from the first `a` and with the flank last.
_PATTERNS: Final = np.array(
    [
        [
            (row - 1, column - 1, role)
            for role, symbol in enumerate("ab*")
            for row, line in enumerate(picture.split())
            for column in range(len(line))
            if line[column] == symbol
        ]
        for picture in _PICTURES
    ]
)
_NEGLIGIBLE: Final = 5e-4
_CLUE: Final = -2  # In place of a cell number.


@kernel
def excuse_twins(survey: Survey, circuit: Circuit, width: int) -> int:
    """Fill `survey.excused` for a grid. Stops at a free guess and returns it, or else NO_CELL."""
    for anchor in range(len(survey.shown)):
        if survey.shown[anchor] != COVERED:
            continue
        row, column = divmod(anchor, width)
        for pattern in _PATTERNS:
            if _estimate(survey, pattern, row, column, width) < _NEGLIGIBLE:
                continue
            clear_marks(circuit)
            for down, right, role in pattern:
                cell = _covered_cell(survey, row + down, column + right, width)
                if cell >= 0:
                    group_at(circuit, cell).safe += role == _B
                    group_at(circuit, cell).mines += role != _B
            pass_up(circuit)
            chance = chance_of(circuit, 0)
            for down, right, role in pattern:
                cell = _covered_cell(survey, row + down, column + right, width)
                if cell >= 0:
                    if role != _FLANK and chance > survey.chances[cell] * (1 - ROUNDING):
                        return cell
                    survey.excused[cell] = min(survey.excused[cell] + chance, survey.chances[cell])
    return NO_CELL


@inlined
def _estimate(survey: Survey, pattern: np.ndarray, row: int, column: int, width: int) -> float:
    """The pattern's chance if its cells were independent, which is enough to rule most out."""
    chance = 1.0
    for at in range(len(pattern)):
        role = pattern[at, 2]
        cell = _covered_cell(survey, row + pattern[at, 0], column + pattern[at, 1], width)
        if cell >= 0:
            chance *= 1 - survey.chances[cell] if role == _B else survey.chances[cell]
        elif role != _FLANK or cell == _CLUE:
            return 0.0
        if chance < _NEGLIGIBLE:
            break
    return chance


@inlined
def _covered_cell(survey: Survey, row: int, column: int, width: int) -> int:
    """The cell's number if it is covered, _CLUE if it is open, and otherwise NO_CELL."""
    cell = row * width + column
    if not (0 <= column < width and 0 <= cell < len(survey.shown)):
        return NO_CELL
    return cell if survey.shown[cell] == COVERED else _CLUE if survey.shown[cell] >= 0 else NO_CELL
