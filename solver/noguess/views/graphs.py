"""Places for the nodes of a graph: neighbours near each other, and no two on top of each other.

networkx's layouts let nodes overlap, and its better ones need SciPy.
"""

import functools

import numpy as np
from numpy.typing import NDArray

_EDGE = 72  # The length to aim for.
_ROOM = 54  # The least distance between two nodes: a tile, and its name.
_ROUNDS = 60

_Array = NDArray[np.float64]


@functools.lru_cache(maxsize=8)
def spread(count: int, edges: tuple[tuple[int, int], ...]) -> NDArray[np.intp]:
    """(count, 2) places, as x and y from 0. The result is shared: never write to it."""
    wanted = _EDGE * _hops(count, edges)
    places = _apart(_relaxed(_flattened(wanted), wanted))
    whole: NDArray[np.intp] = np.rint(places - places.min(axis=0)).astype(np.intp)
    return whole


def _hops(count: int, edges: tuple[tuple[int, int], ...]) -> _Array:
    import networkx

    graph: networkx.Graph[int] = networkx.Graph(edges)
    hops = np.full((count, count), -1.0)
    for node, lengths in networkx.all_pairs_shortest_path_length(graph):
        hops[node, list(lengths)] = list(lengths.values())
    hops[hops < 0] = max(hops.max(), 1) / 2 + 1  # Separate parts sit side by side.
    np.fill_diagonal(hops, 0)
    return hops


def _flattened(wanted: _Array) -> _Array:
    """Classical scaling: the view of the distances from the side that shows the most."""
    count, squares = len(wanted), wanted**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    sizes, axes = np.linalg.eigh(-centred / 2)
    view = (axes * np.sqrt(np.abs(sizes)))[:, ::-1][:, :2]
    turns = 2.4 * np.arange(count)  # A nudge, to part nodes that have the same neighbours.
    places: _Array = view + np.stack([np.cos(turns), np.sin(turns)], axis=1)
    return places


def _relaxed(places: _Array, wanted: _Array) -> _Array:
    """Stress majorisation: each node goes where the others want it, and near ones count most."""
    weights = 1 / np.maximum(wanted, 1) ** 2
    np.fill_diagonal(weights, 1e-12)
    for _ in range(_ROUNDS):
        pushes = _pushed(places, weights * wanted / _distances(places))
        filters = (weights @ places + pushes) / weights.sum(axis=1)[:, None]
        places = (places + 3 * filters) / 4
    return places


def _apart(places: _Array) -> _Array:
    for _ in range(_ROUNDS):
        distances = _distances(places)
        if distances.min() >= _ROOM:
            return places
        places = places + _pushed(places, np.maximum(1.1 * _ROOM / distances - 1, 0) / 3)
    return places * max(1, _ROOM / float(_distances(places).min()))


def _distances(places: _Array) -> _Array:
    """Between each pair. A node is infinitely far from itself, so that it never pushes itself."""
    x, y = places.T
    distances: _Array = np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) + 1e-6
    np.fill_diagonal(distances, np.inf)
    return distances


def _pushed(places: _Array, strengths: _Array) -> _Array:
    """For each node, the sum of its offsets from the others, each times a strength."""
    pushes: _Array = places * strengths.sum(axis=1)[:, None] - strengths @ places
    return pushes
