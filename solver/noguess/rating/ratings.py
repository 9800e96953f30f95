"""`rate` and `rate_many`: how hard a board is to solve, and how much clicking it takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.gathering import (
    Many,
    Results,
    all_started,
    for_each,
    gathered,
    packed_groups,
)
from noguess.deduction.verdict import OUTCOMES, Outcome
from noguess.kernels.rating import scores
from noguess.model.board import Board, check_board, words_of
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError
from noguess.model.notebook import Drawable
from noguess.model.packed import PackedBoards
from noguess.model.shape import Cell, Mask, ShapeLike, shape_of
from noguess.model.starts import StartToPlay, beginning_in_words, is_any, rules_of, started
from noguess.rating.table import (
    DIFFICULTY_AT,
    KEYS,
    NEEDS_TOTAL,
    STATUS,
    Difficulty,
    Table,
    empty_table,
    fields_in,
    measures_in,
)

Numbers = NDArray[np.int32]
Starts = tuple[Cell, ...]


@dataclass(frozen=True, repr=False)
class Rating(Drawable):
    """A board's difficulty from its start, and the measures of its layout.

    `difficulty`, `depth`, `needs_total` and the stalls are None unless the outcome is `NO_GUESS`.
    A *stall* is a point at which play has nothing easier than a step of two constraints, and a hard
    one has nothing easier than three. `starts` is None unless `start="any"` was asked for; then it
    lists the starts that work, and `board` has the easiest.
    """

    board: Board
    outcome: Outcome
    difficulty: Difficulty | None
    depth: int | None
    needs_total: bool | None
    stalls: int | None
    hard_stalls: int | None
    bbbv: int
    zini: int
    openings: int
    islands: int
    starts: Starts | None = None

    @property
    def start(self) -> Cell | None:
        return self.board.start

    def _fields(self) -> dict[str, Any]:
        """Its own keys in a report."""
        fields = {key: getattr(self, key) for key in ("start", *KEYS)}
        return fields if self.starts is None else {**fields, "working_starts": len(self.starts)}

    def __repr__(self) -> str:
        board = self.board
        verdict = f"{self.difficulty}, depth {self.depth}" if self.depth else self.outcome
        spec = shape_of(board).spec(board.mines)
        return f"<Rating {verdict}, 3BV {self.bbbv}: {spec} from {beginning_in_words(board)}>"


@dataclass(frozen=True)
class _Column:
    """An attribute of `Ratings` that is a copy of one column of its table."""

    at: int

    def __get__(self, ratings: Ratings, owner: type) -> Numbers:
        return self if ratings is None else ratings._table[:, self.at].copy()


@dataclass(frozen=True, eq=False, repr=False)
class Ratings(Results[Rating]):
    """A sequence of ratings, as `rate_many` returns it.

    Each measure is also here as a new array, with 0, False or "" where a rating has None.
    """

    _boards: Many
    _table: Table
    _starts: list[Starts] | None
    _places: range

    depth = _Column(scores.DEPTH)
    stalls = _Column(scores.STALLS)
    hard_stalls = _Column(scores.HARD_STALLS)
    bbbv = _Column(scores.BBBV)
    zini = _Column(scores.ZINI)
    openings = _Column(scores.OPENINGS)
    islands = _Column(scores.ISLANDS)

    @property
    def _statuses(self) -> Numbers:
        return self._table[:, STATUS]

    @property
    def outcome(self) -> NDArray[np.str_]:
        return np.array([outcome.value for outcome in OUTCOMES])[self._table[:, STATUS]]

    @property
    def difficulty(self) -> NDArray[np.str_]:
        return np.take(["", *map(str, DIFFICULTY_AT.values())], self.depth)

    @property
    def needs_total(self) -> Mask:
        return self._table[:, NEEDS_TOTAL].astype(np.bool_)

    def columns(self) -> dict[str, NDArray[Any]]:
        """The outcome and every measure by name, as `pandas.DataFrame` takes them."""
        return {key: getattr(self, key) for key in ("outcome", *KEYS)}

    @overload
    def __getitem__(self, at: int) -> Rating: ...

    @overload
    def __getitem__(self, at: slice) -> Ratings: ...

    def __getitem__(self, at: int | slice) -> Rating | Ratings:
        if isinstance(at, slice):
            return replace(self, _table=self._table[at], _places=self._places[at])
        place = self._places[at]
        starts = None if self._starts is None else self._starts[place]
        return _rating(self._boards[place], self._table[at], starts)

    def __repr__(self) -> str:
        words = np.where(self.no_guess, self.difficulty, self.outcome)
        counts = {word: np.count_nonzero(words == word) for word in (*Difficulty, *OUTCOMES)}
        listed = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
        return f"<Ratings: {listed or 'no boards'}>"


def rate(
    board: Board,
    start: StartToPlay = None,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Rating:
    """Say how hard a board is, and measure its layout.

    `start` overrides the board's own, and "any" rates the easiest start that works. After `timeout`
    seconds the outcome is `GAVE_UP`.
    """
    seconds = check_timeout(timeout)
    if is_any(start):
        board, starts, table = _rate_easiest(check_board(board), seconds)
        return _rating(board, table[0], starts)
    board = started(check_board(board), start)
    return _rating(board, _table_of(PackedBoards.packing([board]), seconds)[0], None)


def rate_many(
    boards: Iterable[Board] | ArrayLike,
    start: StartToPlay = None,
    *,
    shape: ShapeLike = None,
    outline: ArrayLike | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Ratings:
    """Rate a batch, any other boards, or a (count, height, width) array that is true at mines.

    The options are `rate`'s, and `timeout` is for each board. An array needs a `start`, and takes a
    `shape` if it is not a grid, and an `outline` if it has holes.
    """
    seconds = check_timeout(timeout)
    if isinstance(boards, Board):
        raise InputError("rate_many takes many boards. For one, call rate.")
    given = gathered(boards, shape, outline)
    places = range(len(given))
    if is_any(start):
        rated = for_each(given, lambda board: _rate_easiest(board, seconds))
        table = np.concatenate([empty_table(0), *(row for _, _, row in rated)])
        return Ratings([each[0] for each in rated], table, [each[1] for each in rated], places)

    given, table = all_started(given, start), empty_table(len(given))
    for group, packed in packed_groups(given):
        table[group] = _table_of(packed, seconds)
    return Ratings(given, table, None, places)


def _table_of(boards: PackedBoards, seconds: float) -> Table:
    from noguess.rating.engine import engine_for

    engine = engine_for(boards.shape, boards.rules)
    return engine.rate(boards.words, boards.given_cells, Deadline(seconds))


def rows_of(ratings: Ratings) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each board's outcome and its measures by name, without the cost of making a `Rating`."""
    return ((OUTCOMES[row[STATUS]], fields_in(row)) for row in ratings._table.tolist())


def measures_of(board: Board) -> dict[str, int]:
    """The measures that need no start."""
    return measures_in(_measure(board, empty_table(1))[0].tolist())


def _measure(board: Board, table: Table) -> Table:
    """Fill in the columns that need no start, in a table of one row."""
    from noguess.rating.engine import engine_for

    engine_for(shape_of(board)).measure(words_of(board)[None], table)
    return table


def _rate_easiest(board: Board, seconds: float) -> tuple[Board, Starts, Table]:
    from noguess.rating.easiest_start import play_easiest
    from noguess.rating.engine import engine_for

    board, starts, table = play_easiest(
        engine_for(shape_of(board), rules_of(board)), board, seconds
    )
    return board, starts, _measure(board, table)


def _rating(board: Board, row: Numbers, starts: Starts | None) -> Rating:
    return Rating(board, OUTCOMES[row[STATUS]], **fields_in(row.tolist()), starts=starts)


def with_ratings(boards: PackedBoards, timeout: float) -> PackedBoards:
    """The boards with their ratings as further columns, up to the first that ran out of time."""
    ratings = rate_many(boards, timeout=timeout)
    columns = {key: getattr(ratings, key) for key in KEYS}
    return replace(boards, ratings=columns)[: int(np.argmax(np.append(ratings.gave_up, True)))]
