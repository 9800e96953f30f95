"""Builds the `Scene` that shows a value: which cells are marked, the title and the caption."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from noguess.deduction.verdict import Outcome, Verdict
from noguess.model.board import Board
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.views.scene import NO_PERCENT, Mark, Scene
from noguess.views.words import counted, named, rule_of, size_of

if TYPE_CHECKING:  # So that a command which draws one kind of value does not load the others.
    from noguess.explaining.hints import Deduction, Hint
    from noguess.explaining.steps import Step
    from noguess.probability.probabilities import Probabilities

_FEW_CLUES = {1: "one clue", 2: "two clues", 3: "three clues", 4: "four clues"}


def of_board(board: Board) -> Scene:
    starts = [board.start] if board.start else []
    caption = (f"Start at {named(starts)}. " if starts else "") + rule_of(shape_of(board))
    return Scene.of(shape_of(board), board.rows, size_of(board), caption).marking(
        starts, Mark.START
    )


def of_position(position: Position) -> Scene:
    return Scene.of(
        shape_of(position), position.rows, size_of(position), rule_of(shape_of(position))
    )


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
    scene = of_proved_position(verdict.position, title, caption)
    return scene.marking(verdict.undecided, Mark.UNDECIDED).marking(
        verdict.starts or start, Mark.START
    )


def of_step(step: Step, heading: str = "", start: Cell | None = None) -> Scene:
    """The position before a step, with its clues and what they prove."""
    means = _what_it_uses(step)
    title = f"{heading}: {means}" if heading else means[0].upper() + means[1:]
    scene = of_proved_position(step.position, title, step.text)
    scene = scene.marking([start] if start else [], Mark.START).marking(step.clues, Mark.CLUE)
    return scene.marking(step.safe_cells, Mark.SAFE).marking(step.mine_cells, Mark.MINE)


def of_hint(hint: Hint) -> list[Scene]:
    if not hint:
        return [replace(of_position(hint.position), title="No hint", caption=str(hint))]
    several = len(hint.steps) > 1
    scenes = [
        of_step(step, f"Step {number}" if several else "Hint")
        for number, step in enumerate(hint.steps, 1)
    ]
    return [*scenes[:-1], scenes[-1].marking(hint.wrong_flags, Mark.SAFE, face="F")]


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


def _what_it_uses(step: Step) -> str:
    if step.pattern:
        return f"the {step.pattern} pattern"
    count = len(step.clues)
    clues = [_FEW_CLUES.get(count) or counted(count, "clue")] if count else []
    return " and ".join(clues + ["the total"] * step.uses_total)
