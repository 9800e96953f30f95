"""`positions`: what a player sees along a board's solution, labelled with what can be proved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.analysis import Analysis
from noguess.deduction.verification import with_start
from noguess.explaining.hint_search import HintSearch
from noguess.explaining.hints import Deduction, deduction_in
from noguess.explaining.walkthrough import Walkthrough
from noguess.model.board import Board
from noguess.model.characters import COVERED
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, TangleError, brief, is_iterable, yes_or_no
from noguess.model.position import Position
from noguess.model.revealing import position_on
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import StartToPlay
from noguess.probability.probabilities import Probabilities, chances_in

_DEEPEST = 5  # It stands for five constraints or more.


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
        """The position's rows: a digit is an open cell, `H` a covered one, and see `Position`."""
        return self.position.rows


def positions(
    boards: Board | Iterable[Board],
    start: StartToPlay = None,
    *,
    probabilities: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Iterator[LabelledPosition]:
    """Each position that arises as the boards are solved, easiest step first, one at a time.

    A finished board is left out, and a board that needs a guess ends with a position that has no
    safe cell. `start` is as for `explain`. `timeout` is for each position.
    """
    seconds = check_timeout(timeout)
    probabilities = yes_or_no(probabilities, "probabilities")
    if isinstance(boards, Board):
        boards = [boards]
    if isinstance(boards, str | bytes) or not is_iterable(boards):
        raise InputError(
            f"Expected a board or several, not {brief(boards)}. For a file, pass read(path)."
        )
    return (
        labelled
        for board in boards
        for labelled in _positions_of(with_start(board, start, seconds), probabilities, seconds)
    )


def _positions_of(board: Board, with_chances: bool, seconds: float) -> Iterator[LabelledPosition]:
    if with_chances and not board.tells_total:
        raise InputError(
            "Chances need the mine total, which this board does not tell. Leave out "
            "--probabilities (in Python, probabilities=True)."
        )
    shape, is_safe, deadline = shape_of(board), ~board.layout.ravel(), Deadline(seconds)
    play = Walkthrough(board, deadline)
    is_undecided = np.frombuffer(play.knowledge.is_undecided, np.bool_, shape.size)  # A live view.
    mine_depths = np.zeros(shape.size, np.int8)  # For each proved mine, a depth that proves it.

    proofs = iter(play)
    proof = next(proofs, None)  # Asking for one acts on the one before.
    while not play.finished:
        step, position = play.steps, position_on(board, is_safe & ~is_undecided)
        hardest = 0
        while proof:
            hardest = max(hardest, min(len(proof.constraints), _DEEPEST))
            if proof.safe:
                break
            mine_depths[list(proof.mines)] = max(hardest, mine_depths.max())
            proof = next(proofs, None)
        if play.finished:  # On paper, only mines were left to prove.
            return

        depth = _depth(position, hardest, mine_depths, deadline) if proof else None
        found = _label(position, with_chances, deadline)
        chances = found if with_chances and isinstance(found, Probabilities) else None
        yield LabelledPosition(
            board, step, position, found.safe_cells, found.mine_cells, depth, chances
        )
        if not proof:
            return
        mine_depths[list(proof.mines)] = max(hardest, mine_depths.max())
        deadline.restart()  # The time that the caller took is not ours.
        proof = next(proofs, None)


def _label(position: Position, with_chances: bool, deadline: Deadline) -> Probabilities | Deduction:
    """Counting is much the quickest way to all that can be proved, unless clues are too tangled."""
    if position.mines is None:
        return deduction_in(position, deadline)
    try:
        return chances_in(position, deadline)
    except TangleError:
        if with_chances:
            raise
        return deduction_in(position, deadline)


def _depth(
    position: Position, least: int, mine_depths: NDArray[np.int8], deadline: Deadline
) -> int:
    """The depth of a position, where a player who remembers the proved mines needs `least`.

    One who comes to it fresh must prove those mines again. Most are plain from a single clue by
    now, so a search is seldom needed.
    """
    shape, shown = shape_of(position), position.numbers
    covered = shown == COVERED
    room = shape.count_around(covered)
    plain = covered & (shape.count_around(shown == room) > 0)
    has_all_its_mines = shown == shape.count_around(plain)
    if (has_all_its_mines & (shown < room)).any() or plain.sum() == position.mines:
        return 1
    mine_depths[plain.ravel()] = 1
    if mine_depths.max() <= max(least, 2):
        return max(least, 2)
    depth = HintSearch(Analysis(position, deadline)).depth
    assert depth is not None
    return depth
