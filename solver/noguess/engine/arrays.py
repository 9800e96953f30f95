"""What kernels need of arrays and cannot get from NumPy, since they allocate nothing."""

from typing import Annotated, Any, Final, TypeVar

import numpy as np
from numpy.typing import NDArray

from noguess.engine.marks import inlined, kernel

_Item = TypeVar("_Item", bound=np.generic)
# In the annotations of records and entry points, a plain NDArray has one axis. These have more.
Matrix = Annotated[NDArray[_Item], 2]
Cube = Annotated[NDArray[_Item], 3]

Layouts = Matrix[np.uint64]  # A packed layout in each row.

NO_CELL: Final = -1

# The cell numbers that are open when play begins: one start, or a puzzle's givens. They are safe
# and all differ. Any place may hold NO_CELL, so that lists of several lengths fit in one array.
Givens = NDArray[np.int32]
RowsOfGivens = Matrix[np.int32]


@inlined
def copy(source: NDArray[Any], target: NDArray[Any], count: int) -> int:
    """Copy the first `count` items, and return that count."""
    for at in range(count):
        target[at] = source[at]
    return count


def bit_count(word: np.uint64) -> int:
    """How many bits are set. Compiled, it is one instruction."""
    return int(word).bit_count()


@inlined
def lowest_bit(word: np.uint64) -> int:
    """The place of the lowest bit that is set."""
    return bit_count(~word & (word - np.uint64(1)))


@inlined
def has_bit(words: NDArray[np.uint64], bit: int) -> bool:
    return bool(words[bit >> 6] >> np.uint64(bit & 63) & np.uint64(1))


@inlined
def toggle_bit(words: NDArray[np.uint64], bit: int) -> None:
    words[bit >> 6] ^= np.uint64(1) << np.uint64(bit & 63)


@inlined
def fill(array: NDArray[Any], value: Any) -> None:
    for at in range(len(array)):
        array[at] = value


@kernel
def sort(values: NDArray[Any]) -> None:
    """Shellsort, which needs no memory."""
    gap = len(values)
    while gap > 1:
        gap = max(1, gap * 5 // 11)
        for end in range(gap, len(values)):
            value, at = values[end], end
            while at >= gap and values[at - gap] > value:
                values[at] = values[at - gap]
                at -= gap
            values[at] = value
