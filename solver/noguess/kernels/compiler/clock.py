"""A clock that stands still while its thread waits for the compiler.

Timeouts are read from it, so that a first run does not give up where a second would succeed.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class _Stopped(threading.local):
    seconds = 0.0


_stopped = _Stopped()


def now() -> float:
    """Seconds since some moment, comparable only within one thread."""
    return time.monotonic() - _stopped.seconds


@contextmanager
def stopped() -> Iterator[None]:
    began = time.monotonic()
    try:
        yield
    finally:
        _stopped.seconds += time.monotonic() - began
