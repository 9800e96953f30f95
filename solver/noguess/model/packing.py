"""Layouts as bits, which is how batches keep them and kernels take them.

Cell (row, column) is bit `row * stride + column` of a run of 64-bit words. The random stream is
defined on these bits, so the rule for the stride must never change.
"""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.shape import Mask, Shape

Words = NDArray[np.uint64]


def stride(shape: Shape) -> int:
    """The bits to a row: 16, 32 or a multiple of 64."""
    return 16 if shape.width <= 16 else 32 if shape.width <= 32 else -(-shape.width // 64) * 64


def word_count(shape: Shape) -> int:
    return -(-shape.height * stride(shape) // 64)


def pack(shape: Shape, layouts: Mask) -> Words:
    """(count, height, width) booleans as (count, words)."""
    count, words = len(layouts), word_count(shape)
    padded = np.zeros((count, words * 64), np.bool_)
    _as_rows(shape, padded)[...] = layouts
    return np.packbits(padded, bitorder="little").view(np.uint64).reshape(count, words)


def pack_cells(shape: Shape, numbers: ArrayLike) -> Words:
    """(1, words), with these cell numbers set."""
    marked = np.zeros(shape.size, np.bool_)
    marked[np.asarray(numbers, np.intp)] = True
    return pack(shape, marked.reshape(1, shape.height, shape.width))


def unpack(shape: Shape, packed: Words) -> Mask:
    """(count, words) as (count, height, width) booleans."""
    bits = np.unpackbits(np.ascontiguousarray(packed).view(np.uint8), axis=1, bitorder="little")
    return np.ascontiguousarray(_as_rows(shape, bits.view(np.bool_)))


def _as_rows(shape: Shape, bits: Mask) -> Mask:
    """A view of the bits that are cells."""
    rows = bits[:, : shape.height * stride(shape)].reshape(len(bits), shape.height, stride(shape))
    return rows[:, :, : shape.width]


@functools.lru_cache(maxsize=8)
def all_cells(shape: Shape) -> Words:
    """The packed layout with every cell set, and no hole. Shared: never write."""
    packed: Words = pack(shape, ~shape.is_hole.reshape(1, shape.height, shape.width))[0]
    return packed


@functools.lru_cache(maxsize=8)
def cell_bits(shape: Shape) -> NDArray[np.int32]:
    """The bit of each cell number. Shared: never write."""
    rows, columns = np.divmod(np.arange(shape.size, dtype=np.int32), shape.width)
    return np.asarray(rows * stride(shape) + columns, np.int32)
