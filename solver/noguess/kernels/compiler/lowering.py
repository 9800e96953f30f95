"""Teaches Numba to compile `cells`, as LLVM's vector instructions.

The vectors are generic, so no instruction set is named: LLVM uses the widest that it finds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    lower_builtin,
    models,
    register_model,
    type_callable,
)

from noguess.kernels import arrays, cells

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


class CellsType(types.Type):
    def __init__(self, frame: cells.Frame) -> None:
        self.frame = frame
        super().__init__(name=f"Cells{frame.columns}x{frame.rows}")


@register_model(CellsType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: CellsType) -> None:
        vector = ir.VectorType(ir.IntType(kind.frame.columns), kind.frame.rows)
        super().__init__(manager, kind, vector)


def _lowers(function: Any, *others: Any, returns: Any = None) -> Callable[[Any], Any]:
    """Compile calls of `function` as the decorated `emit(builder, vector, *other_values)`.

    `others` are the Numba classes of the arguments after the first, which is always a set. The
    result is a set too, unless `returns` says otherwise.
    """

    def result(first: Any) -> Any:
        return (returns or first) if isinstance(first, CellsType) else None

    # Numba reads the number of arguments from the typer's own signature.
    typers = (lambda a: result(a), lambda a, b: result(a), lambda a, b, c: result(a))

    def register(emit: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Integer):
                    return context.cast(builder, value, kind, types.int64)
                return value

            emitted = emit(builder, *map(plain, signature.args, values))
            return context.get_dummy_value() if returns is types.none else emitted

        type_callable(function)(lambda context: typers[len(others)])
        lower_builtin(function, CellsType, *others)(lower)
        return emit

    return register


def _filled(vector: Any, number: int) -> Any:
    return ir.Constant(vector.type, [number] * vector.type.count)


def _lanes(numbers: range) -> Any:
    return ir.Constant(ir.VectorType(_INT32, len(numbers)), list(numbers))


def _occupied_rows(builder: Any, vector: Any) -> Any:
    """An integer with one bit for each row that holds a cell."""
    occupied = builder.icmp_unsigned("!=", vector, _filled(vector, 0))
    return builder.bitcast(occupied, ir.IntType(vector.type.count))


def _keep_rows(builder: Any, vector: Any, rows: Any) -> Any:
    kept = builder.bitcast(rows, ir.VectorType(ir.IntType(1), vector.type.count))
    return builder.select(kept, vector, _filled(vector, 0))


def _lowest_bit(builder: Any, value: Any) -> Any:
    return builder.and_(value, builder.sub(ir.Constant(value.type, None), value))


def _slot(builder: Any, like: Any, words: Any, slot: Any) -> Any:
    return builder.gep(builder.bitcast(words, like.type.as_pointer()), [slot])


for _operators, _instruction in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operator in _operators:
        _lowers(_operator, CellsType)(_instruction)


@_lowers(operator.invert)
def _invert(builder: Any, vector: Any) -> Any:
    return builder.xor(vector, _filled(vector, -1))


@_lowers(bool, returns=types.boolean)
def _is_occupied(builder: Any, vector: Any) -> Any:
    words = builder.bitcast(vector, _as_words(vector))
    union = _call(builder, "llvm.vector.reduce.or", _INT64, words)
    return builder.icmp_unsigned("!=", union, _INT64(0))


@_lowers(operator.not_, returns=types.boolean)
def _is_empty(builder: Any, vector: Any) -> Any:
    return builder.not_(_is_occupied(builder, vector))


@_lowers(cells.left)
def _left(builder: Any, vector: Any) -> Any:
    return builder.lshr(vector, _filled(vector, 1))


@_lowers(cells.right)
def _right(builder: Any, vector: Any) -> Any:
    return builder.shl(vector, _filled(vector, 1))


@_lowers(cells.up)
def _up(builder: Any, vector: Any) -> Any:
    rows = vector.type.count
    return builder.shuffle_vector(vector, _filled(vector, 0), _lanes(range(1, rows + 1)))


@_lowers(cells.down)
def _down(builder: Any, vector: Any) -> Any:
    rows = vector.type.count
    return builder.shuffle_vector(_filled(vector, 0), vector, _lanes(range(rows - 1, 2 * rows - 1)))


@_lowers(cells.nothing)
def _nothing(builder: Any, like: Any) -> Any:
    return _filled(like, 0)


@_lowers(cells.first)
def _first(builder: Any, vector: Any) -> Any:
    top_row = _lowest_bit(builder, _occupied_rows(builder, vector))
    return _keep_rows(builder, _lowest_bit(builder, vector), top_row)


@_lowers(cells.either, CellsType)
def _either(builder: Any, wanted: Any, otherwise: Any) -> Any:
    rows = _occupied_rows(builder, wanted)
    all_if_empty = builder.sext(builder.icmp_unsigned("==", rows, rows.type(0)), rows.type)
    return builder.or_(wanted, _keep_rows(builder, otherwise, all_if_empty))


@_lowers(cells.size, returns=types.int64)
def _size(builder: Any, vector: Any) -> Any:
    words = builder.bitcast(vector, _as_words(vector))
    counts = _call(builder, "llvm.ctpop", words.type, words)
    return _call(builder, "llvm.vector.reduce.add", _INT64, counts)


@_lowers(cells.single, types.Integer)
def _single(builder: Any, like: Any, bit: Any) -> Any:
    lane, rows = like.type.element, ir.IntType(like.type.count)
    row, column = builder.udiv(bit, _INT64(lane.width)), builder.urem(bit, _INT64(lane.width))
    in_row = builder.shl(lane(1), builder.trunc(column, lane))
    top = builder.insert_element(_filled(like, 0), in_row, _INT32(0))
    everywhere = builder.shuffle_vector(top, top, ir.Constant(_lanes(range(rows.width)).type, None))
    return _keep_rows(builder, everywhere, builder.shl(rows(1), builder.trunc(row, rows)))


@_lowers(cells.load, types.Array, types.Integer)
def _load(builder: Any, like: Any, words: Any, slot: Any) -> Any:
    return builder.load(_slot(builder, like, words, slot), align=8)


@_lowers(cells.store, types.Array, types.Integer, returns=types.none)
def _store(builder: Any, vector: Any, words: Any, slot: Any) -> None:
    builder.store(vector, _slot(builder, vector, words, slot), align=8)


def _as_words(vector: Any) -> Any:
    return ir.VectorType(_INT64, vector.type.count * vector.type.element.width // 64)


def _call(builder: Any, name: str, returns: Any, words: Any) -> Any:
    """Call one of LLVM's own functions on a vector of words."""
    signature = ir.FunctionType(returns, [words.type])
    full_name = f"{name}.v{words.type.count}i64"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, full_name), [words]
    )


type_callable(arrays.bit_count)(lambda context: lambda word: types.int64)
lower_builtin(arrays.bit_count, types.uint64)(lambda _, builder, __, words: builder.ctpop(*words))
