"""From LLVM's text for several entry points to one WebAssembly module.

The text must have been made with NUMBA_CPU_NAME=generic, so that it asks for no other processor.
"""

import subprocess
import tempfile
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from noguess.kernels.compiler.machine import ENTRY

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
_STACK_BYTES = 1 << 18


def module_of(texts: Mapping[str, str], vectorised: Container[str] = ()) -> bytes:
    """A module that exports each text's entry under its name, its `memory` and `__heap_base`.

    It imports `env.sqrt`. Kernels that several entries call are in it once. The module is
    downloaded, so loops are left as they were written, but in the entries that are `vectorised`.
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(_object_file(texts, vectorised))
        options = ["--no-entry", "--strip-all", "--compress-relocations", "--allow-undefined"]
        options += ["--stack-first", "-z", f"stack-size={_STACK_BYTES}"]
        options += [f"--export={name}" for name in (*texts, "__heap_base")]
        command = ["wasm-ld", *options, "kernels.o", "-o", "-"]
        return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def _object_file(texts: Mapping[str, str], vectorised: Container[str]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine("", _FEATURES, opt=2)
    whole = None
    for name, text in texts.items():
        part = llvm.parse_assembly(text.replace(ENTRY, name))
        part.triple, part.data_layout = _TRIPLE, str(machine.target_data)
        if name in vectorised:
            _optimise(part, [name], machine, vectorises=True)
        if whole is None:
            whole = part
        else:
            whole.link_in(part)
    _optimise(whole, texts, machine, vectorises=False)
    code: bytes = machine.emit_object(whole)
    return code


def _optimise(module: Any, entries: Container[str], machine: Any, vectorises: bool) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = vectorises
    tuning.slp_vectorization = tuning.loop_unrolling = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
