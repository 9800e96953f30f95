"""How things are timed and reported."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "noguess"]
MISSING = "peer missing"

# Does a piece of work so many times, and returns how many succeeded and the seconds that it took.
Work = Callable[[int], tuple[int, float]]

_ROUNDS = 5
_SECONDS_PER_ROUND = 0.6
_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # In the units of ru_maxrss.
# A process begins with its parent's peak memory, so each command gets a small parent of its own.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
assert subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode == int(sys.argv[1])
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Row(NamedTuple):
    """One line of the report. `met` is None when there is no target, or no peer to compare with.

    `rates` holds the numbers behind the words, by name, and `rival` names the one that ours is
    held to.
    """

    work: str
    ours: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None
    rates: dict[str, float] | None = None
    rival: str | None = None


def seconds_for(do: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    do(*arguments)
    return time.perf_counter() - began


def timed(do: Callable[[int], object]) -> Work:
    """Work of which every piece succeeds."""
    return lambda count: (count, seconds_for(do, count))


def rates(**works: Work | None) -> dict[str, float]:
    """The median rate of each work that is not missing.

    They take turns, round after round, so that a machine that drifts treats them alike.
    """
    present = {name: work for name, work in works.items() if work}
    counts = {name: _count_for_a_round(work) for name, work in present.items()}
    seen: dict[str, list[float]] = {name: [] for name in present}
    for _ in range(_ROUNDS):
        for name, work in present.items():
            done, seconds = work(counts[name])
            seen[name].append(done / seconds)
    return {name: statistics.median(values) for name, values in seen.items()}


def _count_for_a_round(work: Work) -> int:
    work(1)  # Loading is reported on its own.
    count = 1
    while (seconds := work(count)[1]) < _SECONDS_PER_ROUND / 8:
        count *= 4
    return max(1, round(count * _SECONDS_PER_ROUND / seconds))


def versus(work: str, measured: dict[str, float], target: float | None, *rivals: str) -> Row:
    """Our rate against the fastest of `rivals`: by default, of all else that was measured."""
    others = {name: rate for name, rate in measured.items() if name != "ours"}
    beside = ", ".join(f"{name} {per_second(rate)}" for name, rate in others.items())
    ours, wanted = per_second(measured["ours"]), f"{target:g} x" if target else ""
    fastest = max(rivals or others, key=lambda name: others.get(name, 0), default="")
    if not others.get(fastest):
        return Row(work, ours, beside, MISSING, wanted, rates=measured)
    ratio = measured["ours"] / others[fastest]
    result = f"{ratio:,.{0 if ratio >= 20 else 2}f} x {fastest}"
    met = ratio >= target if target else None
    return Row(work, ours, beside, result, wanted, met, measured, fastest)


def run_command(*arguments: object, status: int = 0) -> tuple[float, float]:
    """The seconds and the peak megabytes of one of our commands."""
    return run_program([*COMMAND, *map(str, arguments)], status=status)


def run_program(
    program: list[str], environment: dict[str, str] | None = None, status: int = 0
) -> tuple[float, float]:
    """The seconds and the peak megabytes of any program, which must exit with this status."""
    measure = [sys.executable, "-c", _MEASURE, str(status), *program]
    seconds, peak = subprocess.check_output(
        measure, env=environment, stderr=subprocess.DEVNULL
    ).split()
    return float(seconds), int(peak) / _MEGABYTE


def per_second(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.{0 if rate >= 100 else 1}f}/s"


@contextmanager
def cores(count: int) -> Iterator[None]:
    """Hold this thread, and the threads and processes that it starts, to so many cores."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
