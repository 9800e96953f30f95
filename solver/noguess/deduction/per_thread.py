"""Engines hold scratch space, so each thread has its own."""

import threading
from collections.abc import Callable
from typing import TypeVar, cast

from noguess.model.shape import Shape
from noguess.model.starts import Rules

Engine = TypeVar("Engine")

_LARGEST_KEPT = 10_000  # Cells. A larger board's engine costs little beside the work it does.
_this_thread = threading.local()


def engine_for(kind: Callable[..., Engine], shape: Shape, rules: Rules | None = None) -> Engine:
    """This thread's engine. Making one costs more than judging a board, so the last is kept."""
    kept = vars(_this_thread)
    made_for, engine = kept.get(kind.__name__, (None, None))
    if made_for != (shape, rules):
        engine = kind(shape) if rules is None else kind(shape, rules=rules)
        is_kept = shape.size <= _LARGEST_KEPT
        kept[kind.__name__] = ((shape, rules) if is_kept else None, engine if is_kept else None)
    return cast(Engine, engine)
