"""The kernels with which `training` explores games. They are no part of the engine."""

import math

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.guessing.choice import SCORED, SEARCHED, choose
from noguess.engine.guessing.lookahead import describe_sequels
from noguess.engine.guessing.play import Player, deal, make_forced_moves
from noguess.engine.interface import COVERED
from noguess.engine.marks import entry_point
from noguess.engine.table.state import MINES_LEFT, STEPS, decide

# What the critic is told of a guess. The last is the exact chance of winning, or else 0.
FIGURES = 13
ONE, SAFETY, SCORE, IS_SCORED, COVERED_SHARE, SMALLNESS, DENSITY = range(7)
DOUBT, TOSS_UPS, REGIONS, CORNERS, EXCUSED, EXACT = range(7, FIGURES)


@entry_point
def begin(player: Player, layout: NDArray[np.bool_], start: Givens) -> None:
    deal(player.table, layout, start)


@entry_point
def open_cell(player: Player, cell: int) -> tuple[int, bool]:
    player.table.counters[STEPS] = 0
    if cell != NO_CELL:
        decide(player.table, cell)
    return make_forced_moves(player)


@entry_point
def choose_and_record(
    player: Player, is_counted: bool, figures: NDArray[np.float32]
) -> tuple[int, int]:
    survey, ahead = player.guesser.survey, player.guesser.ahead
    mines = player.table.counters[MINES_LEFT]
    choice, rule, win_chance = choose(player.guesser, mines, is_counted)
    covered, doubt = 0, 0.0
    for cell in range(len(survey.shown)):
        if survey.shown[cell] == COVERED:
            chance, is_frontier = survey.chances[cell], False
            for other in survey.neighbours[cell]:
                is_frontier |= other < len(survey.shown) and survey.shown[other] >= 0
            covered, doubt = covered + 1, doubt + is_frontier * chance * (1 - chance)
            figures[TOSS_UPS] += 0.1 * (abs(chance - 0.5) < 0.06)
            figures[REGIONS] += survey.region_size[cell] > 0
            figures[CORNERS] += not is_frontier and survey.covered_around[cell] <= 3
            figures[EXCUSED] += survey.excused[cell]
    for candidate in ahead.candidates[: ahead.used[0].candidates * (rule == SCORED)]:
        figures[SCORE] = max(figures[SCORE], candidate.score)
    figures[ONE], figures[SAFETY] = 1.0, 1 - survey.chances[choice]
    figures[IS_SCORED], figures[EXACT] = rule == SCORED, win_chance * (rule == SEARCHED)
    figures[COVERED_SHARE], figures[SMALLNESS] = covered / len(survey.shown), 1 / math.sqrt(covered)
    figures[DENSITY], figures[DOUBT] = mines / covered, math.sqrt(doubt)
    return choice, rule


@entry_point
def describe(player: Player, place: int) -> bool:
    guesser, mines = player.guesser, player.table.counters[MINES_LEFT]
    ahead, survey = guesser.ahead, guesser.survey
    return describe_sequels(ahead, survey, guesser.space, guesser.circuit, place, mines)
