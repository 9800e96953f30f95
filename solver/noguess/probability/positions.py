"""`positions`: what a player sees along a board's solution, labelled with what can be proved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from noguess.deduction.last_resort import engine_for
from noguess.deduction.verification import with_start
from noguess.engine.interface import IGNORE_FLAGS
from noguess.explaining.found import Found, solution_of, way_to_a_safe_cell
from noguess.explaining.hints import hint
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, brief, is_iterable, yes_or_no
from noguess.model.filters import DEEPEST, depth_range
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import StartToPlay
from noguess.probability.labeller import Labeller
from noguess.probability.probabilities import Probabilities, chances_in


@dataclass(frozen=True)
class LabelledPosition:
    """A position with no flags, and all that can be proved from it alone.

    `step` is how many of `explain(board)`'s steps lead to it. `depth` is that of the easiest way to
    a safe cell, as in `hint`, or None if there is none. `text` is that hint in words, if positions
    were asked for by depth.
    """

    board: Board = field(repr=False)
    step: int
    position: Position
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]
    depth: int | None
    probabilities: Probabilities | None = field(repr=False)
    text: str | None = field(default=None, repr=False)

    @property
    def view(self) -> tuple[str, ...]:
        """The position's rows: a digit is an open cell, `H` a covered one, and see `Position`."""
        return self.position.rows


def positions(
    boards: Board | Iterable[Board],
    start: StartToPlay = None,
    *,
    probabilities: bool = False,
    depth: int | str | tuple[int | None, int | None] | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Iterator[LabelledPosition]:
    """Each position that arises as the boards are solved, easiest step first, one at a time.

    A finished board is left out, and a board that needs a guess ends with a position that has no
    safe cell. `start` is as for `explain`. `depth`, as in 3, (3, 5) or "3..5", keeps only such
    positions. `timeout` is for each position.
    """
    seconds = check_timeout(timeout)
    probabilities = yes_or_no(probabilities, "probabilities")
    depths = None if depth is None else depth_range(depth)
    if isinstance(boards, Board):
        boards = [boards]
    if isinstance(boards, str | bytes) or not is_iterable(boards):
        raise InputError(
            f"Expected a board or several, not {brief(boards)}. For a file, pass read(path)."
        )
    return (
        labelled
        for board in boards
        for labelled in _positions_of(
            with_start(board, start, seconds), probabilities, depths, seconds
        )
    )


def _positions_of(
    board: Board, with_chances: bool, depths: range | None, seconds: float
) -> Iterator[LabelledPosition]:
    if with_chances and not board.tells_total:
        raise InputError(
            "Chances need the mine total, which this board does not tell. Leave out "
            "--probabilities (in Python, probabilities=True)."
        )
    if depths and _is_too_easy(board, depths, seconds):
        return
    deadline = Deadline(seconds)
    found = solution_of(board, deadline)
    with engine_for(shape_of(board), deadline) as engine:
        labeller = Labeller(engine, board, found.known_after)
        yield from _labelled(board, found, labeller, with_chances, depths, deadline)


def _labelled(
    board: Board,
    found: Found,
    labeller: Labeller,
    with_chances: bool,
    depths: range | None,
    deadline: Deadline,
) -> Iterator[LabelledPosition]:
    hard_mines: dict[int, int] = {}  # Those proved at a depth above 2, and a depth that does it.

    def labelled(step: int, depth: int | None) -> LabelledPosition:
        position = labeller.position()
        chances = chances_in(position, deadline) if with_chances else None
        text = str(hint(position, timeout=deadline.seconds)) if depths else None
        safe, mines = labeller.labels()
        return LabelledPosition(board, step, position, safe, mines, depth, chances, text)

    # A position lasts until a step opens a cell. Its depth comes from the steps up to that one.
    step = hardest = 0
    labeller.open_next()
    for steps_taken, move in enumerate(found.moves, 1):
        hardest, safe, mines = min(max(hardest, move.size), DEEPEST), move.safe, move.mines
        if safe:
            depth = 1 if labeller.is_easy else _depth(labeller, hardest, hard_mines, deadline)
            if not depths or depth in depths:
                yield labelled(step, depth)
            deadline.restart()  # The time that the caller took is not ours.
        if mines and (hardest > 2 or hard_mines):  # They may rest on any hard mine before them.
            hard_mines |= dict.fromkeys(mines, max([hardest, *hard_mines.values()]))
        if safe:
            step, hardest = steps_taken, 0
            labeller.open_next()
    if not found.is_success and not depths:
        yield labelled(step, None)


def _is_too_easy(board: Board, depths: range, seconds: float) -> bool:
    """No position is deeper than its board, which is far quicker to rate than to walk through."""
    from noguess.rating.ratings import rate

    return (rate(board, timeout=seconds).depth or DEEPEST) < depths.start


def _depth(labeller: Labeller, least: int, hard_mines: dict[int, int], deadline: Deadline) -> int:
    """A depth above 1, where a player who remembers the proved mines needs `least`.

    One who comes to the position fresh must prove those mines again. Most are plain from a single
    clue by now, and are dropped from `hard_mines`, so a search is seldom needed.
    """
    for mine in [mine for mine in hard_mines if labeller.is_plain(mine)]:
        del hard_mines[mine]
    if max(hard_mines.values(), default=0) <= max(least, 2):
        return max(least, 2)
    way = way_to_a_safe_cell(labeller.position(), IGNORE_FLAGS, deadline)
    return min(max(move.size for move in way.moves), DEEPEST)
