"""What is drawn for one part of an argument. Pictures and the page share it."""

from collections.abc import Sequence
from typing import NamedTuple

from noguess.explaining.parts import Part
from noguess.model.shape import Cell


class Diagram(NamedTuple):
    title: str
    is_mine: dict[Cell, bool]  # The cells that are decided by then.
    supposed: set[Cell]  # Those of them that are decided only inside a case.
    groups: dict[str, frozenset[Cell]]  # To outline, by letter. That of "" has no letter.


def diagram_of(parts: Sequence[Part], place: int) -> Diagram:
    """A part's cells, the groups that it recalls, and what is decided by then."""
    part = parts[place]
    premises = [parts[at] for at in part.rests_on]
    # A clue that breaks is shown inside the case that breaks it.
    inside = [part, *premises] if part.clues or part.uses_total else [part]
    case = max((each.supposing for each in inside), key=len)
    is_mine: dict[Cell, bool] = {}
    supposed: set[Cell] = set()
    for each in parts[: place + (case == part.supposing)]:
        holds = each.supposing == case[: len(each.supposing)]
        if holds and (each.at_most == 0 or each.at_least == len(each.cells)):
            is_mine |= dict.fromkeys(each.cells, each.at_most > 0)
            supposed.update(each.cells if each.supposing else ())
    groups = {each.group: each.cells for each in premises if each.group}
    if case == part.supposing and not any(cells <= part.cells for cells in groups.values()):
        groups[part.group or ""] = part.cells
    elif part.group:  # It is made of those that it recalls.
        groups = {part.group: part.cells}
    ifs = (f"({row},{column}) is {'a mine' if mine else 'safe'}" for (row, column), mine in case)
    title = f"Part {place + 1}" + f", if {' and '.join(ifs)}" * bool(case)
    return Diagram(title, is_mine, supposed, groups)
