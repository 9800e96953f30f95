"""From LLVM's text to an object file for some processor. It needs only llvmlite."""

import enum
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


class Effort(enum.Enum):
    """Most of the optimiser's time would go on the logic within formulas, for a few percent."""

    SMALL = enum.auto()  # Loops stay as they were written.
    QUICK = enum.auto()  # Formulas are inlined only after the optimiser has run.
    THOROUGH = enum.auto()


def compiled(
    text: str, suffix: str, frame: Frame | None, processor: Processor, effort: Effort
) -> bytes:
    """A unit's object file. It needs no C library: its loops are not made calls of `memset`."""
    text = re.sub(r"^(define .*) \{$", r'\1 nounwind "no-builtins" {', text, flags=re.MULTILINE)
    module, operations = modules_in_frame(text, suffix, frame, processor)
    entries = [each.name for each in module.functions if each.name.startswith("kernel_")]
    if effort is Effort.QUICK:
        optimise(module, processor)
    module.link_in(operations)
    keep_only(module, entries)
    if effort is Effort.QUICK:
        run_passes(module, "always_inliner sroa simplify_cfg global_dead_code_eliminate")
    else:
        optimise(module, processor, is_small=effort is Effort.SMALL)
    return object_file(module, processor)


def modules_in_frame(
    text: str, suffix: str, frame: Frame | None, processor: Processor
) -> tuple[Any, Any]:
    """A unit, with the suffix after the names of its entry points; and its operations on sets."""
    for symbol in re.findall(r"^define .*@(kernel_\w+)", text, re.MULTILINE):
        text = text.replace(f"@{symbol}(", f"@{symbol}{suffix}(")
    text, operations = (
        vectors.in_frame(text, frame, processor.register_bits) if frame else (text, "")
    )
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


def optimise(module: Any, processor: Processor, is_small: bool = False) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=2 if is_small else 3)
    tuning.loop_vectorization = tuning.loop_unrolling = not is_small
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
