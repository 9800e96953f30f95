"""Refuses a position that no layout fits, and names clues that clash, of which none can be dropped.

That is a minimal unsatisfiable subset. A trusted flag counts as a clue that says "this is a mine".
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.settling import take_out_decided
from noguess.engine.counting.space import SILENT
from noguess.engine.interface import BAD_INPUT, CLASH, COVERED, FLAG, IS_MINE, OK, UNPROVED, UNSET
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of
from noguess.engine.messages import say, unsay
from noguess.engine.position import Position, fit_layout, is_covered
from noguess.engine.shrinking import shrink
from noguess.engine.workspace import empty, fail

# For a clash with the total, each costs a count of the frontier.
_MOST_CLUES_MINIMISED: Final = 400
_MOST_NAMED: Final = 12


@entry_point
def refuse_clash(position: Position) -> None:
    engine, cells = position.shape.engine, len(position.faces)
    # If the host stops the search for the clues, this much is known.
    say(engine, "No layout fits the position. Check the mine total and the numbers.")
    engine.status, engine.code = BAD_INPUT, CLASH
    clues, trial = empty(engine, cells + 1, np.int32), empty(engine, cells, np.int32)
    _check_each_alone(position, clues)
    # Flags are blamed only if the numbers are sound, and the total only if the rest is.
    for with_flags in range(1 + position.trusts_flags):
        count = 0
        for cell in range(cells):
            clues[count], is_clue = cell, position.faces[cell] >= 0 and _room_of(position, cell) > 0
            count += is_clue or (with_flags == 1 and position.faces[cell] == FLAG)
        for with_total in range(1 + (position.mines != UNSET)):
            blamed = clues[:count]
            if _clash(position, blamed, with_total == 1):
                if not with_total or count <= _MOST_CLUES_MINIMISED:
                    blamed = shrink(blamed, trial, _clash, position, with_total == 1)
                _blame(position, blamed, with_total == 1)
    engine.status = OK
    raise RuntimeError


@kernel
def _room_of(position: Position, clue: int) -> int:
    room = 0
    for cell in position.shape.neighbours[clue]:
        room += is_covered(position, cell)
    return room


@inlined
def _check_each_alone(position: Position, clues: NDArray[np.int32]) -> None:
    engine, covered = position.shape.engine, 0
    for cell, seen in enumerate(position.faces):
        covered += is_covered(position, cell)
        if seen > _room_of(position, cell):
            clues[0] = cell
            _begin(position, clues[:1], False)
            _say_names(position, clues[:1])
            say(engine, " has {} covered neighbour{s}.", _room_of(position, cell))
            _end(position, clues[:1], False)
    if position.mines > covered:
        _begin(position, clues[:0], True)
        say(
            engine,
            "the total is {} mine{s}, but it has {} covered cell{s}.",
            position.mines,
            covered,
        )
        _end(position, clues[:0], True)


@kernel
def _clash(position: Position, clues: NDArray[np.int32], uses_total: bool) -> bool:
    for cell in range(len(position.faces)):
        position.shown[cell] = COVERED if is_covered(position, cell) else SILENT
        position.layout[cell] = UNPROVED
    for clue in clues:
        if position.faces[clue] == FLAG:
            position.layout[clue] = IS_MINE
        else:
            position.shown[clue] = position.faces[clue]
    mines = position.mines if uses_total else UNSET
    return not fit_layout(
        position, take_out_decided(position.shape, position.layout, position.shown, mines)
    )


@inlined
def _blame(position: Position, clues: NDArray[np.int32], uses_total: bool) -> None:
    engine = position.shape.engine
    _begin(position, clues, uses_total)
    if uses_total:
        say(engine, "a total of {} mine{s} clashes with ", position.mines)
    _say_names(position, clues)
    say(
        engine,
        "."
        if uses_total
        else " cannot both be right."
        if len(clues) == 2
        else " cannot all be right.",
    )
    _end(position, clues, uses_total)


@kernel
def _begin(position: Position, clues: NDArray[np.int32], uses_total: bool) -> None:
    engine = position.shape.engine
    engine.cells, engine.cell_count, engine.uses_total = address_of(clues), len(clues), uses_total
    unsay(engine)
    say(engine, "No layout fits the position: ")


@kernel
def _end(position: Position, clues: NDArray[np.int32], uses_total: bool) -> None:
    engine, has_flags = position.shape.engine, False
    for clue in clues:
        has_flags |= position.faces[clue] == FLAG
    say(engine, " Check the mine total and " if uses_total else " Check ")
    say(engine, "the flags, which were trusted." if has_flags else "the numbers.")
    fail(engine, BAD_INPUT, CLASH)


@kernel
def _say_names(position: Position, clues: NDArray[np.int32]) -> None:
    """Flags come first, so that a list which is cut short still names them."""
    engine, width, said = position.shape.engine, position.shape.width, 0
    named = len(clues) if len(clues) <= _MOST_NAMED else _MOST_NAMED - 2
    for are_flags in (True, False):
        for clue in clues:
            if (position.faces[clue] == FLAG) == are_flags and said < named:
                say(engine, "" if not said else " and " if said == len(clues) - 1 else ", ")
                say(engine, "the flag" if are_flags else "the {}", position.faces[clue])
                say(engine, " at ({},{})", clue // width, clue % width)
                said += 1
    if named < len(clues):
        say(engine, " and {} other clues", len(clues) - named)
