"""SHA-256, as FIPS 180-4 defines it. A word of 32 bits is held in an int of 64."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy, fill
from noguess.engine.marks import inlined, kernel

_MASK: Final = 0xFFFFFFFF
_PRIMES = [number for number in range(2, 312) if all(number % each for each in range(2, number))]
# The first 32 bits after the point, of the square roots and the cube roots of the primes.
_INITIAL: Final = np.array([int(prime ** (1 / 2) % 1 * 2**32) for prime in _PRIMES[:8]])
_ROUNDS: Final = np.array([int(prime ** (1 / 3) % 1 * 2**32) for prime in _PRIMES])

SCRATCH: Final = 8 + 64


@kernel
def sha256(data: NDArray[np.uint8], scratch: NDArray[np.int64]) -> NDArray[np.int64]:
    """The digest's eight words, which lie in the scratch."""
    digest, schedule = scratch[:8], scratch[8:]
    copy(_INITIAL, digest, 8)
    end = (len(data) + 8) // 64 * 64 + 64
    for block in range(0, end, 64):
        fill(schedule[:16], 0)
        for at in range(block, min(block + 64, len(data) + 1)):
            byte = np.int64(data[at]) if at < len(data) else 0x80
            schedule[at >> 2 & 15] |= byte << 24 - 8 * (at & 3)
        if block + 64 == end:
            schedule[14], schedule[15] = len(data) >> 29, 8 * len(data) & _MASK
        _compress(digest, schedule)
    return digest


@inlined
def _compress(digest: NDArray[np.int64], schedule: NDArray[np.int64]) -> None:
    for at in range(16, 64):
        far, near = schedule[at - 15], schedule[at - 2]
        mixed = (_turned(far, 7) ^ _turned(far, 18) ^ far >> 3) + (
            _turned(near, 17) ^ _turned(near, 19) ^ near >> 10
        )
        schedule[at] = schedule[at - 16] + schedule[at - 7] + mixed & _MASK
    a, b, c, d = digest[0], digest[1], digest[2], digest[3]
    e, f, g, h = digest[4], digest[5], digest[6], digest[7]
    for at in range(64):
        first = h + (_turned(e, 6) ^ _turned(e, 11) ^ _turned(e, 25)) + (e & f ^ ~e & g)
        first += _ROUNDS[at] + schedule[at]
        second = (_turned(a, 2) ^ _turned(a, 13) ^ _turned(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = first + second & _MASK, a, b, c, d + first & _MASK, e, f, g
    for at, word in enumerate((a, b, c, d, e, f, g, h)):
        digest[at] = digest[at] + word & _MASK


@inlined
def _turned(word: int, bits: int) -> int:
    return word >> bits | word << 32 - bits & _MASK
