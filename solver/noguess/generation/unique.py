"""Tells boards that are new from boards that were seen before, by one 64-bit hash each.

A repeat is always caught. A new board is mistaken for one with a chance of one in 2**64 for each
board seen, and is then merely left out.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.model.packing import Words
from noguess.model.shape import Mask

Hashes = NDArray[np.uint64]


def hashes_of(layouts: Words, beginnings: NDArray[Any]) -> Hashes:
    """A hash of each layout and its start or packed givens.

    Stopped runs store these, so they must not change.
    """
    begun = beginnings.astype(np.uint64) if beginnings.ndim == 1 else _folded(beginnings)
    return _mixed(_mixed(_folded(layouts)) + begun)


def _folded(rows: Words) -> Hashes:
    keys = _mixed(np.arange(1, rows.shape[1] + 1, dtype=np.uint64))
    folded: Hashes = _mixed(_mixed(rows ^ keys) + keys).sum(axis=1, dtype=np.uint64)
    return folded


def _mixed(words: Words) -> Words:
    """SplitMix64's last step, which spreads each bit over the whole word."""
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)


class Seen:
    """A set of hashes that takes only eight bytes for each.

    They are kept as in a log-structured merge tree: in sorted arrays, each at most a quarter of the
    size of the one before, so that there are few to search and a new one is seldom merged far.
    """

    def __init__(self) -> None:
        self._runs: list[Hashes] = []

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def add(self, hashes: Hashes, most: int | None = None) -> Mask:
        """Returns which are new: the first of each that was not in the set, up to `most`."""
        fresh, places = np.unique(hashes, return_index=True)
        for run in self._runs:
            absent = run.take(run.searchsorted(fresh), mode="clip") != fresh
            fresh, places = fresh[absent], places[absent]
        if most is not None and len(fresh) > most:
            is_taken = places < np.partition(places, most)[most]
            fresh, places = fresh[is_taken], places[is_taken]
        if len(fresh):
            self._keep(fresh)
        is_new = np.zeros(len(hashes), np.bool_)
        is_new[places] = True
        return is_new

    def _keep(self, run: Hashes) -> None:
        while self._runs and len(self._runs[-1]) < 4 * len(run):
            run = np.concatenate([self._runs.pop(), run])
            run.sort(kind="stable")  # Which sees two sorted runs, and merges them.
        self._runs.append(run)
