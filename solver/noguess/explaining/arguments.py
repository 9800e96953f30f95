"""Finds an argument for a proof: a chain of bounds if there is one, or else a case split.

A case split supposes the opposite of a cell, and follows that to a constraint that breaks. If it
gets stuck on the way, it supposes something more. That is DPLL, with bounds as its propagation.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from noguess.deduction.constraints import Constraint
from noguess.explaining.bounds import Bounds, Budget, BudgetSpentError, Cells, Link

NO_CONSTRAINT = -2
_LINKS_TRIED = 40_000  # By each method, for each conclusion and each twenty constraints.
_LONGEST_CHAIN, _LONGEST_OF_SUMS, _LONGEST_IN_HASTE = 24, 4, 2
_KINDS = (True, False)


class _Effort(NamedTuple):
    depth: int  # Of the chains of bounds within a case.
    splits: int  # How many more suppositions may be made inside it.


_EFFORTS = (_Effort(1, 0), _Effort(3, 0), _Effort(8, 0), _Effort(3, 1), _Effort(2, 2))


class Supposition(Link):
    """A cell is taken to be a mine, or safe, to see what follows."""


class Refutation(Link):
    """A cell is decided by its premises: the opposite supposition, and a contradiction."""


class Likewise(Link):
    """Its cells are in just the same constraints as that of its premise, a `Refutation`."""


class Unargued(Link):
    """Cells that are proved, but for which no argument was found."""


@dataclass
class _Search:
    constraints: Mapping[int, Constraint]
    budget: Budget

    def chain(
        self, decided: Mapping[int, Link], most_depth: int, goal: Mapping[int, bool] | None = None
    ) -> Link | None:
        """The shortest chain to a cell of `goal`. With no goal: to a contradiction, or any cell."""
        bounds = Bounds(self.constraints, decided, self.budget)
        names = list(bounds.open)
        aims: list[tuple[int, Cells, bool]] = []
        if goal is None:
            aims += [(name, frozenset(), is_mine) for name in names for is_mine in _KINDS]
        for places, cells in regions(list(bounds.open.values())).items():
            kinds = _KINDS if goal is None else {goal[c] for c in cells if c in goal}
            aims += [(names[at], frozenset(cells), kind) for at in places for kind in kinds]
        for depth in range(1, most_depth + 1):
            links = (bounds.link(*aim, depth) for aim in aims)
            if found := [
                link for link in links if link.count > 0 and (link.decides or not link.cells)
            ]:
                return bounds.completed(
                    min(found, key=lambda link: (link.decides, link.length, not link.is_mine))
                )
        return None

    def refutation(
        self, decided: Mapping[int, Link], effort: _Effort, goal: Mapping[int, bool] | None = None
    ) -> Link | None:
        """The shortest refutation that decides a cell of `goal`, or any cell."""
        found = []
        with suppress(BudgetSpentError):  # Any that were found by then will do.
            for alike in regions(list(self.constraints.values())).values():
                cells = [c for c in alike if c not in decided and (goal is None or c in goal)]
                for cell in cells[:1]:
                    for is_mine in _KINDS if goal is None else (goal[cell],):
                        found.append(self._refute(cell, is_mine, decided, effort))
        return min(filter(None, found), key=lambda each: len(links_of([each])), default=None)

    def _refute(
        self, cell: int, is_mine: bool, decided: Mapping[int, Link], effort: _Effort
    ) -> Link | None:
        """Show that a cell is a mine, or safe, by following the opposite to a contradiction."""
        supposition = Supposition(frozenset([cell]), not is_mine, 1, NO_CONSTRAINT)
        case = dict(decided)
        link: Link | None = supposition
        while link and link.decides:
            case |= dict.fromkeys(link.cells, link)
            link = self.chain(case, effort.depth)
            if not link and effort.splits:
                link = self.refutation(case, effort._replace(splits=effort.splits - 1))
        return link and Refutation(
            supposition.cells, is_mine, 1, NO_CONSTRAINT, (supposition, link)
        )


def argue(
    constraints: Mapping[int, Constraint],
    sums: Mapping[int, Constraint],
    is_mine: Mapping[int, bool],
    is_hasty: bool = False,
) -> list[Link]:
    """Links that between them decide the cells of a proof, each resting on those before.

    Most of the time goes on long chains that fail. In haste, it goes to a case split sooner.
    """
    longest = _LONGEST_IN_HASTE if is_hasty else _LONGEST_CHAIN
    conclusions: list[Link] = []
    decided: dict[int, Link] = {}
    while goal := {cell: is_mine[cell] for cell in is_mine.keys() - decided.keys()}:
        for link in _next_conclusions(constraints, sums, decided, goal, longest):
            conclusions.append(link)
            decided |= dict.fromkeys(link.cells, link)
    return conclusions


def _next_conclusions(
    constraints: Mapping[int, Constraint],
    sums: Mapping[int, Constraint],
    decided: Mapping[int, Link],
    goal: Mapping[int, bool],
    longest: int,
) -> list[Link]:
    """The plainest argument that can be found for some cells of `goal`."""

    def search(usable: Mapping[int, Constraint]) -> _Search:
        return _Search(usable, Budget(_LINKS_TRIED * (1 + len(constraints) // 20)))

    with suppress(BudgetSpentError):
        if link := search(constraints).chain(decided, min(len(constraints), longest), goal):
            return [link]
    with suppress(BudgetSpentError):
        most = min(_LONGEST_OF_SUMS, longest)
        if sums and (link := search({**constraints, **sums}).chain(decided, most, goal)):
            return [link]
    for effort in _EFFORTS:
        if link := search(constraints).refutation(decided, effort, goal):
            grouped = regions(list(constraints.values())).values()
            alike = next(cells for cells in grouped if link.cells <= set(cells))
            others = {cell: goal[cell] for cell in alike if cell in goal and cell not in link.cells}
            return [link, *_for_each_kind(Likewise, others, (link,))]
    return _for_each_kind(Unargued, goal, ())


def _for_each_kind(
    reason: type[Link], is_mine: Mapping[int, bool], premises: tuple[Link, ...]
) -> list[Link]:
    """A link for the mines among some cells, and one for the safe cells."""
    kinds = {kind: frozenset(cell for cell in is_mine if is_mine[cell] == kind) for kind in _KINDS}
    return [
        reason(cells, kind, len(cells), NO_CONSTRAINT, premises)
        for kind, cells in kinds.items()
        if cells
    ]


def links_of(conclusions: list[Link]) -> list[Link]:
    """The conclusions, and every link that they rest on."""
    links, seen = list(conclusions), set(conclusions)
    for link in links:
        links += [premise for premise in link.premises if premise not in seen]
        seen.update(link.premises)
    return links


def regions(constraints: Sequence[Constraint]) -> dict[tuple[int, ...], list[int]]:
    """The cells, grouped by which constraints they are in: the regions of a Venn diagram."""
    places: dict[int, tuple[int, ...]] = {}
    for place, constraint in enumerate(constraints):
        for cell in constraint.cells:
            places[cell] = (*places.get(cell, ()), place)
    grouped: dict[tuple[int, ...], list[int]] = {}
    for cell in sorted(places):
        grouped.setdefault(places[cell], []).append(cell)
    return grouped
