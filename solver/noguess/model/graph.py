"""A user's graph as a value that can be hashed, compared and stored."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import MAX_NEIGHBOURS
from noguess.model.errors import InputError, brief


@dataclass(frozen=True, repr=False)
class Graph:
    """Nodes numbered from 0, and the edges between them."""

    nodes: int
    _edges: bytes

    @classmethod
    def from_networkx(cls, graph: Any) -> Graph:
        """Nodes are numbered in the graph's own order."""
        if graph.is_directed():
            raise InputError("Neighbours must be mutual. Pass `graph.to_undirected()`.")
        number = {node: at for at, node in enumerate(graph)}
        return cls.from_edges(len(number), [(number[a], number[b]) for a, b in graph.edges()])

    @classmethod
    def from_edges(cls, nodes: int, edges: Any) -> Graph:
        """Loops and repeated edges are dropped."""
        try:
            pairs = np.array(edges) if len(edges) else np.empty((0, 2), np.int64)
        except (TypeError, ValueError):
            pairs = np.empty(0)
        if (
            pairs.dtype.kind != "i"
            or pairs.shape[1:] != (2,)
            or ((pairs < 0) | (pairs >= nodes)).any()
        ):
            raise InputError(
                f"The edges must be pairs of nodes from 0 to {nodes - 1}, not {brief(edges)}."
            )
        one, other = pairs[pairs[:, 0] != pairs[:, 1]].T
        pairs = sorted_pairs(np.minimum(one, other), np.maximum(one, other))
        degrees = np.bincount(pairs.ravel(), minlength=1)
        if degrees.max() > MAX_NEIGHBOURS:
            raise InputError(
                f"Node {degrees.argmax()} of the graph has {degrees.max()} neighbours, "
                f"and the limit is {MAX_NEIGHBOURS}."
            )
        return cls(nodes, pairs.astype("<i4").tobytes())

    @property
    def edges(self) -> NDArray[np.int32]:
        """(count, 2), sorted, with the lower node first."""
        return np.frombuffer(self._edges, "<i4").reshape(-1, 2)

    def __str__(self) -> str:
        return "graph"

    def __repr__(self) -> str:
        return f"<graph of {self.nodes} nodes and {len(self.edges)} edges>"


def sorted_pairs(first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.int64]:
    """The distinct pairs of nodes, in order. As single numbers they sort far faster than rows."""
    keys = np.sort(first.astype(np.int64) << 32 | second)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])
