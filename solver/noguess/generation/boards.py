"""`generate`, `generate_many` and `random_layouts`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np

from noguess.generation.methods import settle
from noguess.generation.request import Request, check_indices, choose_seed
from noguess.generation.run import Run, check_workers
from noguess.model import packing
from noguess.model.batch import Batch
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.shape import Cell, Mask, ShapeLike

Start = Cell | Literal["random", "each"] | None
DifficultyRange = str | tuple[str | None, str | None] | None
BbbvRange = int | str | tuple[int | None, int | None] | None

_CELLS_PER_SLICE = 1 << 20  # Short enough for Ctrl-C, and small enough for the processor's cache.


def generate(
    spec: str | int = "beginner",
    *,
    start: Start = None,
    first_click: str = "opening",
    method: str = "auto",
    shape: ShapeLike = "grid",
    difficulty: DifficultyRange = None,
    bbbv: BbbvRange = None,
    no_total: bool = False,
    proposals: int | None = None,
    seed: int | None = None,
    index: int = 0,
    workers: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Board:
    """Make a board that is no-guess from its start.

    `spec` is "WIDTHxHEIGHT/MINES", with the mines as a count or a percentage, or a preset:
    "beginner", "intermediate", "expert" or "evil". `start` is the first click: the centre by
    default. `first_click` is "opening" to keep its neighbours clear too, or "safe".

    `method` is "reject" (exactly uniform), "walk" (nearly so, in `proposals` moves), "repair" (the
    quickest when mines are dense) or "auto", the fairest that is affordable. `shape` is "grid",
    "torus", "hex", "knight" or a networkx graph, for which `spec` is only the mines.

    `difficulty` ("hard", "medium..extreme") and `bbbv` ((150, 180)) keep boards in those ranges,
    and `no_total` keeps those that can be finished without knowing how many mines there are.

    The board depends only on these, `seed` and `index`. Raises `GaveUpError` after `timeout`
    seconds, and never returns a board that the verifier did not finish.
    """
    return generate_many(
        spec,
        1,
        start=start,
        first_click=first_click,
        method=method,
        shape=shape,
        difficulty=difficulty,
        bbbv=bbbv,
        no_total=no_total,
        proposals=proposals,
        seed=seed,
        first_index=index,
        workers=workers,
        timeout=timeout,
    )[0]


def generate_many(
    spec: str | int = "beginner",
    count: int = 1,
    *,
    start: Start = None,
    first_click: str = "opening",
    method: str = "auto",
    shape: ShapeLike = "grid",
    difficulty: DifficultyRange = None,
    bbbv: BbbvRange = None,
    no_total: bool = False,
    proposals: int | None = None,
    seed: int | None = None,
    first_index: int = 0,
    workers: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Batch:
    """Make `count` boards as `generate` does, on `workers` threads: one for each core by default.

    `start` may also be "random", or "each" to take the cells in turn. `timeout` is for each board,
    and `GaveUpError.boards` holds those that were made before the one that ran out of time.
    """
    request = Request.parse(
        spec,
        start,
        first_click,
        method,
        shape=shape,
        difficulty=difficulty,
        bbbv=bbbv,
        no_total=no_total,
        proposals=proposals,
    )
    run = Run(
        settle(request, check_timeout(timeout)),
        choose_seed(seed),
        check_indices(first_index, count),
        check_workers(workers),
        check_timeout(timeout),
    )
    with _fitting_in_memory(count):
        layouts, starts = run.empty_arrays(len(run.indices))
    everything = run.batch(run.indices, layouts, starts)
    made = 0
    try:
        for batch in run.batches():
            layouts[made : made + len(batch)] = batch._packed
            starts[made : made + len(batch)] = batch._starts
            made += len(batch)
    except GaveUpError as error:
        error.boards = everything[:made]
        raise
    return everything


def random_layouts(
    spec: str | int = "beginner",
    count: int = 1,
    *,
    start: Cell | None = None,
    first_click: str = "opening",
    shape: ShapeLike = "grid",
    seed: int | None = None,
    first_index: int = 0,
) -> Mask:
    """Uniformly random layouts that are *not* verified: a (count, height, width) array of mines.

    Each is the first candidate that `generate_many` would try for its index.
    """
    if isinstance(start, str):
        raise InputError("An array holds no starts, so its layouts need one start=(row, column).")
    request = Request.parse(spec, start, first_click, "reject", shape=shape)
    indices, cells, seed = check_indices(first_index, count), request.shape, choose_seed(seed)
    with _fitting_in_memory(count):
        layouts = np.empty((len(indices), cells.height, cells.width), np.bool_)

    from noguess.generation.reject import make_deck
    from noguess.kernels.batches import draw_unverified

    deck = make_deck(request, seed)
    step = _CELLS_PER_SLICE // cells.size
    for at in range(0, len(indices), step):
        packed = np.empty((len(indices[at : at + step]), packing.word_count(cells)), np.uint64)
        draw_unverified(deck, indices[at], packed, np.zeros_like(deck.room))
        layouts[at : at + step] = packing.unpack(cells, packed)
    return layouts


@contextmanager
def _fitting_in_memory(count: int) -> Iterator[None]:
    try:
        yield
    except (MemoryError, ValueError):  # NumPy raises the second for a size past all reason.
        raise InputError(
            f"{count:,} boards do not fit in memory. Ask for them in parts, with first_index."
        ) from None
