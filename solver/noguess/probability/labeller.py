"""A board's position as its cells are opened, and all that can be proved in it."""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate, chain, islice

import numpy as np

from noguess.deduction.fast import FastEngine
from noguess.deduction.verdict import Outcome
from noguess.engine import status
from noguess.engine.table import labels
from noguess.engine.table.play import cover
from noguess.engine.table.state import MINES_LEFT, SAFE_LEFT
from noguess.model.board import Board, words_of
from noguess.model.characters import COVERED, HOLE, from_numbers
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.position import Position, unchecked_position
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import Rules

_COVERED, _SAFE = b"HS"
_LOTS_PER_CALL = 256
_SETTLED = (status.NO_GUESS, status.NEEDS_GUESS)


class Labeller:
    """Begins with every cell covered. A proof holds for good, so each is found only once.

    Cells are given by number, in *lots* that open together. A call to the kernel costs more than
    labelling a position, so the kernel runs ahead through the lots that it is told to `expect`.
    """

    def __init__(self, board: Board, deadline: Deadline) -> None:
        shape, numbers = shape_of(board), numbers_in_play(board)
        is_mine, is_cell = numbers == COVERED, ~shape.is_hole
        self._deadline, self._width, self._kind = deadline, shape.width, shape.argument
        self._total = board.mines if board.tells_total else None
        self._is_mine: list[bool] = is_mine.tolist()
        self._mines = np.flatnonzero(is_mine).tolist()

        self._when_open = from_numbers(numbers, _SAFE).tobytes()
        self._shown = bytearray(np.where(is_cell, _COVERED, HOLE).astype(np.uint8))
        self._rows = [""] * shape.height
        self._changed_rows = set(range(shape.height))

        self._engine = FastEngine(shape, rules=Rules(True, board.tells_total))
        player, layout = self._engine.table_player, words_of(board)
        player.layout[: len(layout)] = layout
        cover(player)
        facts = np.zeros((4, shape.size + 1), np.int8)
        facts[labels.NUMBER, :-1], facts[labels.IS_COVERED, :-1] = numbers, is_cell
        facts[labels.COVERED_AROUND, :-1] = shape.count_around(
            is_cell.reshape(-1, shape.width)
        ).flat
        plain_from = np.zeros(shape.size + 1, np.int32)
        self._view, self._table = labels.View(player, facts, plain_from), player.table
        self._decided = player.table.decided.data  # Quicker to slice than an array.

        self._lots: deque[list[int]] = deque()  # Those that are expected,
        self._results: deque[list[int]] = deque()  # and what the kernel found for the first few.
        self._lots_opened = 0
        self._result: list[int] = []
        self.is_easy = False  # Whether steps of one constraint lead to a safe cell.
        self._undecided = shape.cell_count
        self._safe: dict[int, Cell] = {}  # Those that are proved and still covered.
        self._proved_mines: frozenset[Cell] = frozenset()

    def expect(self, lots: Iterable[list[int]]) -> None:
        """Each lot has covered safe cells."""
        self._lots += lots

    def open_next(self) -> None:
        if not self._results:
            self._run_ahead()
        self._result = self._results.popleft()
        self.is_easy = bool(self._result[labels.IS_EASY])
        self._lots_opened += 1
        for cell in self._lots.popleft():
            self._shown[cell] = self._when_open[cell]
            self._changed_rows.add(cell // self._width)
            self._safe.pop(cell, None)

    def _run_ahead(self) -> None:
        lots = list(islice(self._lots, _LOTS_PER_CALL))
        cells = np.fromiter(chain.from_iterable(lots), np.int32)
        ends = np.fromiter(accumulate(map(len, lots), initial=0), np.int64)
        results = np.empty((len(lots), labels.RESULTS), np.int64)
        count = labels.open_lots(self._view, cells, ends, self._lots_opened, results)
        self._results += results[:count].tolist()

    def is_plain(self, mine: int) -> bool:
        """Whether a single clue shows that it is a mine."""
        return bool(0 < self._view.plain_from[mine] <= self._lots_opened)

    def position(self) -> Position:
        width = self._width
        while self._changed_rows:
            row = self._changed_rows.pop()
            self._rows[row] = self._shown[row * width : (row + 1) * width].decode()
        return unchecked_position(tuple(self._rows), self._total, self._kind)

    def labels(self) -> tuple[frozenset[Cell], frozenset[Cell]]:
        """The covered cells that can be proved to be safe, and to be mines."""
        result, is_easy, safe_left, mines_left = self._result
        if result not in _SETTLED:  # Then the kernel has gone no further.
            if self._engine.finish(result, self._deadline) is Outcome.GAVE_UP:
                self._deadline.check()
                raise GaveUpError("Gave up: the position is too tangled to label.")
            safe_left, mines_left = self._table.counters[SAFE_LEFT : MINES_LEFT + 1].tolist()
            self._result = [status.NEEDS_GUESS, is_easy, safe_left, mines_left]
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
