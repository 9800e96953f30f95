"""Bounds passed from clue to clue: "these cells hold at least one mine", or "at most two".

    a b c d e      The left 1 puts at most 1 mine in b and c. So the 2 puts at least 1 in d and e.
      1 2          A 1 that touches d and e has then had its mine, and its other cells are safe.

"At most 1 mine in 3 cells" is "at least 2 safe cells", so the search knows one kind of bound, *at
least so many cells of a kind*, and the kind alternates along a chain.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from noguess.deduction.constraints import Constraint

Cells = frozenset[int]
TOTAL = -1  # A constraint is named by its clue's cell number, and the mine total by this.

_MOST_LINKED_CELLS = 150  # The search recurses once for each clue that it takes from such a set.
_CELLS_FOR_A_LINK = 16  # Splitting so many into groups costs about as much as trying a link.


@dataclass(eq=False, slots=True)
class Link:
    """At least `count` of `cells` are mines (or safe), by one constraint and earlier links.

    A link that counts more cells than it has is a contradiction.
    """

    cells: Cells
    is_mine: bool
    count: int
    constraint: int
    premises: tuple[Link, ...] = ()
    length: int = 1  # How many links it takes to tell, not counting those that decided cells.

    @property
    def decides(self) -> bool:
        return self.count == len(self.cells)


class BudgetSpentError(Exception):
    """The search has tried as many links as it may."""


class Budget:
    """Work is counted in links and not in seconds, so every machine gives the same words."""

    def __init__(self, links: int) -> None:
        self._left = links

    def spend(self, links: int = 1) -> None:
        self._left -= links
        if self._left < 0:
            raise BudgetSpentError


class Bounds:
    """The best bounds that some constraints give, by a memoised search to a given depth.

    `decided` has the link that settled each cell, for those that the argument has settled so far.
    """

    def __init__(
        self, constraints: Mapping[int, Constraint], decided: Mapping[int, Link], budget: Budget
    ) -> None:
        budget.spend(len(constraints))
        self._constraints, self._decided, self._budget = constraints, decided, budget
        mines = {cell for cell, link in decided.items() if link.is_mine}
        safe = decided.keys() - mines
        self.open = {name: each.given(mines, safe) for name, each in constraints.items()}
        self._clues_over: dict[int, list[int]] = {}
        for name in self.open.keys() - {TOTAL}:
            for cell in self.open[name].cells:
                self._clues_over.setdefault(cell, []).append(name)
        self._best: dict[tuple[Cells, bool, int, bool], tuple[Link, ...]] = {}

    def link(
        self, name: int, cells: Cells, is_mine: bool, depth: int, with_total: bool = True
    ) -> Link:
        """What a constraint needs in `cells`, when the rest of its cells take all they can."""
        self._budget.spend()
        own, mines = self.open[name]
        rest, needs = own - cells, mines if is_mine else len(own) - mines
        premises = self._among(rest, not is_mine, depth - 1, with_total and name != TOTAL)
        count = needs - len(rest) + sum(premise.count for premise in premises)
        length = 1 + sum(premise.length for premise in premises)
        return Link(cells, is_mine, count, name, premises, length)

    def completed(self, link: Link) -> Link:
        """The link with the decided cells that it rests on and, if it decides, all that it does."""
        own, decided = self._constraints[link.constraint].cells, self._decided
        earlier = dict.fromkeys(decided[cell] for cell in sorted(own & decided.keys()))
        helpful = [each for each in earlier if each.is_mine != link.is_mine]
        cells, count = link.cells, link.count
        if link.decides:
            cells = self.open[link.constraint].cells.difference(*(p.cells for p in link.premises))
            count = len(cells)
        premises = (*helpful, *map(self.completed, link.premises))
        return Link(cells, link.is_mine, count, link.constraint, premises, link.length)

    def _among(self, cells: Cells, is_mine: bool, depth: int, with_total: bool) -> tuple[Link, ...]:
        """Links on disjoint subsets of `cells` with the highest sum, and then the shortest."""
        if not depth or not cells:
            return ()
        key = cells, is_mine, depth, with_total
        if key not in self._best:
            self._best[key] = max(self._ways(*key), key=_worth)
        return self._best[key]

    def _ways(
        self, cells: Cells, is_mine: bool, depth: int, with_total: bool
    ) -> Iterator[tuple[Link, ...]]:
        yield ()
        self._budget.spend(len(cells) // _CELLS_FOR_A_LINK)
        groups, how = list(self._linked_groups(cells)), (is_mine, depth, with_total)
        if groups != [cells]:
            yield tuple(link for each in groups for link in self._among(each, *how))
        elif len(cells) > _MOST_LINKED_CELLS:
            raise BudgetSpentError
        else:
            for clue in sorted({clue for cell in cells for clue in self._clues_over[cell]}):
                shared = cells & self.open[clue].cells
                if (link := self.link(clue, shared, *how)).count > 0:
                    yield link, *self._among(cells - shared, *how)
        if with_total and TOTAL in self.open:
            yield (self.link(TOTAL, cells, is_mine, depth),)

    def _linked_groups(self, cells: Cells) -> Iterator[Cells]:
        """The cells that touch a clue, in groups that share none. Each can be bounded alone."""
        left = self._clues_over.keys() & cells
        for first in sorted(left):
            if first in left:
                group = [first]
                left.remove(first)
                for cell in group:
                    for clue in self._clues_over[cell]:
                        group += (reached := left & self.open[clue].cells)
                        left -= reached
                yield frozenset(group)


def _worth(links: tuple[Link, ...]) -> tuple[int, int]:
    return sum(link.count for link in links), -sum(link.length for link in links)
