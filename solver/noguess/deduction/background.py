"""The SAT solver hears neither Ctrl-C nor the clock, so long calls run in another thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

from noguess.model.deadline import Deadline

T = TypeVar("T")


def run_in_background(work: Callable[[], T], stop: Callable[[], object], deadline: Deadline) -> T:
    """The result of `work`. If time runs out or Ctrl-C comes first, `stop` tells it to end."""
    from concurrent.futures import Future, wait  # Most runs never come here.

    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    deadline.check()
    try:
        threading.Thread(target=run, name="noguess-search", daemon=True).start()
        while not wait([result], timeout=0.02).done:
            deadline.check()
    except BaseException:
        stop()
        raise
    return result.result()
