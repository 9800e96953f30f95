"""`sample`: layouts that fit a position, each as likely as any other."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noguess.binding import structs
from noguess.deduction.analysis import ask_about, flags_code
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import COVERED, DRAW
from noguess.generation.request import check_indices, choose_seed
from noguess.model.batch import Batch
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, yes_or_no
from noguess.model.origin import Derivation, Origin
from noguess.model.packed import NO_START, PackedBoards
from noguess.model.packing import pack, word_count
from noguess.model.position import Position
from noguess.model.shape import ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading

_CELLS_PER_CALL = 1 << 23  # Each call counts the layouts again.


def sample(
    position: PositionLike,
    count: int = 1,
    *,
    mines: int | None = None,
    seed: int | None = None,
    first_index: int = 0,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Batch:
    """Draw `count` layouts that fit a position, independently, each as likely as any other.

    They are boards with no start, whose method is "unverified". Each depends only on the position,
    `seed` and its index. With no total, a layout may have any number of mines.

    The position and the other keywords are as for `probabilities`. Like that, it raises
    `InputError` if no layout fits, and `GaveUpError` if time or memory runs out while counting.
    """
    seconds, trust_flags = check_timeout(timeout), yes_or_no(trust_flags, "trust_flags")
    indices, seed, made = check_indices(first_index, count), choose_seed(seed), 0
    with reading(position, mines, shape, legend) as seen:
        try:
            words = np.empty((len(indices), word_count(shape_of(seen))), np.uint64)
            starts = np.full(len(indices), NO_START, np.int32)
        except (MemoryError, ValueError):  # NumPy raises the second for a size past all reason.
            raise InputError(
                f"{count:,} layouts do not fit in memory. Take them in parts, with first_index."
            ) from None
        for part in fitting_boards(seen, seed, indices, seconds, trust_flags):
            words[made : (made := made + len(part))] = part.words
    return Batch(replace(part, words=words, starts=starts, indices=indices), seen.mines)


def fitting_boards(
    position: Position, seed: int, indices: range, seconds: float, trust_flags: bool
) -> Iterator[PackedBoards]:
    """The same in parts. There is always one, so that even with no indices a clash is found."""
    shape, given = shape_of(position), structs.of_position(position, flags_code(trust_flags))
    origin = Origin.derived(seed, "unverified", Derivation("sample"))
    step = _CELLS_PER_CALL // shape.size
    for at in range(0, max(len(indices), 1), step):
        some = indices[at : at + step]
        numbers = np.empty((len(some), shape.height, shape.width), np.int8)
        draw = structs.struct(DRAW, count=len(some), seed=seed, index=some.start)
        with engine_for(shape, Deadline(seconds)) as engine:
            ask_about(engine, "sample", position, given, draw, numbers)
        starts = np.full(len(some), NO_START, np.int32)
        yield PackedBoards(shape, pack(shape, numbers == COVERED), starts, some, origin)
