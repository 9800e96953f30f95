"""One position: whether any layout fits it, and all that it proves."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.binding.structs import Struct
from noguess.binding.workspace import Engine
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import IGNORE_FLAGS, IS_SAFE, TRUST_FLAGS
from noguess.model.deadline import Deadline
from noguess.model.errors import ClashError, GaveUpError
from noguess.model.position import Position
from noguess.model.shape import shape_of

ByCell = NDArray[np.int8]  # UNPROVED, IS_SAFE or IS_MINE for each cell number.


def flags_code(trust_flags: bool) -> int:
    return TRUST_FLAGS if trust_flags else IGNORE_FLAGS


def ask_about(engine: Engine, call: str, position: Position, given: Struct, *results: Any) -> int:
    """A call that takes a position. It raises `ClashError` if no layout fits."""
    try:
        status: int = engine.call(call, given, *results)
    except ClashError as error:
        blamed, flags = error.clues, position.flags
        error.clues = tuple(cell for cell in blamed if cell not in flags)
        error.flags = tuple(cell for cell in blamed if cell in flags)
        raise
    return status


def deduced(
    position: Position, deadline: Deadline, trust_flags: bool = False
) -> tuple[ByCell, ByCell]:
    """What can be proved of each covered cell, and what each is in some layout that fits."""
    proved = np.empty(shape_of(position).size, np.int8)
    return proved, fitting_layout(position, deadline, trust_flags, proved=proved)


def fitting_layout(
    position: Position,
    deadline: Deadline,
    trust_flags: bool = False,
    view: NDArray[np.int8] | None = None,
    proved: ByCell | None = None,
) -> ByCell:
    """`view` is one to take in place of the position's own."""
    shape, given = shape_of(position), structs.of_position(position, flags_code(trust_flags), view)
    deadline.check()
    with engine_for(shape, deadline) as engine:
        ask_about(
            engine, "deduce", position, given, proved, layout := np.empty(shape.size, np.int8)
        )
    return layout


def flags_give_a_safe_cell(position: Position, deadline: Deadline) -> bool:
    """Whether trusting the flags would. This is only advice, so time running out is a no."""
    with suppress(ClashError, GaveUpError):
        return bool(position.flags) and IS_SAFE in deduced(position, deadline, True)[0]
    return False
