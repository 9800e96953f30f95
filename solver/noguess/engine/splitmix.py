"""The source of every random number. Users share seeds, so what it computes must never change."""

from typing import Final

import numpy as np

from noguess.engine.marks import inlined

# Numba turns a mix of signed and unsigned integers into floats, so these constants are unsigned.
_GOLDEN: Final = np.uint64(0x9E3779B97F4A7C15)
_MIX_1: Final = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2: Final = np.uint64(0x94D049BB133111EB)


@inlined
def random_word(key: np.uint64, counter: int) -> np.uint64:
    """Output number `counter` of SplitMix64 seeded with `key`. It also serves as a further key."""
    word = key + np.uint64(np.int64(counter + 1)) * _GOLDEN
    word = (word ^ (word >> np.uint64(30))) * _MIX_1
    word = (word ^ (word >> np.uint64(27))) * _MIX_2
    return word ^ (word >> np.uint64(31))
