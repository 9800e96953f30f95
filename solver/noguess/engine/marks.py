"""The decorators that tell `compiler` what to make of a function."""

import functools
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from noguess.engine.native import blocks, library

P = ParamSpec("P")
R = TypeVar("R")

MARK = "compiled_as"  # The attribute that holds a function's mark.


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that only other kernels call. It is compiled as a part of them."""
    setattr(function, MARK, kernel)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Like `kernel`, for a function so small or so hot that a call would cost too much."""
    setattr(function, MARK, inlined)
    return function


def formula(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function from sets of `Cells` to one or several, which never asks what a set holds.

    It is run once, while compiling, and only its operations on the sets become machine code. So it
    may use all of Python to work out which those are, at no cost to the kernel.
    """
    setattr(function, MARK, formula)
    return function


class EntryPoint(Generic[P, R]):
    """A kernel that has a name in the library, by which Python and other kernels call it."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function, self.cases = function, list["EntryPoint[P, R]"]()
        module = function.__module__.removeprefix("noguess.engine.").replace(".", "_")
        self.symbol = f"kernel_{module}_{function.__name__}"
        self.has_body, self.name_in_c = True, ""

    @functools.cached_property
    def native(self) -> Callable[[int], int]:
        return library.function(self.symbol)

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> R:
        result: R = blocks.call(self.native, self.function, arguments)
        return result


def entry_point(function: Callable[P, R]) -> EntryPoint[P, R]:
    """Mark a kernel that is compiled by itself, for the types in its annotations.

    `binding.blocks` says what those may be. If its first argument has a `frame`, it has a version
    for each frame. No other function need know of frames, so the others are compiled only once.
    """
    return EntryPoint(function)


def by_class(function: Callable[P, R]) -> EntryPoint[P, R]:
    """Mark an entry point with no body, which calls its `case` for the first argument's class."""
    return supplied(function)


def supplied(function: Callable[P, R]) -> EntryPoint[P, R]:
    """Mark an entry point whose body `compiler.dispatch` writes."""
    entry = EntryPoint(function)
    entry.has_body = False
    return entry


def exported(function: Callable[P, R]) -> EntryPoint[P, R]:
    """Mark an entry point that is also a C function, with `noguess_` before its name.

    Its ints have 32 bits there. If it takes an engine and raises, C gets that engine's status.
    """
    entry = EntryPoint(function)
    entry.name_in_c = f"noguess_{function.__name__.rstrip('_')}"
    return entry


def case(of: EntryPoint[Any, R]) -> Callable[[Callable[P, R]], EntryPoint[P, R]]:
    """Mark an entry point that serves as `of` for the class of its own first argument."""

    def register(function: Callable[P, R]) -> EntryPoint[P, R]:
        of.cases.append(entry := EntryPoint(function))
        return entry

    return register
