"""How a kernel's arguments and results lie in memory. Its annotations decide that.

Every entry point takes one thing: the address of a *block* of 64-bit words. The first RESULTS words
are for its results, and its arguments follow in order:

    a bool, an int or a float    one word
    an array                     the address of its first item, then the length of each axis
    Cells                        the address of their bytes
    a record (a NamedTuple)      the address of more words: its *tag*, and then its fields

So `flood(table, 7)`, with a table of 10 by 8, has the block [0, 0, 0, 0, address, 10, 8, 7].
Nothing in a block is a Python object, so any language that can write words can call a kernel.

A tag names the record's class and, if it has one, its frame. It is how the library chooses among
the versions of an entry point.
"""

import ctypes
import functools
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, cast, get_args

import numpy as np

T = TypeVar("T")
RESULTS = 4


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


def tag_of(record: type, frame: object = None) -> int:
    return zlib.crc32(f"{record.__name__} {frame or ''}".encode())


class Block:
    """Words that a kernel may read for as long as this object lives."""

    __slots__ = ("_kept", "address", "values", "words")

    def __init__(self, first: bytes, kinds: Iterable[Kind], values: Sequence[Any]) -> None:
        self.values, self._kept = values, []  # Memory must live as long as its address does.
        self.words = words = array("Q", first)
        for kind, value in zip(kinds, values, strict=True):
            if type(kind) is ArrayKind:
                if (value.dtype, value.ndim) != kind or not value.flags.c_contiguous:
                    raise TypeError(f"A kernel needs a contiguous {kind}, not {value!r}.")
                words.append(_read_address(id(value) + _ADDRESS_AT).value)
                words.extend(value.shape)
            elif kind is int or kind is bool or kind is np.uint64:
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
    block = value if isinstance(value, Block) else _record_block(value)
    if not serves_as(type(block.values), kind):
        raise TypeError(f"A kernel needs a {kind.__name__}, not a {type(block.values).__name__}.")
    return block


def _record_block(record: Any) -> Block:
    tag = tag_of(kind := record.__class__, getattr(record, "frame", None))
    return Block(tag.to_bytes(8, "little"), fields_of(kind).values(), record)


@functools.cache
def serves_as(given: Kind, wanted: Kind) -> bool:
    if not (is_protocol(wanted) and is_record(given)):
        return given == wanted
    has, needs = fields_of(given), fields_of(wanted)
    begins_alike = list(has)[: len(needs)] == list(needs)
    return begins_alike and all(serves_as(has[name], needs[name]) for name in needs)


def laid_out(record: T) -> T:
    """A stand-in to pass for scratch space that is passed again and again. It is laid out once."""
    return cast(T, _record_block(record))


def call(native: Callable[[int], int], function: Any, arguments: Sequence[Any]) -> Any:
    """Run the machine code of an entry point, which returns nothing, or some ints and bools."""
    block = Block(bytes(8 * RESULTS), fields_of(function).values(), arguments)
    if native(block.address):
        raise RuntimeError(
            f"The kernel {function.__name__} has no such version, or failed a check."
        )
    returns = function.__annotations__["return"]
    if returns is None:
        return None
    words = array("q", block.words[:RESULTS].tobytes())
    if returns is int or returns is bool:
        return returns(words[0])
    return tuple([kind(word) for kind, word in zip(returns.__args__, words, strict=False)])
