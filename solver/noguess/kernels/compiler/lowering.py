"""Teaches Numba to compile `cells`, as LLVM's vector instructions.

The vectors are generic, so no instruction set is named: LLVM uses the widest that it finds.

A vector has one lane for each row. If it takes several registers, the even rows go first. Moving
data between lanes is slow, and in this order half of the rows need only change registers:

    lanes          0 2 4 6   1 3 5 7
    moved down     - 1 3 5   0 2 4 6

In memory the rows are in their own order.
"""

import operator
from collections.abc import Callable, Sequence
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
from noguess.kernels.compiler.machine import this_processor

_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


class CellsType(types.Type):
    def __init__(self, frame: cells.Frame) -> None:
        self.frame, self.is_torus = frame, frame.lattice == "torus"
        super().__init__(name=f"Cells{frame.columns}x{frame.rows}{frame.lattice}")


@register_model(CellsType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: CellsType) -> None:
        vector = ir.VectorType(ir.IntType(kind.frame.columns), kind.frame.rows)
        with_period = ir.LiteralStructType([vector, _INT64, _INT64], packed=True)
        super().__init__(manager, kind, with_period if kind.is_torus else vector)


def _lowers(function: Any, *others: Any, returns: Any = None) -> Callable[[Any], Any]:
    """Compile calls of `function` as the decorated `emit(builder, vector, *other_values)`.

    `others` are the Numba classes of the arguments after the first, which is always a set. The
    result is a set too, unless `returns` says otherwise.
    """

    def register(emit: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Integer):
                    return context.cast(builder, value, kind, types.int64)
                return _Traced(builder, kind, value).vector

            emitted = emit(builder, *map(plain, signature.args, values))
            if returns is None:
                return _Traced(builder, signature.args[0], values[0]).holding(emitted).value
            return context.get_dummy_value() if returns is types.none else emitted

        _declare(function, others, lambda first: returns or first, lower)
        return emit

    return register


def lower_formula(function: Callable[..., Any]) -> None:
    """Compile calls of a formula by running it on stand-ins for its sets."""
    count = len(getattr(function.__annotations__["return"], "__args__", ()))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        found = function(*(_Traced(builder, signature.args[0], value) for value in values))
        if not count:
            return found.value
        return context.make_tuple(builder, signature.return_type, [each.value for each in found])

    others = [CellsType] * (function.__code__.co_argcount - 1)
    _declare(
        function, others, lambda first: types.UniTuple(first, count) if count else first, lower
    )


def _declare(function: Any, others: Any, result_for: Callable[[Any], Any], lower: Any) -> None:
    def result(first: Any) -> Any:
        return result_for(first) if isinstance(first, CellsType) else None

    # Numba reads the number of arguments from the typer's own signature.
    typers = (lambda a: result(a), lambda a, b: result(a), lambda a, b, c: result(a))
    type_callable(function)(lambda context: typers[len(others)])
    lower_builtin(function, CellsType, *others)(lower)


def loaded(builder: Any, kind: CellsType, pointer: Any) -> Any:
    """The set at a place in memory, with a torus's period after it."""
    cells = _Traced(builder, kind, builder.load(pointer, align=8))
    return cells.holding(_from_memory(builder, cells.vector)).value


class _Traced:
    """Stands for `Cells` in a formula, and emits an instruction for each operation."""

    def __init__(self, builder: Any, kind: CellsType, value: Any) -> None:
        self._builder, self._kind, self.frame, self.value = builder, kind, kind.frame, value
        self.vector = builder.extract_value(value, 0) if kind.is_torus else value

    def holding(self, vector: Any) -> "_Traced":
        """Another set in the same frame."""
        if self._kind.is_torus:
            vector = self._builder.insert_value(self.value, vector, 0)
        return _Traced(self._builder, self._kind, vector)

    def __and__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.and_(self.vector, other.vector))

    def __or__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.or_(self.vector, other.vector))

    def __xor__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.xor(self.vector, other.vector))

    def __invert__(self) -> "_Traced":
        return self.holding(_invert(self._builder, self.vector))

    def moved(self, down: int, right: int) -> "_Traced":
        builder, vector, rows = self._builder, self.vector, _rows_in_lanes(self.vector)
        if self._kind.is_torus:
            period = (builder.extract_value(self.value, place) for place in (1, 2))
            return self.holding(_rotated(builder, vector, down, right, *period))
        columns = [right + cells.lean(self.frame, row - down, down) for row in rows]
        vector = _rows_moved(builder, vector, down)
        if max(columns) > 0:
            vector = builder.shl(vector, vector.type([max(each, 0) for each in columns]))
        if min(columns) < 0:
            vector = builder.lshr(vector, vector.type([max(-each, 0) for each in columns]))
        return self.holding(vector)


def _fits_a_register(vector: Any) -> bool:
    bits: int = vector.type.count * vector.type.element.width
    return bits <= (512 if "+avx512f" in this_processor().features else 256)


def _rows_in_lanes(vector: Any) -> list[int]:
    rows = list(range(vector.type.count))
    return rows if _fits_a_register(vector) else rows[::2] + rows[1::2]


def _lane_of(builder: Any, vector: Any, row: Any) -> Any:
    if _fits_a_register(vector):
        return row
    half = builder.mul(builder.urem(row, _INT64(2)), _INT64(vector.type.count // 2))
    return builder.add(half, builder.udiv(row, _INT64(2)))


def _from_memory(builder: Any, vector: Any) -> Any:
    """A vector that was just loaded, with its rows put in their lanes."""
    return builder.shuffle_vector(vector, vector, _lanes(_rows_in_lanes(vector)))


def _for_memory(builder: Any, vector: Any) -> Any:
    rows = _rows_in_lanes(vector)
    return builder.shuffle_vector(vector, vector, _lanes([rows.index(row) for row in sorted(rows)]))


def _halves(builder: Any, vector: Any) -> list[Any]:
    half = vector.type.count // 2
    return [
        builder.shuffle_vector(vector, vector, _lanes(range(at, at + half))) for at in (0, half)
    ]


def _joined(builder: Any, even: Any, odd: Any) -> Any:
    return builder.shuffle_vector(even, odd, _lanes(range(2 * even.type.count)))


def _rows_moved(builder: Any, vector: Any, down: int) -> Any:
    def shifted(lanes: Any, by: int) -> Any:
        count, zeros = lanes.type.count, _filled(lanes, 0)
        if by > 0:
            return builder.shuffle_vector(zeros, lanes, _lanes(range(count - by, 2 * count - by)))
        return builder.shuffle_vector(lanes, zeros, _lanes(range(-by, count - by)))

    if _fits_a_register(vector):
        return shifted(vector, down)
    halves = _halves(builder, vector)
    even, odd = (shifted(halves[(row - down) % 2], -((row - down) // 2)) for row in (0, 1))
    return _joined(builder, even, odd)


def _rotated(builder: Any, vector: Any, down: int, right: int, height: Any, width: Any) -> Any:
    """A move on a torus, whose size is known only when the kernel runs."""
    lane, last = vector.type.element, builder.sub(height, _INT64(1))
    row_numbers = vector.type(_rows_in_lanes(vector))

    def where_row(comparison: str, row: Any, then: Any, otherwise: Any) -> Any:
        row = _in_every_row(builder, vector, builder.trunc(row, lane))
        return builder.select(builder.icmp_signed(comparison, row_numbers, row), then, otherwise)

    for _ in range(down):
        bottom = builder.extract_element(vector, _lane_of(builder, vector, last))
        vector = where_row("<=", last, _rows_moved(builder, vector, 1), _filled(vector, 0))
        vector = builder.insert_element(vector, bottom, _INT32(0))
    for _ in range(-down):
        top = _in_every_row(builder, vector, builder.extract_element(vector, _INT32(0)))
        vector = where_row("==", last, top, _rows_moved(builder, vector, -1))
    if not right:
        return vector
    width = _in_every_row(builder, vector, builder.trunc(width, lane))
    near = _filled(vector, abs(right))
    far = builder.sub(width, near)
    to_right, to_left = (near, far) if right > 0 else (far, near)
    on_board = builder.lshr(_filled(vector, -1), builder.sub(_filled(vector, lane.width), width))
    turned = builder.or_(builder.shl(vector, to_right), builder.lshr(vector, to_left))
    return builder.and_(turned, on_board)


def _in_every_row(builder: Any, like: Any, row: Any) -> Any:
    top = builder.insert_element(_filled(like, 0), row, _INT32(0))
    return builder.shuffle_vector(top, top, _lanes([0] * like.type.count))


def _filled(vector: Any, number: int) -> Any:
    return ir.Constant(vector.type, [number] * vector.type.count)


def _lanes(numbers: Sequence[int]) -> Any:
    return ir.Constant(ir.VectorType(_INT32, len(numbers)), list(numbers))


def _occupied_lanes(builder: Any, vector: Any) -> Any:
    """An integer with one bit for each lane that holds a cell."""
    occupied = builder.icmp_unsigned("!=", vector, _filled(vector, 0))
    return builder.bitcast(occupied, ir.IntType(vector.type.count))


def _keep_lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    kept = builder.bitcast(lanes, ir.VectorType(ir.IntType(1), vector.type.count))
    return builder.select(kept, vector, _filled(vector, 0))


def _lowest_bit(builder: Any, value: Any) -> Any:
    return builder.and_(value, builder.sub(ir.Constant(value.type, None), value))


def _where_empty(builder: Any, tested: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.icmp_unsigned("==", tested, _filled(tested, 0)), then, otherwise)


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


@_lowers(cells.nothing)
def _nothing(builder: Any, like: Any) -> Any:
    return _filled(like, 0)


@_lowers(cells.first)
def _first(builder: Any, vector: Any) -> Any:
    if _fits_a_register(vector):
        top_row = _lowest_bit(builder, _occupied_lanes(builder, vector))
        return _keep_lanes(builder, _lowest_bit(builder, vector), top_row)
    even, odd = _halves(builder, vector)
    top_pair = _lowest_bit(builder, _occupied_lanes(builder, builder.or_(even, odd)))
    halves = even, _where_empty(builder, even, odd, _filled(odd, 0))
    return _joined(
        builder, *(_keep_lanes(builder, _lowest_bit(builder, half), top_pair) for half in halves)
    )


@_lowers(cells.either, CellsType)
def _either(builder: Any, wanted: Any, otherwise: Any) -> Any:
    """Neither way tests a single number and then selects, since LLVM makes that a branch."""
    if _fits_a_register(wanted):
        rows = _occupied_lanes(builder, wanted)
        all_if_empty = builder.sext(builder.icmp_unsigned("==", rows, rows.type(0)), rows.type)
        return builder.or_(wanted, _keep_lanes(builder, otherwise, all_if_empty))
    words = union = builder.bitcast(wanted, _as_words(wanted))
    while union.type.count > 1:
        union = builder.or_(*_halves(builder, union))
    union = builder.shuffle_vector(union, union, _lanes([0] * words.type.count))
    words = _where_empty(builder, union, builder.bitcast(otherwise, words.type), words)
    return builder.bitcast(words, wanted.type)


@_lowers(cells.size, returns=types.int64)
def _size(builder: Any, vector: Any) -> Any:
    words = builder.bitcast(vector, _as_words(vector))
    counts = _call(builder, "llvm.ctpop", words.type, words)
    # The mask loses nothing. It shows LLVM that a test against a far limit needs no count at all.
    return builder.and_(_call(builder, "llvm.vector.reduce.add", _INT64, counts), _INT64(0xFFFF))


@_lowers(cells.single, types.Integer)
def _single(builder: Any, like: Any, bit: Any) -> Any:
    lane, lanes = like.type.element, ir.IntType(like.type.count)
    row, column = builder.udiv(bit, _INT64(lane.width)), builder.urem(bit, _INT64(lane.width))
    everywhere = _in_every_row(builder, like, builder.shl(lane(1), builder.trunc(column, lane)))
    place = builder.trunc(_lane_of(builder, like, row), lanes)
    return _keep_lanes(builder, everywhere, builder.shl(lanes(1), place))


@_lowers(cells.load, types.Array, types.Integer)
def _load(builder: Any, like: Any, words: Any, slot: Any) -> Any:
    return _from_memory(builder, builder.load(_slot(builder, like, words, slot), align=8))


@_lowers(cells.store, types.Array, types.Integer, returns=types.none)
def _store(builder: Any, vector: Any, words: Any, slot: Any) -> None:
    builder.store(_for_memory(builder, vector), _slot(builder, vector, words, slot), align=8)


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
