"""The decorators that make kernels, and the steps from a first call to running code."""

import functools
import logging
import os
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from noguess.kernels.compiler import cache, clock
from noguess.kernels.compiler.arguments import Kinds, block_of, results_in

P = ParamSpec("P")
R = TypeVar("R")
Native = Callable[[int], int]  # Takes the address of a block, and returns 0 unless it failed.

# The functions marked `by_class` and `formula` that Numba has yet to be told of.
BY_CLASS: list[Any] = []
FORMULAS: list[Any] = []

# LLVM serves one thread at a time. A fork waits for it, or the child would find it locked for ever.
# Hooks run latest first. This one must come after `logging`'s is registered, or a fork would hold
# that module's lock while it waited here, and the compiler needs it.
_llvm = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_llvm.acquire, after_in_parent=_llvm.release, after_in_child=_llvm.release
    )


class Kernel:
    """A function that is compiled as part of the entry points that call it."""

    def __init__(self, function: Callable[..., Any], is_inlined: bool) -> None:
        self.function, self.is_inlined = function, is_inlined


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that only other kernels call."""
    return cast(Callable[P, R], Kernel(function, is_inlined=False))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Like `kernel`, for a function so small or so hot that a call would cost too much."""
    return cast(Callable[P, R], Kernel(function, is_inlined=True))


def formula(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function from sets of `Cells` to one or several, which never asks what a set holds.

    It is run once, while compiling, and only its operations on the sets become machine code. So it
    may use all of Python to work out which those are, at no cost to the kernel.
    """
    FORMULAS.append(function)
    return function


def by_class(function: Callable[..., R]) -> "functools._SingleDispatchCallable[R]":
    """`functools.singledispatch` for kernels: `register` one for each class of first argument.

    The choice is made while compiling, so it costs nothing when the kernel runs.
    """
    BY_CLASS.append(dispatching := functools.singledispatch(function))
    return dispatching


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a kernel that Python calls. It runs without the GIL.

    A version of it is compiled for each mix of argument types, when that is first used. `arguments`
    says what it can take and return.
    """
    versions: dict[Kinds, Native] = {}
    returns = function.__annotations__["return"]

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        block, kinds = block_of(arguments)
        native = versions.get(kinds) or versions.setdefault(kinds, _prepare(function, kinds))
        if native(block.buffer_info()[0]):
            raise RuntimeError(f"The kernel {function.__name__} failed one of Numba's checks.")
        return results_in(block, returns)

    return cast(Callable[P, R], call)


def _prepare(function: Callable[..., Any], kinds: Kinds) -> Native:
    """Load or compile in another thread, since LLVM is deaf to Ctrl-C for seconds on end."""
    outcome: list[Native | Exception] = []

    def work() -> None:
        try:
            with _llvm:
                outcome.append(_load_or_compile(function, kinds))
        except Exception as error:
            outcome.append(error)

    thread = threading.Thread(target=work, name="noguess-compiler", daemon=True)
    with clock.stopped():
        thread.start()
        thread.join()
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def _load_or_compile(function: Callable[..., Any], kinds: Kinds) -> Native:
    from noguess.kernels.compiler import machine

    target = machine.this_processor()
    name = cache.name_for(function, kinds, target)
    try:
        if name is None or (code := cache.read(name)) is None:
            folder = cache.writable_folder()
            wait = "the first time only" if folder else f"in every run, {cache.NO_FOLDER}"
            _say(f"Compiling for this processor. This takes some seconds, {wait}.")
            from noguess.kernels.compiler import translation

            code = machine.object_file(translation.llvm_text(function, kinds), target)
            try:
                if folder and name:
                    cache.write(folder, name, code)
            except OSError as error:
                _say(f"Cannot keep the compiled code in {folder}: {error.strerror}. {cache.ADVICE}")
        return machine.load(code, target)
    except machine.CannotLoadError as error:
        _say(f"Compiled code cannot be loaded here ({error}), so every run compiles it again.")
        from noguess.kernels.compiler import translation

        return translation.called_by_numba(function, kinds)


def _say(why_we_wait: str) -> None:
    logging.getLogger("noguess").info(why_we_wait)
