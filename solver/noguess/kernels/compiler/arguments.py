"""How a kernel's arguments and results lie in memory.

Every entry point takes one thing: the address of a *block* of 64-bit words. The first RESULTS words
are for its results, and its arguments follow in order:

    a bool, an int or a float    one word
    an array                     the address of its first item, then the length of each axis
    Cells                        the words of its frame and, on a torus, its height and width
    a NamedTuple                 its fields, in order

So `flood(table, 7)`, with a table of 10 by 8, has the block [0, 0, 0, 0, address, 10, 8, 7].
Nothing in a block is a Python object, so any language that can write words can call a kernel.
"""

import ctypes
from array import array
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import numpy as np

from noguess.kernels.cells import Cells

T = TypeVar("T")
RESULTS = 4

# What the compiler must know of a value. For a scalar it is the name of its type, for an array
# (dtype, dimensions), for Cells their Frame, and for a NamedTuple (class, the kinds of its fields).
Kind = Any
Kinds = tuple[Kind, ...]

_WORD = 2**64 - 1
# NumPy's C interface puts the address of an array's items just after the object's header. Reading
# it there takes a fifth of the time of `array.ctypes.data`, and a call may pass thirty arrays.
_ADDRESS_AT, _read_address = object.__basicsize__, ctypes.c_size_t.from_address


class _LaidOut:
    def __init__(self, value: object) -> None:
        self.value = value  # Its arrays must live as long as their addresses do.
        self.words = array("Q")
        (self.kind,) = _append([value], self.words)


def laid_out(value: T) -> T:
    """A stand-in to pass for scratch space that is passed again and again. It is laid out once."""
    return cast(T, _LaidOut(value))


def block_of(arguments: Iterable[Any]) -> tuple["array[int]", Kinds]:
    """The block for a call, which is good while the arguments live, and their kinds."""
    block = array("Q", bytes(8 * RESULTS))
    return block, _append(arguments, block)


def _append(values: Iterable[Any], block: "array[int]") -> Kinds:
    kinds: list[Kind] = []
    for value in values:
        if isinstance(value, np.ndarray):
            if not value.flags.c_contiguous:
                raise TypeError("A kernel takes only contiguous arrays.")
            block.append(_read_address(id(value) + _ADDRESS_AT).value)
            block.extend(shape := value.shape)
            kinds.append((value.dtype, len(shape)))
        elif isinstance(value, _LaidOut):
            block.extend(value.words)
            kinds.append(value.kind)
        elif isinstance(value, tuple):
            kinds.append((type(value), _append(value, block)))
        elif isinstance(value, int | np.integer | np.bool_):
            block.append(int(value) & _WORD)
            kinds.append(_INTEGERS.get(type(value), "int64"))
        elif isinstance(value, Cells):
            block.frombytes(bytes(value))
            block.extend(value.frame.period or ())
            kinds.append(value.frame._replace(period=None))  # So that one version serves any size.
        elif isinstance(value, float):
            block.frombytes(np.float64(value).tobytes())
            kinds.append("float64")
        else:
            raise TypeError(f"A kernel cannot take a {type(value).__name__}.")
    return tuple(kinds)


_INTEGERS: dict[type, str] = {bool: "boolean", np.bool_: "boolean", np.uint64: "uint64"}


def results_in(block: "array[int]", annotation: Any) -> Any:
    """What a kernel returned. It is annotated as None, int, bool, or a tuple of ints and bools."""
    if annotation is None:
        return None
    words = array("q", block[:RESULTS].tobytes())
    if annotation is int or annotation is bool:
        return annotation(words[0])
    return tuple([kind(word) for kind, word in zip(annotation.__args__, words, strict=False)])
