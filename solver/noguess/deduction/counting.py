"""Runs the counting kernel in as little space as will do, within the time allowed."""

import threading
from concurrent.futures import Future, wait

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.counting.space import COUNTED, NO_LAYOUT, OUT_OF_ROOM, Space, new_space
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.shape import Shape

Chances = NDArray[np.float64]

_ROOMS = (1 << 12, 1 << 18, 1 << 22)  # Entries. The last space takes under 1 GB when it is full.
_QUICK_STEPS = 5_000_000  # Some tens of milliseconds, for which Ctrl-C can wait.


class TangleError(GaveUpError):
    """More time would not help."""


def count_chances(
    shape: Shape, shown: NDArray[np.int8], mines: int, deadline: Deadline, frugal: bool = False
) -> Chances | None:
    """Each cell's chance by cell number, with NaN at the open cells; None if no layout fits.

    `shown` is -1 at the covered cells. A chance is 0 or 1 only where that is proved. A `frugal`
    count does without the largest space.
    """
    from noguess.kernels.counting.chances import find_chances

    chances = np.empty(shape.size)
    for room in _ROOMS[:-1] if frugal else _ROOMS:
        try:
            space = new_space(shape.neighbours, room)
        except MemoryError:
            break
        if room == _ROOMS[0]:
            space.used["most_steps"] = _QUICK_STEPS
            status = find_chances(space, shown, mines, chances)
        else:
            status = _find_while_listening(space, shown, mines, chances, deadline)
        if status in (COUNTED, NO_LAYOUT):
            return chances if status == COUNTED else None
        if status != OUT_OF_ROOM:
            break
    raise TangleError(
        "Gave up: the frontier is too tangled to count in 1 GB of memory. "
        "A hint may still find a safe cell."
    )


def _find_while_listening(
    space: Space, shown: NDArray[np.int8], mines: int, chances: Chances, deadline: Deadline
) -> int:
    """Count in another thread, so that this one hears the clock and Ctrl-C."""
    from noguess.kernels.counting.chances import find_chances

    done: Future[int] = Future()
    space.used["most_steps"] = np.iinfo(np.int64).max
    try:
        threading.Thread(
            target=lambda: done.set_result(find_chances(space, shown, mines, chances)),
            name="noguess-counter",
            daemon=True,
        ).start()
        deadline.check()
        while not wait([done], timeout=0.02).done:
            deadline.check()
        return done.result()
    finally:
        space.used["most_steps"] = 0
