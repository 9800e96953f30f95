"""Fits the weights with which the guesser scores a candidate, and prints their rows.

    python -m benchmarks.training GAMES

It plays with the weights that there are, and values the leading candidates at each guess in two
ways. Small boards often reach positions that can be searched, which gives exact values. On expert
boards, each candidate is played out on the true layout, which is noisy but covers every stage.
The network is then fitted to the *differences* between the candidates of one position.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request
from noguess.kernels.arrays import Givens
from noguess.kernels.compiler.jit import entry_point
from noguess.kernels.counting.space import COVERED
from noguess.kernels.guessing import endgame
from noguess.kernels.guessing.choice import SCORED, choose_guess
from noguess.kernels.guessing.play import Player, deal, make_forced_moves, new_player
from noguess.kernels.status import NEEDS_GUESS
from noguess.kernels.table.state import MINES_LEFT, STEPS
from noguess.model import packing
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.packed import PackedBoards
from noguess.playing.matches import play_compiled
from noguess.playing.strategies import BEST, guesser_for

Floats = NDArray[np.float64]

_SEED = 1000
_EXPLORER = BEST._replace(most_layouts=150, margin=0.85)
_STAKE = 0.55
_ROLLOUT_WEIGHT, _DECAY, _LARGEST_ERROR = 0.25, 1e-5, 0.03


class Lesson(NamedTuple):
    """Some candidates of one position."""

    features: Floats  # (candidates, numbers, features)
    odds: Floats  # (candidates, numbers), scaled so that a score is a chance of winning.
    values: Floats  # Each one's chance of winning, or an unbiased estimate of it.


# Given a player that has just scored, its board, the clicks so far, and some cells: their values.
Teacher = Callable[[Player, PackedBoards, list[int], NDArray[np.int64]], Floats | None]


@entry_point
def _reach_guess(player: Player, layout: NDArray[np.bool_], clicks: Givens) -> bool:
    player.table.counters[STEPS] = 0
    deal(player.table, layout, clicks)
    return make_forced_moves(player)[0] == NEEDS_GUESS


def lessons(request: Request, games: int, teacher: Teacher, most: int) -> Iterator[Lesson]:
    player = new_player(guesser_for(request.shape, _EXPLORER))
    survey, ahead, rng = player.guesser.survey, player.guesser.ahead, np.random.default_rng(_SEED)
    for boards in ordinary_boards(request, _SEED, range(games)):
        for at, layout in enumerate(packing.unpack(boards.shape, boards.words)):
            mines, clicks = layout.ravel(), [int(boards.starts[at])]
            while not mines[clicks[-1]] and _reach_guess(player, mines, np.array(clicks)):
                cell, rule = choose_guess(player.guesser, int(player.table.counters[MINES_LEFT]))
                found = ahead.candidates[: ahead.used["candidates"][0]]
                if rule == SCORED and len(found) > 1:
                    picked = np.argsort(rng.normal(-found["score"], 0.008))[:most]
                    cells, odds = found["cell"][picked], ahead.odds[picked]
                    features = np.where(odds[..., None] > 0, ahead.features[picked], 0)
                    odds /= 1 - survey.excused[cells, None]
                    values = teacher(player, boards[at : at + 1], clicks, cells)
                    if values is not None:
                        stake = values.max() / odds.sum(1).max() if teacher is search else _STAKE
                        yield Lesson(features, odds * stake, values)
                clicks.append(cell)


def search(
    player: Player, _: PackedBoards, __: list[int], cells: NDArray[np.int64]
) -> Floats | None:
    survey, mines = player.guesser.survey, int(player.table.counters[MINES_LEFT])
    if np.count_nonzero(survey.shown == COVERED) > endgame.MOST_CELLS:
        return None
    searcher = endgame.new_endgame(survey.neighbours, 1600, BEST.most_steps)
    if not (layouts := endgame.list_position(searcher, survey.shown, mines)):
        return None
    wins = np.array([endgame.wins_after(searcher, cell) for cell in cells])
    return wins / layouts if wins.min() >= 0 else None


def play_out(
    player: Player, board: PackedBoards, clicks: list[int], cells: NDArray[np.int64]
) -> Floats:
    """Each game's wins less its luck, counting the luck of the candidate itself."""
    is_safe = ~packing.unpack(board.shape, board.words).ravel()[cells]
    values = _STAKE * (1 - player.guesser.survey.chances[cells] - is_safe)
    for at in np.flatnonzero(is_safe):
        opened = replace(board, starts=np.array([[*clicks, cells[at]]], np.int32))
        (result,) = play_compiled(player, opened, Deadline(DEFAULT_TIMEOUT))
        values[at] += result.won - result.luck
    return values


def gradient(weights: Floats, batch: list[Lesson], largest_error: float) -> Floats:
    """Of the squared errors (Huber's loss), once each position's mean error is taken away."""
    features, odds, values = (np.concatenate(parts) for parts in zip(*batch, strict=True))
    sizes = [len(lesson.values) for lesson in batch]
    position = np.repeat(np.arange(len(batch)), sizes)

    def centred(errors: Floats) -> Floats:
        return errors - (np.bincount(position, errors) / sizes)[position]

    units = np.maximum(features @ weights[:-1], 0)
    errors = centred((units @ weights[-1] * odds).sum(1) - values)
    by_worth = centred(errors.clip(-largest_error, largest_error))[:, None] * odds / len(values)
    by_unit = (units > 0) * by_worth[..., None] * weights[-1]
    return np.vstack([np.tensordot(features, by_unit, [(0, 1)] * 2), np.tensordot(by_worth, units)])


def fit(weights: Floats, exact: list[Lesson], noisy: list[Lesson], steps: int = 2000) -> Floats:
    """Adam. The first unit is the network's linear part, so it is spared the weight decay."""
    rng, mean, square = np.random.default_rng(_SEED), np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        slope = gradient(
            weights, [exact[at] for at in rng.choice(len(exact), 1000)], _LARGEST_ERROR
        )
        some = [noisy[at] for at in rng.choice(len(noisy), 4000)]
        slope += _ROLLOUT_WEIGHT * gradient(weights, some, np.inf)
        slope[:, 1:] += _DECAY * weights[:, 1:]
        slope[0, 0] = slope[-1, 0] = 0  # These two only set the scale.
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-12)
        weights = weights - 0.004 * min(1, 2.02 - 2 * step / steps) * move
    return weights


if __name__ == "__main__":
    games = int(sys.argv[1])
    exact = list(lessons(Request.parse("16x12/40"), games, search, 7))
    noisy = list(lessons(Request.parse("expert", (0, 0), "safe"), games, play_out, 4))
    np.savetxt(sys.stdout, np.rint(10_000 * fit(BEST.weights, exact, noisy)), "%5d")
