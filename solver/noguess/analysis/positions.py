"""`positions`: what a player sees along a board's solution, labelled with what can be proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from noguess.analysis.counting import TangleError
from noguess.analysis.hints import deduce
from noguess.analysis.probabilities import Probabilities, chances_in
from noguess.deduction.verdict import Outcome
from noguess.deduction.verification import is_any, started, verify
from noguess.model.board import Board, check_board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError, brief
from noguess.model.position import Position
from noguess.model.shape import Cell

_DEEPEST = 5


@dataclass(frozen=True)
class LabelledPosition:
    """A position with no flags, and all that can be proved from it alone.

    `step` is how many of `explain(board)`'s steps lead to it. `depth` is that of the easiest way to
    a safe cell, as in `hint`, or None if there is none.
    """

    board: Board = field(repr=False)
    step: int
    position: Position
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]
    depth: int | None
    probabilities: Probabilities | None = field(repr=False)

    @property
    def view(self) -> tuple[str, ...]:
        """The position's rows: a digit is an open cell and `H` a covered one."""
        return self.position.rows


def positions(
    boards: Board | Iterable[Board],
    start: Cell | Literal["any"] | None = None,
    *,
    probabilities: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Iterator[LabelledPosition]:
    """Each position that arises as the boards are solved, easiest step first, one at a time.

    A finished board is left out, and a board that needs a guess ends with a position that has no
    safe cell. `start` is as for `explain`. `timeout` is for each position.
    """
    seconds = check_timeout(timeout)
    if isinstance(boards, Board):
        boards = [boards]
    if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
        raise InputError(
            f"Expected a board or several, not {brief(boards)}. For a file, pass read(path)."
        )
    return (
        labelled
        for board in boards
        for labelled in _along(_with_start(board, start, seconds), probabilities, seconds)
    )


def _with_start(board: Board, start: Cell | Literal["any"] | None, seconds: float) -> Board:
    check_board(board)
    if not is_any(start):
        return started(board, start)[0]
    verdict = verify(board, "any", timeout=seconds)
    if verdict.outcome is Outcome.GAVE_UP:
        raise GaveUpError(f"Gave up after {seconds:g} s.")
    return verdict.board


def _along(board: Board, with_chances: bool, seconds: float) -> Iterator[LabelledPosition]:
    from noguess.analysis.reasoning.playing import Play  # It loads networkx and python-sat.

    deadline = Deadline(seconds)
    play = Play(*started(board, None), deadline)
    proofs = iter(play)
    mine_depths = np.zeros(board._shape.size, np.int8)  # A depth that is enough to prove each.
    proof = next(proofs, None)
    while not play.finished:
        step, seen = play.steps, play.timeline.position(play.steps)
        position = Position(
            tuple(row.replace("F", "H") for row in seen.rows), seen.mines, seen.shape
        )

        depth, hardest = None, 0
        while proof and depth is None:
            hardest = max(hardest, min(len(proof.constraints), _DEEPEST))
            mine_depths[list(proof.mines)] = max(hardest, mine_depths.max())
            if proof.safe:
                depth = _depth(position, hardest, mine_depths, deadline)
            else:
                proof = next(proofs, None)

        try:
            found = chances_in(position, deadline)
            safe, mines = found.safe_cells, found.mine_cells
        except TangleError:
            if with_chances:
                raise
            deduced = deduce(position, timeout=seconds)
            safe, mines = deduced.safe_cells, deduced.mine_cells
        yield LabelledPosition(
            board, step, position, safe, mines, depth, found if with_chances else None
        )
        if depth is None:
            return
        deadline.restart()  # The time that the caller took is not ours.
        proof = next(proofs, None)


def _depth(
    position: Position, least: int, mine_depths: NDArray[np.int8], deadline: Deadline
) -> int:
    """The depth of a position, where a player who remembers the proved mines needs `least`.

    One who comes to it fresh must prove those mines again. Most are plain from a single clue by
    now, so a search is seldom needed.
    """
    from noguess.analysis.reasoning.study import Study
    from noguess.analysis.reasoning.ways import Ways

    shape, shown = position._shape, position.numbers
    covered = shown < 0
    room = shape.count_around(covered)
    plain = covered & (shape.count_around(shown == room) > 0)
    has_all_its_mines = shown == shape.count_around(plain)
    if (has_all_its_mines & (shown < room)).any() or plain.sum() == position.mines:
        return 1
    mine_depths[plain.ravel()] = 1
    if mine_depths.max() <= max(least, 2):
        return max(least, 2)
    depth = Ways(Study(position, deadline)).depth
    assert depth is not None
    return depth
