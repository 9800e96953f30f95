"""What a format did not keep of the boards that were written in it."""

from collections.abc import Sequence

import numpy as np

from noguess.formats.interface import Format, Keeps
from noguess.model.board import Board, origin_of
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Cell
from noguess.notation.content import Played

_MOST_STARTS_NAMED = 1000


class Losses:
    def __init__(self, format: Format) -> None:
        self._format = format
        self._count = 0
        self._had_origin = self._had_covered = self._had_givens = self._had_untold = False
        self._any_zero_will_do = True  # As the start of each board so far.
        self._warnings: dict[str, None] = {}  # The format's own, each once.
        self._starts: list[tuple[int, Cell | None]] = []  # Each with the first place that has it.

    def warn_of(self, written: Sequence[Board] | Position) -> None:
        if warning := self._format.warning(written):
            self._warnings[warning] = None

    def add(self, boards: Sequence[Board], place: int) -> None:
        """Note boards that were written, the first of them at `place` in the output."""
        self.warn_of(boards)
        if self._format.keeps in (Keeps.ORIGIN, Keeps.LOOKS):
            return
        self._count = place + len(boards)
        self._had_origin |= origin_of(boards[0]) is not None
        some = boards[:1] if isinstance(boards, PackedBoards) else boards  # Those are all alike.
        self._had_givens |= any(board.given is not None for board in some)
        self._had_untold |= not all(board.tells_total for board in some)
        if self._format.keeps is Keeps.MINES and self._any_zero_will_do:
            self._any_zero_will_do = all(map(_is_for_every_opening, some)) and _have_zeros(boards)
        if len(self._starts) > _MOST_STARTS_NAMED:
            return
        changes: Sequence[int] = range(len(boards))
        if isinstance(boards, PackedBoards):
            changes = np.flatnonzero(np.diff(boards.starts, prepend=-2)).tolist()
        for at in changes[: _MOST_STARTS_NAMED + 2]:
            board = boards[at]
            self._had_covered |= not (board.start or board.given or isinstance(board, Played))
            if not self._starts or self._starts[-1][1] != board.start:
                self._starts.append((place + at, board.start))

    def major(self) -> list[str]:
        """Losses after which a board cannot be played as it was meant to be."""
        name, keeps = self._format.name, self._format.keeps
        losses = list(self._warnings)
        if keeps is Keeps.VIEW and self._count:
            losses.append(f"{name} holds only the open cells, and not where the mines are.")
        if self._had_untold and not (self._format.any_shape or self._format.holds_holes):
            losses.append(f"{name} gives away the mine total, which the puzzle does not tell.")
        if keeps in (Keeps.START, Keeps.OPENING, Keeps.MINES) and self._had_givens:
            lost = "givens or their rules"
            if keeps is Keeps.OPENING:
                lost = "the rules of a puzzle, nor tell its givens from other open cells"
            losses.append(
                f"{name} cannot hold {lost}, and a puzzle can be finished only from its givens. "
                "text, jsonl, parquet and npz keep them."
            )
        if keeps is Keeps.MINES and self._had_start and not self._any_zero_will_do:
            losses.append(
                f"{name} cannot hold the start, and a board is no-guess only from its start. "
                f"Click this cell first (ROW,COL from 0 at the top left): {self._named_starts()}."
            )
        return losses

    def minor(self) -> list[str]:
        name, notes = self._format.name, []
        if self._format.keeps is Keeps.MINES and self._had_start and self._any_zero_will_do:
            notes.append(f"{name} cannot hold the start, but any zero will do as the first click.")
        if self._format.keeps is Keeps.OPENING and self._had_start:
            which = f" ({self._named_starts()})" if len(self._starts) == 1 else ""
            notes.append(f"{name} holds the start{which} only as the cells that it opens.")
        if self._format.keeps in (Keeps.OPENING, Keeps.VIEW, Keeps.CLUES) and self._had_covered:
            notes.append(f"A board with no start is all covered in {name}. --start opens it.")
        if self._had_origin:
            notes.append(f"{name} does not keep a board's seed and index; text and jsonl do.")
        return [*notes, self._format.advice] if self._format.advice and self._count else notes

    @property
    def _had_start(self) -> bool:
        return any(start for _, start in self._starts)

    def _named_starts(self) -> str:
        ends = [*(first for first, _ in self._starts[1:]), self._count]
        named = []
        for (first, start), end in zip(self._starts[:_MOST_STARTS_NAMED], ends, strict=False):
            if start:
                boards = f"board {first}" if end == first + 1 else f"boards {first} to {end - 1}"
                where = f" on {boards}" if len(self._starts) > 1 else ""
                named.append(f"{start[0]},{start[1]}{where}")
        if len(self._starts) > _MOST_STARTS_NAMED:
            named.append("the rest are too many to list, but tatham, npz and jsonl keep them all")
        return "; ".join(named)


def _is_for_every_opening(board: Board) -> bool:
    origin = origin_of(board)
    return origin is not None and origin.filters.every_opening


def _have_zeros(boards: Sequence[Board]) -> bool:
    """A board whose first click is only safe may have none."""
    origin = origin_of(boards[0])
    if isinstance(boards, PackedBoards) and origin and origin.first_click == "opening":
        return True
    return all((board.numbers == 0).any() for board in boards)
