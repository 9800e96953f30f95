"""Many boards, however they are given, as the packed layouts and starts that kernels take."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from noguess.deduction.verdict import OUTCOMES, Outcome
from noguess.model import packing
from noguess.model.batch import Batch, packed_in
from noguess.model.board import Board, as_mask, as_outline, check_board, rules_of, started
from noguess.model.errors import InputError
from noguess.model.packed import NO_START, PackedBoards
from noguess.model.shape import Mask, Shape, ShapeLike, shape_of, with_outline
from noguess.model.starts import GAME, is_several

Result = TypeVar("Result")

_CELLS_PER_SLICE = 1 << 20  # Arrays are packed in slices that stay in the processor's cache.

Many = PackedBoards | list[Board]


class Results(Sequence[Result]):
    """What `Verdicts` and `Ratings` share. Each has `_statuses`, which index OUTCOMES."""

    @property
    def no_guess(self) -> Mask:
        """A new array that is true where the outcome is `NO_GUESS`."""
        return self._are(Outcome.NO_GUESS)

    @property
    def gave_up(self) -> Mask:
        """A new array that is true where the outcome is `GAVE_UP`."""
        return self._are(Outcome.GAVE_UP)

    def _are(self: Any, outcome: Outcome) -> Mask:
        return np.asarray(self._statuses == OUTCOMES.index(outcome))

    def __len__(self: Any) -> int:
        return len(self._statuses)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, type(self)) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash(self._statuses.tobytes())


def gathered(boards: Any, shape_of_array: ShapeLike, outline: ArrayLike | None = None) -> Many:
    """A batch, any other boards, or a (count, height, width) array that is true at mines."""
    if isinstance(boards, Batch | PackedBoards):
        return packed_in(boards) if isinstance(boards, Batch) else boards
    if isinstance(boards, Iterable) and not isinstance(boards, np.ndarray | str):
        boards = list(boards)
        if not boards or isinstance(boards[0], Board):
            return list(boards)
    layouts = as_mask(boards, "(count, height, width)")
    shape = Shape.of(
        layouts.shape[2], layouts.shape[1], "grid" if shape_of_array is None else shape_of_array
    )
    shape = with_outline(shape, as_outline(outline))
    packed = np.empty((len(layouts), packing.word_count(shape)), np.uint64)
    step = _CELLS_PER_SLICE // shape.size
    for at in range(0, len(layouts), step):
        packed[at : at + step] = packing.pack(shape, layouts[at : at + step])
    if shape.holes and (is_astray := (packed & ~packing.all_cells(shape)).any(axis=1)).any():
        raise InputError(f"Board {is_astray.argmax()}: It has a mine in a hole of the outline.")
    return PackedBoards.of(shape, packed, np.full(len(packed), NO_START, np.int32))


def for_each(boards: Many, work: Callable[[Board], Result]) -> list[Result]:
    """The result for each board. An error says which board it is about."""
    results = []
    for at in range(len(boards)):
        try:
            results.append(work(check_board(boards[at])))
        except InputError as error:
            raise InputError(f"Board {at}: {error}") from None
    return results


def all_started(boards: Many, start: Any) -> Many:
    """The boards, each with a safe start or givens: `start` if it is given, or else its own."""
    if isinstance(boards, list):
        return for_each(boards, lambda board: started(board, start))
    if start is None and (boards.origin or len(boards)) and boards.is_started.all():
        return boards
    if start is None:
        raise InputError(
            'An array or a sample holds no starts. Pass start=(row, column), or start="any". '
            f"The default start of random_layouts at this size is {boards.shape.centre}."
        )
    cells = [
        boards.shape.check(cell, "start") for cell in (start if is_several(start) else [start])
    ]
    moved = boards.with_start(start)
    for row, column in () if moved.is_started.all() else cells:
        is_safe = replace(boards, rules=GAME).with_start((row, column)).is_started
        if not is_safe.all():
            raise InputError(f"Board {is_safe.argmin()}: The start {row},{column} is on a mine.")
    return moved


def kind_of(board: Board) -> object:
    """Boards of one kind can be packed together."""
    return shape_of(board), rules_of(board), board.given is None


def packed_groups(boards: Many) -> Iterator[tuple[slice | list[int], PackedBoards]]:
    """The boards in groups that one engine can judge, each with its places among them all."""
    if not isinstance(boards, list):
        yield slice(None), boards
        return
    places: defaultdict[object, list[int]] = defaultdict(list)
    for at, board in enumerate(boards):
        places[kind_of(board)].append(at)
    for group in places.values():
        yield group, PackedBoards.packing([boards[at] for at in group])
