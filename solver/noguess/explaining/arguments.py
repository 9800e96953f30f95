"""Two ways to argue that a proof holds: comparing sums, and refuting the opposite.

A constraint is known here by its place in the list that is passed in.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from noguess.deduction.constraints import Constraint
from noguess.explaining.short_proofs import regions

_TRIES_FOR_EACH_CONSTRAINT = 50


class Comparison(NamedTuple):
    """The sum of the constraints `more`, minus the sum of those `fewer`, decides its cells.

    From b + c + d = 2 take a + b + c = 1, and d - a = 1 is left: d is a mine, and a is safe.
    """

    more: list[int]
    fewer: list[int]
    mines: list[int]  # A cell is repeated as often as it is left in the difference.
    safe: list[int]


def compare(constraints: Sequence[Constraint], is_mine: Mapping[int, bool]) -> Comparison | None:
    """Give each constraint a sign, so that their sum shows some proved cells. Most proofs can."""
    grouped = regions(constraints)
    regions_of: list[list[tuple[int, ...]]] = [[] for _ in constraints]
    for places in grouped:
        for place in places:
            regions_of[place].append(places)
    order = _depth_first_order(regions_of)
    signs: dict[int, int] = {}
    # True or False for a region that is all proved one way. Any other must cancel.
    each_kind = {places: set(map(is_mine.get, cells)) for places, cells in grouped.items()}
    kinds = {places: each.pop() if len(each) == 1 else None for places, each in each_kind.items()}

    def may_balance(places: tuple[int, ...]) -> bool:
        weight = sum(signs.get(place, 0) for place in places)
        open_signs = sum(place not in signs for place in places)
        kind = kinds[places]
        return (kind is True or weight <= open_signs) and (kind is False or -weight <= open_signs)

    # Backtracking, without recursion: a proof that uses the total may have thousands of clues.
    for _ in range(_TRIES_FOR_EACH_CONSTRAINT * len(constraints)):
        if not signs or all(map(may_balance, regions_of[order[len(signs) - 1]])):
            if len(signs) == len(order):
                break
            signs[order[len(signs)]] = 1
            continue
        while signs and signs[order[len(signs) - 1]] < 0:
            signs.popitem()
        if not signs:
            return None
        signs[order[len(signs) - 1]] = -1
    else:
        return None

    mines, safe = [], []
    for places, cells in grouped.items():
        weight = sum(signs[place] for place in places)
        mines += cells * weight
        safe += cells * -weight
    more, fewer = (sorted(place for place in signs if signs[place] == sign) for sign in (1, -1))
    return Comparison(more, fewer, sorted(mines), sorted(safe)) if mines or safe else None


def _depth_first_order(regions_of: Sequence[Sequence[tuple[int, ...]]]) -> list[int]:
    """An order in which each constraint tends to overlap the one before."""
    order: dict[int, None] = {}
    stack = list(range(len(regions_of)))[::-1]
    while stack:
        if (place := stack.pop()) not in order:
            order[place] = None
            stack += [other for places in regions_of[place] for other in places]
    return list(order)


class Link(NamedTuple):
    """One constraint, and the cells that it decides once the links before it are followed."""

    place: int
    cells: list[int]
    are_mines: bool


class Refutation(NamedTuple):
    """Supposing the opposite of a proved cell leads, link by link, to a broken constraint."""

    cell: int
    links: list[Link]
    broken: int
    too_many: bool


def refute(constraints: Sequence[Constraint], cell: int, is_mine: bool) -> Refutation | None:
    """Suppose the opposite of a proved cell, and follow single constraints until one breaks."""
    supposed = {cell: not is_mine}
    links: list[Link] = []
    while True:
        link = None
        for place, (cells, mines) in enumerate(constraints):
            rest = [other for other in cells if other not in supposed]
            needed = mines - sum(supposed.get(other, False) for other in cells)
            if not 0 <= needed <= len(rest):
                links = _leading_to(links, constraints, place, needed < 0)
                return Refutation(cell, links, place, needed < 0)
            if rest and needed in (0, len(rest)):
                link = Link(place, sorted(rest), needed > 0)
        if link is None:
            return None
        links.append(link)
        supposed.update(dict.fromkeys(link.cells, link.are_mines))


def _leading_to(
    links: Sequence[Link], constraints: Sequence[Constraint], broken: int, too_many: bool
) -> list[Link]:
    """Just the links that the clash rests on. Safe cells rest on mines, and mines on safe cells."""
    needed = {too_many: set(constraints[broken].cells), not too_many: set()}
    kept = []
    for link in reversed(links):
        if cells := [cell for cell in link.cells if cell in needed[link.are_mines]]:
            kept.append(link._replace(cells=cells))
            needed[not link.are_mines] |= constraints[link.place].cells
    return kept[::-1]
