"""Teaches Numba to read and write the words of `noguess.engine.native.blocks`.

Left to itself, Numba would pass a record as all its fields, and theirs: some hundreds of words for
each call. Here a record is its address, and a field is loaded where it is used.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_cast, lower_getattr_generic, models, register_model

from compiler import sets
from noguess.engine.cells import Cells
from noguess.engine.native.blocks import (
    AddressKind,
    ArrayKind,
    Kind,
    fields_of,
    is_record,
    serves_as,
)

WORD = ir.IntType(64)
ADDRESS = WORD.as_pointer()

_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64, np.uint64: types.uint64}
_SCALARS[AddressKind] = types.int64


class RecordType(types.Type):
    def __init__(self, record: Kind) -> None:
        self.record = record
        super().__init__(name=repr(record))

    def can_convert_to(self, typing: Any, other: Any) -> Any:
        is_wider = isinstance(other, RecordType) and serves_as(self.record, other.record)
        return Conversion.safe if is_wider else None


@register_model(RecordType)
class _RecordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: RecordType) -> None:
        super().__init__(manager, kind, ADDRESS)


@lower_cast(RecordType, RecordType)
def _as_protocol(context: Any, builder: Any, given: Any, wanted: Any, address: Any) -> Any:
    return address


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        fields = fields_of(kind.record)
        return numba_type(fields[name]) if name in fields else None


@lower_getattr_generic(RecordType)
def _read_field(context: Any, builder: Any, kind: RecordType, address: Any, name: str) -> Any:
    fields = fields_of(kind.record)
    earlier = list(fields.values())[: list(fields).index(name)]
    after_tag = 1 + sum(map(words_in, earlier))
    return Words(context, builder, address, after_tag, is_constant=True).read(fields[name])


def numba_type(kind: Kind) -> Any:
    if isinstance(kind, ArrayKind):
        item = numba.from_dtype(kind.dtype)
        return types.Array(item, kind.dimensions, "C") if kind.dimensions else item
    if is_record(kind):
        return RecordType(kind)
    return sets.CELLS if kind is Cells else _SCALARS[kind]


def words_in(kind: Kind) -> int:
    return 1 + kind.dimensions if isinstance(kind, ArrayKind) else 1


def array_of(context: Any, builder: Any, kind: Any, address: Any, shape: list[Any]) -> Any:
    """Emit a contiguous array that owns no memory."""
    item = context.get_data_type(kind.dtype)
    strides, count = [WORD(context.get_abi_sizeof(item))], shape[0]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
        count = builder.mul(count, length)
    model, array = context.data_model_manager[kind], context.get_constant_null(kind)
    fields = {"data": builder.bitcast(address, item.as_pointer()), "nitems": count}
    fields |= {"itemsize": strides[-1], "shape": cgutils.pack_array(builder, shape)}
    fields["strides"] = cgutils.pack_array(builder, strides)
    for name, value in fields.items():
        array = model.set(builder, array, value, name)
    return array


class Words:
    """Emits code that reads or writes one value after another, from some place in a block."""

    def __init__(
        self, context: Any, builder: Any, address: Any, at: int = 0, is_constant: bool = False
    ) -> None:
        self._context, self._builder, self._address, self._at = context, builder, address, at
        self._is_constant = is_constant

    def read(self, kind: Kind) -> Any:
        if isinstance(kind, ArrayKind) and kind.dimensions:
            data, shape = self._load(ADDRESS), [self._load(WORD) for _ in range(kind.dimensions)]
            return array_of(self._context, self._builder, numba_type(kind), data, shape)
        if kind is Cells:
            return sets.at_address(self._builder, self._load(ADDRESS))
        if kind is bool:
            return self._builder.icmp_unsigned("!=", self._load(WORD), WORD(0))
        return self._load(self._context.get_value_type(numba_type(kind)))

    def write(self, kind: Kind, value: Any) -> None:
        values = [self._builder.zext(value, WORD) if kind is bool else value]
        if isinstance(kind, ArrayKind) and kind.dimensions:
            array = self._context.make_array(numba_type(kind))(self._context, self._builder, value)
            values = [array.data, *cgutils.unpack_tuple(self._builder, array.shape)]
        for each in values:
            self._builder.store(each, self._next_place(each.type))

    def _load(self, like: Any) -> Any:
        value = self._builder.load(self._next_place(like))
        if self._is_constant:  # So LLVM need not load it again after every store to an array.
            value.set_metadata("invariant.load", self._builder.module.add_metadata([]))
        return value

    def _next_place(self, like: Any) -> Any:
        self._at += 1
        place = self._builder.gep(self._address, [WORD(self._at - 1)], inbounds=True)
        return self._builder.bitcast(place, like.as_pointer())
