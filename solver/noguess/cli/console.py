"""Results go to standard output. Everything else goes to standard error."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from noguess.formats.output import explained


def emit(result: bytes | str) -> None:
    """Write a result at once. Text gets a newline."""
    if isinstance(result, str):
        result = f"{result}\n".encode(errors="backslashreplace")
    rest = memoryview(result)
    with explained("the output"):
        while rest:  # Past Python's buffer, which would try a failed write again at exit.
            rest = rest[os.write(1, rest) :]


def say(note: str) -> None:
    print(printable(note), file=sys.stderr, flush=True)


def complain(error: Exception) -> None:
    say(f"noguess: {error}")


def printable(text: str) -> str:
    """Users' text, such as a file's name, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def announce_waits() -> None:
    """Show what the library logs, which is why it is keeping the user waiting. Once is enough."""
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
def progress_bar(total: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    """A function to call with each count of boards made. Only a terminal is shown the bar."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda count: None
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} boards"),
        progress.TimeElapsedColumn(),
        progress.TextColumn("gone,"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("to go"),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda count: bar.advance(task, count)
