"""The random stream, and the layouts drawn from it.

Users share seeds, so what this module computes must never change. `docs/seeds.md` defines it.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix, bit_count, copy
from noguess.engine.cells import Words
from noguess.engine.marks import inlined, kernel
from noguess.engine.splitmix import random_word as random_word

# Numba turns a mix of signed and unsigned integers into floats, so this constant is unsigned.
_ONE: Final = np.uint64(1)

_DENSITY_BITS: Final = 5


class Sampler(NamedTuple):
    """What a request's layouts are drawn from."""

    key: Words  # One word: a hash of the request and the seed.
    mines: int
    pick_bits: int  # How many binary digits it takes to name any bit of a packed layout.
    cells: Words  # Every cell of the board, packed.
    bits: NDArray[np.int32]  # Where each cell is in a packed layout.
    starts: NDArray[np.int32]  # The cell numbers that a board may start from.
    random_start: bool  # Whether an index draws one of `starts`, or takes them in turn.
    cleared: Matrix[np.int32]  # (cells, k): neighbours kept clear with a start; k may be 0.
    room: Words  # Scratch: the cells that may hold a mine, padded with zeros to 2**pick_bits bits.


@inlined
def random_below(limit: int, key: np.uint64, counter: int) -> int:
    """A number from 0 to `limit - 1`. For a limit under 2**20, it is uniform to 1 part in 2**23."""
    return int(np.int64(random_word(key, counter) >> np.uint64(21)) * limit >> 43)


@kernel
def choose_start(sampler: Sampler, index: int) -> int:
    """The start of board `index`, as a cell number."""
    choices = len(sampler.starts)
    if choices == 1:
        return int(sampler.starts[0])
    if not sampler.random_start:
        return int(sampler.starts[index % choices])
    key = random_word(random_word(sampler.key[0], index), 0)
    mask = _ONE
    while mask < np.uint64(choices - 1):
        mask += mask + _ONE
    counter = 0
    while random_word(key, counter) & mask >= np.uint64(choices):
        counter += 1
    return int(sampler.starts[random_word(key, counter) & mask])


@kernel
def make_room(sampler: Sampler, start: int) -> int:
    """Set `sampler.room` for a start, and return the density at which `draw` should sprinkle it."""
    copy(sampler.cells, sampler.room, len(sampler.cells))
    _keep_clear(sampler, start)
    for cell in sampler.cleared[start]:
        if cell < len(sampler.bits):  # Short rows are padded with a spare cell.
            _keep_clear(sampler, cell)

    room = 0
    for word in range(len(sampler.cells)):
        room += bit_count(sampler.room[word])
    return density_for(sampler.mines, room)


@inlined
def density_for(mines: int, room: int) -> int:
    """It aims about a standard deviation low, so that few sprinklings overshoot."""
    return (mines - int(np.sqrt(mines)) << _DENSITY_BITS) // max(room, 1)


@inlined
def _keep_clear(sampler: Sampler, cell: int) -> None:
    bit = sampler.bits[cell]
    sampler.room[bit >> 6] &= ~(_ONE << np.uint64(bit & 63))


@inlined
def draw(sampler: Sampler, density: int, index: int, candidate: int, layout: Words) -> None:
    """Fill `layout`, which is as long as `sampler.room`, with one candidate for board `index`.

    Most mines are sprinkled 64 cells at a time, each cell on its own with a chance of `density` in
    32. The rest are picked one by one. Neither stage favours any cell, so all layouts are equally
    likely.
    """
    key = random_word(random_word(sampler.key[0], index), candidate + 1)
    words, room = len(sampler.cells), sampler.room
    free = layout  # Until the end, it holds the cells of the room that have no mine.
    counter = 0
    missing = -1
    while missing < 0:
        missing = sampler.mines
        for word in range(words):
            sprinkled = _sprinkle(key, counter + _DENSITY_BITS * word, density) & room[word]
            free[word] = room[word] ^ sprinkled
            missing -= bit_count(sprinkled)
        counter += _DENSITY_BITS * words

    pick_bits = np.uint64(sampler.pick_bits)
    while missing:
        picks = random_word(key, counter)
        counter += 1
        for _ in range(64 // sampler.pick_bits):
            bit = picks & ((_ONE << pick_bits) - _ONE)
            picks >>= pick_bits
            at, shift = bit >> np.uint64(6), bit & np.uint64(63)
            missing -= int(np.int64(free[at] >> shift & _ONE))
            free[at] &= ~(_ONE << shift)
            if not missing:
                break
    for word in range(words):
        layout[word] = room[word] ^ free[word]


@inlined
def _sprinkle(key: np.uint64, counter: int, density: int) -> np.uint64:
    """A word in which each bit is set with a chance of `density` in 32.

    `|` with a random word takes a chance p to (1 + p) / 2, and `&` takes it to p / 2, so the digits
    of `density`, lowest first, spell out which to use.
    """
    sprinkled = np.uint64(0)
    for digit in range(_DENSITY_BITS):
        word = random_word(key, counter + digit)
        sprinkled = sprinkled | word if density >> digit & 1 else sprinkled & word
    return sprinkled
