"""Clues as constraints on the undecided cells, and the components that they fall into."""

from collections.abc import Collection, Set
from typing import NamedTuple

import networkx as nx


class Constraint(NamedTuple):
    """Exactly `mines` of these undecided cells, given by cell number, are mines."""

    cells: frozenset[int]
    mines: int


Component = frozenset[Constraint]


def less(constraint: Constraint, mines: Set[int], safe: Set[int] = frozenset()) -> Constraint:
    """What a constraint says once these cells are decided."""
    cells = constraint.cells - mines
    return Constraint(cells - safe, constraint.mines - (len(constraint.cells) - len(cells)))


def cells_of(component: Component) -> frozenset[int]:
    return frozenset().union(*(constraint.cells for constraint in component))


def components(constraints: Collection[Constraint]) -> list[Component]:
    """The groups of constraints that are linked by shared cells, smallest first."""
    graph: nx.Graph[Constraint] = nx.Graph()
    graph.add_nodes_from(constraints)
    first_over: dict[int, Constraint] = {}
    graph.add_edges_from(
        (constraint, first_over.setdefault(cell, constraint))
        for constraint in constraints
        for cell in constraint.cells
    )
    return sorted(map(frozenset, nx.connected_components(graph)), key=len)
