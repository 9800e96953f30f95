"""Builds the `Scene` that shows a value: which cells are marked, the title and the caption."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from noguess.deduction.verdict import Outcome, Verdict
from noguess.engine.interface import BLANK, COVERED
from noguess.model.board import Board
from noguess.model.position import Position
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import shape_of
from noguess.views.scene import NO_PERCENT, Mark, Scene
from noguess.views.words import beginning_of, counted, rule_of, size_of

if TYPE_CHECKING:  # So that a command which draws one kind of value does not load the others.
    from noguess.explaining.hints import Deduction
    from noguess.probability.probabilities import Probabilities


def of_board(board: Board) -> Scene:
    """The whole layout. On paper, only the givens show their numbers."""
    shape, beginning = shape_of(board), beginning_of(board)
    how = f"Start at {beginning}. " if board.start else f"Played from {beginning}. "
    scene = Scene.of(shape, board.rows, size_of(board), how * bool(beginning) + rule_of(shape))
    if board.paper:
        is_blank = (numbers_in_play(board) == BLANK) & ~shape.is_hole
        scene = replace(scene, faces=np.where(is_blank, np.uint8(ord("S")), scene.faces))
    return with_beginning(scene, board)


def with_beginning(scene: Scene, board: Board) -> Scene:
    """Mark the board's start or givens. On paper they need no mark, as every number is a given."""
    if board.paper:
        return replace(scene, writes_zeros=True)
    if board.given is not None:
        return replace(scene.marking(board.given, Mark.START), start_word="given")
    return scene.marking([board.start] if board.start else [], Mark.START)


def of_position(position: Position) -> Scene:
    shape, numbers = shape_of(position), position.numbers
    scene = Scene.of(shape, position.rows, size_of(position), rule_of(shape))
    # A position does not say that it is on paper, but no game has either of these.
    has_blanks = ord("S") in scene.faces
    has_unopened_zero = (shape.count_around(numbers == COVERED)[numbers == 0] > 0).any()
    return replace(scene, writes_zeros=bool(has_blanks or has_unopened_zero))


def of_verdict(verdict: Verdict) -> Scene:
    """Where play ends."""
    beginning = beginning_of(verdict.board)
    if verdict.outcome is Outcome.GAVE_UP:
        title, caption = "Gave up", "Time ran out, so there is no verdict."
    elif verdict.outcome is Outcome.NEEDS_GUESS:
        title = f"Needs a guess from {'every start' if verdict.starts == () else beginning}"
        caption = f"Play stops here, with {counted(len(verdict.undecided), 'cell')} undecided."
    else:
        where = counted(len(verdict.starts), "start") if verdict.starts else beginning
        title, caption = f"No-guess from {where}", ""
    scene = of_proved_position(verdict.position, title, caption)
    scene = with_beginning(scene.marking(verdict.undecided, Mark.UNDECIDED), verdict.board)
    return scene.marking(verdict.starts or (), Mark.START)


def of_deduction(proved: Deduction) -> Scene:
    scene = of_position(proved.position)
    return scene.marking(proved.safe_cells, Mark.SAFE).marking(proved.mine_cells, Mark.MINE)


def of_chances(chances: Probabilities) -> Scene:
    """A heat map. Proved cells have their symbols in place of a number."""
    flags = chances.position.flags
    scene = of_position(chances.position).marking(chances.safe_cells, Mark.SAFE)
    # Marking flags that are right would distract from the cells in doubt.
    unflagged = [cell for cell in chances.mine_cells if cell not in flags]
    scene = replace(scene.marking(unflagged, Mark.MINE), flags_are_proved=True)
    shares = chances.array.ravel()
    percents = np.where((shares > 0) & (shares < 1), np.rint(100 * shares), NO_PERCENT)
    return replace(scene, percents=percents.astype(np.uint8))


def of_proved_position(position: Position, title: str, caption: str) -> Scene:
    """A position that a proof has reached, in which every flag is known to be on a mine."""
    return replace(of_position(position), title=title, caption=caption, flags_are_proved=True)
