"""Stops Numba once it has LLVM's text for a function.

Numba would optimise each kernel, with all that it calls, and make machine code that nothing runs;
then do so again for its caller, and so on up. `machine` does it once, which halves the wait. This
leans on private names of Numba's, but safely: without them, compiling is only slower.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_SKIPPED = ("_optimize_final_module", "_finalize_final_module", "_ensure_finalized")


class _Part(JITCodeLibrary):
    """Code that can be linked into other code, but cannot be run."""

    def _optimize_final_module(self) -> None:
        """Left for `machine`."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()  # This links in the parts that it calls.
        return 0  # As Numba says of any function that Python cannot call.

    @property
    def codegen(self) -> Any:
        return _WithoutMemory(super().codegen)


class _WithoutMemory:
    """A code generator that does not write a part's environment into machine code: it has none."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None:
        """Kernels hold no Python objects, so they never read it."""


class PartCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        if library is None and all(hasattr(JITCodeLibrary, name) for name in _SKIPPED):
            library = _Part(target.codegen(), "part")
        super().__init__(typing, target, library, *others)
