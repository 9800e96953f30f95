"""The words of many steps, far quicker than a `Narrator` for each.

The words depend on how many cells the constraints share, but not on where those are. So cells are
renamed by their rank, region by region, and each form of step is narrated only once. Steps of five
constraints seldom have a chain of bounds, so those are narrated in haste.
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

# A cell's region has these bits, and then one for each constraint that it is in.
_IS_SAFE, _IS_MINE, _FIRST_CONSTRAINT = 1, 2, 4
_LIST = re.compile(r"\(\d+,0\)(?:(?:, | and )\(\d+,0\))*")
_CELL = re.compile(r"\((\d+),0\)")


def texts_of(
    moves: Iterable[Move], shape: Shape, faces: list[int], mines: int | None, is_paper: bool
) -> Iterator[str]:
    """Each move in words, from a position with these numbers. No move shows another number."""
    (around, names), faces = neighbours_and_names(shape), faces.copy()
    for clues, uses_total, safe, found, pattern in moves:
        seen = [(faces[clue], around[clue]) for clue in clues]
        if uses_total and mines is not None:
            seen.insert(0, (mines, range(len(faces))))
        region_of = dict.fromkeys(safe, _IS_SAFE) | dict.fromkeys(found, _IS_MINE)
        counts, bit = [], _FIRST_CONSTRAINT
        for number, near in seen:
            needs = number
            for cell in near:
                if faces[cell] == COVERED:
                    region_of[cell] = region_of.get(cell, 0) | bit
                elif faces[cell] == FLAG:
                    needs -= 1
            counts.append((number, needs))
            bit *= 2
        cells = sorted(region_of, key=region_of.__getitem__)
        regions = tuple(sorted(region_of.values()))
        template, lists = _template(tuple(counts), regions, uses_total, pattern, is_paper)
        cells += clues
        listed = [names[at] for ranks in lists for at in sorted([cells[rank] for rank in ranks])]
        yield template.format(*listed)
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
    counts: tuple[tuple[int, int], ...],
    regions: tuple[int, ...],
    uses_total: bool,
    pattern: str | None,
    is_paper: bool,
) -> tuple[str, list[list[int]]]:
    """The words with a place for each cell, and the ranks in each list of cells that they have.

    `counts` has each constraint's number, and the mines that it still needs. The step is told on a
    board of one column, where a cell's row is its rank. The clues come after the other cells.
    """
    constraints, numbers = {}, {}
    for place, (number, needs) in enumerate(counts):
        name = TOTAL if place < uses_total else len(regions) + place - uses_total
        cells = (rank for rank, bits in enumerate(regions) if bits & _FIRST_CONSTRAINT << place)
        constraints[name], numbers[name] = Constraint(frozenset(cells), needs), number
    proved = _IS_SAFE | _IS_MINE
    is_mine = {rank: bool(bits & _IS_MINE) for rank, bits in enumerate(regions) if bits & proved}
    column = Shape.of(1, len(regions) + len(counts), "grid")
    narrator = Narrator(Setting(column, constraints, numbers, frozenset(), is_paper))
    text = " ".join(part.text for part in narrator.tell(is_mine, pattern, len(counts) >= DEEPEST))
    return _CELL.sub("{}", text), [list(map(int, _CELL.findall(it))) for it in _LIST.findall(text)]
