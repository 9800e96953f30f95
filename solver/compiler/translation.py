"""Has Numba translate entry points, with all the kernels that they call, into LLVM's text.

The text serves every frame and every processor. In it, an entry point is `int symbol(block)`, which
returns 0 unless it raised.
"""

import functools
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing import signature
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from compiler import addresses, machine, parts, sets  # noqa: F401  (Importing it teaches Numba.)
from compiler.records import ADDRESS, WORD, Words, numba_type, words_in
from noguess.engine import arrays
from noguess.engine.marks import MARK, EntryPoint, formula, inlined
from noguess.engine.native.blocks import RESULTS, fields_of, results_of

# Kernels never divide by zero, so they go without that check.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_ENTRY = ir.FunctionType(ir.IntType(32), [ADDRESS])
# These clear away most of Numba's scaffolding, once for all the versions. None of them works out an
# offset from the size of a type, which for a set is not yet known.
_TIDYING = """
    global_dead_code_eliminate sroa simplify_cfg always_inliner sroa ipsccp simplify_cfg
    aggressive_dce dead_arg_elimination global_dead_code_eliminate
"""

_context = cpu_target.target_context
parts.make_only_parts(_context)


def llvm_text(entries: Iterable[EntryPoint[..., Any]]) -> str:
    wrappers = _context.create_module("entries")
    bodies = {entry.symbol: _define(entry, wrappers) for entry in entries}
    module = parts.linked(str(wrappers), bodies.values())
    machine.keep_only(module, bodies)
    machine.run_passes(module, _TIDYING)
    # Numba leaves square roots to C's library, which the engine does without.
    return str(module).replace("@sqrt(", "@llvm.sqrt.f64(")


def _define(entry: EntryPoint[..., Any], module: Any) -> Any:
    """Add a function that runs the entry point on a block. Returns the part that it calls."""
    kinds = fields_of(entry.function).values()
    takes = tuple(map(numba_type, kinds))
    dispatcher = numba.njit(forceinline=True, **_OPTIONS)(entry.function)
    dispatcher.compile(_signature_of(entry))
    body = dispatcher.overloads[takes]

    function = cgutils.get_or_insert_function(module, _ENTRY, entry.symbol)
    function.attributes.add("noinline")  # `workspace.keep` relies on it.
    builder = ir.IRBuilder(function.append_basic_block())
    block = Words(_context, builder, function.args[0], RESULTS)
    given = [block.read(kind) for kind in kinds]
    status, found = _context.call_internal_no_propagate(builder, body.fndesc, body.signature, given)
    results, returns = Words(_context, builder, function.args[0]), results_of(entry.function)
    values = cgutils.unpack_tuple(builder, found) if len(returns) > 1 else [found]
    for kind, value in zip(returns, values, strict=False):
        results.write(kind, value)
    builder.ret(builder.zext(status.is_error, _ENTRY.return_type))
    return body.library


def _signature_of(entry: EntryPoint[..., Any]) -> Any:
    results = [numba_type(kind) for kind in results_of(entry.function)]
    returns = types.Tuple(results) if len(results) > 1 else results[0] if results else types.none
    return signature(returns, *map(numba_type, fields_of(entry.function).values()))


class _EntryType(types.Callable, types.Dummy):
    """An entry point as another kernel sees it: only a name, to be called with a block."""

    def __init__(self, entry: EntryPoint[..., Any]) -> None:
        self.entry = entry
        super().__init__(name=entry.symbol)

    def get_call_type(self, typing: Any, given: Any, keywords: Any) -> Any:
        wanted = _signature_of(self.entry)
        return typing.resolve_overload(self, [wanted], given, keywords)

    def get_call_signatures(self) -> Any:
        return [_signature_of(self.entry)], False

    def get_impl_key(self, signature: Any) -> Any:
        return self.entry


register_model(_EntryType)(models.OpaqueModel)


@functools.cache
def _type_of_entry(entry: EntryPoint[..., Any]) -> _EntryType:
    kinds, returns = fields_of(entry.function).values(), results_of(entry.function)

    @lower_builtin(entry, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        space = ir.ArrayType(WORD, RESULTS + sum(map(words_in, kinds)))
        address = builder.bitcast(cgutils.alloca_once(builder, space), ADDRESS)
        block = Words(context, builder, address, RESULTS)
        for kind, value in zip(kinds, values, strict=True):
            block.write(kind, value)
        function = cgutils.get_or_insert_function(builder.module, _ENTRY, entry.symbol)
        has_failed = cgutils.is_not_null(builder, builder.call(function, [address]))
        with cgutils.if_unlikely(builder, has_failed):
            context.call_conv.return_exc(builder)
        block = Words(context, builder, address)
        found = [block.read(kind) for kind in returns]
        if len(found) > 1:
            return context.make_tuple(builder, signature.return_type, found)
        return found[0] if found else context.get_dummy_value()

    return _EntryType(entry)


typeof_impl.register(EntryPoint)(lambda entry, _: _type_of_entry(entry))


@typeof_impl.register(FunctionType)
def _type_of_function(function: FunctionType, _: Any) -> Any:
    mark = getattr(function, MARK, None)
    if mark is formula:
        sets.declare(function)
        cpu_target.typing_context.refresh()
    elif mark:
        return numba.typeof(_dispatcher(function, is_inlined=mark is inlined))
    return None


@functools.cache
def _dispatcher(function: Callable[..., Any], is_inlined: bool) -> Any:
    """Numba would compile it afresh for each constant and each width of int that it is passed."""
    dispatcher = numba.njit(forceinline=is_inlined, **_OPTIONS)(function)
    find_version = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        is_int = isinstance(kind, types.Integer) and kind != types.uint64
        return types.int64 if is_int else types.unliteral(kind)

    dispatcher.get_call_template = lambda args, kws: find_version(tuple(map(widened, args)), kws)
    return dispatcher


type_callable(arrays.bit_count)(lambda context: lambda word: types.int64)
lower_builtin(arrays.bit_count, types.uint64)(lambda _, builder, __, words: builder.ctpop(*words))
