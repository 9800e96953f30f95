"""The frames for which the vector kernel is compiled.

Each costs some seconds of every build, so the list is short, and a board takes the smallest frame
that holds it. `docs/design.md` has what each is worth.
"""

import functools

from noguess.engine.native import library
from noguess.engine.cells import Frame

LARGEST_SIDE = 64
TILE_SIDE = 32

# Rows and columns, the smallest first.
_OF_GRIDS = ((16, 16), (16, 32), (32, 16), (32, 32), (32, 64), (64, 64))
_OF_OTHERS = ((16, 32), (32, 32))

FRAMES = (
    *(Frame(*sides) for sides in _OF_GRIDS),
    *(Frame(*sides, lattice) for lattice in ("torus", "hex", "knight") for sides in _OF_OTHERS),
    Frame(64, 64, "torus"),  # No tile sees across its border.
)
# A torus is tiled as a grid.
TILE_FRAMES = tuple(Frame(TILE_SIDE, TILE_SIDE, lattice) for lattice in ("grid", "hex", "knight"))

_LEAST_PERIOD = 5  # On a narrower torus, the two wings of a pair of clues meet round the back.


def can_be_framed(lattice: str, height: int, width: int) -> bool:
    """Whether the vector kernel could play it whole, given every frame."""
    is_narrow_torus = lattice == "torus" and min(height, width) < _LEAST_PERIOD
    return max(height, width) <= LARGEST_SIDE and not is_narrow_torus


def frame_for(lattice: str, height: int, width: int) -> Frame | None:
    """The smallest frame that holds a board, if this processor's library has any."""
    if can_be_framed(lattice, height, width):
        for frame in compiled_frames():
            if frame.lattice == lattice and frame.rows >= height and frame.columns >= width:
                return frame._replace(period=(height, width)) if lattice == "torus" else frame
    return None


@functools.cache
def compiled_frames() -> list[Frame]:
    return [frame for frame in FRAMES if str(frame) in library.load().frames]
