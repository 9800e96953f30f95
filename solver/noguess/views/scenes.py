"""The scene of each kind of value."""

from dataclasses import replace

import numpy as np

from noguess.analysis.probabilities import Probabilities
from noguess.deduction.verdict import Outcome, Verdict
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.position import Position
from noguess.views.scene import NO_PERCENT, Mark, Scene
from noguess.views.words import counted, named, rule_of, size_of


def scene_of(value: object) -> Scene:
    match value:
        case Board():
            return of_board(value)
        case Position():
            return of_position(value)
        case Verdict():
            return of_verdict(value)
        case Probabilities():
            return of_chances(value)
    raise InputError(f"There is no picture of {brief(value)}.")


def of_board(board: Board) -> Scene:
    starts = [board.start] if board.start else []
    caption = (f"Start at {named(starts)}. " if starts else "") + rule_of(board._shape)
    return Scene.of(board._shape, board.rows, size_of(board), caption).marking(starts, Mark.START)


def of_position(position: Position) -> Scene:
    return Scene.of(position._shape, position.rows, size_of(position), rule_of(position._shape))


def of_verdict(verdict: Verdict) -> Scene:
    """Where play ends."""
    start = [verdict.start] if verdict.start else []
    if verdict.outcome is Outcome.GAVE_UP:
        title, caption = "Gave up", "Time ran out, so there is no verdict."
    elif verdict.outcome is Outcome.NEEDS_GUESS:
        title = f"Needs a guess from {'every start' if verdict.starts == () else named(start)}"
        caption = f"Play stops here, with {counted(len(verdict.undecided), 'cell')} undecided."
    else:
        where = counted(len(verdict.starts), "start") if verdict.starts else named(start)
        title, caption = f"No-guess from {where}", ""
    scene = replace(
        of_position(verdict.position), title=title, caption=caption, flags_are_proved=True
    )
    return scene.marking(verdict.undecided, Mark.UNDECIDED).marking(
        verdict.starts or start, Mark.START
    )


def of_chances(chances: Probabilities) -> Scene:
    """A heat map. Proved cells have their symbols in place of a number."""
    scene = of_position(chances.position)
    scene = scene.marking(chances.safe_cells, Mark.SAFE).marking(chances.mine_cells, Mark.MINE)
    shares = chances.array.ravel()
    percents = np.where((shares > 0) & (shares < 1), np.rint(100 * shares), NO_PERCENT)
    return replace(scene, percents=percents.astype(np.uint8))
