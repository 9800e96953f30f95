"""Dense and huge boards: how fast `repair` and `walk` make them, and how fairly."""

import math
import statistics
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

import noguess
from benchmarks import peers
from benchmarks.generating import ours
from benchmarks.harness import MISSING, Row, rates, run_command, seconds_for, versus
from noguess import Batch, Board
from noguess.generation.methods import resolve
from noguess.generation.request import Request

Measures = dict[str, np.ndarray]

_PEER_BOARDS = 500


def dense() -> Iterator[Row]:
    for spec in ("30x16/130", "30x16/170", "30x16/240", "30x30/240", "100x100/2000"):
        also_walk = spec in ("30x16/130", "30x16/170")
        measured = rates(
            ours=ours(spec, method="repair"),
            walk=ours(spec, method="walk") if also_walk else None,
            Tatham=peers.tatham(spec),
            toollib_repair=peers.toollib("repair", spec),
        )
        walk = measured.pop("walk", None)
        yield versus(f"repair, {spec}", measured, 10)
        if walk:
            yield versus(f"walk, {spec}", {**measured, "ours": walk}, 1, "Tatham")

    measured = rates(ours=ours("100x100/2700"), Tatham=peers.tatham("30x16/99"))
    if "Tatham" in measured:
        measured["Tatham"] /= 2000
    yield versus("100x100/2700 by default, beside 2,000 expert boards", measured, 1)


def huge() -> Iterator[Row]:
    sizes = {"ours": "316x316/20%", "small": "100x100/20%"}
    measured = rates(**{name: ours(spec, method="repair") for name, spec in sizes.items()})
    yield _scaling("repair", 1 / measured["ours"], 1 / measured["small"])
    for spec in ("316x316/20%", "390x390/20%"):  # The last is about the longest walk of `auto`.
        seconds = seconds_for(partial(noguess.generate, spec, seed=1))
        yield Row(f"{spec} by default", f"{seconds:.1f} s", target="15 s", met=seconds < 15)
    made = [noguess.generate_many(spec, 10, method="repair", seed=1) for spec in sizes.values()]
    yield _scaling("verify", *(_mean_seconds(noguess.verify, boards) for boards in made))

    for _ in range(2):  # The first run loads the code.
        seconds, megabytes = run_command("generate", "1000x1000/20%", "--seed", 1)
    result, met = f"{seconds:.1f} s, {megabytes:.0f} MB", seconds < 60 and megabytes < 1000
    yield Row("1000x1000/20%, by the command", result, "", "", "60 s, 1 GB", met)


def _scaling(work: str, large: float, small: float) -> Row:
    times = f"{large * 1000:.1f} ms", f"100x100/20% {small * 1000:.1f} ms"
    ratio = large / small
    return Row(f"{work}, 316x316/20%", *times, f"{ratio:.1f} x", "at most 15 x", ratio <= 15)


def _mean_seconds(work, cases: Sequence) -> float:
    work(cases[0])
    return statistics.mean(seconds_for(work, case) for case in cases)


# For each size, how many fair boards are made, and how many by each method.
_BESIDE_REJECT = {
    "30x16/130": (100_000, 100_000),
    "30x16/140": (1200, 8000),
    "9x9/25": (40_000, 40_000),
    "65x65/825": (40_000, 4000),
}
_BESIDE_A_LONG_WALK = {"30x16/170": (60_000, 120_000), "50x50/650": (3000, 6000)}


def bias() -> Iterator[Row]:
    """It takes about 25 minutes on two cores."""
    for spec, (fair_count, count) in (_BESIDE_REJECT | _BESIDE_A_LONG_WALK).items():
        if spec in _BESIDE_REJECT:
            name, fair = "reject", _ours(spec, fair_count, method="reject")
        else:
            length = 4 * resolve(Request.parse(spec, method="walk")).proposals
            name, fair = "a walk four times as long", _ours(spec, fair_count, proposals=length)
        yield _means(f"{spec}, {name}", fair)
        yield _gaps(f"{spec}, walk", _ours(spec, count, method="walk"), fair, True)
        yield from _unfair(spec, min(count, 12_000), fair)


def _unfair(spec: str, count: int, fair: Measures) -> Iterator[Row]:
    yield _gaps(f"{spec}, repair", _ours(spec, count, method="repair"), fair)
    for name, make in (("Tatham", tatham_boards), ("ms_toollib repair", _toollib_boards)):
        boards = make(spec, _PEER_BOARDS)
        if boards is None:
            yield Row(f"{spec}, {name}", "", "", MISSING)
        else:
            yield _gaps(f"{spec}, {name}", _measures(boards), fair)


def tatham_boards(spec: str, count: int) -> list[Board] | None:
    if not peers.TATHAM:
        return None
    return [board for game in peers.tatham_ids(spec, count) for board in noguess.read(game)]


def _toollib_boards(spec: str, count: int) -> list[Board] | None:
    if not peers.HAS_TOOLLIB:
        return None
    start = Request.parse(spec).start
    made = [peers.in_child(peers.toollib_board, "repair", spec) for _ in range(count)]
    return [Board.from_array(np.array(numbers) < 0, start) for numbers in made if numbers]


def _ours(spec: str, count: int, **options: object) -> Measures:
    return _measures(noguess.generate_many(spec, count, seed=1, **options))


def touching(layouts: np.ndarray) -> np.ndarray:
    """For each layout, the pairs of mines that share an edge."""
    down, across = layouts[:, 1:] & layouts[:, :-1], layouts[:, :, 1:] & layouts[:, :, :-1]
    return down.sum(axis=(1, 2)) + across.sum(axis=(1, 2))


def error_of_gap(one: np.ndarray, other: np.ndarray) -> float:
    """The standard error of the difference between two samples' means."""
    return math.sqrt(sum(each.var(ddof=1) / len(each) for each in (one, other)))


def _measures(boards: Sequence[Board]) -> Measures:
    is_batch = isinstance(boards, Batch)
    layouts = boards.layouts if is_batch else np.array([board.layout for board in boards])
    ratings = noguess.rate_many(boards)
    return {"3BV": ratings.bbbv, "touching": touching(layouts), "depth 3+": ratings.depth >= 3}


def _means(work: str, measures: Measures) -> Row:
    means = ", ".join(f"{name} {values.mean():.2f}" for name, values in measures.items())
    return Row(work, means, f"{len(measures['3BV']):,} boards")


def _gaps(work: str, measures: Measures, fair: Measures, has_target: bool = False) -> Row:
    """How far each mean is from the fair one, with the standard error of that."""
    gaps, words = [], []
    for name in ("3BV", "touching"):
        values, mean = measures[name], fair[name].mean()
        error = error_of_gap(values, fair[name])
        gaps.append(values.mean() / mean - 1)
        words.append(f"{gaps[-1]:+.2%} (error {error / mean:.2%})")
    deep, fair_deep = measures["depth 3+"], fair["depth 3+"]
    gap, error = 100 * (deep.mean() - fair_deep.mean()), 100 * error_of_gap(deep, fair_deep)
    words.append(f"{gap:+.2f} points (error {error:.2f})")
    row = _means(work, measures)._replace(result=", ".join(words))
    if has_target:
        is_fair = max(map(abs, gaps)) < 0.005 and abs(gap) < max(0.5, 2 * error)
        return row._replace(target="within 0.5%, and 0.5 points or noise", met=bool(is_fair))
    return row
