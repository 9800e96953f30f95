"""`generate`, `generate_many`, `generate_iter` and `random_layouts`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike

from noguess.engine.interface import MAX_INDEX
from noguess.generation.methods import empty_arrays
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import (
    Request,
    RequestKeywords,
    check_indices,
    choose_seed,
    takes_a_request,
)
from noguess.generation.run import BoardStream, Generation, Run
from noguess.generation.unique import Seen
from noguess.model import packing
from noguess.model.batch import Batch
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError, InputError, yes_or_no
from noguess.model.shape import Cell, Mask, ShapeLike
from noguess.model.starts import StartToMake
from noguess.parallel.pool import WorkerPool

if TYPE_CHECKING:
    from concurrent.futures import Executor


@takes_a_request
def generate(
    spec: str | int = "beginner",
    *,
    start: StartToMake = None,
    seed: int | None = None,
    index: int = 0,
    workers: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **request: Unpack[RequestKeywords],
) -> Board:
    """Make a board that is no-guess from its start.

    `spec` is "WIDTHxHEIGHT/MINES", with the mines as a count or a percentage, or a preset:
    "beginner", "intermediate", "expert" or "evil". `start` is the first click: the centre by
    default. `first_click` is "opening" to keep its neighbours clear too, or "safe".

    `method` is "reject" (exactly uniform), "walk" (nearly so, in `proposals` moves), "repair" (the
    quickest when mines are dense) or "auto", the fairest that is affordable. `shape` is "grid",
    "torus", "hex", "knight" or a networkx graph, for which `spec` is only the mines. `outline` is a
    (height, width) array that is true for a cell and false for a hole.

    `difficulty` ("hard", "medium..extreme"), `bbbv`, `score` and `opening` ((150, 180)) keep boards
    in those ranges. The opening is how many cells the first click opens. `pattern` ("1-2-1,1-1")
    keeps boards that need those patterns: single clues get stuck, and with the patterns they
    finish. `no_total` keeps those that can be finished without knowing how many mines there are,
    and `every_opening` those that are also no-guess from each of their zeros.

    `puzzle` is "paper" or "game", for a board with givens in place of a start, none of which can be
    spared. On paper, no other cell ever shows a number. With `no_total`, the total is not told.
    Past 625 cells on paper, givens that only extreme steps could spare are kept.

    The board depends only on these, `seed` and `index`. Raises `GaveUpError` after `timeout`
    seconds, and never returns a board that the verifier did not finish.
    """
    return generate_many(
        spec, start=start, seed=seed, first_index=index, workers=workers, timeout=timeout, **request
    )[0]


@takes_a_request
def generate_many(
    spec: str | int = "beginner",
    count: int = 1,
    *,
    start: StartToMake = None,
    seed: int | None = None,
    first_index: int = 0,
    unique: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **request: Unpack[RequestKeywords],
) -> Batch:
    """Make `count` boards as `generate` does, on `workers` threads: one for each core by default.

    `start` may also be "random", or "each" to take the cells in turn. `timeout` is for each board,
    and `GaveUpError.boards` holds those that were made before the one that ran out of time.

    `unique` leaves out any board that has the mines and start of an earlier one, and goes on to
    later indices until there are `count`. It gives up when none is new for `timeout` seconds.

    `executor` is any `concurrent.futures.Executor`, or a Dask client, to use in place of threads.
    `workers` then says how many tasks it can run at once. Neither changes any board.
    """
    asked = Request.parse(spec, start, **request)
    indices = check_indices(first_index, count)
    job = Generation.parse(asked, seed, timeout)
    seen = Seen() if yes_or_no(unique, "unique") else None
    run = Run(job, indices, WorkerPool.parse(workers, executor), seen)
    with _fitting_in_memory(count):
        layouts, beginnings = empty_arrays(asked, len(indices))
        chosen = np.empty(len(indices), np.int64) if unique else None
    everything = job.batch(indices if chosen is None else chosen, layouts, beginnings)
    made = 0
    try:
        with closing(run.batches()) as batches:
            for batch in batches:
                places = slice(made, made := made + len(batch))
                layouts[places], beginnings[places] = batch.words, batch.beginnings
                if chosen is not None:
                    chosen[places] = batch.indices
    except GaveUpError as error:
        error.boards = Batch(everything[:made], asked.mines)
        raise
    return Batch(everything, asked.mines)


@takes_a_request
def generate_iter(
    spec: str | int = "beginner",
    count: int | None = None,
    *,
    start: StartToMake = None,
    seed: int | None = None,
    first_index: int = 0,
    unique: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **request: Unpack[RequestKeywords],
) -> BoardStream:
    """The boards of `generate_many` one by one, in flat memory: without end if there is no `count`.

    Workers run only a little ahead of the reader, and stop when the iterator is closed or dropped.
    After `os.fork()`, parent and child each go on with the same boards.
    """
    asked = Request.parse(spec, start, **request)
    indices = check_indices(first_index, 0 if count is None else count)
    if count is None:
        indices = range(indices.start, MAX_INDEX + 1)
    job = Generation.parse(asked, seed, timeout)
    seen = Seen() if yes_or_no(unique, "unique") else None
    return BoardStream(Run(job, indices, WorkerPool.parse(workers, executor), seen))


def random_layouts(
    spec: str | int = "beginner",
    count: int = 1,
    *,
    start: Cell | None = None,
    first_click: str = "opening",
    shape: ShapeLike = "grid",
    outline: ArrayLike | None = None,
    seed: int | None = None,
    first_index: int = 0,
) -> Mask:
    """Uniformly random layouts that are *not* verified: a (count, height, width) array of mines.

    Each is the first candidate that `generate_many` would try for its index.
    """
    if isinstance(start, str):
        raise InputError("An array holds no starts, so its layouts need one start=(row, column).")
    request = Request.parse(spec, start, first_click, "reject", shape=shape, outline=outline)
    indices, cells, seed = check_indices(first_index, count), request.shape, choose_seed(seed)
    with _fitting_in_memory(count):
        layouts = np.empty((len(indices), cells.height, cells.width), np.bool_)
    made = 0
    for boards in ordinary_boards(request, seed, indices):
        layouts[made : (made := made + len(boards))] = packing.unpack(cells, boards.words)
    return layouts


@contextmanager
def _fitting_in_memory(count: int) -> Iterator[None]:
    try:
        yield
    except (MemoryError, ValueError):  # NumPy raises the second for a size past all reason.
        raise InputError(
            f"{count:,} boards do not fit in memory. Take them one by one with generate_iter, "
            "or in parts with first_index."
        ) from None
