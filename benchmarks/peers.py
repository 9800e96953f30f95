"""The two peers. Each function gives None if its peer is not installed.

Simon Tatham's Mines is Debian's `sgt-puzzles`. ms_toollib comes with the `benchmarks` extra.
"""

import importlib.util
import multiprocessing
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import cache
from multiprocessing.pool import Pool
from typing import Any

from benchmarks.harness import Work, seconds_for
from noguess import Board
from noguess.generation.request import parse_spec

TATHAM = shutil.which("sgt-mines", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
HAS_TOOLLIB = importlib.util.find_spec("ms_toollib") is not None


def missing() -> list[str]:
    """A sentence about each peer that is not installed."""
    notes = {
        "Tatham's Mines is missing: install sgt-puzzles.": TATHAM,
        "ms_toollib is missing: install the benchmarks extra.": HAS_TOOLLIB,
    }
    return [note for note, is_there in notes.items() if not is_there]


def tatham_version() -> str | None:
    if not TATHAM:
        return None
    said = subprocess.run([TATHAM, "--version"], capture_output=True, text=True).stdout.split()
    return said[said.index("Version") + 1] if "Version" in said else "unknown"


def tatham_ids(spec: str, count: int) -> list[str]:
    shape, mines = parse_spec(spec)
    command = [str(TATHAM), "--generate", str(count), f"{shape}n{mines}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def tatham(spec: str) -> Work | None:
    def work(count: int) -> tuple[int, float]:
        # The program's start-up is left out, as ours is.
        starting = min(seconds_for(tatham_ids, "4x4/1", 1) for _ in range(3))
        return count, max(seconds_for(tatham_ids, spec, count) - starting, 1e-6)

    return work if TATHAM else None


def toollib(method: str, spec: str) -> Work | None:
    """`method` is "reject" or "repair". Only the boards that it says are no-guess count."""
    return (lambda count: in_child(_generate, method, spec, count)) if HAS_TOOLLIB else None


def toollib_verifier(boards: list[Board]) -> Work | None:
    cases = [(board.numbers.tolist(), board.start) for board in boards]
    return (lambda count: in_child(_verify, cases, count)) if HAS_TOOLLIB else None


def in_child(function: Callable[..., Any], *arguments: object) -> Any:
    """ms_toollib ignores Ctrl-C and can abort the interpreter, so it runs in another process."""
    return _child().apply(function, arguments)


def toollib_board(method: str, spec: str) -> list[list[int]] | None:
    import ms_toollib

    shape, mines = parse_spec(spec)
    make = ms_toollib.laymine_solvable if method == "reject" else ms_toollib.laymine_solvable_adjust
    numbers, succeeded = make(shape.height, shape.width, mines, *shape.centre)
    return numbers if succeeded else None


@cache
def _child() -> Pool:
    return multiprocessing.get_context("spawn").Pool(1)


def _generate(method: str, spec: str, count: int) -> tuple[int, float]:
    began = time.perf_counter()
    made = sum(toollib_board(method, spec) is not None for _ in range(count))
    return made, time.perf_counter() - began


def _verify(cases: list[Any], count: int) -> tuple[int, float]:
    import ms_toollib

    began = time.perf_counter()
    for number in range(count):
        numbers, start = cases[number % len(cases)]
        ms_toollib.is_solvable(numbers, *start)
    return count, time.perf_counter() - began
