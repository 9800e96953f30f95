"""Compiles a function that only kernels call as far as LLVM's text, and no further.

Numba would optimise each such function, with all that it calls, and make machine code that nothing
runs; then do so again for its caller, and so on up. Doing it only once halves the wait.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_SKIPPED = ("_optimize_final_module", "_finalize_final_module", "get_pointer_to_function")


class _Part(JITCodeLibrary):
    """Code that can be linked into other code, but cannot be run."""

    def _optimize_final_module(self) -> None:
        """The entry point does it."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0  # As Numba says of any function that Python cannot call.

    @property
    def codegen(self) -> Any:
        return _WithoutMemory(self._codegen)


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
        # These are not Numba's promised names. Without them, compiling is only slower.
        if library is None and all(hasattr(JITCodeLibrary, name) for name in _SKIPPED):
            library = _Part(target.codegen(), "part")
        super().__init__(typing, target, library, *others)
