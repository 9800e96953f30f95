"""A position's constraints as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from noguess.engine.interface import COVERED
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading

if TYPE_CHECKING:
    import networkx as nx


def constraint_graph(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
) -> nx.Graph[Cell]:
    """The graph that joins each clue to its covered neighbours. The arguments are as for `hint`.

    Nodes are cells. A clue has `kind="clue"`, `bipartite=0` and its number as `mines`. A covered
    cell has `kind="cell"`, `bipartite=1` and `flag`. The graph's own `mines` is the total, and
    `interior` counts the covered cells that are left out, for touching no clue. Nothing is deduced.
    """
    import networkx as nx

    with reading(position, mines, shape, legend) as seen:
        position = seen
    numbers, cell, flags = position.numbers.ravel(), shape_of(position).cell, position.flags
    covered, is_clue = np.append(numbers == COVERED, False), numbers >= 0
    clues, places = np.nonzero(covered[shape_of(position).neighbours[:-1]] & is_clue[:, None])
    cells = shape_of(position).neighbours[clues, places]
    frontier = np.unique(cells)

    graph: nx.Graph[Cell] = nx.Graph()
    graph.graph.update(mines=position.mines, interior=int(covered.sum()) - len(frontier))
    for clue in np.unique(clues).tolist():
        graph.add_node(cell(clue), kind="clue", bipartite=0, mines=int(numbers[clue]))
    for each in map(cell, frontier.tolist()):
        graph.add_node(each, kind="cell", bipartite=1, flag=each in flags)
    graph.add_edges_from(zip(map(cell, clues.tolist()), map(cell, cells.tolist()), strict=True))
    return graph
