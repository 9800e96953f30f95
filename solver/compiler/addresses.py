"""Teaches Numba the functions of `noguess.engine.memory`."""

from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from compiler.records import ADDRESS, WORD, RecordType, Words, array_of, numba_type, words_in
from noguess.engine import memory
from noguess.engine.cells import Cells
from noguess.engine.native.blocks import ArrayKind, Kind, fields_of, tag_of


class _ProtocolClass(types.Dummy):
    def __init__(self, protocol: type) -> None:
        self.instance_class = protocol
        super().__init__(name=f"class {protocol}")


register_model(_ProtocolClass)(models.OpaqueModel)
typeof_impl.register(type(Protocol))(lambda protocol, _: _ProtocolClass(protocol))
lower_constant(_ProtocolClass)(lambda context, *_: context.get_dummy_value())


def _compiled(function: Any, result: Callable[..., Any]) -> Callable[[Any], Any]:
    """Compile `function` by the decorated `emit`. `result` gives its type from its arguments'."""

    def register(emit: Any) -> Any:
        type_callable(function)(lambda context: result)
        lower_builtin(function, types.VarArg(types.Any))(emit)
        return emit

    return register


def _as_word(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    return context.cast(builder, value, kind, types.int64)


def _array_type(address: Any, shape: Any, dtype: Any) -> Any:
    return types.Array(dtype.dtype, len(shape) if isinstance(shape, types.BaseTuple) else 1, "C")


@_compiled(memory.array_at, _array_type)
def _array_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kinds, lengths = [signature.args[1]], [values[1]]
    if isinstance(kinds[0], types.BaseTuple):
        kinds, lengths = kinds[0], cgutils.unpack_tuple(builder, values[1])
    shape = [_as_word(context, builder, *each) for each in zip(kinds, lengths, strict=True)]
    address = builder.inttoptr(_as_word(context, builder, signature.args[0], values[0]), ADDRESS)
    return array_of(context, builder, signature.return_type, address, shape)


@_compiled(memory.record_at, lambda address, kind: RecordType(kind.instance_class))
@_compiled(memory.placed_at, lambda address, fields: RecordType(fields.instance_class))
def _record_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.inttoptr(_as_word(context, builder, signature.args[0], values[0]), ADDRESS)


@_compiled(memory.address_of, lambda value: types.int64)
def _address_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (kind,), (value,) = signature.args, values
    if isinstance(kind, types.Array):
        value = context.make_array(kind)(context, builder, value).data
    return builder.ptrtoint(value, WORD)


@_compiled(memory.cells_in, lambda frame, words: types.int64)
def _cells_in(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """A record holds only the address, so the kernel that makes one need not know its frame."""
    return builder.ptrtoint(
        context.make_array(signature.args[1])(context, builder, values[1]).data, WORD
    )


@_compiled(memory.bytes_in, lambda dtype: types.int64)
def _bytes_in(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return WORD(context.get_abi_sizeof(context.get_data_type(signature.args[0].dtype)))


@_compiled(memory.words_of, lambda fields: types.Array(types.int64, 1, "C"))
def _words_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    record = signature.args[0].instance_class
    kinds = fields_of(record)
    count = 1 + sum(map(words_in, kinds.values()))
    address = builder.bitcast(cgutils.alloca_once(builder, ir.ArrayType(WORD, count)), ADDRESS)
    words = Words(context, builder, address)
    words.write(int, WORD(tag_of(record)))
    fields = zip(kinds, signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True)
    for name, given, value in fields:
        kind = int if kinds[name] is Cells else kinds[name]
        if not _suits(context, given, kind):
            raise TypeError(f"{record.__name__}.{name} must be {kind}, not {given}.")
        is_array = isinstance(given, types.Array)
        words.write(
            kind, value if is_array else context.cast(builder, value, given, numba_type(kind))
        )
    return array_of(context, builder, signature.return_type, address, [WORD(count)])


def _suits(context: Any, given: Any, kind: Kind) -> bool:
    """A constant array may stand in a record, so long as no kernel writes to it."""
    if isinstance(given, types.Array) and isinstance(kind, ArrayKind):
        return bool(given.copy(readonly=False) == numba_type(kind))
    return context.typing_context.can_convert(given, numba_type(kind)) is not None


@_compiled(memory.letters_of, lambda text: types.Array(types.uint8, 1, "C"))
def _letters_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = context.cast(builder, values[0], signature.args[0], types.unicode_type)
    text = cgutils.create_struct_proxy(types.unicode_type)(context, builder, value)
    return array_of(context, builder, signature.return_type, text.data, [text.length])


@_compiled(memory.call_host, lambda function, context: types.int64)
def _call_host(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    function = builder.inttoptr(values[0], ir.FunctionType(ir.IntType(32), [ADDRESS]).as_pointer())
    return builder.sext(builder.call(function, [builder.inttoptr(values[1], ADDRESS)]), WORD)
