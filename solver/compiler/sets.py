"""Teaches Numba to compile `Cells` with no knowledge of their frame.

A set has the type PLACEHOLDER, and each operation or formula is a call to a function that is not
yet defined. So Numba, which is slow, reads a kernel once. `vectors` then supplies the real type and
the functions, for as many frames as are wanted.
"""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from compiler.vectors import AT_ADDRESS, OPERATIONS, PLACEHOLDER, Operation, operation_for
from noguess.engine.cells import Cells, Words


class _CellsType(types.Type):
    pass


CELLS = _CellsType("Cells")


@register_model(_CellsType)
class _CellsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _CellsType) -> None:
        super().__init__(manager, kind, PLACEHOLDER)


def at_address(builder: Any, address: Any) -> Any:
    """The set whose bytes are there."""
    return _call(builder, AT_ADDRESS.name, PLACEHOLDER, [address])


@functools.cache
def declare(function: Callable[..., Any]) -> None:
    """Compile calls of an operation or a formula."""
    operation = operation_for(function)
    takes = [
        {Cells: _CellsType, int: types.Integer, Words: types.Array}[it] for it in operation.takes
    ]
    returns = _numba_type(operation)

    def result(*given: Any) -> Any:
        return returns if all(map(isinstance, given, takes)) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            return value if kind == CELLS else context.cast(builder, value, kind, types.int64)

        given = list(map(plain, signature.args, values))
        if returns is types.none:
            _call(builder, operation.name, ir.VoidType(), given)
            return context.get_dummy_value()
        return _call(builder, operation.name, context.get_value_type(returns), given)

    # Numba reads the number of arguments from the typer's own signature.
    typers = (
        lambda a: result(a),
        lambda a, b: result(a, b),
        lambda a, b, c: result(a, b, c),
        lambda a, b, c, d: result(a, b, c, d),
    )
    type_callable(function)(lambda context: typers[len(takes) - 1])
    lower_builtin(function, *takes)(lower)


def _numba_type(operation: Operation) -> Any:
    if operation.results:
        return types.UniTuple(CELLS, operation.results)
    return {Cells: CELLS, int: types.int64, bool: types.boolean, None: types.none}[
        operation.returns
    ]


def _call(builder: Any, name: str, returns: Any, values: list[Any]) -> Any:
    any_address = ir.IntType(8).as_pointer()
    values = [builder.bitcast(it, any_address) if it.type.is_pointer else it for it in values]
    signature = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


for _function in OPERATIONS:
    declare(_function)
