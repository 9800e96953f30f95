"""Has the engine choose a request's method, and make its boards."""

import functools
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import METHODS, UNSET
from noguess.generation.request import PRESETS, Request, parse_spec
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words, word_count

_PRESETS = {parse_spec(preset) for preset in PRESETS}


@functools.lru_cache(maxsize=8)  # A server makes many games alike.
def refuse_impossible(request: Request) -> None:
    with engine_for(request.shape, Deadline(DEFAULT_TIMEOUT)) as engine:
        engine.call("check", request.struct())


@functools.lru_cache(maxsize=4096)  # A game asks again for every first click.
def resolve(request: Request, timeout: float = DEFAULT_TIMEOUT) -> Request:
    """The request with nothing left to choose: a method in place of `auto`, and a walk's length."""
    try:
        with engine_for(request.shape, Deadline(timeout)) as engine:
            engine.call("resolve", chosen := request.struct())
    except GaveUpError:
        raise GaveUpError(
            f"Gave up on {request} after {timeout:g} s, while choosing a method. "
            "Name a method, or allow a longer timeout."
        ) from None
    proposals = None if chosen("proposals") == UNSET else chosen("proposals")
    return replace(request, method=METHODS[chosen("method")], proposals=proposals)


def always_rejects(request: Request) -> bool:
    """Whether the method is `reject` from any start, with no need of a pilot."""
    is_preset = (request.shape, request.mines) in _PRESETS and not request.filters
    return request.method == "reject" or (request.method == "auto" and is_preset)


def full_proposals(request: Request) -> int:
    """A length of walk that suits any request."""
    from noguess.engine.generating import methods

    return methods.full_proposals(request.shape.cell_count, request.mines)


def key_of(request: Request, seed: int) -> int:
    """The key of the request's random stream."""
    with engine_for(request.shape, Deadline(DEFAULT_TIMEOUT)) as engine:
        engine.call("request_key", request.struct(seed), key := np.empty(1, np.uint64))
    return int(key[0])


def empty_arrays(request: Request, count: int) -> tuple[Words, NDArray[Any]]:
    """Room for so many layouts, and their *beginnings*: starts or, for puzzles, packed givens."""
    layouts = np.empty((count, word_count(request.shape)), np.uint64)
    return layouts, np.empty_like(layouts) if request.filters.puzzle else np.empty(count, np.int32)


def make_boards(
    request: Request, seed: int, indices: range, deadline: Deadline
) -> tuple[Words, NDArray[Any], int]:
    """The layouts and beginnings made before time runs out, and how many candidates were drawn."""
    layouts, beginnings = empty_arrays(request, len(indices))
    with engine_for(request.shape, deadline) as engine:
        engine.state["done"] = engine.state["candidates"] = 0
        with suppress(GaveUpError):  # To skip that candidate instead would bias the boards.
            deadline.check()
            engine.call(
                "generate_many",
                request.struct(seed, indices.start),
                len(indices),
                layouts,
                beginnings,
            )
        made = int(engine.state["done"])
        return layouts[:made], beginnings[:made], int(engine.state["candidates"])
