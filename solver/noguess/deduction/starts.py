"""Finding every start from which a board is no-guess, without playing it out from each.

All of it rests on one fact: knowing more never proves less. So if play from A opens B, then A gets
at least as far as B does. That saves work in three ways.

- If A fails, so does B, which need not be played.
- If B works, so does A, whose play can end there.
- On a large board that fails, one play decides nearly everything, and leaves some pockets. A start
  in a pocket may break out, and then decide the same cells all over again. Played with those cells
  as a head start, it has only its pocket to do, and that shows how far it could get at most. Only
  the starts that might get furthest are then played in earnest.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.engines import player_of
from noguess.deduction.per_thread import engine_for
from noguess.deduction.verdict import Outcome, Verdict
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError
from noguess.model.revealing import reveal
from noguess.model.shape import shape_of
from noguess.model.starts import rules_of

_LARGE_SHARE = 1 / 8  # A play that decides this much of the board is worth having as a head start.
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # The fractional parts of its multiples are spread most evenly.


def verify_any_start(
    board: Board, engine: str, deadline: Deadline, finds_all: bool = True
) -> Verdict:
    """The verdict from the first start that works or, if none does, the one that gets furthest.

    Unless it `finds_all`, it stops at the first that works, and the verdict lists no `starts`.
    """
    if board.paper:
        raise InputError("On paper the givens are all the clues, so there is no start to choose.")
    search, shape = _StartSearch(board, engine, deadline), shape_of(board)
    try:
        search.find_best()
        if finds_all:
            search.find_others()
        outcome = Outcome.NO_GUESS if search.works[search.best] else Outcome.NEEDS_GUESS
    except GaveUpError:
        outcome = Outcome.GAVE_UP
    starts = tuple(shape.cells(np.flatnonzero(search.works))) if finds_all else None
    undecided = ~shape.is_hole
    undecided[search.best_decided] = False
    return Verdict(board.with_start(shape.cell(search.best)), outcome, starts, undecided)


class _StartSearch:
    """What is known so far of a board's starts. All is by cell number.

    A start's *reach* is how many cells play from it decides: all of them, if it works.
    """

    def __init__(self, board: Board, engine: str, deadline: Deadline) -> None:
        self._shape, self._deadline = shape_of(board), deadline
        numbers, self._all = board.numbers.ravel(), self._shape.size
        self._is_zero = numbers == 0
        # A lone number proves a cell safe only if it is a zero, or if it accounts for every mine.
        self._starts = np.flatnonzero(self._is_zero | (numbers == board.mines))
        if not len(self._starts):
            self._starts = np.flatnonzero(numbers >= 0)[:1]
        if not len(self._starts):
            raise InputError("Every cell of the board is a mine, so it has no start.")

        self.works = np.zeros(self._all, np.bool_)
        self.best, self.best_decided = int(self._starts[0]), self._starts[:0]
        self._best_reach = 0
        self._most_reach = np.full(self._all, self._all, np.int32)
        self._covered = np.ones(self._all, np.bool_)  # But for the openings that work.

        self._explorer = None
        self._play: Callable[[int], tuple[Outcome, NDArray[Any]]]
        if engine == "fast":
            from noguess.deduction.explorer import FastExplorer
            from noguess.deduction.fast import FastEngine

            fast = engine_for(FastEngine, self._shape, rules_of(board))
            self._explorer = FastExplorer(fast, words_of(board), self.works, deadline)
            self._play = self._explorer.play
        else:
            play = player_of(board, engine)

            def play_blind(start: int) -> tuple[Outcome, NDArray[Any]]:
                outcome, undecided = play([start], deadline)
                return outcome, np.flatnonzero(~undecided & ~self._shape.is_hole)

            self._play = play_blind

    def find_best(self) -> None:
        """Find the first start with the greatest reach."""
        for start in self._starts.tolist():
            if self._could_be_best(start):
                self._try(start)
                if self._best_reach > _LARGE_SHARE * self._all:
                    break
        if self.works[self.best]:
            return
        self._bound_the_rest()
        most_hopeful_first = np.argsort(-self._most_reach[self._starts], kind="stable")
        for start in self._starts[most_hopeful_first].tolist():
            if self._could_be_best(start):
                self._try(start)

    def find_others(self) -> None:
        """After `find_best`, find the other starts that work.

        They are taken in a scattered order, so that the k-th play meets a start that works after
        about 1/k of the board, whichever way it wanders.
        """
        if self.works[self.best]:
            scattered = np.argsort(np.arange(len(self._starts)) * _GOLDEN_RATIO % 1)
            for start in self._starts[scattered].tolist():
                if not self.works[start] and self._most_reach[start] == self._all:
                    self._try(start)

    def _could_be_best(self, start: int) -> bool:
        return (self._most_reach[start], -start) > (self._best_reach, -self.best)

    def _try(self, start: int) -> None:
        if self._best_reach:  # One start is played however short the time, to have a verdict.
            self._deadline.check()
        outcome, decided = self._play(start)
        reach = self._all if outcome is Outcome.NO_GUESS else len(decided)
        if (reach, -start) > (self._best_reach, -self.best):
            self.best, self._best_reach = start, reach
            self.best_decided = np.arange(self._all) if reach == self._all else decided.copy()
        if outcome is Outcome.GAVE_UP:
            raise GaveUpError
        if outcome is Outcome.NEEDS_GUESS:
            self._limit(decided, reach)
        else:  # Every zero of the same opening gives the same game.
            opened = reveal(self._shape, self._is_zero, self._covered, start)
            self.works[start] = self.works[opened[self._is_zero[opened]]] = True

    def _bound_the_rest(self) -> None:
        """Limit the reach of the untried starts, with the last play as their head start."""
        if self._explorer is None:
            return
        untried = self._starts[self._most_reach[self._starts] == self._all]
        with self._explorer.head_start():
            for start in untried.tolist():
                if self._most_reach[start] == self._all:
                    self._deadline.check()
                    outcome, decided = self._play(start)
                    if outcome is Outcome.NEEDS_GUESS:
                        self._limit(decided, self._best_reach + len(decided))

    def _limit(self, cells: NDArray[Any], reach: int) -> None:
        self._most_reach[cells] = np.minimum(self._most_reach[cells], reach)
