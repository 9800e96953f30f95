"""Ordinary boards: uniformly random layouts, which are not verified and may need a guess."""

import math
from collections.abc import Iterator
from dataclasses import replace

from noguess.generation.methods import make_boards
from noguess.generation.request import Request
from noguess.model.deadline import Deadline
from noguess.model.packed import PackedBoards

_CELLS_PER_BATCH = 1 << 20  # Short enough for Ctrl-C, and small enough for the processor's cache.


def ordinary_boards(request: Request, seed: int, indices: range) -> Iterator[PackedBoards]:
    """The same as `draw_boards`, some at a time."""
    step = _CELLS_PER_BATCH // request.shape.size
    return (
        draw_boards(request, seed, indices[at : at + step]) for at in range(0, len(indices), step)
    )


def draw_boards(request: Request, seed: int, indices: range) -> PackedBoards:
    """For each index, the first candidate that `reject` would try. The method is "unverified"."""
    request = replace(request, method="unverified")
    layouts, starts, _ = make_boards(request, seed, indices, Deadline(math.inf))
    return PackedBoards(request.shape, layouts, starts, indices, request.origin(seed))
