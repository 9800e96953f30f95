"""Results go to standard output. Everything else goes to standard error."""

import errno
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from noguess.model.errors import InputError

_SECONDS_BETWEEN_LINES = 60
_SECONDS_BEFORE_BAR = 0.3  # Shorter work does not wait for the library that draws it.


def emit(result: bytes | str) -> None:
    """Write a result at once. Text gets a newline."""
    if isinstance(result, str):
        result = f"{result}\n".encode(errors="backslashreplace")
    rest = memoryview(result)
    try:
        while rest:  # This bypasses Python's buffer, which would retry a failed write at exit.
            rest = rest[os.write(1, rest) :]
    except OSError as error:
        _raise_if_pipe_closed(error)
        raise InputError(f"Cannot write the output: {error.strerror or error}.") from None


def say(note: str) -> None:
    try:
        print(printable(note), file=sys.stderr, flush=True)
    except OSError as error:
        _raise_if_pipe_closed(error)
        raise


def _raise_if_pipe_closed(error: OSError) -> None:
    """Windows reports a pipe whose reader has gone as an invalid argument."""
    if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
        raise BrokenPipeError from None


def complain(error: Exception | str) -> None:
    say(f"noguess: {error}")


def printable(text: str) -> str:
    """Users' text, such as a file's name, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def announce_waits() -> None:
    """Show each message that the library logs, once. They say why the user is kept waiting."""
    said: set[str] = set()

    class Once(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if (message := record.getMessage()) not in said:
                said.add(message)
                say(message)

    log = logging.getLogger("noguess")
    log.setLevel(logging.INFO)
    log.addHandler(Once())


@contextmanager
def progress_bar(
    total: int | None, wanted: bool, done: int = 0, nouns: str = "boards"
) -> Iterator[Callable[[int], None]]:
    """A function to call with each count of boards done, from any thread.

    A terminal is shown a bar. Anything else, such as a log, gets a line every minute.
    """
    progress = _Progress(total, done, nouns)
    if not wanted:
        yield lambda count: None
    elif not sys.stderr.isatty():
        yield progress.advance_and_log
    elif total and total > 1:
        with progress.bar():
            yield progress.advance
    else:  # It may well be one board.
        with ExitStack() as shown:
            timer = threading.Timer(
                _SECONDS_BEFORE_BAR, lambda: shown.enter_context(progress.bar())
            )
            timer.start()
            try:
                yield progress.advance
            finally:
                timer.cancel()
                timer.join()


class _Progress:
    """The count, the rate and the time left."""

    def __init__(self, total: int | None, done: int, nouns: str) -> None:
        self._counting = threading.Lock()
        self.done = done
        self._total, self._nouns = total, nouns
        self._said = time.monotonic()
        self._first: tuple[float, int] | None = None  # The clock leaves out start-up.

    def advance(self, count: int) -> None:
        with self._counting:
            self.done += count
            self._first = self._first or (time.monotonic(), self.done)

    def bar(self) -> AbstractContextManager[object]:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        def picture() -> Table:
            row = Table.grid(padding=(0, 1))
            row.add_row(ProgressBar(self._total, self.done, width=12), str(self))
            return row

        console = Console(stderr=True)
        return Live(console=console, transient=True, redirect_stdout=False, get_renderable=picture)

    def advance_and_log(self, count: int) -> None:
        self.advance(count)
        if time.monotonic() - self._said > _SECONDS_BETWEEN_LINES:
            self._said = time.monotonic()
            say(str(self))

    def __str__(self) -> str:
        of_all = "" if self._total is None else f" of {self._total:,}"
        text = f"{self.done:,}{of_all} {self._nouns}"
        if self._first and self.done > self._first[1]:
            rate = (self.done - self._first[1]) / max(time.monotonic() - self._first[0], 1e-3)
            text += f", {per_second(rate)}"
            if self._total is not None:
                minutes, seconds = divmod(round(max(self._total - self.done, 0) / rate), 60)
                text += f", {minutes // 60:,}:{minutes % 60:02}:{seconds:02} left"
        return text


def per_second(rate: float) -> str:
    return f"{rate:,.0f} a second" if rate >= 10 else f"{rate:.2g} a second"
