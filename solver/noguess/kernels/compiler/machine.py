"""From LLVM's text to an object file, and from that to a function. It needs only llvmlite."""

import ctypes
import functools
import os
from collections.abc import Callable
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm

ENTRY = "noguess_entry"  # The one symbol of an object file, as `int entry(uint64_t *block)`.

# A symbol that the loader cannot find ends the process, so code may call only what C always has.
_C_LIBRARY = {"memcpy", "memmove", "memset", "sqrt", "exp", "log", "pow"}
_engines: list[Any] = []  # Each owns the memory that its function runs in.


class CannotLoadError(Exception):
    """This platform cannot run a kernel without Numba."""


class Target(NamedTuple):
    """What to make machine code for, and with what."""

    triple: str
    cpu: str = ""
    features: str = ""
    compiler: str = llvmlite.__version__


@functools.cache
def this_processor() -> Target:
    """The processor that we run on, or the one that Numba's own settings name."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        try:
            features = "" if cpu == "generic" else llvm.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM cannot tell on every platform.
            features = ""
    return Target(llvm.get_process_triple(), cpu or llvm.get_host_cpu_name(), features)


def object_file(text: str, target: Target) -> bytes:
    """Optimise a module that defines ENTRY, and return it as machine code."""
    if target != this_processor():
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
    machine, module = _machine(target), llvm.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    # Whatever is internal can be inlined into its one caller, or dropped.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    for value in (*module.functions, *module.global_variables):
        is_known = value.name.startswith("llvm.") or value.name in _C_LIBRARY
        if value.is_declaration and not is_known:
            raise CannotLoadError(f"it needs {value.name}")
    code: bytes = machine.emit_object(module)
    return code


def load(code: bytes, target: Target) -> Callable[[int], int]:
    """The function in an object file. ctypes releases the GIL while it runs."""
    try:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(target))
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        address = engine.get_function_address(ENTRY)
    except (RuntimeError, OSError) as error:
        raise CannotLoadError(error) from error
    if not address:
        raise CannotLoadError("its entry was not found")
    _engines.append(engine)
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(address)


def _machine(target: Target) -> Any:
    options = {}
    if target == this_processor():  # Code that will be loaded anywhere in memory, as a JIT's is.
        is_x86 = target.triple.startswith("x86")
        options = {"jit": True, "codemodel": "jitdefault", "reloc": "static" if is_x86 else "pic"}
    family = llvm.Target.from_triple(target.triple)
    return family.create_target_machine(target.cpu, target.features, opt=3, **options)
