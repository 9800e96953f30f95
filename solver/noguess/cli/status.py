"""Exit statuses."""

from collections.abc import Collection
from enum import IntEnum


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130  # These two are what a shell reports for SIGINT and SIGPIPE.
    PIPE_CLOSED = 141


def worst(statuses: Collection[Status]) -> Status:
    """The status of a command that tried several inputs."""
    order = (Status.BAD_INPUT, Status.GAVE_UP, Status.NO)
    return next((status for status in order if status in statuses), Status.YES)
