"""Making and verifying boards in bulk, and a game's first click."""

import itertools
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import noguess
from benchmarks import peers
from benchmarks.harness import MISSING, Row, Work, cores, rates, run_command, timed, versus
from benchmarks.machine import vector_width
from noguess.generation.request import PRESETS, parse_spec

_LONG_RUN = 2_000_000


def ours(spec: str, workers: int = 1, **options: Any) -> Work:
    seeds = itertools.count()
    return timed(
        lambda count: noguess.generate_many(
            spec, count, seed=next(seeds), workers=workers, **options
        )
    )


def generate() -> Iterator[Row]:
    expert = {"AVX-512": 1000, "AVX2": 650}.get(vector_width())
    for spec, target, rivals in [
        ("expert", expert, ["Tatham"]),
        ("beginner", 75, []),
        ("intermediate", 75, []),
        ("evil", 75, []),
        ("50x50/500", 50, ["Tatham"]),
    ]:
        measured = rates(
            ours=ours(spec, method="reject"),
            Tatham=peers.tatham(spec),
            toollib_reject=peers.toollib("reject", spec) if spec in PRESETS else None,
            toollib_repair=peers.toollib("repair", spec),
        )
        yield versus(f"generate_many, {spec}", measured, target, *rivals)


def puzzles() -> Iterator[Row]:
    """Tatham makes no puzzles. His rate for expert boards is only a yardstick."""
    for spec, difficulty, target in [
        ("10x10/28", "medium", 1),
        ("10x10/28", "easy", 0.1),
        ("10x10/28", "hard", 0.1),
        ("10x10/28", "extreme", 0.1),
        ("25x25/175", "medium", 0.1),
    ]:
        work = ours(spec, puzzle="paper", difficulty=difficulty)
        measured = rates(ours=work, Tatham=peers.tatham("expert"))
        yield versus(f"paper puzzles, {spec} {difficulty}", measured, target)


def verify() -> Iterator[Row]:
    start = (8, 15)
    layouts = noguess.random_layouts("expert", 100_000, seed=1)

    def verify_so_many(count: int) -> None:
        for done in range(0, count, len(layouts)):
            noguess.verify_many(layouts[: count - done], start)

    boards = [noguess.Board.from_array(layout, start) for layout in layouts[:1000]]
    measured = rates(ours=timed(verify_so_many), toollib=peers.toollib_verifier(boards))
    yield versus("verify_many, random expert layouts", measured, 250)


def command() -> Iterator[Row]:
    before = rates(ours=ours("expert"))["ours"]
    with tempfile.TemporaryDirectory() as folder:
        options = "--count", _LONG_RUN, "--output", Path(folder, "boards.jsonl")
        rate = _LONG_RUN / run_command("generate", "expert", *options)[0]
    library = (before + rates(ours=ours("expert"))["ours"]) / 2
    work = f"the command, {_LONG_RUN:,} expert boards to JSONL"
    yield versus(work, {"ours": rate, "library": library}, 0.5)


def first_click() -> Iterator[Row]:
    noguess.warm_up()
    slowest = []
    for preset in PRESETS:
        shape, _ = parse_spec(preset)
        places = {"corner": (0, 0), "edge": (0, shape.centre[1]), "centre": shape.centre}
        for place, cell in places.items():
            seconds = []
            for seed in range(2000):
                began = time.perf_counter()
                noguess.Game(preset, seed=seed).open(cell)
                seconds.append(time.perf_counter() - began)
            slowest.append((statistics.quantiles(seconds, n=100)[-1], f"{preset}, {place}"))
    seconds, case = max(slowest)
    row = Row(f"first click, 99th percentile (worst: {case})", f"{seconds * 1000:.2f} ms")
    if rate := rates(Tatham=peers.tatham("expert")).get("Tatham"):
        beside = f"Tatham {1000 / rate:.2f} ms an expert board"
        yield Row(*row[:2], beside, f"{seconds * rate:.2f} of that", "under 1", seconds * rate < 1)
    else:
        yield row._replace(result=MISSING)


def workers() -> Iterator[Row]:
    with cores(2):
        measured = rates(ours=ours("expert", workers=2), one=ours("expert"))
    yield versus("two workers, expert", measured, 1.7)
