"""Engines hold scratch space, so each thread has its own."""

import threading
from collections.abc import Callable
from typing import TypeVar, cast

from noguess.model.shape import Shape

Engine = TypeVar("Engine")

_LARGEST_KEPT = 10_000  # Cells. A larger board's engine costs little beside the work it does.
_this_thread = threading.local()


def engine_for(kind: Callable[[Shape], Engine], shape: Shape) -> Engine:
    """This thread's engine. Making one costs more than judging a board, so the last is kept."""
    kept = vars(_this_thread)
    last_shape, engine = kept.get(kind.__name__, (None, None))
    if last_shape != shape:
        engine = kind(shape)
        kept[kind.__name__] = (shape, engine) if shape.size <= _LARGEST_KEPT else (None, None)
    return cast(Engine, engine)
