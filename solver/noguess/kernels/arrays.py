"""What kernels need of arrays and cannot get from NumPy, since they allocate nothing."""

from typing import Any

from numpy.typing import NDArray

from noguess.kernels.compiler.jit import inlined


@inlined
def copy(source: NDArray[Any], target: NDArray[Any], count: int) -> int:
    """Copy the first `count` items, and return that count."""
    for at in range(count):
        target[at] = source[at]
    return count
