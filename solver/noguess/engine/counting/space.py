"""The arrays that counting works in."""

from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.interface import BLANK, Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.workspace import empty, matrix, new, poll, zeros

Records = NDArray[Any]

# How counting ends.
COUNTED: Final = 0
NO_LAYOUT: Final = 1
OUT_OF_ROOM: Final = 2  # Or of steps: a larger space may do.
TOO_WIDE: Final = 3  # A table's clues do not fit in a key, so no space will do.

SILENT: Final = BLANK  # In a view: no clue, and no mine that is counted.

# A cell's `table` until it has one.
UNDECIDED: Final = -1
OPEN: Final = -2  # Also the spare cell's.
SAFE: Final = -3
MINE: Final = -4


def record(int64: str = "", int32: str = "", float64: str = "") -> np.dtype[Any]:
    """A record type. Each argument names its fields of that type, with spaces between."""
    kinds = {"i8": int64, "f8": float64, "i4": int32}
    fields = [(name, kind) for kind, names in kinds.items() for name in names.split()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


# A clue wants `mines` more in its `room` of undecided cells. The rest is scratch.
_CELL = record(int32="table mines room inside cost")
# Its slots and entries are runs in those arrays. A group's table also has a size, a chance, the
# `least` mines, which its first entry stands for, and the `mines` that a draw has given it.
_TABLE = record(int32="slot slots entry entries parent size least mines", float64="chance")
# A clue with so many cells `inside` a table. Their mines, less `low`, are a field of the keys.
_SLOT = record(int32="clue inside low high shift mask")
# Its weights, for `low` to `high` mines, begin `at` a place in `weights`.
_ENTRY = record(int64="key", int32="next low high at")
_PRODUCT = record(int32="first second result")
# How a join treats one clue: its slot in each of the three tables, or -1.
_LINK = record(int32="first second result")
_WIDE = np.dtype((np.record, [("digits", "f8"), ("scale", "i8")]))
_USED = record(int64="steps most_steps groups tables slots entries products waiting")

KEY_BITS: Final = 62


class Space(NamedTuple):
    neighbours: Matrix[np.int32]
    cells: Annotated[Records, _CELL]
    tables: Annotated[Records, _TABLE]
    slots: Annotated[Records, _SLOT]
    entries: Annotated[Records, _ENTRY]
    products: Annotated[Records, _PRODUCT]
    links: Annotated[Records, _LINK]
    weights: Annotated[Records, _WIDE]  # The layouts within each entry,
    outside: Annotated[Records, _WIDE]  # and the ways to complete one of them.
    buckets: Matrix[np.int32]  # (2, a power of two): the heads of two hash tables' chains.
    waiting: NDArray[np.int64]  # A stack or a heap of clues.
    listed: NDArray[np.int32]  # A short list of tables, and after it one of clues.
    used: Annotated[Records, _USED]  # One record.
    engine: Engine
    is_patient: bool  # Whether it goes on past `most_steps`, for as long as the host allows.


# About what a space takes, for each entry and for each cell.
BYTES_PER_ENTRY: Final = 200
BYTES_PER_CELL: Final = 240


@entry_point
def new_space(engine: Engine, neighbours: Matrix[np.int32], room: int, is_patient: bool) -> Space:
    """Space for `room` entries, a power of two."""
    cells, most = neighbours.shape
    slots = 4 * cells + room
    space = Space(
        neighbours,
        cells=empty(engine, cells, _CELL),
        tables=empty(engine, 2 * cells, _TABLE),
        slots=empty(engine, slots, _SLOT),
        entries=empty(engine, room, _ENTRY),
        products=empty(engine, 3 * room, _PRODUCT),
        links=empty(engine, 2 * KEY_BITS, _LINK),
        weights=empty(engine, 3 * room, _WIDE),
        outside=empty(engine, 3 * room, _WIDE),
        buckets=matrix(engine, 2, room, np.int32, True),
        waiting=empty(engine, cells + slots, np.int64),
        listed=empty(engine, most * (KEY_BITS + 1) + 1, np.int32),
        used=zeros(engine, 1, _USED),
        engine=engine,
        is_patient=is_patient,
    )
    return new(engine, space)


@inlined
def is_spent(space: Space) -> bool:
    used = space.used[0]
    if used.steps > used.most_steps and space.is_patient:
        poll(space.engine)
        used.most_steps = used.steps + 4 * STEPS_PER_CALL
    return bool(used.steps > used.most_steps)
