"""Plays ordinary boards to the end, in calls that are short enough to be interrupted.

The table kernel's rules make most of the forced moves, and counting finds the rest. Only this
module holds the layout: the guesser is handed a view.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens, Matrix, RowsOfGivens
from noguess.engine.counting.space import COVERED, SILENT, Records, record
from noguess.engine.guessing.choice import PLAYED_OUT, SEARCHED, Guesser, choose
from noguess.engine.guessing.survey import count
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED
from noguess.engine.table.rules import apply_rules
from noguess.engine.table.state import (
    BLANK,
    CLUE,
    MINE,
    MINES_LEFT,
    PROVED_MINE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    Table,
    begin,
    decide,
    is_undecided,
    new_table,
)

# A game's `luck` adds up, for each guess, how far it beat its odds times what was at stake. Its
# mean is zero whatever the stakes are, so taking it from the wins leaves the same mean with less
# noise (a control variate).
RESULT: Final = record(int32="won guesses", float64="luck")
PROGRESS: Final = record(int64="games is_begun is_counted")

_USUAL_STAKE: Final = 0.55  # The chance of winning after a guess, where no search has found it.


class Player(NamedTuple):
    table: Table
    guesser: Guesser
    progress: Annotated[Records, PROGRESS]  # One record.


def new_player(guesser: Guesser, holes: NDArray[np.int32]) -> Player:
    table = new_table(guesser.survey.neighbours)
    table.kind[holes] = BLANK  # Nothing else is ever blank, so they stay so from game to game.
    return Player(table, guesser, np.zeros(1, PROGRESS))


@entry_point
def play_games(
    player: Player,
    layouts: Matrix[np.bool_],
    givens: RowsOfGivens,
    results: Annotated[Records, RESULT],
    guessed: Matrix[np.int32],
) -> bool:
    """Play on from `progress`, for one call's share of work. `results` must begin as zeros.

    Each array has a row for each game, and `guessed` takes as many of its guesses as fit. Returns
    True when the view is too tangled for the guesser's space: the caller must then fill in its
    chances and set `is_counted`.
    """
    table, guesser, progress = player.table, player.guesser, player.progress[0]
    table.counters[STEPS] = 0
    while progress.games < len(layouts):
        game, result = progress.games, results[progress.games]
        if not progress.is_begun:
            deal(table, layouts[game], givens[game])
            progress.is_begun = True
        status, fits = make_forced_moves(player)
        if status in (PAUSED, UNSETTLED):
            return status == UNSETTLED
        if status == NEEDS_GUESS:
            cell, rule, win_chance = choose(guesser, table.counters[MINES_LEFT], fits)
            table.counters[STEPS] += _steps_to_choose(guesser)
            safety, is_safe = 1 - guesser.survey.chances[cell], table.kind[cell] == SAFE
            stake = win_chance / safety if rule in (SEARCHED, PLAYED_OUT) else _USUAL_STAKE
            result.luck += stake * (is_safe - safety)
            if result.guesses < guessed.shape[1]:
                guessed[game, result.guesses] = cell
            result.guesses += 1
            if is_safe:
                decide(table, cell)
                continue
        result.won = status == NO_GUESS
        progress.games, progress.is_begun = game + 1, False
    return False


@inlined
def deal(table: Table, layout: NDArray[np.bool_], givens: Givens) -> None:
    for cell in range(len(layout)):
        if table.kind[cell] != BLANK:
            table.kind[cell] = MINE if layout[cell] else SAFE
    table.kind[len(layout)] = PROVED_MINE
    begin(table, givens)


@kernel
def make_forced_moves(player: Player) -> tuple[int, bool]:
    """Decide all that can be proved. Returns a status, and whether the guesser made the last count.

    NO_GUESS is a win. After NEEDS_GUESS, the guesser has the view and its chances.
    """
    table, survey, progress = player.table, player.guesser.survey, player.progress[0]
    while True:
        apply_rules(table)
        if not table.counters[SAFE_LEFT]:
            return NO_GUESS, False
        if table.counters[STEPS] >= STEPS_PER_CALL:
            return PAUSED, False
        fits = False
        if not progress.is_counted:
            _fill_view(table, survey.shown)
            fits = count(
                player.guesser.space, survey.shown, table.counters[MINES_LEFT], survey.chances
            )
            table.counters[STEPS] += len(table.kind) + player.guesser.space.used[0].steps
            if not fits:
                return UNSETTLED, False
        progress.is_counted = False
        is_stuck = True
        for cell in range(len(survey.shown)):
            if survey.shown[cell] == COVERED and not 0 < survey.chances[cell] < 1:
                decide(table, cell)
                is_stuck = False
        if is_stuck:
            return NEEDS_GUESS, fits


@inlined
def _fill_view(table: Table, shown: NDArray[np.int8]) -> None:
    """A clue's hidden mines are its number less the mines proved, so the player knows them."""
    for cell in range(len(shown)):
        hidden = COVERED if is_undecided(table, cell) else SILENT
        shown[cell] = table.hidden[cell, MINE] if table.kind[cell] == CLUE else hidden


@inlined
def _steps_to_choose(guesser: Guesser) -> int:
    """Roughly. It only sets how often a call returns."""
    looking = guesser.ahead.used[0].candidates * guesser.circuit.used[0].terms
    steps, guesser.endgame.used[0].steps = guesser.endgame.used[0].steps, 0
    return int(looking + steps)
