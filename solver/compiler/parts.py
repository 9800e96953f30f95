"""Stops Numba once it has LLVM's code for a function.

Numba would link each kernel with all that it calls, optimise that, and make machine code that
nothing runs; then do so again for its caller, and so on up. Here each function stays a *part*, and
the parts are linked once. This leans on Numba's private names, which is why its version is pinned.
"""

from collections.abc import Iterable
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.runtime.context import NRTContext


class _Part(JITCodeLibrary):
    """Code that can be linked into other code, but cannot be run."""

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0  # As Numba says of any function that Python cannot call.


def make_only_parts(context: Any) -> None:
    """From now on, this target context of Numba's makes no machine code."""
    context.refresh()  # This compiles Numba's own runtime, which must be whole.
    codegen = context.codegen()
    codegen._library_class = _Part
    codegen.set_env = lambda name, environment: None  # Kernels hold no Python objects.
    # No array owns its memory, so none needs a count of references. Numba's own option for that
    # would forbid a kernel to return an array.
    NRTContext.incref = NRTContext.decref = lambda *_: None


def linked(text: str, parts: Iterable[Any]) -> Any:
    """The module in the text, with these parts and all that they call."""
    module, found = llvm.parse_assembly(text), list(dict.fromkeys(parts))
    for part in found:  # The list grows.
        found += [each for each in dict.fromkeys(part._linking_libraries) if each not in found]
        module.link_in(part._final_module, preserve=True)
    return module
