"""A board's position as its cells are opened, and all that can be proved in it."""

import numpy as np

from noguess.deduction.fast import FastEngine
from noguess.deduction.verdict import Outcome
from noguess.kernels import status
from noguess.kernels.table import labels
from noguess.kernels.table.play import cover
from noguess.kernels.table.state import MINES_LEFT, SAFE_LEFT
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.position import Position, codes_of, unchecked_position
from noguess.model.revealing import numbers_in_play, position_on
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import Rules


class Labeller:
    """Begins with every cell covered. A proof holds for good, so each is found only once.

    Cells are given by number. `labels` is quickest if `open` is told that it `proves`.
    """

    def __init__(self, board: Board, deadline: Deadline) -> None:
        shape, is_mine = shape_of(board), board.layout.ravel()
        self._deadline, self._width, self._kind = deadline, shape.width, shape.argument
        self._total = board.mines if board.tells_total else None
        self._is_mine: list[bool] = is_mine.tolist()
        self._mines = np.flatnonzero(is_mine).tolist()

        is_cell = ~shape.is_hole
        self._shown = bytearray(codes_of(position_on(board, np.zeros_like(is_cell))))
        self._when_open = codes_of(position_on(board, is_cell & ~is_mine)).tobytes()
        self._rows = [slice(at, at + shape.width) for at in range(0, shape.size, shape.width)]

        self._engine = FastEngine(shape, rules=Rules(True, board.tells_total))
        player, layout = self._engine.table_player, words_of(board)
        player.layout[: len(layout)] = layout
        cover(player)
        facts = np.zeros((5, shape.size + 1), np.int8)
        facts[labels.NUMBER, :-1], facts[labels.IS_COVERED, :-1] = numbers_in_play(board), is_cell
        facts[labels.COVERED_AROUND, :-1] = shape.count_around(
            is_cell.reshape(-1, shape.width)
        ).flat
        self._view, self._table = labels.View(player, facts), player.table
        self.is_plain = facts[labels.IS_PLAIN]  # Whether a single clue shows that it is a mine.

        self._status, self._undecided = status.PAUSED, shape.cell_count
        self._safe: dict[int, Cell] = {}  # Those that are proved and still covered.
        self._proved_mines: frozenset[Cell] = frozenset()

    def open(self, cells: list[int], proves: bool) -> bool:
        """Open safe cells, and say whether steps of one constraint now lead to another."""
        self._status, is_easy = labels.open_cells(self._view, np.array(cells, np.int32), proves)
        for cell in cells:
            self._shown[cell] = self._when_open[cell]
            self._safe.pop(cell, None)
        return is_easy or np.count_nonzero(self.is_plain) == self._total

    def position(self) -> Position:
        rows = tuple(map(self._shown.decode().__getitem__, self._rows))
        return unchecked_position(rows, self._total, self._kind)

    def labels(self) -> tuple[frozenset[Cell], frozenset[Cell]]:
        """The covered cells that can be proved to be safe, and to be mines."""
        is_settled = self._status in (status.NO_GUESS, status.NEEDS_GUESS)
        if not is_settled and self._engine.finish(self._status, self._deadline) is Outcome.GAVE_UP:
            self._deadline.check()
            raise GaveUpError("Gave up: the position is too tangled to label.")
        safe_left, mines_left = self._table.counters[SAFE_LEFT : MINES_LEFT + 1].tolist()
        new = self._table.decided[safe_left + mines_left : self._undecided].tolist()
        self._undecided = safe_left + mines_left
        if not safe_left and self._total is not None and len(self._proved_mines) < self._total:
            new += self._mines  # Play ends here, but the total shows what the rest are.
        mines = []
        for cell in new:
            if self._is_mine[cell]:
                mines.append(divmod(cell, self._width))
            elif self._shown[cell] != self._when_open[cell]:
                self._safe[cell] = divmod(cell, self._width)
        if mines:
            self._proved_mines = self._proved_mines.union(mines)
        return frozenset(self._safe.values()), self._proved_mines
