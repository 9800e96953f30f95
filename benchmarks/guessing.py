"""Playing ordinary boards: speed beside Tatham's Mines, and wins beside others' figures."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

import noguess
from benchmarks import peers
from benchmarks.harness import Row, Work, rates, timed, versus
from noguess.engine.counting.space import Records
from noguess.generation.request import Request
from noguess.generation.survey_rows import Z_95
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.shape import Cell
from noguess.parallel.pool import WorkerPool
from noguess.playing.matches import Match
from noguess.playing.win_rates import results_of

CLASSIC, MODERN = ((0, 0), "safe"), ((3, 3), "opening")
SEED = 16  # The weights were fitted on seeds from 1,000 up.
# The name, the size, the first click, the strategy, the games, and the win rate to reach.
TRIALS = [
    ("classic expert", "expert", CLASSIC, "best", 600_000, 0.4109),
    ("modern expert", "expert", MODERN, "best", 120_000, 0.543),
    ("classic intermediate", "intermediate", CLASSIC, "best", 500_000, 0.7823),
    ("classic beginner", "beginner", CLASSIC, "best", 6_000_000, 0.91695),
    ("classic expert", "expert", CLASSIC, "safest", 800_000, 0.382),
]
# The most layouts that any strategy wins. The tests find these by plain exhaustive search.
_TINY = [("3x3/2", (0, 1), 24), ("3x3/3", (0, 0), 33), ("4x4/2", (0, 0), 102)]


def speed() -> Iterator[Row]:
    """David Hill's JSMinesweeper, the strongest peer, plays one game in 16 of Tatham's boards."""
    for strategy, target in (("best", 1 / 1.6), ("safest", 10)):
        measured = rates(ours=_games(strategy), Tatham=peers.tatham("expert"))
        yield versus(f"autoplay, classic expert, {strategy}", measured, target)


def _games(strategy: str) -> Work:
    seeds = itertools.count()
    return timed(
        lambda count: noguess.autoplay(
            "expert",
            count,
            strategy=strategy,
            start=CLASSIC[0],
            first_click=CLASSIC[1],
            seed=next(seeds),
            workers=1,
        )
    )


def win_rates() -> Iterator[Row]:
    for spec, start, most in _TINY:
        yield _tiny_row(spec, start, most)
    for name, spec, click, strategy, games, target in TRIALS:
        match = Match(Request.parse(spec, *click), SEED, strategy, DEFAULT_TIMEOUT)
        results = np.concatenate([*results_of(match, range(games), WorkerPool.parse(None))])
        yield win_rate_row(f"wins, {name}, {strategy}", results, target)


def _tiny_row(spec: str, start: Cell, most: int) -> Row:
    """Plays each layout once. So many random ones are all but sure to include them all."""
    options: dict[str, Any] = {"start": start, "first_click": "safe", "seed": SEED}
    _, firsts = np.unique(noguess.random_layouts(spec, 3000, **options), return_index=True, axis=0)
    wins = int(noguess.autoplay(spec, 3000, **options).won[firsts].sum())
    return Row(f"wins, {spec}", f"{wins} of {len(firsts)}", target=str(most), met=wins == most)


def win_rate_row(work: str, results: Records, target: float) -> Row:
    """The target is met only if the whole interval of the wins less luck lies above it."""
    (share, spread), (steady, steady_spread) = (
        (scores.mean(), Z_95 * scores.std() / len(scores) ** 0.5)
        for scores in (results["won"], results["won"] - results["luck"])
    )
    return Row(
        f"{work}, {len(results):,} games",
        f"{share:.3%} ± {100 * spread:.3f}",
        result=f"less luck, {steady:.3%} ± {100 * steady_spread:.3f}",
        target=f"{100 * target:g}%",
        met=bool(steady - steady_spread > target),
    )
