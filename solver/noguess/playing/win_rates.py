"""`autoplay`: how often a strategy wins on ordinary boards."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.engine.counting.space import Records
from noguess.generation.request import Request, check_indices, choose_seed
from noguess.generation.survey_rows import Z_95, lowest_plausible
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import whole_number
from noguess.model.shape import ShapeLike
from noguess.model.starts import StartToMake
from noguess.parallel.pool import WorkerPool
from noguess.playing.matches import Chooser, Match, find_strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class WinRate:
    """`share` is `wins / games`, and `low` to `high` is its 95% interval.

    `guesses` counts the moves, in all the games, that were not proved safe: a first click is not
    one. `won` is a read-only array with a bool for each game. Those of two strategies on the same
    boards can be compared game by game.
    """

    games: int
    wins: int
    share: float
    low: float
    high: float
    guesses: int
    seed: int
    won: NDArray[np.bool_] = field(compare=False, repr=False)


def autoplay(
    spec: str | int = "beginner",
    games: int = DEFAULT_GAMES,
    *,
    strategy: str | Chooser = "best",
    start: StartToMake = None,
    first_click: str = "opening",
    shape: ShapeLike = "grid",
    outline: ArrayLike | None = None,
    seed: int | None = None,
    first_index: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> WinRate:
    """Play the ordinary boards that `random_layouts` makes, which may need guesses.

    `strategy` is "best" to play as `best_guess` does, "safest", or a function, which may be named
    as "MODULE:FUNCTION". After the first click, a function is given the `Position` for every move,
    and returns the cell to open. It runs on one thread unless `workers` says otherwise.

    The other keywords are those of `generate_many`, and `timeout` is for each game.
    """
    request = Request.parse(spec, start, first_click, "reject", shape=shape, outline=outline)
    indices = check_games(first_index, games)
    match = Match(request, choose_seed(seed), strategy, check_timeout(timeout))
    return win_rate(match, indices, pool_for(match, workers, executor))


def check_games(first_index: object, games: object) -> range:
    return check_indices(first_index, whole_number(games, "number of games", 1))


def pool_for(match: Match, workers: object, executor: object) -> WorkerPool:
    """A user's function may keep state, and Python would run only one thread of it anyway."""
    is_alone = callable(find_strategy(match.strategy)) and workers is None and executor is None
    return WorkerPool.parse(1 if is_alone else workers, executor)


def results_of(match: Match, indices: range, pool: WorkerPool) -> Iterator[Records]:
    """Each game's RESULT, in order, some at a time."""
    with closing(pool.at_most(len(indices)).share([(match, indices)])) as chunks:
        for chunk in chunks:
            yield chunk.result


def win_rate(
    match: Match, indices: range, pool: WorkerPool, advance: Callable[[int], object] = int
) -> WinRate:
    """`advance` is called with each count of games played."""
    outcomes, guesses = bytearray(), 0
    for results in results_of(match, indices, pool):
        outcomes += results["won"].astype(np.bool_).tobytes()
        guesses += int(results["guesses"].sum())
        advance(len(results))
    won = np.frombuffer(bytes(outcomes), np.bool_)
    games, wins = len(won), int(won.sum())
    low, high = lowest_plausible(wins, games), 1 - lowest_plausible(games - wins, games)
    return WinRate(games, wins, wins / games, low, high, guesses, match.seed, won)


def lead_of(one: WinRate, other: WinRate) -> tuple[float, float, float]:
    """How much more often `one` wins on the same boards, and that difference's 95% interval.

    Only the games that just one of them won add noise. Half a game is added to each of the four
    outcomes, so that the interval stays sensible when those are few (Agresti and Min).
    """
    ahead, behind = int((one.won > other.won).sum()), int((one.won < other.won).sum())
    games = one.games + 2
    middle = (ahead - behind) / games
    spread = Z_95 * (((ahead + behind + 1) / games - middle**2) / games) ** 0.5
    return (ahead - behind) / one.games, max(middle - spread, -1), min(middle + spread, 1)
