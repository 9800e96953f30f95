"""The frames in which the vector kernel can play.

Each costs some seconds of every build, so `compiler.targets` gives each library a short list, and a
board takes the smallest on it that holds the board.
"""

from typing import Final

from noguess.engine.cells import SIDES
from noguess.engine.interface import GRAPH, TORUS
from noguess.engine.marks import inlined, supplied

LARGEST_SIDE: Final = 64
TILE: Final = SIDES.index((32, 32))

# On a narrower torus, the two wings of a pair of clues meet round the back.
_LEAST_PERIOD: Final = 5


@inlined
def frame_number(lattice: int, sides: int) -> int:
    """`sides` is a place in SIDES."""
    return 1 + lattice * len(SIDES) + sides


@inlined
def can_be_framed(lattice: int, height: int, width: int) -> bool:
    """Whether the vector kernel could play it whole, given every frame."""
    is_narrow_torus = lattice == TORUS and min(height, width) < _LEAST_PERIOD
    return lattice != GRAPH and max(height, width) <= LARGEST_SIDE and not is_narrow_torus


@supplied
def is_compiled(tag: int) -> bool:
    """Whether this library has the cases for records with this tag."""
    raise NotImplementedError


@supplied
def best_instructions() -> int:
    """The place in `native.library.INSTRUCTIONS` of the best that this processor has."""
    raise NotImplementedError
