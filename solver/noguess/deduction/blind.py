"""The `sat` engine. It is given a way to open a cell, never the layout, so it cannot cheat."""

from collections.abc import Callable, Iterable

import numpy as np

from noguess.deduction.constraints import Constraint
from noguess.deduction.prover import Prover
from noguess.model.deadline import Deadline
from noguess.model.shape import Mask, Shape


class BlindPlayer:
    """Plays by cell number. `open_cell` returns the number that a safe cell shows."""

    def __init__(
        self, shape: Shape, mines: int, open_cell: Callable[[int], int], deadline: Deadline
    ) -> None:
        self._shape = shape
        self._open_cell = open_cell
        self._deadline = deadline
        self._mines_left = mines
        self._safe_left = shape.size - mines
        self._is_mine: list[bool | None] = [None] * shape.size  # None while undecided.
        self._clues: dict[int, Constraint] = {}  # Those that still have undecided neighbours.
        self._for_one_clue: set[int] = set()  # Changed clues that wait for each rule.
        self._for_two_clues: set[int] = set()

    @property
    def finished(self) -> bool:
        return self._safe_left == 0

    @property
    def undecided(self) -> Mask:
        return np.array([is_mine is None for is_mine in self._is_mine])

    def play(self, start: int) -> None:
        """Open `start` and climb the ladder, until the board is finished or nothing is provable."""
        prover = Prover(self._deadline)
        self._decide(start, is_mine=False)
        while not self.finished:
            self._deadline.check()
            if self._for_one_clue:
                self._one_clue(self._for_one_clue.pop())
            elif self._for_two_clues:
                self._two_clues(self._for_two_clues.pop())
            else:
                proofs = prover.prove(
                    self._clues.values(),
                    lambda: np.flatnonzero(self.undecided).tolist(),
                    self._mines_left,
                )
                if not proofs:
                    return
                for cell, is_mine in proofs.items():
                    self._deadline.check()
                    self._decide(cell, is_mine)

    def _one_clue(self, clue: int) -> None:
        if constraint := self._clues.get(clue):
            if constraint.mines in (0, len(constraint.cells)):
                self._decide_all(constraint.cells, is_mine=constraint.mines > 0)
            else:
                self._for_two_clues.add(clue)

    def _two_clues(self, clue: int) -> None:
        """If one clue needs more mines than another by all the cells it has to itself, use that."""
        if not (own := self._clues.get(clue)):
            return
        nearby = {other for cell in own.cells for other in self._shape.around(cell)}
        for other in filter(None, map(self._clues.get, nearby)):
            for more, fewer in ((own, other), (other, own)):
                mines, safe = more.cells - fewer.cells, fewer.cells - more.cells
                if (mines or safe) and more.mines - fewer.mines == len(mines):
                    self._decide_all(mines, is_mine=True)
                    self._decide_all(safe, is_mine=False)
                    self._for_two_clues.add(clue)
                    return

    def _decide_all(self, cells: Iterable[int], is_mine: bool) -> None:
        for cell in cells:
            self._decide(cell, is_mine)

    def _decide(self, cell: int, is_mine: bool) -> None:
        self._is_mine[cell] = is_mine
        around = self._shape.around(cell)
        for clue in around:
            if constraint := self._clues.get(clue):
                self._set_clue(clue, constraint.cells - {cell}, constraint.mines - is_mine)
        if is_mine:
            self._mines_left -= 1
        else:
            self._safe_left -= 1
            states = [self._is_mine[other] for other in around]
            cells = frozenset(other for other in around if self._is_mine[other] is None)
            self._set_clue(cell, cells, self._open_cell(cell) - states.count(True))

    def _set_clue(self, clue: int, cells: frozenset[int], mines: int) -> None:
        if cells:
            self._clues[clue] = Constraint(cells, mines)
            self._for_one_clue.add(clue)
        else:
            self._clues.pop(clue, None)
