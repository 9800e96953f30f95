"""Ordinary boards: uniformly random layouts, which are not verified and may need a guess."""

from collections.abc import Iterator
from dataclasses import replace

from noguess.generation.request import Request
from noguess.model.packed import PackedBoards

_CELLS_PER_BATCH = 1 << 20  # Short enough for Ctrl-C, and small enough for the processor's cache.


def ordinary_boards(request: Request, seed: int, indices: range) -> Iterator[PackedBoards]:
    """For each index, the first candidate that `reject` would try. The method is "unverified"."""
    from noguess.generation.reject import draw_layouts, make_sampler

    shape, sampler = request.shape, make_sampler(request, seed)
    origin = replace(request.origin(seed), method="unverified")
    step = _CELLS_PER_BATCH // shape.size
    for at in range(0, len(indices), step):
        some = indices[at : at + step]
        yield PackedBoards(shape, *draw_layouts(sampler, some), some, origin)
