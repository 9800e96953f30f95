"""A seeded corpus of hard questions: can this cell be a mine?

A question is hard when steps of one clue or two, taken to the end, do not answer it. Questions come
in pairs from one position: a cell that is provably safe, and the least likely cell that is not.
The answers come from counting layouts, which uses no SAT solver. Neither a question's name nor its
place in the corpus says anything of its answer.
"""

import hashlib
import itertools
import zlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

import noguess
from noguess import Position
from noguess.deduction.constraints import Constraint
from noguess.model.position import position_of
from noguess.model.shape import Cell, Shape, shape_of

PAIRS = 4


class Question(NamedTuple):
    family: str
    number: int  # A hash of the question, by which the corpus is shuffled.
    position: Position
    cell: Cell
    can_be_mine: bool

    @property
    def name(self) -> str:
        return f"{self.family}-{self.number:012x}"


def corpus(pairs: int = PAIRS, seed: int = 0, tight: int | None = None) -> list[Question]:
    """So many pairs from each family. A longer corpus has all the questions of a shorter one.

    `tight` is the side of a board. It asks for the much harder family of that name instead.
    """
    questions = []
    families = FAMILIES if tight is None else {"tight": partial(_tight, Shape(tight, tight))}
    for family, views in families.items():
        # NumPy promises this stream, and not Generator's, to be the same in every release.
        keys = [*divmod(seed, 2**32), zlib.crc32(family.encode())]
        random = np.random.RandomState(keys)
        by_total = family in ("total", "tight")
        found = (_first_pair(views(random), by_total, random) for _ in itertools.count())
        asked = itertools.chain.from_iterable(itertools.islice(filter(None, found), pairs))
        questions += [Question(family, _hash(*each[:2]), *each) for each in asked]
    return sorted(questions, key=lambda question: question.number)


def _hash(position: Position, cell: Cell) -> int:
    text = f"{position} {position.mines} {cell}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])


def clues_of(position: Position) -> list[Constraint]:
    """Each open number as a constraint on its covered neighbours, by cell number."""
    shape, shown = shape_of(position), position.numbers.ravel().tolist()
    clues = (
        Constraint(frozenset(cell for cell in shape.around(clue) if shown[cell] < 0), number)
        for clue, number in enumerate(shown)
        if number >= 0
    )
    return [clue for clue in clues if clue.cells or clue.mines]


def take_easy_steps(position: Position) -> tuple[dict[int, bool], set[Constraint]]:
    """Whether each cell that one clue or two can prove is a mine, and what is left of the clues."""
    proved: dict[int, bool] = {}
    clues = set(clues_of(position))
    nothing = Constraint(frozenset(), 0)
    while True:
        pairs = [(clue, nothing) for clue in clues] + [(nothing, clue) for clue in clues]
        if not (found := _proved_by(pairs) or _proved_by(_overlapping(clues))):
            return proved, clues
        proved |= found
        clues = without(clues, found)


def without(clues: set[Constraint], proved: dict[int, bool]) -> set[Constraint]:
    """What the clues say of the cells that are not `proved`."""
    mines = {cell for cell, is_mine in proved.items() if is_mine}
    safe = proved.keys() - mines
    return {left for clue in clues if (left := clue.given(mines, safe)).cells}


def _overlapping(clues):
    over: dict[int, list[Constraint]] = {}
    for clue in clues:
        for cell in clue.cells:
            over.setdefault(cell, []).append(clue)
    return {pair for sharing in over.values() for pair in itertools.permutations(sharing, 2)}


def _proved_by(pairs) -> dict[int, bool]:
    found = {}
    for more, fewer in pairs:
        if more.mines - fewer.mines == len(more.cells - fewer.cells):
            found |= dict.fromkeys(more.cells - fewer.cells, True)
            found |= dict.fromkeys(fewer.cells - more.cells, False)
    return found


def _first_pair(positions, by_total: bool, random) -> list[tuple[Position, Cell, bool]]:
    for position in positions:
        shape, chances = shape_of(position), noguess.probabilities(position).array.ravel()
        safe = set(np.flatnonzero(chances == 0).tolist())
        if by_total:
            safe -= _safe_with_other_totals(position)
        doubtful = np.flatnonzero((chances > 0) & (chances < 1))
        if safe and len(doubtful) and (hard := safe.difference(take_easy_steps(position)[0])):
            rarest = doubtful[np.log(chances[doubtful]).round(6).argmin()]
            chosen = sorted(hard)[random.randint(len(hard))]
            return [(position, shape.cell(chosen), False), (position, shape.cell(rarest), True)]
    return []


def _safe_with_other_totals(position: Position) -> set[int]:
    safe = position.numbers.ravel() < 0
    for mines in (position.mines - 1, position.mines + 1):
        if (chances := _chances_with(position, mines)) is not None:
            safe &= chances == 0
    return set(np.flatnonzero(safe).tolist())


def _chances_with(position: Position, mines: int) -> np.ndarray | None:
    """None if no layout has that total."""
    try:
        return noguess.probabilities(Position(position.rows, mines), timeout=None).array.ravel()
    except noguess.InputError:
        return None


def _view(shape: Shape, layout, is_open) -> Position:
    shown = np.where(is_open, shape.count_around(layout).astype(np.int8), -1).ravel()
    return position_of(shape, int(layout.sum()), shown, np.zeros(shape.size, bool))


def _layout(mines: int, clear, random):
    layout = np.zeros(clear.shape, bool)
    layout.flat[random.permutation(np.flatnonzero(~clear))[:mines]] = True
    return layout


def _played(random) -> Iterator[Position]:
    """An expert game, in which each round opens all that can be proved. The last round is first."""
    shape = Shape(30, 16)
    is_open = np.zeros((16, 30), bool)
    is_open[7:10, 14:17] = True
    layout, rounds = _layout(99, is_open, random), []
    while True:
        rounds.append(_view(shape, layout, is_open))
        safe = noguess.probabilities(rounds[-1]).array == 0
        if not safe.any():
            return reversed(rounds)
        is_open |= safe


def _scattered(shape: Shape, mines: int, random) -> Iterator[Position]:
    """Clues at a random 30% of the cells, which tangle far more than those of a game."""
    is_open = random.random_sample((shape.height, shape.width)) < 0.3
    yield _view(shape, _layout(mines, is_open, random), is_open)


def _tight(shape: Shape, random) -> Iterator[Position]:
    """Scattered clues, with the least total that fits them.

    A cell is then safe if a mine on it would take one more mine in all. To prove that, a solver
    must add up the least that every part of the board needs, and resolution is bad at sums.
    """
    position = next(_scattered(shape, shape.size // 4, random))
    mines = position.mines
    while mines and _chances_with(position, mines - 1) is not None:
        mines -= 1
    yield Position(position.rows, mines)


FAMILIES = {
    "play": _played,
    "total": _played,
    "scattered": partial(_scattered, Shape(24, 24), 150),
    "torus": partial(_scattered, Shape(16, 16, "torus"), 80),
    "knight": partial(_scattered, Shape(16, 16, "knight"), 80),
}
