"""Fits the guesser's second network, and prints its rows for `engine/guessing/weights.py`.

    python -m benchmarks.training [GAMES]

It plays classic expert games with the first network alone. At each guess, every finalist is opened
in turn on the true layout, and that game is played on to its end. Such games often meet again, so
the guesses on one layout form a graph, in which each is worked out once. The network is then fitted
to the *differences* between the finalists of one position, starting from the first network.

A game's result is a noisy measure of one move, so a *critic* is fitted first: a rough chance of
winning from each guess. It takes out the luck, and stands in for part of the far future (TD(λ)).
"""

import math
import sys
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import training_kernels
from benchmarks.training_kernels import (
    COVERED_SHARE,
    EXACT,
    FIGURES,
    ONE,
    SAFETY,
    begin,
    choose_and_record,
    describe,
    open_cell,
)
from compiler.building import bind
from compiler.inspecting import record_in
from noguess.binding import structs
from noguess.binding.workspace import Engine
from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.guessing import features
from noguess.engine.guessing.choice import SCORED, SEARCHED
from noguess.engine.guessing.lookahead import FINALISTS
from noguess.engine.guessing.play import Player, new_player
from noguess.engine.interface import COVERED
from noguess.engine.status import NEEDS_GUESS, NO_GUESS
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.starts import GAME
from noguess.playing.strategies import BEST, SAFEST

Floats = NDArray[np.floating]
Numbers = NDArray[np.int64]

GAMES, COURSE = 300_000, 10_000  # In all, and at a time.
_REQUEST, _SEED = Request.parse("expert", (0, 0), "safe"), 1002
_EXPLORER = BEST._replace(most_layouts=150, most_played_out=0, second_weights=SAFEST.weights)
_FEWEST_COVERED = 40  # With fewer, `best` would list the layouts.
_FAMILIAR = 100  # An opening that has come up so often is studied less and less.
_STEPS, _BATCH, _RATE, _DECAY, _LAMBDA = 2500, 2000, 0.002, 1e-5, 0.8

# In place of the number of the next guess. A game also stops as _LOST where a search has given its
# exact chance, and in the rare view that is too tangled to count.
_WON, _LOST = -1, -2


class Course(NamedTuple):
    """What some games have to teach. A *lesson* is a guess that had several finalists."""

    figures: Floats  # (guesses, FIGURES)
    following: Numbers  # (guesses,): the next guess in each one's game.
    guesses: Numbers  # (lessons,)
    safeties: Floats  # (lessons, FINALISTS), with 0 where there is no finalist.
    sequels: Numbers  # (lessons, FINALISTS): the next guess if that finalist is opened.
    odds: Floats  # (lessons, FINALISTS, numbers), over the share of layouts that is not excused.
    features: Floats  # A row for each of the odds that is not 0.


class _Explorer:
    def __init__(self) -> None:
        self._engine = Engine.lent(_REQUEST.shape, Deadline(math.inf))  # The player lives in it.
        address = self._engine.call(new_player, structs.of_rules(_REQUEST.shape, GAME), _EXPLORER)
        self._player = player = record_in(address, Player)
        self._guesser = player.guesser
        self._state = [part for part in player.table[1:] if isinstance(part, np.ndarray)]
        self._times_seen: Counter[bytes] = Counter()
        self._figures: list[Floats] = []
        self._following: list[int] = []
        self._lessons: list[tuple[int, Floats, Numbers, Floats, Floats]] = []

    def study(self, layout: NDArray[np.bool_], start: Givens) -> None:
        self._layout, self._met = layout, dict[bytes, int]()
        begin(self._player, layout, start)
        self._play_on(NO_CELL, is_main_line=True)

    def course(self) -> Course:
        *columns, rows = zip(*self._lessons, strict=True)
        parts = (self._figures, self._following, *columns)
        return Course._make([*map(np.array, parts), np.concatenate(rows)])

    def _play_on(self, cell: int, is_main_line: bool = False) -> int:
        """Open a cell and play to the end. Returns the number of the next guess."""
        if cell != NO_CELL and self._layout[cell]:
            return _LOST
        status, is_counted = open_cell(self._player, cell)
        if status != NEEDS_GUESS:
            return _WON if status == NO_GUESS else _LOST
        view, guess = self._guesser.survey.shown.tobytes(), len(self._figures)
        if (met := self._met.setdefault(view, guess)) != guess:
            return met
        self._figures.append(figures := np.zeros(FIGURES, np.float32))
        self._following.append(_LOST)
        cell, rule = choose_and_record(self._player, is_counted, figures)
        if is_main_line and rule == SCORED and (places := self._finalists(view)):
            self._branch(guess, cell, places)
        elif rule != SEARCHED:
            self._following[guess] = self._play_on(cell, is_main_line)
        return guess

    def _finalists(self, view: bytes) -> list[int]:
        """Their places among the candidates, or none if this guess is to be no lesson."""
        ahead, covered = self._guesser.ahead, np.sum(self._guesser.survey.shown == COVERED)
        self._times_seen[view] += 1
        if covered < _FEWEST_COVERED or self._times_seen[view] % (
            1 + self._times_seen[view] // _FAMILIAR
        ):
            return []
        found = ahead.candidates[: ahead.used["candidates"][0]]
        places: list[int] = np.flatnonzero(found["is_finalist"]).tolist()
        return (
            places if len(places) > 1 and all(describe(self._player, at) for at in places) else []
        )

    def _branch(self, guess: int, favourite: int, places: list[int]) -> None:
        ahead, survey, unused = self._guesser.ahead, self._guesser.survey, FINALISTS - len(places)
        cells, odds = ahead.candidates["cell"][places], ahead.odds[places]
        rows = ahead.features[places][odds > 0].astype(np.float16)
        odds = np.vstack([odds / (1 - survey.excused[cells, None]), np.zeros((unused, 9))])
        safeties = np.append(1 - survey.chances[cells], [0] * unused)
        saved, sequels = [part.copy() for part in self._state], np.full(FINALISTS, _LOST)
        self._following[guess] = self._play_on(favourite, is_main_line=True)
        for at, cell in enumerate(cells):
            for part, copy in zip(self._state, saved, strict=True):
                part[:] = copy
            sequels[at] = self._following[guess] if cell == favourite else self._play_on(cell)
        self._lessons.append((guess, safeties, sequels, odds.astype(np.float32), rows))


def explore(games: range) -> Course:
    explorer = _Explorer()
    for boards in ordinary_boards(_REQUEST, _SEED, games):
        layouts = packing.unpack(boards.shape, boards.words)
        for at, layout in enumerate(layouts):
            explorer.study(layout.ravel(), boards.starts[at : at + 1])
    return explorer.course()


class Batch(NamedTuple):
    """Some lessons, ready to fit to."""

    features: Floats  # A row for each of the odds that is not 0.
    odds: Floats  # (lessons, finalists, numbers), scaled so that a score is a chance of winning.
    values: Floats  # (lessons, finalists): an estimate of each one's chance of winning.
    trust: Floats  # (lessons,): the weight of each one's errors.


def fit_critic(course: Course) -> Floats:
    """A quadratic form in a guess's figures, by least squares."""
    figures = course.figures.astype(float)
    fitted = figures[:, EXACT] == 0
    products = (figures[fitted, :, None] * figures[fitted, None, :]).reshape(-1, FIGURES**2)
    critic = np.zeros((FIGURES, FIGURES))
    critic[ONE, SAFETY] = 0.55
    for _ in range(3):
        stakes, surprises = _appraise(course, critic, 1.0)
        chances = stakes * figures[:, SAFETY] + surprises
        normal = products.T @ products + np.eye(FIGURES**2)
        critic = np.linalg.solve(normal, products.T @ chances[fitted]).reshape(critic.shape)
    return critic


def _appraise(course: Course, critic: Floats, reach: float) -> tuple[Floats, Floats]:
    """Each guess's *stake*, which is the critic's chance of winning if it is safe, and its
    *surprise*: how much better the game went on. Each later one counts `reach` times as much."""
    figures = course.figures
    guessed = ((figures @ critic) * figures).sum(1).clip(0.02, figures[:, SAFETY])
    stakes = np.where(figures[:, EXACT] > 0, figures[:, EXACT], guessed) / figures[:, SAFETY]
    surprises = np.zeros(len(figures))
    for _ in range(20):  # Few games have more guesses.
        surprises = _surprise(course, stakes, reach * surprises, stakes, course.following)
    return stakes, surprises


def _surprise(
    course: Course, stakes: Floats, later: Floats, staked: Floats, following: Numbers
) -> Floats:
    """A mine is no surprise: its exact chance has been paid already."""
    chances = stakes * course.figures[:, SAFETY] + later
    return np.select([following >= 0, following == _WON], [chances[following] - staked, 1 - staked])


def batches_of(course: Course, critic: Floats, reach: float = _LAMBDA) -> list[Batch]:
    stakes, surprises = _appraise(course, critic, reach)
    staked = stakes[course.guesses, None]
    values = staked * course.safeties
    values += _surprise(course, stakes, reach * surprises, staked, course.sequels)
    # The finalists of an opening lie far apart, so their games share less of their noise.
    trust = 1 / (1 + course.figures[course.guesses, COVERED_SHARE] ** 16)
    odds = (course.odds * staked[..., None]).astype(np.float32)
    cuts = np.linspace(0, len(odds), len(odds) // _BATCH + 2).astype(int)[1:-1]
    rows = np.split(course.features, np.count_nonzero(odds, axis=(1, 2)).cumsum()[cuts - 1])
    return list(map(Batch, rows, *(np.split(part, cuts) for part in (odds, values, trust))))


def gradient(weights: Floats, batch: Batch) -> Floats:
    """Of half the mean squared error, once each lesson's mean error is taken away."""
    rows, is_row = batch.features.astype(weights.dtype), batch.odds > 0
    units = np.maximum(rows @ weights[:-1], 0)
    worths = np.zeros(is_row.shape)
    worths[is_row] = units @ weights[-1]
    is_finalist = is_row.any(2)
    errors = (worths * batch.odds).sum(2) - batch.values
    errors -= errors.mean(1, keepdims=True, where=is_finalist)
    errors *= batch.trust[:, None] / is_finalist.sum()
    by_worth = (errors[..., None] * batch.odds)[is_row]
    return np.vstack([rows.T @ ((units > 0) * by_worth[:, None]) * weights[-1], by_worth @ units])


def fit(first: Floats, batches: list[Batch]) -> Floats:
    """Adam. The weights begin as the first network's, and decay towards them."""
    anchor = np.insert(first, [-1] * (features.COUNT - features.FIRST_MOVE), 0, axis=0)
    rng, weights = np.random.default_rng(_SEED), anchor.copy()
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, _STEPS + 1):
        slope = gradient(weights, batches[rng.integers(len(batches))])
        slope[:, 1:] += _DECAY * (weights - anchor)[:, 1:]  # The first unit is the linear part.
        slope[0, 0] = slope[-1, 0] = 0  # These two only set the scale.
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-12)
        weights -= _RATE * (1 - step / _STEPS) * move
    return weights


def train(courses: list[Course]) -> Numbers:
    """The weights, in ten-thousandths."""
    critic = fit_critic(courses[0])
    batches = [batch for course in courses for batch in batches_of(course, critic)]
    return np.rint(10_000 * fit(BEST.weights, batches)).astype(np.int64)


if __name__ == "__main__":
    bind(training_kernels.__name__)
    games = range(int(sys.argv[1]) if sys.argv[1:] else GAMES)
    courses = [explore(games[at : at + COURSE]) for at in games[::COURSE]]
    np.savetxt(sys.stdout, train(courses), "%5d")
