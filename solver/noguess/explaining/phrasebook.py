"""The words of many steps, far quicker than a `Narrator` for each.

The words depend on which cells the constraints share and on the order of those cells, but not on
where they are. So cells are renamed by their rank, and each form of step is narrated only once.
Steps of five constraints seldom have a chain of bounds, so those are narrated in haste.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from noguess.deduction.constraints import Constraint
from noguess.engine.interface import BLANK, COVERED, FLAG
from noguess.explaining.bounds import TOTAL
from noguess.explaining.found import Move
from noguess.explaining.sentences import Narrator, Setting
from noguess.model.filters import DEEPEST
from noguess.model.shape import Shape

_Ranks = tuple[int, ...]
_Form = tuple[int, int, int, _Ranks]  # A constraint's name, number, mines still needed, and cells.


def texts_of(
    moves: Iterable[Move], shape: Shape, faces: list[int], mines: int | None, is_paper: bool
) -> Iterator[str]:
    """Each move in words, from a position with these numbers. No move shows another number."""
    (around, names), faces = neighbours_and_names(shape), faces.copy()
    for clues, uses_total, safe, found, pattern in moves:
        seen = [(faces[clue], around[clue]) for clue in clues]
        if uses_total and mines is not None:
            seen.insert(0, (mines, range(len(faces))))
        cells = sorted({cell for _, near in seen for cell in near if faces[cell] == COVERED})
        ranks = {cell: rank for rank, cell in enumerate(cells)}
        forms = []
        for place, (number, near) in enumerate(seen, -uses_total):
            needs = number - [faces[cell] for cell in near].count(FLAG)
            own = tuple([ranks[cell] for cell in near if cell in ranks])
            forms.append((TOTAL if place < 0 else len(cells) + place, number, needs, own))
        proved = tuple([ranks[cell] for cell in safe]), tuple([ranks[cell] for cell in found])
        template = _template(tuple(forms), *proved, pattern, is_paper)
        yield template.format(*[names[cell] for cell in cells + clues])
        for cell in safe:
            faces[cell] = BLANK
        for cell in found:
            faces[cell] = FLAG


@lru_cache(maxsize=8)
def neighbours_and_names(shape: Shape) -> tuple[list[Iterable[int]], list[str]]:
    """By cell number. Shared: never write."""
    cells = range(shape.size)
    return list(map(shape.around, cells)), ["({},{})".format(*shape.cell(at)) for at in cells]


@lru_cache(maxsize=1 << 14)
def _template(
    forms: tuple[_Form, ...], safe: _Ranks, mines: _Ranks, pattern: str | None, is_paper: bool
) -> str:
    """It is told on a board of one column, where a cell's row is its rank."""
    column = Shape.of(1, len(forms) + sum(len(cells) for *_, cells in forms), "grid")
    constraints = {name: Constraint(frozenset(cells), needs) for name, _, needs, cells in forms}
    numbers = {name: number for name, number, *_ in forms}
    narrator = Narrator(Setting(column, constraints, numbers, frozenset(), is_paper))
    is_mine = dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
    parts = narrator.tell(is_mine, pattern, is_hasty=len(forms) >= DEEPEST)
    return re.sub(r"\((\d+),0\)", r"{\1}", " ".join(part.text for part in parts))
