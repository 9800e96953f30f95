"""How long work may go on."""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from numbers import Real
from operator import length_hint
from typing import TypeVar

from noguess.model.errors import GaveUpError, InputError, brief

DEFAULT_TIMEOUT = 60.0

T = TypeVar("T")


def check_timeout(timeout: object) -> float:
    """A user's timeout in seconds. None means no limit."""
    if timeout is None:
        return math.inf
    try:
        seconds = float(timeout) if isinstance(timeout, Real) else math.nan
    except OverflowError:
        seconds = math.nan
    if isinstance(timeout, bool) or not seconds > 0:
        raise InputError(f"The timeout must be a number of seconds above 0, not {brief(timeout)}.")
    return seconds


class CancelledError(Exception):
    """Nobody is waiting for this work any more."""


class Deadline:
    """The time allowed for one board. It belongs to the thread that made it.

    Where a call to the engine does many boards or steps, `is_for_each` allows each that time.
    """

    def __init__(
        self, seconds: float, cancelled: threading.Event | None = None, is_for_each: bool = True
    ) -> None:
        self.seconds, self.is_for_each = seconds, is_for_each
        self._cancelled = cancelled
        self.restart()

    def restart(self) -> None:
        self._ends = time.monotonic() + self.seconds

    def check(self) -> None:
        """Raise if it is time to stop. Long work calls this many times a second."""
        self.check_cancelled()
        if time.monotonic() > self._ends:
            raise GaveUpError(f"Gave up after {self.seconds:g} s.")

    def check_cancelled(self) -> None:
        if self._cancelled and self._cancelled.is_set():
            raise CancelledError

    def watch(self, items: Iterable[T]) -> Iterable[T]:
        """The items, with a check now and then, for a loop that may run over a whole board."""
        return items if 0 < length_hint(items) < 256 else self._watched(items)

    def _watched(self, items: Iterable[T]) -> Iterator[T]:
        for count, item in enumerate(items, 1):
            if count % 256 == 0:
                self.check()
            yield item
