"""Has Numba translate an entry point, with all that it calls, into LLVM's text."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, typeof_impl

from noguess.kernels.cells import Frame
from noguess.kernels.compiler.arguments import RESULTS, Kind, Kinds
from noguess.kernels.compiler.jit import BY_CLASS, FORMULAS, Kernel, Native
from noguess.kernels.compiler.lowering import CellsType, loaded, lower_formula
from noguess.kernels.compiler.machine import ENTRY
from noguess.kernels.compiler.parts import PartCompiler

# Kernels allocate nothing, so they go without reference counts, which would otherwise cost more
# than the work in small functions. They never divide by zero, so they go without that check too.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PART = {"no_cpython_wrapper": True, "pipeline_class": PartCompiler, **_OPTIONS}
_WORD = ir.IntType(64)

# Numba's functions return a status, and take places for a result and for an exception first.
_C_ENTRY = """
define i32 @{entry}(ptr %block) {{
  %result = alloca i64
  %exception = alloca ptr
  %address = ptrtoint ptr %block to i64
  %status = call i32 {numbas}(ptr %result, ptr %exception, i64 %address)
  ret i32 %status
}}
"""


def llvm_text(function: Callable[..., Any], kinds: Kinds) -> str:
    """A module in which ENTRY runs the function on a block."""
    with _compiling():
        compiled = numba.njit("int64(int64)", **_PART)(_on_block(function, kinds))
    text: str = compiled.inspect_llvm(compiled.signatures[0])
    (name,) = re.findall(r"^define [^@]*(@[^(]*run_on_block[^(]*)\(", text, re.MULTILINE)
    return text + _C_ENTRY.format(entry=ENTRY, numbas=name)


def called_by_numba(function: Callable[..., Any], kinds: Kinds) -> Native:
    """The same function through Numba's own calling, for where an object file cannot be loaded."""
    with _compiling():
        native: Native = numba.njit("int64(int64)", nogil=True, **_OPTIONS)(
            _on_block(function, kinds)
        )
    return native


@contextmanager
def _compiling() -> Iterator[None]:
    # NUMBA_DISABLE_JIT is for the user's own code. Uncompiled, kernels would do other arithmetic.
    disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
    try:
        while BY_CLASS:
            _choose_by_class(BY_CLASS.pop())
        while FORMULAS:
            lower_formula(FORMULAS.pop())
        yield
    finally:
        numba.config.DISABLE_JIT = disabled


def _choose_by_class(dispatching: Any) -> None:
    def choose(*kinds: Any) -> Any:
        chosen = dispatching.dispatch(kinds[0].instance_class)
        return lambda *kinds: chosen(*kinds)

    overload(dispatching, jit_options={"forceinline": True, **_PART}, strict=False)(choose)


@typeof_impl.register(Kernel)
def _type_of_kernel(kernel: Kernel, context: Any) -> Any:
    return numba.typeof(_dispatcher(kernel.function, kernel.is_inlined))


@functools.cache
def _dispatcher(function: Callable[..., Any], is_inlined: bool) -> Any:
    """Numba would compile it afresh for each constant and each width of int that it is passed."""
    dispatcher = numba.njit(forceinline=is_inlined, **_PART)(function)
    find_version = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        is_int = isinstance(kind, types.Integer) and kind != types.uint64
        return types.int64 if is_int else types.unliteral(kind)

    dispatcher.get_call_template = lambda args, kws: find_version(tuple(map(widened, args)), kws)
    return dispatcher


def _on_block(function: Callable[..., Any], kinds: Kinds) -> Native:
    """A function that reads its arguments from a block, and writes its results there."""
    argument_types = types.Tuple([_numba_type(kind) for kind in kinds])
    body = Kernel(function, is_inlined=True)

    @intrinsic
    def read_arguments(typing: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            places = (_place(builder, values[0], at) for at in itertools.count(RESULTS))
            return _read(context, builder, argument_types, places)

        return argument_types(address), emit

    def run_on_block(address: int) -> int:
        _write_results(address, body(*read_arguments(address)))  # type: ignore[operator]
        return 0

    return run_on_block


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, str):
        return getattr(types, kind)
    if isinstance(kind, Frame):
        return CellsType(kind)
    if isinstance(kind[0], np.dtype):
        return types.Array(numba.from_dtype(kind[0]), kind[1], "C")
    return types.BaseTuple.from_types([_numba_type(field) for field in kind[1]], kind[0])


def _place(builder: Any, address: Any, word: int) -> Any:
    return builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [_WORD(word)])


def _read(context: Any, builder: Any, kind: Any, places: Iterator[Any]) -> Any:
    """Emit code that reads one value from the next places of a block, as `arguments` lays it."""
    if isinstance(kind, types.BaseTuple):
        fields = [_read(context, builder, field, places) for field in kind]
        return context.make_tuple(builder, kind, fields)
    if isinstance(kind, CellsType):
        first, *_ = itertools.islice(places, kind.frame.words + 2 * kind.is_torus)
        cells = context.get_value_type(kind)
        return loaded(builder, kind, builder.bitcast(first, cells.as_pointer()))
    word = builder.load(next(places))
    if kind == types.float64:
        return builder.bitcast(word, ir.DoubleType())
    if not isinstance(kind, types.Array):
        return context.cast(builder, word, types.int64, kind)
    shape = [builder.load(next(places)) for _ in range(kind.ndim)]
    strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape):
        strides.insert(0, builder.mul(strides[0], length))
    array = cgutils.create_struct_proxy(kind)(context, builder)
    array.data = builder.inttoptr(word, array.data.type)
    array.itemsize, array.nitems = strides[-1], builder.udiv(strides[0], strides[-1])
    array.shape = cgutils.pack_array(builder, shape)
    array.strides = cgutils.pack_array(builder, strides[1:])
    return builder.load(array._getpointer())  # noqa: SLF001  (Numba's manual has it so.)


@intrinsic
def _write_results(typing: Any, address: Any, results: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        found = [] if results == types.none else [(results, values[1])]
        if isinstance(results, types.BaseTuple):
            found = list(zip(results, cgutils.unpack_tuple(builder, values[1]), strict=True))
        assert len(found) <= RESULTS
        for at, (kind, value) in enumerate(found):
            word = context.cast(builder, value, kind, types.int64)
            builder.store(word, _place(builder, values[0], at))
        return context.get_dummy_value()

    return types.none(address, results), emit
