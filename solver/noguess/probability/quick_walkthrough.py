"""The steps of a board's explanation, for a caller that needs only the cells that each decides."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from noguess.deduction.fast import FastEngine
from noguess.deduction.knowledge import Proof
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.table.easy_steps import Stepper, take_easy_steps
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.shape import shape_of
from noguess.model.starts import givens_of, rules_of
from noguess.probability.hard_steps import HardStepFinder
from noguess.probability.labeller import Labeller

# How many constraints a step takes, the cells that it opens, and the mines that it proves.
Move = tuple[int, list[int], list[int]]


class QuickWalkthrough:
    """Iterating gives a move for each step that `explaining.walkthrough` would take.

    A kernel takes the steps of one clue and two, many at a time. On most boards that is all of
    them. The `labeller` is brought to the first position, and must be told to `open_next` after
    each move that opens a cell.
    """

    def __init__(self, board: Board, deadline: Deadline, labeller: Labeller) -> None:
        self._board, self._deadline, self._labeller = board, deadline, labeller
        self._stepper, self._has_paused = _stepper_for(board), False
        self._is_mine, self._all_mines = board.layout.ravel(), board.mines
        self._all_safe = shape_of(board).cell_count - self._all_mines
        self._opened: list[int] = []  # In order, as are the mines.
        self._mines: list[int] = []

    @property
    def finished(self) -> bool:
        """Once the moves have run out: whether the game is won or, on paper, all is decided."""
        needs_mines = self._board.paper and len(self._mines) < self._all_mines
        return len(self._opened) == self._all_safe and not needs_mines

    def __iter__(self) -> Iterator[Move]:
        (_, opened, _), *moves = self._moves_from(givens_of(self._board), resumes=False)
        self._labeller.expect([opened])
        self._labeller.open_next()
        while True:
            self._labeller.expect([safe for _, safe, _ in moves if safe])
            yield from moves
            if self._has_paused:
                moves = self._moves_from([])[1:]
            elif not self.finished and (proof := self._hard_proof()):
                moves = self._moves_from([*proof.safe, *proof.mines], len(proof.constraints))
            else:
                return

    def _moves_from(self, cells: list[int], size: int = 0, resumes: bool = True) -> list[Move]:
        """A move of this size that decides these cells, and the easy ones that follow it."""
        stepper, opened, mines = self._stepper, self._opened, self._mines
        self._deadline.check()
        count = take_easy_steps(stepper, np.array(cells, np.int32), resumes)
        self._has_paused = count == len(stepper.steps)
        steps = stepper.steps[:count].tolist()
        steps[0][0] = size

        safe_from, mines_from = len(opened), len(mines)
        was_undecided = self._all_safe + self._all_mines - safe_from - mines_from
        decided = stepper.player.table.decided[sum(steps[-1][1:]) : was_undecided][::-1]
        opened += decided[~self._is_mine[decided]].tolist()
        mines += decided[self._is_mine[decided]].tolist()
        moves = []
        for clues, safe_left, mines_left in steps:
            safe_to, mines_to = self._all_safe - safe_left, self._all_mines - mines_left
            moves.append((clues, opened[safe_from:safe_to], mines[mines_from:mines_to]))
            safe_from, mines_from = safe_to, mines_to
        return moves

    @cached_property
    def _finder(self) -> HardStepFinder:
        return HardStepFinder(self._board, self._deadline)

    def _hard_proof(self) -> Proof | None:
        safe, mines = self._labeller.labels()
        if not safe and len(mines) == len(self._mines):
            return None
        self._finder.catch_up(self._opened, self._mines)
        return self._finder.easiest()


def _stepper_for(board: Board) -> Stepper:
    shape, layout = shape_of(board), words_of(board)
    player = FastEngine(shape, rules=rules_of(board)).table_player
    player.layout[: len(layout)] = layout
    is_zero = (board.numbers.ravel() == 0) & (not board.paper)
    # A step may look at every cell, at an eighth of the cost of a search's node.
    steps = np.empty((2 + min(shape.size, 8 * STEPS_PER_CALL // shape.size), 3), np.int64)
    is_torus = shape.kind == "torus"
    has_patterns = shape.is_grid or is_torus
    return Stepper(player, is_zero, shape.height, shape.width, has_patterns, is_torus, steps)
