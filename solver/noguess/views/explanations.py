"""An explanation as records and in words, and the scenes with which it ends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from noguess.deduction.verdict import Outcome
from noguess.explaining.explanation import Explanation, look_alikes_of
from noguess.explaining.steps import step_fields
from noguess.model.shape import Cell, shape_of
from noguess.views.depict import of_position, of_proved_position, with_beginning
from noguess.views.scene import Mark, Scene
from noguess.views.steps import lines_of_step, of_step
from noguess.views.terminal import text_of
from noguess.views.words import beginning_of, counted, named

_MOST_LAYOUTS, _MOST_MINES = 20, 40  # In text. A record has them all.


def records_of(
    found: Explanation, step: int | None, head: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """A record for one step, or else for each step and for the guess that ends them, if any."""
    for number in [step] if step else range(1, len(found) + 1):
        yield head | {"step": number} | step_fields(found[number - 1])
    if not step and found.outcome is Outcome.NEEDS_GUESS:
        yield head | {
            "clues": [],
            "uses_total": False,
            "safe_cells": [],
            "mine_cells": [],
            "text": found.conclusion,
            "parts": [],
            "undecided": sorted(found.undecided),
            "layouts": list(_undecided_mines(found)),
        }


def lines_of(
    found: Explanation, step: int | None, draw: bool, colour: bool, name: str
) -> Iterator[str]:
    """One step with its picture, or else every step and the conclusion."""
    start = beginning_of(found.board)
    yield f"{name}: {found.outcome} from {start}, {counted(len(found), 'step')}"
    for number in [step] if step else range(1, len(found) + 1):
        yield lines_of_step(found[number - 1], f"{number:>{len(str(len(found)))}}. ")
        if draw or step:
            yield f"{text_of(of_step(found[number - 1]), colour)}\n"
    if step:
        return
    yield found.conclusion
    if found.outcome is Outcome.NEEDS_GUESS:
        yield text_of(of_position(found.position), colour)
        for number, mines in enumerate(islice(_undecided_mines(found), _MOST_LAYOUTS), 1):
            which = "The board itself" if number == 1 else f"Layout {number}"
            where = f"the rest of its mines at {named(mines[:_MOST_MINES])}"
            more = f" and {len(mines) - _MOST_MINES:,} more" * (len(mines) > _MOST_MINES)
            yield f"{which} has {where if mines else 'no other mine'}{more}"
        layouts = look_alikes_of(found)
        if len(layouts) > _MOST_LAYOUTS or max(map(len, layouts)) > _MOST_MINES:
            yield "--json gives every layout in full."


def of_ending(proof: Explanation) -> Iterator[Scene]:
    """Where the steps end and then, if a guess is needed, the layouts that show why."""
    position, undecided = proof.position, proof.undecided
    end = of_proved_position(position, "Stuck" if undecided else "Solved", proof.conclusion)
    end = with_beginning(end, proof.board)
    yield end.marking(undecided, Mark.UNDECIDED)
    for number, mines in enumerate(look_alikes_of(proof), 1):
        layout = replace(end, title=f"Layout {number}", caption="")
        yield layout.marking(map(end.shape.cell, mines), Mark.MINE)


def _undecided_mines(found: Explanation) -> Iterator[list[Cell]]:
    return (list(map(shape_of(found.board).cell, mines)) for mines in look_alikes_of(found))
