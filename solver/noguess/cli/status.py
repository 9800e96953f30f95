"""Exit statuses."""

import sys
from collections.abc import Collection
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    BUG = 70  # EX_SOFTWARE in sysexits.h.
    INTERRUPTED = 130  # These two are what a shell reports for SIGINT and SIGPIPE.
    PIPE_CLOSED = 141


def worst(statuses: Collection[Status]) -> Status:
    """The status of a command that tried several inputs."""
    order = (Status.BAD_INPUT, Status.GAVE_UP, Status.NO)
    return next((status for status in order if status in statuses), Status.YES)


def exit_for_bug() -> NoReturn:
    """Report the exception being handled. Python's own status, 1, would read as a verdict."""
    with suppress(Exception):  # Standard error may be closed, or memory exhausted.
        sys.excepthook(*sys.exc_info())
        sys.stderr.write(
            "noguess: This is a bug in noguess, and says nothing about the input. "
            "Please report it, with the lines above.\n"
        )
    sys.exit(Status.BUG)
