"""Plays ordinary boards to the end.

The table kernel's rules make most of the forced moves, and counting finds the rest. Only this
module holds the layout: the guesser is handed a view.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens, Matrix, RowsOfGivens
from noguess.engine.board import read_rules
from noguess.engine.counting.settling import count_or_give_up, fill_view
from noguess.engine.counting.space import Records, record
from noguess.engine.guessing.choice import (
    PLAYED_OUT,
    SEARCHED,
    Guesser,
    Strategy,
    choose,
    new_guesser,
)
from noguess.engine.guessing.survey import count
from noguess.engine.interface import COVERED, Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.native.blocks import Address
from noguess.engine.players import new_table
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, STEPS_PER_CALL
from noguess.engine.table.rules import apply_rules
from noguess.engine.table.state import (
    BLANK,
    MINE,
    MINES_LEFT,
    PROVED_MINE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    Table,
    begin,
    decide,
)
from noguess.engine.workspace import new, spend

# A game's `luck` adds up, for each guess, how far it beat its odds times what was at stake. Its
# mean is zero whatever the stakes are, so taking it from the wins leaves the same mean with less
# noise (a control variate).
RESULT: Final = record(int32="won guesses", float64="luck")

_USUAL_STAKE: Final = 0.55  # The chance of winning after a guess, where no search has found it.


class Player(NamedTuple):
    table: Table
    guesser: Guesser


@entry_point
def new_player(engine: Engine, rules: Address, strategy: Strategy) -> Player:
    shape = read_rules(engine, rules).shape
    table = new_table(engine, shape.neighbours, False)
    for hole in shape.holes:
        table.kind[hole] = BLANK  # Nothing else is ever blank, so they stay so from game to game.
    return new(engine, Player(table, new_guesser(shape, strategy)))


@entry_point
def play_games(
    engine: Engine,
    rules: Address,
    strategy: Strategy,
    layouts: Matrix[np.bool_],
    givens: RowsOfGivens,
    results: Annotated[Records, RESULT],
    guessed: Matrix[np.int32],
) -> None:
    """Each array has a row for each game, and `guessed` takes as many of its guesses as fit."""
    player = new_player(engine, rules, strategy)
    table, guesser = player.table, player.guesser
    for game, result in enumerate(results):
        deal(table, layouts[game], givens[game])
        result.guesses, result.luck, is_safe = 0, 0.0, True
        while is_safe:
            status, fits = make_forced_moves(player)
            result.won = status == NO_GUESS
            if result.won:
                break
            cell, rule, win_chance = choose(guesser, table.counters[MINES_LEFT], fits)
            spend(engine, _steps_to_choose(guesser))
            safety, is_safe = 1 - guesser.survey.chances[cell], table.kind[cell] == SAFE
            stake = win_chance / safety if rule in (SEARCHED, PLAYED_OUT) else _USUAL_STAKE
            result.luck += stake * (is_safe - safety)
            if result.guesses < guessed.shape[1]:
                guessed[game, result.guesses] = cell
            result.guesses += 1
            decide(table, cell)
        engine.done += 1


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
    table, survey, space = player.table, player.guesser.survey, player.guesser.space
    while True:
        table.counters[STEPS] = 0
        apply_rules(table)
        spend(space.engine, len(table.kind) + table.counters[STEPS])
        if not table.counters[SAFE_LEFT]:
            return NO_GUESS, False
        if table.counters[STEPS] >= STEPS_PER_CALL:
            continue
        fill_view(table, survey.shown)
        fits = count(space, survey.shown, table.counters[MINES_LEFT], survey.chances)
        spend(space.engine, space.used[0].steps)
        if not fits:
            mines, no_layout = table.counters[MINES_LEFT], survey.shown[:0]
            count_or_give_up(
                space.engine, survey.neighbours, survey.shown, mines, survey.chances, no_layout
            )
        is_stuck = True
        for cell in range(len(survey.shown)):
            if survey.shown[cell] == COVERED and not 0 < survey.chances[cell] < 1:
                decide(table, cell)
                is_stuck = False
        if is_stuck:
            return NEEDS_GUESS, fits


@inlined
def _steps_to_choose(guesser: Guesser) -> int:
    """Roughly. It only sets how often the host is asked whether to go on."""
    looking = guesser.ahead.used[0].candidates * guesser.circuit.used[0].terms
    steps, guesser.endgame.used[0].steps = guesser.endgame.used[0].steps, 0
    return int(looking + steps)
