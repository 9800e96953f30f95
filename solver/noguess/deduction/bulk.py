"""`verify_many`, which judges layouts as packed bits and makes a `Verdict` only when asked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.engines import ENGINES
from noguess.deduction.verdict import Outcome, Verdict
from noguess.deduction.verification import is_any, started, verify
from noguess.model import packing
from noguess.model.batch import Batch
from noguess.model.board import Board, as_mask, check_board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, one_of
from noguess.model.packing import Words
from noguess.model.shape import Cell, Mask, Shape, ShapeLike

_OUTCOMES = list(Outcome)  # In the order of the kernels' statuses.
_CELLS_PER_SLICE = 1 << 20  # Arrays are packed in slices that stay in the processor's cache.


@dataclass(frozen=True, eq=False, repr=False)
class Verdicts(Sequence[Verdict]):
    """A sequence of verdicts, as `verify_many` returns it."""

    _statuses: NDArray[np.uint8]
    _verdict_at: Callable[[int, Outcome], Verdict]
    _places: range

    @property
    def no_guess(self) -> Mask:
        """A new array that is true where the outcome is `NO_GUESS`."""
        return self._are(Outcome.NO_GUESS)

    @property
    def gave_up(self) -> Mask:
        """A new array that is true where the outcome is `GAVE_UP`."""
        return self._are(Outcome.GAVE_UP)

    def _are(self, outcome: Outcome) -> Mask:
        found: Mask = self._statuses == _OUTCOMES.index(outcome)
        return found

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, at: int) -> Verdict: ...

    @overload
    def __getitem__(self, at: slice) -> Verdicts: ...

    def __getitem__(self, at: int | slice) -> Verdict | Verdicts:
        if isinstance(at, slice):
            return replace(self, _statuses=self._statuses[at], _places=self._places[at])
        return self._verdict_at(self._places[at], _OUTCOMES[self._statuses[at]])

    def __iter__(self) -> Iterator[Verdict]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Verdicts) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._statuses.tobytes())

    def __repr__(self) -> str:
        counts = (f"{np.count_nonzero(self._are(outcome)):,} {outcome}" for outcome in Outcome)
        return f"<Verdicts: {', '.join(counts)}>"


def verify_many(
    boards: Iterable[Board] | ArrayLike,
    start: Cell | Literal["any"] | None = None,
    *,
    shape: ShapeLike = None,
    engine: str = "fast",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Verdicts:
    """Verify a batch, any other boards, or a (count, height, width) array that is true at mines.

    The options are `verify`'s, and `timeout` is for each board. An array needs a `start`, and
    takes a `shape` if it is not a grid.
    """
    seconds = check_timeout(timeout)
    given = _gathered(boards, shape)
    if one_of(engine, "engine", ENGINES) == "sat" or is_any(start):
        verdicts = _each(given, partial(verify, start=start, engine=engine, timeout=timeout))
        statuses = np.array([_OUTCOMES.index(verdict.outcome) for verdict in verdicts], np.uint8)
        return Verdicts(statuses, partial(_ready_verdict, verdicts), range(len(verdicts)))

    if isinstance(given, list):
        given = _each(given, lambda board: started(check_board(board), start)[0])
        statuses = _screen_boards(given, seconds)
    else:
        if start is not None or isinstance(given, _Layouts):
            given = _Layouts(given._shape, given._packed, _starts(given, start))
        statuses = _screen(given._shape, given._packed, given._starts, seconds)
    return Verdicts(statuses, partial(_lazy_verdict, given, timeout), range(len(given)))


@dataclass(frozen=True)
class _Layouts:
    """Packed layouts that came from an array. A start of -1 is none."""

    _shape: Shape
    _packed: Words
    _starts: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, at: int) -> Board:
        start = self._shape.cell(self._starts[at]) if self._starts[at] >= 0 else None
        return Board(self._shape, self._packed[at].tobytes(), start)


def _gathered(boards: Any, shape_of_array: ShapeLike) -> Batch | _Layouts | list[Board]:
    if isinstance(boards, Batch):
        return boards
    if isinstance(boards, Board):
        raise InputError("verify_many takes many boards. For one, call verify.")
    if isinstance(boards, Iterable) and not isinstance(boards, np.ndarray | str):
        boards = list(boards)
        if not boards or isinstance(boards[0], Board):
            return list(boards)
    layouts = as_mask(boards, "(count, height, width)")
    shape = Shape.of(
        layouts.shape[2], layouts.shape[1], "grid" if shape_of_array is None else shape_of_array
    )
    packed = np.empty((len(layouts), packing.word_count(shape)), np.uint64)
    step = _CELLS_PER_SLICE // shape.size
    for at in range(0, len(layouts), step):
        packed[at : at + step] = packing.pack(shape, layouts[at : at + step])
    return _Layouts(shape, packed, np.full(len(packed), -1, np.int32))


def _each(boards: Batch | _Layouts | list[Board], work: Callable[[Board], Any]) -> list[Any]:
    results = []
    for at in range(len(boards)):
        try:
            results.append(work(boards[at]))
        except InputError as error:
            raise InputError(f"Board {at}: {error}") from None
    return results


def _starts(boards: Batch | _Layouts, start: object) -> NDArray[np.int32]:
    """The cell number of `start` for every layout, once it is shown to be safe in all of them."""
    shape = boards._shape
    if start is None:
        raise InputError(
            'An array holds no starts. Pass start=(row, column), or start="any". '
            f"The default start of random_layouts at this size is {shape.centre}."
        )
    row, column = shape.check(start, "start")
    number = shape.number((row, column))
    word, bit = divmod(int(packing.cell_bits(shape)[number]), 64)
    mined = np.flatnonzero(boards._packed[:, word] & np.uint64(1 << bit))
    if len(mined):
        raise InputError(f"Board {mined[0]}: The start {row},{column} is on a mine.")
    return np.full(len(boards), number, np.int32)


def _screen(
    shape: Shape, packed: Words, starts: NDArray[np.int32], seconds: float
) -> NDArray[np.uint8]:
    from noguess.deduction.fast import FastEngine

    return FastEngine(shape).screen(packed, starts, Deadline(seconds))


def _screen_boards(boards: list[Board], seconds: float) -> NDArray[np.uint8]:
    places: defaultdict[Shape, list[int]] = defaultdict(list)
    for at, board in enumerate(boards):
        places[board._shape].append(at)
    statuses = np.empty(len(boards), np.uint8)
    for shape, group in places.items():
        packed = np.stack([boards[at]._words for at in group])
        starts = np.array([started(boards[at], None)[1] for at in group], np.int32)
        statuses[group] = _screen(shape, packed, starts, seconds)
    return statuses


def _ready_verdict(verdicts: list[Verdict], at: int, outcome: Outcome) -> Verdict:
    return verdicts[at]


def _lazy_verdict(
    boards: Batch | _Layouts | list[Board], timeout: float | None, at: int, outcome: Outcome
) -> Verdict:
    replay = partial(_undecided_on, timeout) if outcome is Outcome.NEEDS_GUESS else None
    return Verdict(boards[at], outcome, None, replay)


def _undecided_on(timeout: float | None, board: Board) -> Mask:
    return verify(board, timeout=timeout)._undecided
