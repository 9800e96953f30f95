"""`explain`: a board's whole solution, easiest step first."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np

from noguess.deduction.verdict import Outcome
from noguess.deduction.verification import with_start
from noguess.explaining.found import solution_of
from noguess.explaining.steps import Step, Timeline, steps_of
from noguess.model.board import Board, beginning_in_words, rules_of
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.notebook import Drawable
from noguess.model.packing import pack
from noguess.model.position import Position
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import StartToPlay

_MOST_CELLS_BUILT = 1_000_000  # Layouts with more cells between them are built one at a time.


class _Layouts(Sequence[Board]):
    """A lazy tuple of boards: a large board with few mines can need tens of thousands."""

    def __init__(self, board: Board, look_alikes: Sequence[Sequence[int]]) -> None:
        self._board = board
        self._look_alikes = look_alikes

    def __len__(self) -> int:
        return len(self._look_alikes)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return tuple(self[at] for at in range(len(self))[place])
        mines, shape, layout = self._look_alikes[place], shape_of(self._board), self._board.layout
        layout.put(self._look_alikes[0], False)
        layout.put(mines, True)
        board, packed = self._board, pack(shape, layout[None]).tobytes()
        return Board(shape, packed, board.start, None, board.given, *rules_of(board))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | _Layouts):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash(self[:])

    def __add__(self, other: Any) -> Any:
        return self[:] + other

    def __radd__(self, other: Any) -> Any:
        return other + self[:]

    def __repr__(self) -> str:
        return repr(self[:])


@dataclass(frozen=True, repr=False)
class Explanation(Sequence[Step], Drawable):
    """A board's steps, in order, and how they end: `NO_GUESS` or `NEEDS_GUESS`.

    The start or the givens are open before the first step. In a game, a zero opens its neighbours
    without one. On paper nothing more is shown, and the steps prove the mines too.
    """

    board: Board
    outcome: Outcome
    steps: tuple[Step, ...]
    _look_alikes: tuple[tuple[int, ...], ...]  # The mines of each among the undecided cells.
    _timeline: Timeline = field(compare=False)

    @property
    def position(self) -> Position:
        """What the player sees after the last step, with a flag on each mine that was proved."""
        return self._timeline.position(len(self))

    @property
    def undecided(self) -> frozenset[Cell]:
        """The cells that cannot be proved. There are none if the board is no-guess."""
        cell = shape_of(self.board).cell
        return frozenset(cell(mine) for mines in self._look_alikes for mine in mines)

    @property
    def layouts(self) -> Sequence[Board]:
        """The proof that a guess is needed, or nothing if none is.

        These boards all show `position`, and between them they put a mine on every undecided
        cell. The first is `board` itself. It is a tuple or, if that would be huge, a lazy one.
        """
        lazy = _Layouts(self.board, self._look_alikes)
        return lazy if len(lazy) * shape_of(self.board).size > _MOST_CELLS_BUILT else lazy[:]

    @property
    def conclusion(self) -> str:
        """How it ends, in words."""
        paper, tells_total = rules_of(self.board)
        if self.outcome is Outcome.NO_GUESS and paper:
            return "Every cell is decided, so the solution is unique."
        if self.outcome is Outcome.NO_GUESS:
            return "Every safe cell is open, with no guess."
        verdict = "The solution is not unique." if paper else "A guess is needed."
        total = " and have the same total" if tells_total else " (the total is not told)"
        count = len(self.undecided)
        cells = f"put a mine on each of the {count:,} undecided cells"
        return (
            f"{verdict} {len(self._look_alikes):,} layouts show the same numbers{total}, and "
            f"{f'between them they {cells}' if count > 1 else 'differ at the one undecided cell'}."
        )

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    @overload
    def __getitem__(self, place: int) -> Step: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, place: int | slice) -> Step | tuple[Step, ...]:
        return self.steps[place]

    def __str__(self) -> str:
        lines = [f"{number}. {step}" for number, step in enumerate(self, 1)]
        return "\n".join([*lines, self.conclusion])

    def __repr__(self) -> str:
        board = self.board
        return (
            f"<Explanation {self.outcome}: {shape_of(board)}/{board.mines} "
            f"from {beginning_in_words(board)}, {len(self):,} step{'' if len(self) == 1 else 's'}>"
        )


def explain(
    board: Board,
    start: StartToPlay = None,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Explanation:
    """Solve a board step by step or, if it needs a guess, as far as it goes.

    `start` overrides the board's own: a cell, a list of givens, or "any" for the first start that
    works, or else the one that gets furthest. After `timeout` seconds it raises
    `GaveUpError`.
    """
    seconds = check_timeout(timeout)
    deadline = Deadline(seconds, is_for_each=False)
    board = with_start(board, start, seconds)
    found, shape = solution_of(board, deadline), shape_of(board)
    timeline = Timeline(
        shape, board.mines if board.tells_total else None, numbers_in_play(board), found.known_after
    )
    timeline.is_paper = board.paper
    steps = steps_of(deadline.watch(found.moves), shape, timeline)
    if found.is_success:
        return Explanation(board, Outcome.NO_GUESS, steps, (), timeline)
    layouts = _look_alikes_in(timeline.position(len(steps)), board, deadline)
    return Explanation(board, Outcome.NEEDS_GUESS, steps, layouts, timeline)


def _look_alikes_in(
    stuck: Position, board: Board, deadline: Deadline
) -> tuple[tuple[int, ...], ...]:
    from noguess.deduction.knowledge import Knowledge
    from noguess.deduction.layouts import look_alikes

    shape = shape_of(board)
    knowledge = Knowledge.of(shape, stuck.numbers.ravel(), stuck.mines, deadline)
    for mine in deadline.watch(stuck.flags):
        knowledge.decide(shape.number(mine), is_mine=True)
    actual = set(np.flatnonzero(board.layout).tolist())
    return tuple(tuple(sorted(mines)) for mines in look_alikes(knowledge, actual, deadline))


def look_alikes_of(explanation: Explanation) -> tuple[tuple[int, ...], ...]:
    """For each of its `layouts`, the mines among the undecided cells, by cell number."""
    return explanation._look_alikes
