"""Lays out a graph, with neighbours near each other and no two nodes overlapping.

The aim is that the distance between two nodes in the picture be proportional to the length of the
shortest path between them. There are three stages:

1. Classical multidimensional scaling finds the overall shape, at once and with no randomness.
2. Stress majorisation refines it, caring most about the distances between near nodes.
3. Nodes that are still too close are pushed apart.

networkx's layouts are not used, because they let nodes overlap and the better ones need SciPy.
"""

import functools

import numpy as np
from numpy.typing import NDArray

_EDGE_LENGTH = 72
_LEAST_DISTANCE = 54  # Between two nodes: room for a tile and its name.
_ROUNDS = 60

_Array = NDArray[np.float64]


@functools.lru_cache(maxsize=8)
def lay_out(count: int, edges: tuple[tuple[int, int], ...]) -> NDArray[np.intp]:
    """The x and y of each node, from 0, as (count, 2). The result is cached: never write to it."""
    wanted = _EDGE_LENGTH * _path_lengths(count, edges)
    places = _remove_overlaps(_reduce_stress(_classical_scaling(wanted), wanted))
    whole: NDArray[np.intp] = np.rint(places - places.min(axis=0)).astype(np.intp)
    return whole


def _path_lengths(count: int, edges: tuple[tuple[int, int], ...]) -> _Array:
    """The number of edges on the shortest path between each pair of nodes."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_edges_from(edges)
    hops = np.full((count, count), -1.0)
    for node, lengths in networkx.all_pairs_shortest_path_length(graph):
        hops[node, list(lengths)] = list(lengths.values())
    hops[hops < 0] = max(hops.max(), 1) / 2 + 1  # Separate parts sit side by side.
    np.fill_diagonal(hops, 0)
    return hops


def _classical_scaling(wanted: _Array) -> _Array:
    """Places from the two leading eigenvectors of the double-centred squared distances."""
    count, squares = len(wanted), wanted**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    eigenvalues, eigenvectors = np.linalg.eigh(-centred / 2)
    projected = (eigenvectors * np.sqrt(np.abs(eigenvalues)))[:, ::-1][:, :2]
    angles = 2.4 * np.arange(count)  # A nudge, to part nodes that have the same neighbours.
    places: _Array = projected + np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return places


def _reduce_stress(places: _Array, wanted: _Array) -> _Array:
    """Move each node towards the weighted mean of the places that the other nodes ask of it.

    Each asks for the point, in the node's present direction, that is at the `wanted` distance.
    """
    weights = 1 / np.maximum(wanted, 1) ** 2
    np.fill_diagonal(weights, 1e-12)
    for _ in range(_ROUNDS):
        pushes = _repulsion(places, weights * wanted / _distances(places))
        targets = (weights @ places + pushes) / weights.sum(axis=1)[:, None]
        places = (places + 3 * targets) / 4
    return places


def _remove_overlaps(places: _Array) -> _Array:
    for _ in range(_ROUNDS):
        distances = _distances(places)
        if distances.min() >= _LEAST_DISTANCE:
            return places
        places = places + _repulsion(
            places, np.maximum(1.1 * _LEAST_DISTANCE / distances - 1, 0) / 3
        )
    return places * max(1, _LEAST_DISTANCE / float(_distances(places).min()))


def _distances(places: _Array) -> _Array:
    """The distance between each pair. From a node to itself it is infinite, so it has no push."""
    x, y = places.T
    distances: _Array = np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) + 1e-6
    np.fill_diagonal(distances, np.inf)
    return distances


def _repulsion(places: _Array, strengths: _Array) -> _Array:
    """For each node, the sum of its offsets from the others, each times a strength."""
    pushes: _Array = places * strengths.sum(axis=1)[:, None] - strengths @ places
    return pushes
