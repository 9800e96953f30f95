"""Finds an argument for a proof: a chain of bounds if there is one, or else a case split.

A case split supposes that a cell is a mine, or safe, and follows that from clue to clue. Either it
breaks a constraint, or some cells come out the same in both cases. If a case gets stuck, it may
suppose something more. That is DPLL, with bounds as its propagation.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from noguess.deduction.constraints import Constraint
from noguess.explaining.bounds import Bounds, Budget, BudgetSpentError, Cells, Link
from noguess.explaining.short_proofs import regions

NO_CONSTRAINT = -2
_LINKS_TRIED = 40_000  # By each method, for each conclusion.
_LONGEST_CHAIN = 24
_KINDS = (True, False)


class _Effort(NamedTuple):
    depth: int  # Of the chains of bounds within a case.
    splits: int  # How many more suppositions may be made inside it.


_EFFORTS = (_Effort(1, 0), _Effort(3, 0), _Effort(8, 0), _Effort(3, 1), _Effort(2, 2))


class Supposition(Link):
    """A cell is taken to be a mine, or safe, to see what follows."""


class Refutation(Link):
    """A cell is decided by its premises: the opposite supposition, and a contradiction."""


class Case(Link):
    """Its premises are a supposition, and the links that then decide the cells of interest."""


class BothWays(Link):
    """Its cells are decided alike in its two premises, which are the cases of one cell."""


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

    def both_ways(
        self, decided: Mapping[int, Link], depth: int, goal: Mapping[int, bool]
    ) -> Iterator[list[Link]]:
        """For each cell to split on, what is decided of `goal` whichever way that cell is."""
        with suppress(BudgetSpentError):
            for cell, *_ in regions(list(self.constraints.values())).values():
                if cell in decided or cell in goal:
                    continue
                ways = [self._follow(cell, kind, decided, _Effort(depth, 0))[0] for kind in _KINDS]
                common = frozenset(goal).intersection(*ways)
                if any(way[each].is_mine != goal[each] for way in ways for each in common):
                    continue  # That case cannot happen, which is for a refutation to show.
                cases = []
                for way in ways:
                    links = dict.fromkeys(way[each] for each in way if each in common | {cell})
                    cases.append(Case(common, way[cell].is_mine, 0, NO_CONSTRAINT, tuple(links)))
                if common:
                    yield _for_each_kind(BothWays, {c: goal[c] for c in common}, tuple(cases))

    def _refute(
        self, cell: int, is_mine: bool, decided: Mapping[int, Link], effort: _Effort
    ) -> Link | None:
        """Show that a cell is a mine, or safe, by following the opposite to a contradiction."""
        case, contradiction = self._follow(cell, not is_mine, decided, effort)
        if contradiction is None:
            return None
        return Refutation(case[cell].cells, is_mine, 1, NO_CONSTRAINT, (case[cell], contradiction))

    def _follow(
        self, cell: int, is_mine: bool, decided: Mapping[int, Link], effort: _Effort
    ) -> tuple[dict[int, Link], Link | None]:
        """All that a supposition decides, in order, and the contradiction that ends it, if any."""
        case = dict(decided)
        link: Link | None = Supposition(frozenset([cell]), is_mine, 1, NO_CONSTRAINT)
        while link and link.decides:
            case |= dict.fromkeys(link.cells, link)
            link = self.chain(case, effort.depth)
            if not link and effort.splits:
                link = self.refutation(case, effort._replace(splits=effort.splits - 1))
        return case, link


def argue(
    constraints: Mapping[int, Constraint],
    sums: Mapping[int, Constraint],
    is_mine: Mapping[int, bool],
) -> list[Link]:
    """Links that between them decide the cells of a proof, each resting on those before."""
    conclusions: list[Link] = []
    decided: dict[int, Link] = {}
    while goal := {cell: is_mine[cell] for cell in is_mine.keys() - decided.keys()}:
        for link in _next_conclusions(constraints, sums, decided, goal):
            conclusions.append(link)
            decided |= dict.fromkeys(link.cells, link)
    return conclusions


def _next_conclusions(
    constraints: Mapping[int, Constraint],
    sums: Mapping[int, Constraint],
    decided: Mapping[int, Link],
    goal: Mapping[int, bool],
) -> list[Link]:
    def search() -> _Search:
        return _Search(constraints, Budget(_LINKS_TRIED))

    for usable in [constraints, {**constraints, **sums}][: 1 + bool(sums)]:
        depth = min(len(constraints) + 1, _LONGEST_CHAIN)
        with suppress(BudgetSpentError):
            if link := _Search(usable, Budget(_LINKS_TRIED)).chain(decided, depth, goal):
                return [link]
    for effort in _EFFORTS:
        ways = [] if effort.splits else list(search().both_ways(decided, effort.depth, goal))
        if link := search().refutation(decided, effort, goal):
            grouped = regions(list(constraints.values())).values()
            alike = next(cells for cells in grouped if link.cells <= set(cells))
            others = {cell: goal[cell] for cell in alike if cell in goal.keys() - link.cells}
            ways.insert(0, [link, *_for_each_kind(Likewise, others, (link,))])
        if ways:
            return min(ways, key=_links_for_each_cell)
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


def _links_for_each_cell(conclusions: list[Link]) -> float:
    return len(links_of(conclusions)) / sum(len(link.cells) for link in conclusions)


def links_of(conclusions: list[Link]) -> list[Link]:
    """The conclusions, and every link that they rest on."""
    links, seen = list(conclusions), set(conclusions)
    for link in links:
        links += [premise for premise in link.premises if premise not in seen]
        seen.update(link.premises)
    return links
