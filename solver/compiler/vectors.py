"""Defines the operations of `Cells`, and the formulas, as LLVM's vector instructions for one frame.

The vectors are generic, so no instruction set is named: LLVM uses the widest that it finds.

A vector has one lane for each row. If it takes several registers, the even rows go first. Moving
data between lanes is slow, and in this order half of the rows need only change registers:

    lanes          0 2 4 6   1 3 5 7
    moved down     - 1 3 5   0 2 4 6

In memory the rows are in their own order.
"""

import operator
import pkgutil
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from llvmlite import ir

from noguess.engine import cells
from noguess.engine.cells import Cells, Frame, Words

PLACEHOLDER = ir.VectorType(ir.IntType(61), 1)  # The type of a set, until its frame is chosen.

_INT32, _INT64, _ADDRESS = ir.IntType(32), ir.IntType(64), ir.IntType(8).as_pointer()
_FORMULA = "formula."


class Operation(NamedTuple):
    name: str
    takes: tuple[Any, ...]  # Each is Cells, int or Words.
    returns: Any  # Cells, int, bool or None.
    emit: Callable[..., Any]  # It takes a builder and LLVM's values or, for a formula, sets.
    results: int = 0  # If it returns a tuple of sets.


OPERATIONS: dict[Any, Operation] = {}


def operation_for(function: Callable[..., Any]) -> Operation:
    """One of OPERATIONS, or else a formula."""
    if function in OPERATIONS:
        return OPERATIONS[function]
    name = f"{_FORMULA}{function.__module__}.{function.__name__}"
    count = len(get_args(function.__annotations__["return"]))
    return Operation(name, (Cells,) * function.__code__.co_argcount, Cells, function, count)


def _lowers(function: Any, *others: Any, returns: Any = Cells) -> Callable[[Any], Any]:
    """Compile `function` as the decorated `emit(builder, vector, *other_values)`."""

    def register(emit: Callable[..., Any]) -> Callable[..., Any]:
        name = f"cells.{function.__name__}"
        OPERATIONS[function] = Operation(name, (Cells, *others), returns, emit)
        return emit

    return register


class _Builder(ir.IRBuilder):
    """Emits the body of a function, in which all sets have one frame."""

    def __init__(self, function: Any, frame: Frame, register_bits: int) -> None:
        super().__init__(function.append_basic_block())
        self.frame, self.is_torus = frame, frame.lattice == "torus"
        self.fits_a_register = frame.rows * frame.columns <= max(register_bits, 256)


def in_frame(text: str, frame: Frame, register_bits: int) -> tuple[str, str]:
    """The text with its sets in this frame, and a module that defines what it does with them."""
    module, kind = ir.Module(), _type_in(frame)
    by_name = {operation.name: operation for operation in (AT_ADDRESS, *OPERATIONS.values())}
    for line, name in re.findall(
        r"^(declare .*@((?:cells|formula)\.[\w.]+).*)", text, re.MULTILINE
    ):
        formula = name.removeprefix(_FORMULA)
        operation = by_name.get(name) or operation_for(pkgutil.resolve_name(formula))
        _define(operation, module, frame, register_bits).attributes.add("alwaysinline")
        # The optimiser may run before the definitions are linked in, and must know this much.
        memory = "argmem: read" if operation.returns else "argmem: write"
        effects = f"memory({memory})" if Words in operation.takes else "memory(none) speculatable"
        text = text.replace(line, f"{line} {effects} nounwind willreturn")
    return text.replace(str(PLACEHOLDER), str(kind)), str(module)


def _type_in(frame: Frame) -> Any:
    """A torus carries its height and width with it."""
    vector = ir.VectorType(ir.IntType(frame.columns), frame.rows)
    with_period = ir.LiteralStructType([vector, _INT64, _INT64], packed=True)
    return with_period if frame.lattice == "torus" else vector


def _define(operation: Operation, module: Any, frame: Frame, register_bits: int) -> Any:
    kinds = {Cells: _type_in(frame), int: _INT64, bool: ir.IntType(1), Words: _ADDRESS}
    returns = kinds.get(operation.returns, ir.VoidType())
    if operation.results:
        returns = ir.ArrayType(returns, operation.results)
    signature = ir.FunctionType(returns, [kinds[each] for each in operation.takes])
    function = ir.Function(module, signature, operation.name)
    builder = _Builder(function, frame, register_bits)
    pairs = zip(operation.takes, function.args, strict=True)
    given = [_Traced(builder, value) if kind is Cells else value for kind, value in pairs]

    if operation.results:
        found = returns(ir.Undefined)
        for place, each in enumerate(operation.emit(*given)):
            found = builder.insert_value(found, each.value, place)
    elif operation is AT_ADDRESS:
        found = operation.emit(builder, *given)
    elif operation.name.startswith(_FORMULA):
        found = operation.emit(*given).value
    else:
        found = operation.emit(builder, *(getattr(each, "vector", each) for each in given))
        found = given[0].holding(found).value if operation.returns is Cells else found
    builder.ret(found) if operation.returns else builder.ret_void()
    return function


class _Traced:
    """Stands for `Cells` in a formula, and emits an instruction for each operation."""

    def __init__(self, builder: _Builder, value: Any) -> None:
        self._builder, self.frame, self.value = builder, builder.frame, value
        self.vector = builder.extract_value(value, 0) if builder.is_torus else value
        self._moves: dict[tuple[int, int], _Traced] = {}

    def holding(self, vector: Any) -> "_Traced":
        """Another set in the same frame."""
        if self._builder.is_torus:
            vector = self._builder.insert_value(self.value, vector, 0)
        return _Traced(self._builder, vector)

    def __and__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.and_(self.vector, other.vector))

    def __or__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.or_(self.vector, other.vector))

    def __xor__(self, other: "_Traced") -> "_Traced":
        return self.holding(self._builder.xor(self.vector, other.vector))

    def __invert__(self) -> "_Traced":
        return self.holding(_invert(self._builder, self.vector))

    def moved(self, down: int, right: int) -> "_Traced":
        """Formulas make the same move many times, which LLVM would be slow to see."""
        if (down, right) not in self._moves:
            self._moves[down, right] = self._moved(down, right) if down or right else self
        return self._moves[down, right]

    def _moved(self, down: int, right: int) -> "_Traced":
        builder, vector, rows = self._builder, self.vector, _rows_in_lanes(self._builder)
        if self._builder.is_torus:
            period = (builder.extract_value(self.value, place) for place in (1, 2))
            return self.holding(_rotated(builder, vector, down, right, *period))
        columns = [right + cells.lean(self.frame, row - down, down) for row in rows]
        vector = _rows_moved(builder, vector, down)
        if max(columns) > 0:
            vector = builder.shl(vector, vector.type([max(each, 0) for each in columns]))
        if min(columns) < 0:
            vector = builder.lshr(vector, vector.type([max(-each, 0) for each in columns]))
        return self.holding(vector)


def _rows_in_lanes(builder: Any) -> list[int]:
    rows = list(range(builder.frame.rows))
    return rows if builder.fits_a_register else rows[::2] + rows[1::2]


def _lane_of(builder: Any, vector: Any, row: Any) -> Any:
    if builder.fits_a_register:
        return row
    half = builder.mul(builder.urem(row, _INT64(2)), _INT64(vector.type.count // 2))
    return builder.add(half, builder.udiv(row, _INT64(2)))


def _from_memory(builder: Any, vector: Any) -> Any:
    """A vector that was just loaded, with its rows put in their lanes."""
    return builder.shuffle_vector(vector, vector, _lanes(_rows_in_lanes(builder)))


def _for_memory(builder: Any, vector: Any) -> Any:
    rows = _rows_in_lanes(builder)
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

    if builder.fits_a_register:
        return shifted(vector, down)
    halves = _halves(builder, vector)
    even, odd = (shifted(halves[(row - down) % 2], -((row - down) // 2)) for row in (0, 1))
    return _joined(builder, even, odd)


def _rotated(builder: Any, vector: Any, down: int, right: int, height: Any, width: Any) -> Any:
    """A move on a torus, whose size is known only when the kernel runs."""
    lane, last = vector.type.element, builder.sub(height, _INT64(1))
    row_numbers = vector.type(_rows_in_lanes(builder))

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
        _lowers(_operator, Cells)(_instruction)


@_lowers(operator.invert)
def _invert(builder: Any, vector: Any) -> Any:
    return builder.xor(vector, _filled(vector, -1))


@_lowers(bool, returns=bool)
def _is_occupied(builder: Any, vector: Any) -> Any:
    words = builder.bitcast(vector, _as_words(vector))
    union = _call(builder, "llvm.vector.reduce.or", _INT64, words)
    return builder.icmp_unsigned("!=", union, _INT64(0))


@_lowers(operator.not_, returns=bool)
def _is_empty(builder: Any, vector: Any) -> Any:
    return builder.not_(_is_occupied(builder, vector))


@_lowers(cells.nothing)
def _nothing(builder: Any, like: Any) -> Any:
    return _filled(like, 0)


@_lowers(cells.first)
def _first(builder: Any, vector: Any) -> Any:
    if builder.fits_a_register:
        top_row = _lowest_bit(builder, _occupied_lanes(builder, vector))
        return _keep_lanes(builder, _lowest_bit(builder, vector), top_row)
    even, odd = _halves(builder, vector)
    top_pair = _lowest_bit(builder, _occupied_lanes(builder, builder.or_(even, odd)))
    halves = even, _where_empty(builder, even, odd, _filled(odd, 0))
    return _joined(
        builder, *(_keep_lanes(builder, _lowest_bit(builder, half), top_pair) for half in halves)
    )


@_lowers(cells.leftmost)
def _leftmost(builder: Any, vector: Any) -> Any:
    columns = _call(builder, "llvm.vector.reduce.or", vector.type.element, vector)
    return builder.and_(vector, _in_every_row(builder, vector, _lowest_bit(builder, columns)))


@_lowers(cells.either, Cells)
def _either(builder: Any, wanted: Any, otherwise: Any) -> Any:
    """Neither way tests a single number and then selects, since LLVM makes that a branch."""
    if builder.fits_a_register:
        rows = _occupied_lanes(builder, wanted)
        all_if_empty = builder.sext(builder.icmp_unsigned("==", rows, rows.type(0)), rows.type)
        return builder.or_(wanted, _keep_lanes(builder, otherwise, all_if_empty))
    words = union = builder.bitcast(wanted, _as_words(wanted))
    while union.type.count > 1:
        union = builder.or_(*_halves(builder, union))
    union = builder.shuffle_vector(union, union, _lanes([0] * words.type.count))
    words = _where_empty(builder, union, builder.bitcast(otherwise, words.type), words)
    return builder.bitcast(words, wanted.type)


@_lowers(cells.size, returns=int)
def _size(builder: Any, vector: Any) -> Any:
    words = builder.bitcast(vector, _as_words(vector))
    counts = _call(builder, "llvm.ctpop", words.type, words)
    # The mask loses nothing. It shows LLVM that a test against a far limit needs no count at all.
    return builder.and_(_call(builder, "llvm.vector.reduce.add", _INT64, counts), _INT64(0xFFFF))


@_lowers(cells.single, int)
def _single(builder: Any, like: Any, bit: Any) -> Any:
    lane, lanes = like.type.element, ir.IntType(like.type.count)
    row, column = builder.udiv(bit, _INT64(lane.width)), builder.urem(bit, _INT64(lane.width))
    everywhere = _in_every_row(builder, like, builder.shl(lane(1), builder.trunc(column, lane)))
    place = builder.trunc(_lane_of(builder, like, row), lanes)
    return _keep_lanes(builder, everywhere, builder.shl(lanes(1), place))


@_lowers(cells.load, Words, int)
def _load(builder: Any, like: Any, words: Any, slot: Any) -> Any:
    return _from_memory(builder, builder.load(_slot(builder, like, words, slot), align=8))


@_lowers(cells.store, Words, int, returns=None)
def _store(builder: Any, vector: Any, words: Any, slot: Any) -> None:
    builder.store(_for_memory(builder, vector), _slot(builder, vector, words, slot), align=8)


@_lowers(cells.unpack, Words, int)
def _unpack(builder: Any, like: Any, words: Any, stride: Any) -> Any:
    found = builder.alloca(like.type)
    for rows in _for_each_stride(builder, stride):
        builder.store(builder.zext(builder.load(words, align=8, typ=rows), like.type), found)
    return _from_memory(builder, builder.load(found))


@_lowers(cells.pack, Words, int, returns=None)
def _pack(builder: Any, vector: Any, words: Any, stride: Any) -> None:
    vector = _for_memory(builder, vector)
    for rows in _for_each_stride(builder, stride):
        builder.store(builder.trunc(vector, rows), builder.bitcast(words, rows.as_pointer()), 8)


def _at_address(builder: Any, address: Any) -> Any:
    """The set in a record's field."""
    found = _Traced(builder, builder.load(address, align=8, typ=_type_in(builder.frame)))
    return found.holding(_from_memory(builder, found.vector)).value


AT_ADDRESS = Operation("cells.at_address", (Words,), Cells, _at_address)


def _for_each_stride(builder: Any, stride: Any) -> Iterator[Any]:
    """Emit the body of a loop over this as the cases of a switch. Yields the type of the rows."""
    *narrower, widest = (bits for bits in (16, 32, 64) if bits <= builder.frame.columns)
    cases = {bits: builder.append_basic_block() for bits in (*narrower, widest)}
    switch, end = builder.switch(stride, cases[widest]), builder.append_basic_block()
    for bits, block in cases.items():
        switch.add_case(_INT64(bits), block)
        builder.position_at_end(block)
        yield ir.VectorType(ir.IntType(bits), builder.frame.rows)
        builder.branch(end)
    builder.position_at_end(end)


def _as_words(vector: Any) -> Any:
    return ir.VectorType(_INT64, vector.type.count * vector.type.element.width // 64)


def _call(builder: Any, name: str, returns: Any, vector: Any) -> Any:
    """Call one of LLVM's own functions on a vector."""
    signature = ir.FunctionType(returns, [vector.type])
    full_name = f"{name}.v{vector.type.count}{vector.type.element}"
    known = builder.module.globals.get(full_name)
    return builder.call(known or ir.Function(builder.module, signature, full_name), [vector])
