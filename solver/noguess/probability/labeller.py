"""The labelled positions of many boards, as arrays. `engine.labels` says how they are kept."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.batches import judge_many, screen
from noguess.deduction.last_resort import engine_for
from noguess.engine import labels as kernels
from noguess.engine.interface import RATINGS
from noguess.engine.labels import BOARD_OF, BOARDS_DONE, DEPTH_OF, FOUND, NO_DEPTH, STEP_OF
from noguess.engine.rating.scores import DEPTH
from noguess.engine.status import UNSETTLED
from noguess.explaining.hints import hint_in
from noguess.model.characters import Codes, to_rows
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError, NoGuessError, whole_number, yes_or_no
from noguess.model.filters import DEEPEST, depth_range
from noguess.model.packed import PackedBoards
from noguess.model.position import Position, unchecked_position
from noguess.probability.probabilities import Chances, chances_in
from noguess.rating.table import empty_table

Numbers = NDArray[np.int32]

_CELLS_SHOWN_AT_ONCE = 1 << 21
# The chances of all a larger board's positions would fill the memory.
_MOST_CELLS_ADVISED_AHEAD = 1 << 12


class Wanted(NamedTuple):
    """Which positions to label, and with what."""

    depths: range
    has_text: bool
    has_chances: bool
    seconds: float  # For each position.

    @classmethod
    def parse(cls, depth: object, text: object, chances: object, seconds: float) -> Wanted:
        depths = range(NO_DEPTH, DEEPEST + 1) if depth is None else depth_range(depth)
        has_text = depth is not None if text is None else yes_or_no(text, "text")
        return cls(depths, has_text, yes_or_no(chances, "probabilities"), seconds)


def check_count(count: object) -> int | None:
    return None if count is None else whole_number(count, "count")


class Advice(NamedTuple):
    """The labels that take a call for each position."""

    text: str | None
    chances: Chances | None


class Shown(NamedTuple):
    """Some positions in full. Each list of cells runs from its place in `ends` to the next."""

    labels: Labels
    views: Codes  # (count, height, width)
    cells: Numbers  # The safe cells in the first row, and the mines in the second.
    ends: Numbers  # Likewise.

    def positions(self) -> Iterator[Position]:
        boards = self.labels.boards
        totals = boards.mines[self.labels.places].tolist()
        for view, total in zip(self.views, totals, strict=True):
            told = total if boards.rules.tells_total else None
            yield unchecked_position(to_rows(view), told, boards.shape.argument)

    def advice(self) -> Iterator[Advice]:
        if self.labels.advice is not None:
            return iter(self.labels.advice)
        return (_advice_on(position, self.labels.wanted) for position in self.positions())


@dataclass(frozen=True)
class Labels:
    """Positions in few bytes: about as many for all of a board's as for one in full."""

    boards: PackedBoards
    statuses: NDArray[np.uint8]  # Each board's verdict.
    arrays: kernels.Labels
    wanted: Wanted
    labelled: NDArray[np.intp]  # The place of the board that each row of the arrays is about.
    advice: list[Advice] | None = None  # If it was worked out ahead.

    def __len__(self) -> int:
        return len(self.arrays.found)

    def __getitem__(self, some: slice) -> Labels:
        arrays = self.arrays._replace(found=self.arrays.found[some])
        return replace(self, arrays=arrays, advice=self.advice and self.advice[some])

    @property
    def places(self) -> NDArray[np.intp]:
        """That of each position's board."""
        return self.labelled[self.arrays.found[:, BOARD_OF]]

    @property
    def steps(self) -> Numbers:
        return self.arrays.found[:, STEP_OF]

    @property
    def depths(self) -> Numbers:
        """0 where there is no safe cell."""
        return self.arrays.found[:, DEPTH_OF]

    def shown(self) -> Iterator[Shown]:
        shape = self.boards.shape
        step = max(1, _CELLS_SHOWN_AT_ONCE // shape.size)
        for some in (self[at : at + step] for at in range(0, len(self), step)):
            views = np.empty((len(some), shape.size), np.uint8)
            cells = np.empty((2, views.size + 1), np.int32)
            ends = np.zeros((2, len(some) + 1), np.int32)
            scratch = np.zeros(-(-shape.size // 8), np.uint64)
            kernels.show_positions(some.arrays, views, cells, ends, scratch)
            yield Shown(some, views.reshape(-1, shape.height, shape.width), cells, ends)


def label(
    boards: PackedBoards, wanted: Wanted, most: float, deadline: Deadline, advises: bool = True
) -> tuple[Labels, NoGuessError | None]:
    """The first `most` positions of some started boards, and the error if one stopped the work.

    The labels have only the boards that were reached, so the one at fault is the next.
    """
    error: NoGuessError | None = None
    statuses = screen(boards, deadline)
    if wanted.has_chances and not boards.rules.tells_total:
        boards = boards[:0]
        error = InputError(
            "Chances need the mine total, which this board does not tell. Leave out "
            "--probabilities (in Python, probabilities=True)."
        )
    elif UNSETTLED in statuses:
        boards = boards[: int(np.argmax(statuses == UNSETTLED))]
        error = GaveUpError(f"Gave up after {deadline.seconds:g} s.")

    places = np.flatnonzero(_may_be_deep_enough(boards, wanted.depths.start, deadline))
    arrays, failure = _label_in_the_engine(boards[places], wanted.depths, most, deadline)
    done = int(arrays.counts[BOARDS_DONE])
    if failure:
        boards, error = boards[: places[done]], failure
    elif len(arrays.found) == most:
        boards, error = boards[: places[done - 1] + 1 if done else 0], None
    labels = Labels(boards, statuses[: len(boards)], arrays, wanted, places[:done])
    if advises and (wanted.has_text or wanted.has_chances):
        return _advised(labels, error)
    return labels, error


def _may_be_deep_enough(boards: PackedBoards, least: int, deadline: Deadline) -> NDArray[np.bool_]:
    """No position is deeper than its board, which is far quicker to rate than to walk through."""
    table = empty_table(len(boards))
    if least > 1:
        table[judge_many(boards, RATINGS, table, deadline)] = 0
    is_deep: NDArray[np.bool_] = (table[:, DEPTH] == 0) | (table[:, DEPTH] >= least)
    return is_deep


def _label_in_the_engine(
    boards: PackedBoards, depths: range, most: float, deadline: Deadline
) -> tuple[kernels.Labels, GaveUpError | None]:
    size, error = (len(boards), boards.shape.size), None
    arrays = kernels.Labels(
        symbols=np.empty(size, np.uint8),
        opened_at=np.empty(size, np.int32),
        proved_at=np.empty(size, np.int32),
        found=np.empty((int(min(most, size[0] * (size[1] + 1))), 3), np.int32),
        counts=np.zeros(2, np.int64),
    )
    rules = structs.of_rules(boards.shape, boards.rules)
    layouts, givens = np.ascontiguousarray(boards.words), np.ascontiguousarray(boards.given_cells)
    try:
        if boards:
            deadline.restart()
            deadline.check()
            with engine_for(boards.shape, deadline) as engine:
                asked = layouts, givens, depths[0], depths[-1]
                engine.call(kernels.label_boards, rules, *asked, arrays)
    except GaveUpError as failure:
        error = failure
    return arrays._replace(found=arrays.found[: arrays.counts[FOUND]].copy()), error


def _advised(labels: Labels, error: NoGuessError | None) -> tuple[Labels, NoGuessError | None]:
    if labels.boards.shape.size > _MOST_CELLS_ADVISED_AHEAD:
        return labels, error
    advice: list[Advice] = []
    try:
        for shown in labels.shown():
            for each in shown.advice():
                advice.append(each)
    except GaveUpError as failure:
        late, error = int(labels.places[len(advice)]), failure
        labels = labels[: int(np.searchsorted(labels.places, late))]
        labels = replace(labels, boards=labels.boards[:late], statuses=labels.statuses[:late])
    return replace(labels, advice=advice[: len(labels)]), error


def _advice_on(position: Position, wanted: Wanted) -> Advice:
    text = str(hint_in(position, Deadline(wanted.seconds))) if wanted.has_text else None
    has_chances = wanted.has_chances
    return Advice(
        text, chances_in(position, Deadline(wanted.seconds)).array if has_chances else None
    )
