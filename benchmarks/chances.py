"""Probabilities beside ms_toollib's, and labelled positions."""

import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import noguess
from benchmarks import peers
from benchmarks.harness import Row, Work, per_second, rates, timed, versus
from noguess import Position

_SAMPLES = Path(__file__).parents[2] / "shared" / "samples" / "mine"
_TOOLLIB_COVERED = 10


def probabilities() -> Iterator[Row]:
    layouts = noguess.random_layouts("expert", 30, seed=1)
    boards = [noguess.Board.from_array(layout, (8, 15)) for layout in layouts]
    every = [labelled.position for labelled in noguess.positions(boards)]
    yield _beside_toollib("positions from expert games", every[:: len(every) // 200], 1)

    lattice = _SAMPLES / "lattice_21x10.mine"
    if lattice.exists():
        header, *rows = lattice.read_text().split()
        yield _beside_toollib(lattice.name, [Position(rows, int(header.split("x")[2]))], 10)
    else:
        yield Row(f"probabilities, {lattice.name}", "", result="sample missing", target="10 x")

    def label(count: int) -> None:
        for _ in itertools.islice(noguess.positions(itertools.cycle(boards)), count):
            pass

    yield Row("positions, random expert boards", per_second(rates(ours=timed(label))["ours"]))


def _beside_toollib(name: str, positions: Sequence[Position], target: float) -> Row:
    """Both do whole passes, since some positions take far longer than others."""
    cases = [
        (np.where(each.numbers < 0, _TOOLLIB_COVERED, each.numbers).tolist(), each.mines)
        for each in positions
    ]

    def ours(passes: int) -> tuple[int, float]:
        began = time.perf_counter()
        for position in list(positions) * passes:
            noguess.probabilities(position)
        return passes * len(positions), time.perf_counter() - began

    def theirs(passes: int) -> tuple[int, float]:
        return peers.in_child(_toollib, cases * passes)

    toollib: Work | None = theirs if peers.HAS_TOOLLIB else None
    return versus(f"probabilities, {name}", rates(ours=ours, toollib=toollib), target)


def _toollib(cases: list[tuple[list[list[int]], int]]) -> tuple[int, float]:
    import ms_toollib

    began = time.perf_counter()
    for view, mines in cases:
        ms_toollib.cal_probability_onboard(view, mines)
    return len(cases), time.perf_counter() - began
