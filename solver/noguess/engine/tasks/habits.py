"""Habits: ways to answer from the look of a position, with no reasoning.

A habit gives each covered cell a score, and likes those with the highest. "Beside a 1" scores 1 or
0. Others go by how many clues a cell touches, or by their *risks*: a clue's number over its count
of covered neighbours. It is all whole numbers, so a seed makes the same tasks on any processor.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.board import read_rules
from noguess.engine.interface import COVERED, Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.native.blocks import Address
from noguess.engine.shape import Shape
from noguess.engine.workspace import empty, matrix, spend

_LOOKS, _MARKS = 13, 14  # A look makes two habits, one for each extreme, and a mark makes one.
HABITS: Final = 2 * _LOOKS + _MARKS

_CERTAIN: Final = 840  # As a chance. Every count of neighbours divides it.
_FAR: Final = 1 << 30


@entry_point
def score_habits(
    engine: Engine,
    rules: Address,
    faces: Matrix[np.int8],
    keys: Matrix[np.bool_],
    par: int,
    leads: Matrix[np.int32],
    stands_out: NDArray[np.bool_],
) -> None:
    """Each array has a row for each position on a plain grid, which must have a covered cell.

    A lead is the chance of naming a cell of the key, less `par` percent of luck's. A row has two
    for each habit, which takes any cell that it likes, or else the first or the last. Then it has
    one for each fixed cell. The key `stands_out` if some habit scores its cells above all others.
    """
    shape = read_rules(engine, rules).shape
    size = len(shape.bits)
    scores, risks = matrix(engine, HABITS, size, np.int32, False), empty(engine, size, np.int32)
    is_key = empty(engine, size, np.int32)
    for at in range(len(faces)):
        _find_risks(shape, faces[at], risks)
        count = in_key = 0
        for cell in range(size):
            if faces[at, cell] == COVERED:
                _score(shape, faces[at], risks, cell, scores, count)
                is_key[count] = keys[at, cell]
                count, in_key = count + 1, in_key + keys[at, cell]
        luck, stands_out[at] = _CERTAIN * in_key * par // (100 * count), False
        for cell in range(size):
            leads[at, 2 * HABITS + cell] = _CERTAIN * keys[at, cell] - luck
        for habit in range(HABITS):
            own = scores[habit][:count]
            best, best_other, worst_key = -_FAR, -_FAR, _FAR
            for place in range(count):
                best = max(best, own[place])
                best_other = max(best_other, -_FAR if is_key[place] else own[place])
                worst_key = min(worst_key, own[place] if is_key[place] else _FAR)
            liked, right, first, last = 0, 0, count, 0
            for place in range(count):
                is_liked = own[place] == best
                liked, right = liked + is_liked, right + (is_liked & is_key[place])
                first, last = min(first, place if is_liked else count), max(last, place * is_liked)
            leads[at, 2 * habit] = _CERTAIN * right // liked - luck
            leads[at, 2 * habit + 1] = _CERTAIN * (is_key[first] + is_key[last]) // 2 - luck
            stands_out[at] |= worst_key > best_other
        spend(engine, size)


@inlined
def _find_risks(shape: Shape, faces: NDArray[np.int8], risks: NDArray[np.int32]) -> None:
    for clue in range(len(faces)):
        if faces[clue] != COVERED:
            covered = 0
            for cell in shape.neighbours[clue]:
                covered += cell < len(faces) and faces[cell] == COVERED
            risks[clue] = _CERTAIN * faces[clue] // max(covered, 1)


@inlined
def _score(
    shape: Shape,
    faces: NDArray[np.int8],
    risks: NDArray[np.int32],
    cell: int,
    scores: Matrix[np.int32],
    place: int,
) -> None:
    """Fill in a column of scores, for a covered cell."""
    room = clues = in_line = ones = twos = highest = total = worst_risk = total_risk = 0
    lowest = least_risk = _CERTAIN
    for other in shape.neighbours[cell]:
        room += other < len(faces)
        if other < len(faces) and faces[other] != COVERED:
            number, risk = int(faces[other]), int(risks[other])
            clues, total, total_risk = clues + 1, total + number, total_risk + risk
            ones, twos = ones + (number == 1), twos + (number == 2)
            lowest, highest = min(lowest, number), max(highest, number)
            least_risk, worst_risk = min(least_risk, risk), max(worst_risk, risk)
            in_line += abs(other - cell) == 1 or abs(other - cell) == shape.width
    row, column = cell // shape.width, cell % shape.width
    off_centre = (2 * row + 1 - shape.height) ** 2 + (2 * column + 1 - shape.width) ** 2
    ones_about = 0  # Within two steps.
    for near in range(max(row - 2, 0), min(row + 3, shape.height)):
        for across in range(max(column - 2, 0), min(column + 3, shape.width)):
            ones_about += faces[near * shape.width + across] == 1
    looks = (
        clues, room - clues, in_line, ones, ones_about, lowest, highest, total, off_centre,
        least_risk, worst_risk, total_risk, total_risk // max(clues, 1),
    )  # fmt: skip
    for at in range(_LOOKS):
        scores[2 * at, place] = looks[at] if clues else -_FAR
        scores[2 * at + 1, place] = -looks[at] if clues else -_FAR
    marks = (
        clues == 0, clues > 0, clues == 2, clues > 2, room == 3, room == 5, room == 8,
        ones > 0, ones > 1, twos > 0, highest > 2, ones * twos > 0, in_line > 0,
        0 < worst_risk < _CERTAIN,
    )  # fmt: skip
    for at in range(_MARKS):
        scores[2 * _LOOKS + at, place] = marks[at]
