"""What kernels need of arrays and cannot get from NumPy, since they allocate nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.compiler.jit import inlined


@inlined
def copy(source: NDArray[Any], target: NDArray[Any], count: int) -> int:
    """Copy the first `count` items, and return that count."""
    for at in range(count):
        target[at] = source[at]
    return count


def bit_count(word: np.uint64) -> int:
    """How many bits are set. Compiled, it is one instruction."""
    return int(word).bit_count()
