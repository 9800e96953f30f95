"""Addresses, and what lies at them. None of this checks anything.

The plain Python here serves the interpreter. In a kernel, `compiler.addresses` swaps each function
for an instruction or two.
"""

import ctypes
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from noguess.engine.cells import SIDES, Cells, Frame, Words
from noguess.engine.interface import LATTICES, TORUS

Record = TypeVar("Record")

_HELD: dict[int, Any] = {}  # Plain Python's records lie in no workspace, so they are kept here.


def array_at(address: int, shape: int | tuple[int, ...], dtype: Any) -> NDArray[Any]:
    memory = ctypes.c_char * (int(np.prod(shape)) * bytes_in(dtype))
    return _seen_by_kernels(np.ndarray(shape, dtype, memoryview(memory.from_address(int(address)))))


def _seen_by_kernels(array: NDArray[Any]) -> NDArray[Any]:
    """The interpreter puts its own arrays here."""
    return array


def record_at(address: int, kind: Any) -> Any:
    """With the address 0, it stands for a record that will never be used."""
    return _HELD.get(address)


def address_of(value: Any) -> int:
    """That of an array or a record."""
    if isinstance(value, np.ndarray):
        return int(value.ctypes.data)
    if value is None:
        return 0
    _HELD[id(value)] = value
    return id(value)


def bytes_in(dtype: Any) -> int:
    return int(np.dtype(dtype).itemsize)


def words_of(fields: tuple[Any, ...]) -> NDArray[np.int64]:
    """The words of a record that a kernel has just made, from its tag on. They are on the stack."""
    return np.zeros(1, np.int64)


def placed_at(address: int, fields: Record) -> Record:
    """The same record, now that its words are there."""
    return fields


def cells_in(frame: int, words: Words) -> Cells:
    """For a record's field: the set in the frame's words, which a torus's period follows."""
    lattice, sides = divmod(frame - 1, len(SIDES))
    period = (int(words[-2]), int(words[-1])) if lattice == TORUS else None
    bits = int.from_bytes(words[:-2].tobytes(), "little")
    return Cells(Frame(*SIDES[sides], LATTICES[lattice], period), bits)


def letters_of(text: str) -> NDArray[np.uint8]:
    """Those of a constant in ASCII. They must not be changed."""
    return np.frombuffer(text.encode("ascii"), np.uint8)


def call_host(function: int, context: int) -> int:
    return int(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(function)(context))
