"""A verdict as a record, and in words with a picture of where play got stuck."""

from typing import Any

import numpy as np

from noguess.deduction.verdict import Outcome, Verdict, undecided_mask
from noguess.views import cropping, terminal
from noguess.views.depict import of_position
from noguess.views.scene import Mark
from noguess.views.words import beginning_of, counted, named

_MOST_CELLS_NAMED = 40
_MEND = "noguess mend can make it no-guess, by opening more cells or with --by moves."
_MEND_ON_PAPER = "Given its mines, noguess mend --paper can add the clues that it lacks."


def fields_of(verdict: Verdict) -> dict[str, Any]:
    undecided = np.argwhere(undecided_mask(verdict).reshape(-1, verdict.board.width)).tolist()
    fields = {"start": verdict.start, "undecided": undecided}
    return fields if verdict.starts is None else fields | {"starts": verdict.starts}


def describe(verdict: Verdict, colour: bool, name: str) -> str:
    return f"{name}: {_in_words(verdict, colour)}"


def _in_words(verdict: Verdict, colour: bool) -> str:
    start = beginning_of(verdict.board)
    starts = verdict.starts
    if verdict.outcome is Outcome.GAVE_UP:
        found = f"\n  These starts work, and others may: {named(starts)}" if starts else ""
        return f"gave-up: time ran out, so there is no verdict. Try a longer --timeout.{found}"
    if verdict.outcome is Outcome.NO_GUESS:
        if starts is None:
            return f"no-guess from {start}"
        return f"no-guess from {counted(len(starts), 'start')}: {named(starts)}"

    undecided = sorted(verdict.undecided)
    cells = named(undecided[:_MOST_CELLS_NAMED])
    if len(undecided) > _MOST_CELLS_NAMED:
        cells += f" and {len(undecided) - _MOST_CELLS_NAMED:,} more (--json lists them all)"
    where = start if starts is None else f"every start; the best opening is at {start}"
    count = "1 cell is" if len(undecided) == 1 else f"{len(undecided):,} cells are"
    lines = [f"needs-guess from {where}", f"{count} undecided: {cells}"]
    advice = _MEND_ON_PAPER if verdict.board.paper else _MEND
    return "\n  ".join([*lines, *_stuck(verdict, colour), advice])


def _stuck(verdict: Verdict, colour: bool) -> list[str]:
    """The position with rulers or, if it is too big for a screen, a part where play stopped."""
    scene = terminal.fitted(
        of_position(verdict.position).marking(verdict.undecided, Mark.UNDECIDED)
    )
    part = "" if scene.is_whole else f", in {cropping.in_words(scene)}"
    blank = ", - is proved safe" if ord("S") in scene.faces else ""
    caption = f"Play stops here (? is undecided, F is a proved mine{blank}){part}:"
    return [caption, *terminal.cells_of(scene, colour)]
