"""Explanations, hints and solutions. No peer gives these, so the targets are times."""

import json
import statistics
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import noguess
from benchmarks.harness import Row, seconds_for

Given = TypeVar("Given")

_JANKO = Path(__file__).parents[2] / "shared" / "samples" / "puzzles" / "janko.jsonl"
_LATTICE = Path(__file__).parents[1] / "tests" / "explaining" / "lattice_21x12_stuck.mine"


def explain() -> Iterator[Row]:
    yield _waits(
        "explain, expert", noguess.explain, noguess.generate_many("expert", 200, seed=1), 500
    )
    for side in (100, 300):
        board = noguess.generate(f"{side}x{side}/20%", seed=1, method="repair")
        seconds = seconds_for(noguess.explain, board)
        each = f"{seconds / side**2 * 1e6:.0f} µs a cell"
        yield Row(f"explain, {side}x{side}/{board.mines}", f"{seconds:.2f} s", result=each)


def hint() -> Iterator[Row]:
    games = [noguess.explain(board) for board in noguess.generate_many("expert", 200, seed=1)]
    steps = [step for game in games for step in game]
    positions = [step.position for step in steps[::50]]
    yield _waits("hint, positions from expert games", noguess.hint, positions, 20)
    hard = [step.position for step in steps if step.size > 2]
    yield _waits("hint, those that take three constraints or more", noguess.hint, hard)
    yield _waits("deduce, positions from expert games", noguess.deduce, positions)


def solve() -> Iterator[Row]:
    yield _waits(f"hint, {_LATTICE.name}", noguess.hint, [_LATTICE.read_text()] * 5, 1000)
    if not _JANKO.exists():
        yield Row(f"solve, {_JANKO.name}", "", result="sample missing", target="median under 5 ms")
        return
    puzzles = list(map(json.loads, _JANKO.read_text().splitlines()))
    for way, tells_total in (("with", True), ("without", False)):
        positions = [
            noguess.Position(
                [row.replace(".", "H") for row in puzzle["clues"]],
                puzzle["total"] if tells_total else None,
            )
            for puzzle in puzzles
        ]
        yield _waits(f"solve, {_JANKO.name} {way} totals", noguess.solve, positions * 5, 5)


def _waits(
    work: str, do: Callable[[Given], object], inputs: Iterable[Given], most: float | None = None
) -> Row:
    """The median and the tail in milliseconds, after a first call that loads what is needed."""
    inputs = list(inputs)
    do(inputs[0])
    waits = [1000 * seconds_for(do, given) for given in inputs]
    median, tail = (
        statistics.median(waits),
        statistics.quantiles(waits, n=100, method="inclusive")[-1],
    )
    row = Row(work, f"median {median:.1f} ms", result=f"99% under {tail:.0f} ms, of {len(waits):,}")
    return row._replace(target=f"median under {most} ms", met=median < most) if most else row
