"""`rate` and `rate_many`: how hard a board is to solve, and how much clicking it takes."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.batches import in_chunks, judge_many
from noguess.deduction.gathering import (
    Many,
    Results,
    all_started,
    for_each,
    gathered,
    packed_groups,
)
from noguess.deduction.starts import verify_any_start
from noguess.deduction.verdict import OUTCOMES, Outcome
from noguess.engine.interface import EASIEST_START, EFFORTS, LAYOUT_MEASURES, PATTERNS, RATINGS
from noguess.engine.rating import scores
from noguess.engine.rating.scores import NEEDS_TOTAL, STATUS
from noguess.engine.status import UNSETTLED
from noguess.model.board import Board, beginning_in_words, check_board, started
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.notebook import Drawable
from noguess.model.packed import PackedBoards
from noguess.model.shape import Cell, Mask, ShapeLike, shape_of
from noguess.model.starts import StartToPlay, is_any
from noguess.parallel.pool import WorkerPool
from noguess.rating.table import (
    DIFFICULTY_AT,
    KEYS,
    OF_EFFORT,
    OUT_OF_TIME,
    Difficulty,
    Table,
    effort_in,
    empty_table,
    fields_in,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor

Numbers = NDArray[np.int32]
Starts = tuple[Cell, ...]
Rated = TypeVar("Rated", "Rating", "Ratings")

_NO_START = OUTCOMES.index(Outcome.NO_START)


@dataclass(frozen=True, repr=False)
class Rating(Drawable):
    """A board's difficulty from its start, and the measures of its layout.

    `difficulty`, `depth`, `needs_total` and the stalls are None unless the outcome is `NO_GUESS`.
    A *stall* is a point at which play has nothing easier than a step of two constraints, and a hard
    one has nothing easier than three. `starts` is None unless `start="any"` was asked for; then it
    lists the starts that work, and `board` has the easiest.

    `score` and `patterns` are worked out when one of them is first asked for. That has the whole
    timeout again, and raises `GaveUpError` if it runs out.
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
    _timeout: ClassVar[float] = DEFAULT_TIMEOUT  # Until `_timed` gives it one of its own.

    @property
    def start(self) -> Cell | None:
        return self.board.start

    @property
    def score(self) -> int | None:
        """The effort of solving it, in points. None unless the outcome is `NO_GUESS`."""
        return self._in_time("score")  # type: ignore[no-any-return]

    @property
    def patterns(self) -> dict[str, int] | None:
        """How often play meets each named pattern when single clues run out. None as `score` is."""
        return self._in_time("patterns")  # type: ignore[no-any-return]

    @cached_property
    def _effort(self) -> list[int]:
        efforts = _efforts_of(self._timeout, PackedBoards.packing([self.board]))
        return efforts[0].tolist()  # type: ignore[no-any-return]

    def _effort_fields(self) -> dict[str, Any]:
        return effort_in(self._effort) if self.depth else dict.fromkeys(OF_EFFORT)

    def _in_time(self, key: str) -> Any:
        value = self._effort_fields()[key]
        if value is None and self.depth:
            raise _gave_up("the board", self._timeout)
        return value

    def _fields(self) -> dict[str, Any]:
        """Its own keys in a report."""
        fields = {key: getattr(self, key) for key in ("start", *KEYS)} | self._effort_fields()
        return fields if self.starts is None else {**fields, "working_starts": len(self.starts)}

    def __repr__(self) -> str:
        board = self.board
        verdict = f"{self.difficulty}, depth {self.depth}" if self.depth else self.outcome
        spec = shape_of(board).spec(board.mines)
        if self.outcome is not Outcome.NO_START:
            spec += f" from {beginning_in_words(board)}"
        return f"<Rating {verdict}, 3BV {self.bbbv}: {spec}>"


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
    `score` and `patterns` are worked out when first asked for, as a `Rating`'s are.
    """

    _boards: Many
    _table: Table
    _starts: list[Starts] | None
    _places: range
    _timeout: ClassVar[float] = DEFAULT_TIMEOUT
    _threads: ClassVar[int] = 1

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

    @property
    def score(self) -> NDArray[np.int64]:
        return self._in_time()[:, -1].copy()

    @property
    def patterns(self) -> NDArray[np.object_]:
        """A dict for each board, from name to count."""
        return np.array([effort_in(row)["patterns"] for row in self._in_time().tolist()], object)

    @cached_property
    def _efforts(self) -> NDArray[np.int64]:
        efforts, boards = np.zeros((len(self), len(PATTERNS) + 1), np.int64), self._boards
        if len(places := np.asarray(self._places, np.intp)[self.no_guess]):
            some = [boards[at] for at in places] if isinstance(boards, list) else boards[places]
            rows, work = np.flatnonzero(self.no_guess), partial(_efforts_of, self._timeout)
            for group, packed in packed_groups(some):
                chunks = in_chunks(work, packed, WorkerPool(self._threads))
                efforts[rows[group]] = np.concatenate(chunks)
        return efforts

    def _in_time(self) -> NDArray[np.int64]:
        if (is_late := self._efforts[:, -1] == OUT_OF_TIME).any():
            raise _gave_up(f"board {is_late.argmax()}", self._timeout)
        return self._efforts

    def columns(self) -> dict[str, NDArray[Any]]:
        """The outcome and every measure but `patterns`, as `pandas.DataFrame` takes them."""
        return {key: getattr(self, key) for key in ("outcome", *KEYS, "score")}

    @overload
    def __getitem__(self, at: int) -> Rating: ...

    @overload
    def __getitem__(self, at: slice) -> Ratings: ...

    def __getitem__(self, at: int | slice) -> Rating | Ratings:
        efforts = vars(self).get("_efforts")  # If they are known, the part need not play again.
        if isinstance(at, slice):
            some = replace(self, _table=self._table[at], _places=self._places[at])
            vars(some).update({} if efforts is None else {"_efforts": efforts[at]})
            return _timed(some, self._timeout, self._threads)
        place = self._places[at]
        starts = None if self._starts is None else self._starts[place]
        rating = _rating(self._boards[place], self._table[at], starts, self._timeout)
        vars(rating).update({} if efforts is None else {"_effort": efforts[at].tolist()})
        return rating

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
    seconds the outcome is `GAVE_UP`. A board with no start has the outcome `NO_START`, and only the
    measures of its layout.
    """
    seconds = check_timeout(timeout)
    if is_any(start):
        board, starts, table = _rate_easiest(check_board(board), seconds)
        return _rating(board, table[0], starts, seconds)
    board = check_board(board) if start is None else started(check_board(board), start)
    return _rating(board, _table_of(seconds, PackedBoards.packing([board]))[0], None, seconds)


def rate_many(
    boards: Iterable[Board] | ArrayLike,
    start: StartToPlay = None,
    *,
    shape: ShapeLike = None,
    outline: ArrayLike | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Ratings:
    """Rate a batch, any other boards, or a (count, height, width) array that is true at mines.

    The options are `rate`'s, and `timeout` is for each board. An array needs a `start`, and takes a
    `shape` if it is not a grid, and an `outline` if it has holes. `workers` and `executor` are as
    for `generate_many`, but scores are worked out on this machine.
    """
    seconds = check_timeout(timeout)
    if isinstance(boards, Board):
        raise InputError("rate_many takes many boards. For one, call rate.")
    given = gathered(boards, shape, outline)
    places, pool = range(len(given)), WorkerPool.parse(workers, executor)
    threads = pool.local.workers
    if is_any(start):
        chunks = in_chunks(partial(_rate_each_easiest, seconds), for_each(given, check_board), pool)
        rated = [each for chunk in chunks for each in chunk]
        table = np.concatenate([empty_table(0), *(row for _, _, row in rated)])
        easiest, starts = [each[0] for each in rated], [each[1] for each in rated]
        return _timed(Ratings(easiest, table, starts, places), seconds, threads)

    if start is None and isinstance(given, list):  # Some of them may have no start.
        given = for_each(given, check_board)
    else:
        given = all_started(given, start)
    table = empty_table(len(given))
    for group, packed in packed_groups(given):
        table[group] = np.concatenate(in_chunks(partial(_table_of, seconds), packed, pool))
    return _timed(Ratings(given, table, None, places), seconds, threads)


def _timed(rated: Rated, seconds: float, threads: int = 1) -> Rated:
    """Keep these for the score. They are no fields, since they are no part of the result."""
    vars(rated).update(_timeout=seconds, _threads=threads)
    return rated


def _table_of(
    seconds: float, boards: PackedBoards, cancelled: threading.Event | None = None
) -> Table:
    table, is_started = empty_table(len(boards)), boards.is_started
    if is_started.all():
        table[judge_many(boards, RATINGS, table, Deadline(seconds, cancelled)), STATUS] = UNSETTLED
    else:
        judge_many(boards, LAYOUT_MEASURES, table, Deadline(seconds, cancelled))
        table[:, STATUS] = _NO_START
        table[is_started] = _table_of(seconds, boards[np.flatnonzero(is_started)], cancelled)
    return table


def _efforts_of(
    seconds: float, boards: PackedBoards, cancelled: threading.Event | None = None
) -> NDArray[np.int64]:
    """A row for each of some no-guess boards."""
    rows = np.zeros((len(boards), len(PATTERNS) + 1), np.int64)
    rows[judge_many(boards, EFFORTS, rows, Deadline(seconds, cancelled)), -1] = OUT_OF_TIME
    return rows


def _gave_up(which: str, seconds: float) -> GaveUpError:
    return GaveUpError(
        f"Gave up on the score of {which} after {seconds:g} s. Rate it with a longer timeout."
    )


def tables_of(ratings: Ratings) -> tuple[Table, NDArray[np.int64]]:
    """Each board's scores and its effort, as `rating.table` has them."""
    return ratings._table, ratings._efforts


def _rate_each_easiest(
    seconds: float, boards: list[Board], _: object
) -> list[tuple[Board, Starts, Table]]:
    return [_rate_easiest(board, seconds) for board in boards]


def _rate_easiest(board: Board, seconds: float) -> tuple[Board, Starts, Table]:
    """If no start works, the board has the one that gets furthest."""
    verdict = verify_any_start(board, "fast", Deadline(seconds), which=EASIEST_START)
    packed = PackedBoards.packing([verdict.board])
    if verdict:
        return verdict.board, verdict.starts or (), _table_of(seconds, packed)
    judge_many(packed, LAYOUT_MEASURES, table := empty_table(1), Deadline(seconds))
    table[:, STATUS] = OUTCOMES.index(verdict.outcome)
    return verdict.board, verdict.starts or (), table


def _rating(board: Board, row: Numbers, starts: Starts | None, seconds: float) -> Rating:
    fields = fields_in(row.tolist())
    return _timed(Rating(board, OUTCOMES[row[STATUS]], **fields, starts=starts), seconds)


def with_ratings(boards: PackedBoards, timeout: float, scored: bool) -> PackedBoards:
    """The boards with their ratings as further columns, up to the first that ran out of time."""
    ratings = rate_many(boards, workers=1, timeout=timeout)
    columns, is_late = {key: getattr(ratings, key) for key in KEYS}, ratings.gave_up
    if scored:
        columns["score"], counts = ratings._efforts[:, -1], ratings._efforts[:, :-1]
        by_name = [(name, np.int32) for name in PATTERNS]
        columns["patterns"] = counts.astype(np.int32, order="C").view(by_name)[:, 0]
        is_late |= columns["score"] == OUT_OF_TIME
    return replace(boards, ratings=columns)[: int(np.argmax(np.append(is_late, True)))]
