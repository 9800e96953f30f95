"""Drops from a list all that can be spared (deletion-based minimisation)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy
from noguess.engine.marks import inlined


@inlined
def shrink(
    items: NDArray[np.int32],
    trial: NDArray[np.int32],
    is_enough: Callable[..., bool],
    context: Any,
    uses_total: bool,
) -> NDArray[np.int32]:
    """Returns a beginning of `items` that is still enough, and from which no item can be dropped.

    It tries deleting long runs, then shorter ones, and at last each item alone. It works from the
    end, so put the items that you would rather keep first.
    """
    count, run = len(items), len(items) + 1
    while run > 1:
        run = max(1, run // 4)
        for end in range(count, 0, -run):
            before = copy(items, trial, max(0, end - run))
            fewer = before + copy(items[end:], trial[before:], count - end)
            if is_enough(context, trial[:fewer], uses_total):
                count = copy(trial, items, fewer)
    return items[:count]
