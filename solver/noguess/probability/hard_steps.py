"""Finds the step that an explanation takes where one clue and two prove nothing."""

from collections.abc import Collection

import numpy as np

from noguess.deduction.fast import FastEngine
from noguess.deduction.knowledge import Knowledge, Proof
from noguess.deduction.verdict import Outcome
from noguess.explaining.proof_finder import ProofFinder
from noguess.engine.table.play import play_on
from noguess.engine.table.state import MINE
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import shape_of
from noguess.model.starts import Rules


class HardStepFinder(ProofFinder):
    """Gives the proofs that a `ProofFinder` would, had it taken all the easy steps between them.

    It asks the table kernel which cells have a proof, and searches only for theirs.
    """

    def __init__(self, board: Board, deadline: Deadline) -> None:
        knowledge = Knowledge(shape_of(board), board.mines if board.tells_total else None)
        super().__init__(knowledge, frozenset(np.flatnonzero(board.layout).tolist()), deadline)
        self._numbers = numbers_in_play(board)
        self._on_paper = FastEngine(knowledge.shape, rules=Rules(paper=True, tells_total=False))
        self._on_paper.table_player.layout[: len(words_of(board))] = words_of(board)
        self._provable: list[int] = []

    def catch_up(self, safe: Collection[int], mines: Collection[int]) -> None:
        """Learn of all the cells that play has decided so far."""
        is_undecided = self._knowledge.is_undecided
        opened = np.array([cell for cell in safe if is_undecided[cell]], np.intp)
        for cells, is_mine in ((safe, False), (mines, True)):
            for cell in self._deadline.watch(cells):
                if is_undecided[cell]:
                    self.decide(cell, is_mine)
        # Most of the new clues have no undecided neighbour by now.
        around = np.frombuffer(is_undecided, np.bool_)[self._knowledge.neighbours[opened]]
        clues = opened[around.any(axis=1) & (self._numbers[opened] >= 0)]
        for clue in self._deadline.watch(clues.tolist()):
            self.show(clue, self._numbers.item(clue))
        self._provable = self._proved_by_clues()

    def _proved_by_clues(self) -> list[int]:
        """On paper and with no total, play ends with just the cells that the clues prove."""
        knowledge, player = self._knowledge, self._on_paper.table_player
        is_undecided = np.frombuffer(knowledge.is_undecided, np.bool_)
        play_on(player, np.fromiter(knowledge.clues, np.int32), False)
        others = np.flatnonzero((player.table.kind <= MINE) & ~is_undecided).astype(np.int32)
        if self._on_paper.finish(play_on(player, others, True), self._deadline) is Outcome.GAVE_UP:
            return sorted(knowledge.clues_over)
        return np.flatnonzero((player.table.kind > MINE) & is_undecided).tolist()

    def _from_clues(self, size: int) -> Proof | None:
        if size > 2:  # The easy steps have left no pair.
            search = self._search()
            for cell in self._provable:
                if found := search.sets_proving(cell, size):
                    return self._proof(min(found))
        return None
