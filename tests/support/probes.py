"""Entry points that try the compiler itself. `compiler.building.bind` makes them callable."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Cube
from noguess.engine.counting.space import Records
from noguess.engine.marks import entry_point

PAIR = np.dtype((np.record, [("narrow", "i4"), ("wide", "i8")]))


class Inner(NamedTuple):
    low: int
    high: int


class Outer(NamedTuple):
    inner: Inner
    flag: bool
    key: np.uint64
    share: float
    records: Annotated[Records, PAIR]


@entry_point
def echo(outer: Outer, cube: Cube[np.int16], seen: NDArray[np.float64]) -> tuple[int, bool, int]:
    seen[0], seen[1], seen[2] = outer.share, outer.key >> np.uint64(60), cube[1, 2, 3]
    seen[3], seen[4] = cube.size, outer.records[-1].wide
    outer.records[0].narrow = outer.inner.high
    return outer.inner.low, not outer.flag, cube.shape[1]
