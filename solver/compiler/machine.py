"""From LLVM's text to an object file for some processor. It needs only llvmlite."""

import functools
import re
from collections.abc import Container
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from compiler import vectors
from noguess.engine.cells import Frame

llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
llvm.initialize_native_asmparser()


class Processor(NamedTuple):
    triple: str
    cpu: str
    features: str
    register_bits: int


def compiled(text: str, frame: Frame | None, processor: Processor, is_thorough: bool) -> bytes:
    """A unit's object file. It needs no C library: its loops are not made calls of `memset`.

    Most of the optimiser's time would go on the logic within formulas, for a gain of a few percent.
    So unless it `is_thorough`, formulas are inlined only after it has run.
    """
    text = re.sub(r"^(define .*) \{$", r'\1 nounwind "no-builtins" {', text, flags=re.MULTILINE)
    module, operations = modules_in_frame(text, frame, processor)
    entries = [each.name for each in module.functions if each.name.startswith("noguess_")]
    if not is_thorough:
        optimise(module, processor)
    module.link_in(operations)
    keep_only(module, entries)
    if is_thorough:
        optimise(module, processor)
    else:
        run_passes(module, "always_inliner sroa simplify_cfg global_dead_code_eliminate")
    return object_file(module, processor)


def modules_in_frame(text: str, frame: Frame | None, processor: Processor) -> tuple[Any, Any]:
    """A unit, with the frame's name after those of its entry points; and its operations on sets."""
    operations = ""
    if frame:
        for symbol in re.findall(r"^define .*@(noguess_\w+)", text, re.MULTILINE):
            text = text.replace(f"@{symbol}(", f"@{symbol}.{frame}(")
        text, operations = vectors.in_frame(text, frame, processor.register_bits)
    return module_of(text, processor), module_of(operations, processor)


def module_of(text: str, processor: Processor) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = processor.triple, str(_machine(processor).target_data)
    module.verify()
    return module


def keep_only(module: Any, names: Container[str]) -> None:
    """Make all else internal, so that it can be inlined into its one caller, or dropped."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in names:
            value.linkage = "internal"


def optimise(module: Any, processor: Processor, level: int = 3, grows_loops: bool = True) -> None:
    """With `grows_loops`, they are unrolled and vectorised."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.loop_unrolling = grows_loops
    tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(_machine(processor), tuning)
    builder.getModulePassManager().run(module, builder)


def run_passes(module: Any, names: str) -> None:
    """Run some of LLVM's passes that are the same for every processor."""
    passes = llvm.create_new_module_pass_manager()
    for name in names.split():
        getattr(passes, f"add_{name}_pass")()
    any_machine = llvm.Target.from_default_triple().create_target_machine()
    passes.run(module, llvm.create_pass_builder(any_machine, llvm.create_pipeline_tuning_options()))


def object_file(module: Any, processor: Processor) -> bytes:
    code: bytes = _machine(processor).emit_object(module)
    return code


@functools.cache
def _machine(processor: Processor) -> Any:
    family = llvm.Target.from_triple(processor.triple)
    is_wasm = processor.triple.startswith("wasm")
    options = {"reloc": "default" if is_wasm else "pic", "codemodel": "small", "opt": 2}
    return family.create_target_machine(processor.cpu, processor.features, **options)
