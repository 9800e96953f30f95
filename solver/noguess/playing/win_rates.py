"""`autoplay`: how often a strategy wins, on ordinary boards or on chosen ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.verification import with_start
from noguess.engine.counting.space import Records
from noguess.generation.request import Request, check_indices, choose_seed
from noguess.generation.survey_rows import Z_95, lowest_plausible
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, NoGuessError, brief, is_iterable, whole_number
from noguess.model.shape import ShapeLike
from noguess.model.starts import StartToMake, StartToPlay
from noguess.parallel.pool import WorkerPool
from noguess.playing.matches import Chooser, Match, Played, find_strategy
from noguess.playing.trials import Miss, play_boards
from noguess.rating.ratings import rate_many
from noguess.rating.table import Difficulty

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_GAMES = 1000

T = TypeVar("T")

# The options that say how to draw boards, as a message names them, with their defaults.
_FOR_DRAWING: dict[str, object] = {"first click": "opening", "shape": "grid", "outline": None}
_FOR_DRAWING |= {"seed": None, "first index": 0}
_FOR_DRAWING |= {"size": "beginner", "number of games": DEFAULT_GAMES}


@dataclass(frozen=True)
class WinRate:
    """`share` is `wins / games`, and `low` to `high` is its 95% interval.

    `guesses` counts the moves, in all the games, that were not proved safe: a first click is not
    one. `won` is a read-only array with a bool for each game. Those of two strategies on the same
    boards can be compared game by game. `stuck` counts the games that the strategy gave up.

    On chosen boards there is no `seed`. `by_difficulty` then has the rate on those of each
    difficulty, and on those that are "needs-guess". `misses` has each game's first `Miss`, if any.
    """

    games: int
    wins: int
    share: float
    low: float
    high: float
    guesses: int
    seed: int | None
    won: NDArray[np.bool_] = field(compare=False, repr=False)
    stuck: int = 0
    by_difficulty: Mapping[str, WinRate] | None = field(default=None, compare=False, repr=False)
    misses: tuple[Miss, ...] = field(default=(), repr=False)


def autoplay(
    spec: str | int = "beginner",
    games: int = DEFAULT_GAMES,
    *,
    boards: Iterable[Board] | None = None,
    strategy: str | Chooser = "best",
    start: StartToMake | StartToPlay = None,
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

    Or give `boards`, to play all of those from their starts. `start` is then as for `explain`.

    `strategy` is "best" to play as `best_guess` does, "safest", or a function, which may be named
    as "MODULE:FUNCTION". After the first click, a function is given the `Position` for every move,
    and returns the cell to open, or None if it is stuck. It runs on one thread unless `workers`
    says otherwise.

    The other keywords are those of `generate_many`, and `timeout` is for each game.
    """
    seconds, pool = check_timeout(timeout), pool_for(strategy, workers, executor)
    if boards is not None:
        refuse_with_boards(first_click, shape, outline, seed, first_index, spec, games)
        return win_rate_on(_started(boards, start, seconds), strategy, seconds, pool)
    request = Request.parse(spec, start, first_click, "reject", shape=shape, outline=outline)
    indices = check_games(first_index, games)
    return win_rate(Match(request, choose_seed(seed), strategy, seconds), indices, pool)


def refuse_with_boards(*given: object) -> None:
    """It takes the first few of `_FOR_DRAWING`, in their order."""
    for (name, default), value in zip(_FOR_DRAWING.items(), given, strict=False):
        if type(value) is not type(default) or value != default:
            raise InputError(f"Boards that are given are played as they are. Leave out the {name}.")


def first_games(boards: Iterable[T], games: object) -> list[T]:
    chosen = list(islice(boards, None if games is None else len(check_games(0, games))))
    if not chosen:
        raise InputError("There are no boards to play.")
    return chosen


def _started(boards: object, start: Any, seconds: float) -> list[Board]:
    if isinstance(boards, str | bytes) or not is_iterable(boards):
        raise InputError(f"Expected some boards, not {brief(boards)}. For a file, pass read(path).")
    started = first_games(boards, None)
    for number, board in enumerate(started):
        try:
            started[number] = with_start(board, start, seconds)
        except NoGuessError as error:
            error.args = (f"Game {number}: {error}",)
            raise
    return started


def check_games(first_index: object, games: object) -> range:
    count = DEFAULT_GAMES if games is None else whole_number(games, "number of games", 1)
    return check_indices(first_index, count)


def pool_for(strategy: object, workers: object, executor: object) -> WorkerPool:
    """A user's function may keep state, and Python would run only one thread of it anyway."""
    is_alone = callable(find_strategy(strategy)) and workers is None and executor is None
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
    outcomes, guesses, stuck = bytearray(), 0, 0
    for results in results_of(match, indices, pool):
        outcomes += results["won"].astype(np.bool_).tobytes()
        guesses += int(results["guesses"].sum())
        stuck += int(results["stuck"].sum()) if "stuck" in (results.dtype.names or ()) else 0
        advance(len(results))
    return _rate_of(outcomes, guesses, stuck, match.seed)


def win_rate_on(
    boards: list[Board],
    strategy: Chooser | str,
    seconds: float,
    pool: WorkerPool,
    advance: Callable[[int], object] = int,
) -> WinRate:
    """The boards must have their starts."""
    played: list[Played] = []
    work, numbered = partial(play_boards, strategy, seconds), list(enumerate(boards))
    with closing(pool.split(work, [numbered])) as chunks:
        for chunk in chunks:
            played += chunk.result
            advance(len(chunk.result))
    misses = [game.miss and Miss(at, *game.miss, seconds) for at, game in enumerate(played)]

    def rate_on(places: Iterable[int]) -> WinRate:
        won, guesses, stuck, own = zip(
            *((*played[at][:3], misses[at]) for at in places), strict=True
        )
        rate = _rate_of(bytearray(won), sum(guesses), sum(stuck), None)
        return replace(rate, misses=tuple(filter(None, own)))

    ratings = rate_many(boards, workers=pool.local.workers, timeout=seconds)
    levels = np.where(ratings.no_guess, ratings.difficulty, ratings.outcome)
    by_difficulty = {
        level: rate_on(np.flatnonzero(levels == level))
        for level in (*map(str, Difficulty), "needs-guess", "gave-up")
        if level in levels
    }
    return replace(rate_on(range(len(boards))), by_difficulty=by_difficulty)


def _rate_of(outcomes: bytearray, guesses: int, stuck: int, seed: int | None) -> WinRate:
    won = np.frombuffer(bytes(outcomes), np.bool_)
    games, wins = len(won), int(won.sum())
    low, high = lowest_plausible(wins, games), 1 - lowest_plausible(games - wins, games)
    return WinRate(games, wins, wins / games, low, high, guesses, seed, won, stuck)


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
