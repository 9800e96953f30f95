"""A set of small numbers that finds its least member in a few steps, however large it is."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import lowest_bit
from noguess.engine.cells import Words
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.workspace import empty, new, zeros

EMPTY: Final = -1

_ONE: Final = np.uint64(1)


class BitTree(NamedTuple):
    """The first level has a bit for each number; each next, one for each word that is not 0."""

    words: Words
    levels: NDArray[np.int64]  # Where each begins. The last is one word.


@entry_point
def new_bit_tree(engine: Engine, limit: int) -> BitTree:
    """An empty set for numbers below `limit`."""
    levels, count, words = empty(engine, 8, np.int64), 0, 0
    while not count or limit > 1:
        limit = (limit + 63) // 64
        levels[count], count, words = words, count + 1, words + limit
    return new(engine, BitTree(zeros(engine, words, np.uint64), levels[:count]))


@inlined
def insert(tree: BitTree, number: int) -> None:
    for level in tree.levels:
        tree.words[level + (number >> 6)] |= _ONE << np.uint64(number & 63)
        number >>= 6


@inlined
def pop_least(tree: BitTree) -> int:
    if not tree.words[len(tree.words) - 1]:
        return EMPTY
    least = 0
    for at in range(len(tree.levels) - 1, -1, -1):
        word = tree.words[tree.levels[at] + least]
        least = least << 6 | lowest_bit(word)
    number, emptied = least, _ONE
    for level in tree.levels:
        number >>= 6
        word = tree.words[level + number]
        tree.words[level + number] = word = word & (word - emptied)
        emptied = np.uint64(not word)
    return least
