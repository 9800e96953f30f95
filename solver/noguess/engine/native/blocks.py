"""How a kernel's arguments and results lie in memory. Its annotations decide that.

Every entry point takes one thing: the address of a *block* of 64-bit words. The first RESULTS words
are for its results, and its arguments follow in order:

    a bool, an int or a float    one word
    an array                     the address of its first item, then the length of each axis
    a struct                     its address. To Python it is an array with no axes.
    Cells                        the address of their bytes
    a record (a NamedTuple)      the address of more words: its *tag*, and then its fields

So `flood(table, 7)`, with a table of 10 by 8, has the block [0, 0, 0, 0, address, 10, 8, 7].
Nothing in a block is a Python object, so any language that can write words can call a kernel.

A tag names the record's class, its frame if it has one, and the instructions that may be used.
It is how the library chooses among the versions of an entry point.
"""

import ctypes
import functools
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, cast, get_args

import numpy as np

from noguess.engine.native import library

RESULTS = 4


class AddressKind(int):
    """An int that C passes as a pointer or a `size_t`."""


Address = Annotated[int, AddressKind]


class KernelError(RuntimeError):
    """An entry point raised. If it was given an engine, that says why."""


class ArrayKind(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int


Kind = type | ArrayKind  # All that the compiler knows of a value.

_WORD = 2**64 - 1
# NumPy's C interface puts the address of an array's items just after the object's header. Reading
# it there takes a fifth of the time of `array.ctypes.data`, and a call may pass thirty arrays.
_ADDRESS_AT, _read_address = object.__basicsize__, ctypes.c_size_t.from_address


def kind_of(annotation: Any) -> Kind:
    """An array has one axis, unless `Annotated` gives a number. That may give its dtype too."""
    if not get_args(annotation):
        return cast(type, annotation)
    if annotation == Address:
        return AddressKind
    parts = list(_parts_of(annotation))
    dtypes: list[Any] = [part for part in parts if isinstance(part, np.dtype)]
    dtypes += [part for part in parts if isinstance(part, type) and issubclass(part, np.generic)]
    dimensions = next((part for part in parts if isinstance(part, int)), 1)
    return ArrayKind(np.dtype(dtypes[0]), dimensions)


def _parts_of(annotation: Any) -> Iterator[Any]:
    for part in get_args(annotation):
        yield part
        yield from _parts_of(part)


def is_protocol(kind: Kind) -> bool:
    """Whether it stands for any record that begins with the same fields."""
    return bool(getattr(kind, "_is_protocol", False))


def is_record(kind: Kind) -> bool:
    return isinstance(kind, type) and (issubclass(kind, tuple) or is_protocol(kind))


@functools.cache
def fields_of(owner: Any) -> dict[str, Kind]:
    """The fields of a record or a protocol, or the parameters of an entry point."""
    annotations = owner.__annotations__
    if is_protocol(owner):
        getters = {name: it.fget for name, it in vars(owner).items() if isinstance(it, property)}
        annotations = {name: get.__annotations__["return"] for name, get in getters.items() if get}
    return {name: kind_of(each) for name, each in annotations.items() if name != "return"}


def tag_of(record: type, frame: int = 0, instructions: int = 0) -> int:
    """`frame` is a `Frame.number`, and `instructions` a place in `library.INSTRUCTIONS`."""
    return zlib.crc32(record.__name__.encode()) << 16 | frame << 8 | instructions


def address_in(array: Any) -> int:
    return _read_address(id(array) + _ADDRESS_AT).value


class Block:
    """Words that a kernel may read for as long as this object lives."""

    __slots__ = ("_kept", "address", "words")

    def __init__(self, first: bytes, kinds: Iterable[Kind], values: Sequence[Any]) -> None:
        self._kept: list[Any] = [values]  # Memory must live as long as its address does.
        self.words = words = array("Q", first)
        for kind, value in zip(kinds, values, strict=True):
            if type(kind) is ArrayKind:
                if (value.dtype, value.ndim) != kind or not value.flags.c_contiguous:
                    raise TypeError(f"A kernel needs a contiguous {kind}, not {value!r}.")
                words.append(address_in(value))
                words.extend(value.shape)
            elif kind in (int, bool, np.uint64, AddressKind):
                words.append(int(value) & _WORD)
            elif kind is float:
                words.frombytes(np.float64(value).tobytes())
            else:
                self._kept.append(inner := _block_for(kind, value))
                words.append(inner.address)
        self.address: int = words.buffer_info()[0]


def _block_for(kind: Any, value: Any) -> Block:
    if not is_record(kind):
        return Block(bytes(value), (), ())
    if not serves_as(given := value.__class__, kind):
        raise TypeError(f"A kernel needs a {kind.__name__}, not a {given.__name__}.")
    frame = value.frame.number if hasattr(value, "frame") else 0
    tag = tag_of(given, frame, library.INSTRUCTIONS.index(library.load().instructions))
    return Block(tag.to_bytes(8, "little"), fields_of(given).values(), value)


@functools.cache
def serves_as(given: Kind, wanted: Kind) -> bool:
    if not (is_protocol(wanted) and is_record(given)):
        return given == wanted
    has, needs = fields_of(given), fields_of(wanted)
    begins_alike = list(has)[: len(needs)] == list(needs)
    return begins_alike and all(serves_as(has[name], needs[name]) for name in needs)


def call(native: Callable[[int], int], function: Any, arguments: Sequence[Any]) -> Any:
    """Run the machine code of an entry point, which returns nothing, or some ints and bools."""
    block = Block(bytes(8 * RESULTS), fields_of(function).values(), arguments)
    if native(block.address):
        raise KernelError(f"The kernel {function.__name__} has no such version, or failed a check.")
    kinds, words = results_of(function), array("q", block.words[:RESULTS].tobytes())
    found = [bool(word) if kind is bool else word for kind, word in zip(kinds, words, strict=False)]
    return tuple(found) if len(found) > 1 else found[0] if found else None


@functools.cache
def results_of(function: Any) -> tuple[Kind, ...]:
    returns = function.__annotations__["return"]
    if getattr(returns, "__origin__", None) is tuple:
        return tuple(map(kind_of, get_args(returns)))
    return () if returns is None else (kind_of(returns),)
