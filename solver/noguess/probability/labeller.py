"""A board's position as its cells are opened, and all that can be proved in it."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.binding.workspace import Engine
from noguess.engine import labels
from noguess.engine.interface import COVERED, NEVER
from noguess.model.board import Board
from noguess.model.characters import HOLE, from_numbers
from noguess.model.position import Position, unchecked_position
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import Cell, shape_of

_COVERED, _SAFE = b"HS"
# A lot costs a pass over the board, so a large board runs less far ahead.
_LOTS_PER_CALL, _CELLS_PER_CALL = 256, 1 << 22


class Labeller:
    """Begins with every cell covered. A proof holds for good, so each is found only once.

    Cells open together in *lots*. A call to the engine costs more than labelling a position, so it
    runs ahead through many. The engine must make no other call meanwhile.
    """

    def __init__(self, engine: Engine, board: Board, known_after: NDArray[np.int32]) -> None:
        shape, numbers = shape_of(board), numbers_in_play(board)
        is_mine, is_cell = numbers == COVERED, ~shape.is_hole
        self._engine, self._width, self._kind = engine, shape.width, shape.argument
        self._total = board.mines if board.tells_total else None
        self._is_mine: list[bool] = is_mine.tolist()
        self._mines = np.flatnonzero(is_mine).tolist()

        self._when_open = from_numbers(numbers, _SAFE).tobytes()
        self._shown = bytearray(np.where(is_cell, _COVERED, HOLE).astype(np.uint8))
        self._rows = [""] * shape.height
        self._changed_rows = set(range(shape.height))

        facts = np.zeros((4, shape.size + 1), np.int8)
        facts[labels.NUMBER, :-1], facts[labels.IS_COVERED, :-1] = numbers, is_cell
        facts[labels.COVERED_AROUND, :-1] = shape.count_around(
            is_cell.reshape(-1, shape.width)
        ).flat
        self._facts = facts  # The engine keeps only its address, so it must not be freed.
        self._plain_from = np.zeros(shape.size + 1, np.int32)
        self._view, decided = engine.call(
            labels.cover_all, structs.of_board(board), facts, self._plain_from
        )
        self._decided = engine.array_at(decided, shape.size, np.int32).data  # Quicker to slice.

        opened = np.flatnonzero(~is_mine & is_cell & (known_after != NEVER))
        self._cells = opened[np.argsort(known_after[opened], kind="stable")].astype(np.int32)
        # A puzzle may have no givens, and its first lot is then empty.
        ends = np.flatnonzero(np.diff(known_after[self._cells], prepend=0))
        self._ends = np.array([0, *ends, len(opened)], np.int64)
        self._results: deque[list[int]] = deque()  # What the engine found for the next few lots.
        self._lots_opened = 0
        self._result: list[int] = []
        self.is_easy = False  # Whether steps of one constraint lead to a safe cell.
        self._undecided = shape.cell_count
        self._safe: dict[int, Cell] = {}  # Those that are proved and still covered.
        self._proved_mines: frozenset[Cell] = frozenset()

    def open_next(self) -> None:
        if not self._results:
            self._run_ahead()
        self._result = self._results.popleft()
        self.is_easy = bool(self._result[labels.IS_EASY])
        self._lots_opened += 1
        for cell in self._cells.data[
            self._ends.item(self._lots_opened - 1) : self._ends.item(self._lots_opened)
        ]:
            self._shown[cell] = self._when_open[cell]
            self._changed_rows.add(cell // self._width)
            self._safe.pop(cell, None)

    def _run_ahead(self) -> None:
        lots = min(_LOTS_PER_CALL, _CELLS_PER_CALL // len(self._shown))
        ends = self._ends[self._lots_opened :][: lots + 1]
        results = np.empty((len(ends) - 1, labels.RESULTS), np.int64)
        self._engine.call(
            labels.open_lots,
            self._view,
            self._cells,
            ends,
            self._lots_opened,
            results,
            may_grow=False,
        )
        self._results += results.tolist()

    def is_plain(self, mine: int) -> bool:
        """Whether a single clue shows that it is a mine."""
        return bool(0 < self._plain_from[mine] <= self._lots_opened)

    def position(self) -> Position:
        width = self._width
        while self._changed_rows:
            row = self._changed_rows.pop()
            self._rows[row] = self._shown[row * width : (row + 1) * width].decode()
        return unchecked_position(tuple(self._rows), self._total, self._kind)

    def labels(self) -> tuple[frozenset[Cell], frozenset[Cell]]:
        """The covered cells that can be proved to be safe, and to be mines."""
        _, safe_left, mines_left = self._result
        new = self._decided[safe_left + mines_left : self._undecided].tolist()
        self._undecided = safe_left + mines_left
        if not safe_left and self._total is not None and len(self._proved_mines) < self._total:
            new += self._mines  # Play ends here, but the total shows what the rest are.
        mines = []
        for cell in new:
            if self._is_mine[cell]:
                mines.append(divmod(cell, self._width))
            elif self._shown[cell] == _COVERED:
                self._safe[cell] = divmod(cell, self._width)
        if mines:
            self._proved_mines = self._proved_mines.union(mines)
        return frozenset(self._safe.values()), self._proved_mines
