"""A board, played from its start or its givens by the easiest proof each time."""

from collections.abc import Collection, Iterator

import numpy as np

from noguess.deduction.knowledge import Knowledge, Proof
from noguess.explaining.patterns import with_whole_pattern
from noguess.explaining.proof_finder import ProofFinder
from noguess.explaining.steps import Timeline
from noguess.model.board import Board
from noguess.model.characters import COVERED
from noguess.model.deadline import Deadline
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import shape_of
from noguess.model.starts import givens_of, started


class Walkthrough:
    """Iterating gives each proof before it is acted on, until the board is finished or stuck."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        numbers = numbers_in_play(board)
        total = board.mines if board.tells_total else None
        self.layout = frozenset(np.flatnonzero(numbers == COVERED).tolist())
        self.knowledge = Knowledge(shape_of(board), total)
        self.timeline = Timeline(shape_of(board), total, numbers)
        self.timeline.is_paper = board.paper
        self.steps = 0  # Those that were acted on.
        self.opened: list[int] = []  # In order.
        self._numbers: list[int] = numbers.tolist()
        self._paper = board.paper
        self._deadline = deadline
        self._finder = ProofFinder(self.knowledge, self.layout, deadline)
        self._act_on(givens_of(started(board, None)), [])

    @property
    def finished(self) -> bool:
        """A game is won when every safe cell is open. On paper the mines must be proved too."""
        mines_left = 0 if self._paper else len(self.layout) - len(self.knowledge.found)
        return self.knowledge.undecided_count == mines_left

    def __iter__(self) -> Iterator[Proof]:
        while not self.finished and (proof := self._finder.easiest()):
            proof = with_whole_pattern(proof, self.knowledge)
            yield proof
            self.steps += 1
            self._act_on(proof.safe, proof.mines)

    def _act_on(self, safe: Collection[int], mines: Collection[int]) -> None:
        finder, numbers, knowledge = self._finder, self._numbers, self.knowledge
        opened = sorted(safe)
        for cell in self._deadline.watch([*mines, *opened]):
            finder.decide(cell, is_mine=cell in mines)
        for cell in () if self._paper else opened:  # The list grows as zeros open neighbours.
            if numbers[cell] == 0:
                self._deadline.check()
                for other in knowledge.neighbours[cell].tolist():
                    if knowledge.is_undecided[other]:
                        finder.decide(other, is_mine=False)
                        opened.append(other)
        least_clue = 0 if self._paper else 1  # In a game, a zero has nothing left to say.
        for cell in self._deadline.watch(opened):
            if numbers[cell] >= least_clue:
                finder.show(cell, numbers[cell])
        self.opened += opened
        self.timeline.record([*opened, *mines], self.steps)
