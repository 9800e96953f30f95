"""An engine in memory of its own, lent for some calls and then kept for the next."""

import ctypes
import functools
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from noguess.binding.structs import Struct
from noguess.engine.interface import (
    BAD_INPUT,
    CLASH,
    ENGINE,
    GO_ON,
    NO,
    NO_QUESTION,
    NO_ROOM,
    NOTHING_FITS,
    OK,
    STOP,
    UNSET,
)
from noguess.engine.native import library
from noguess.engine.native.blocks import KernelError, address_in
from noguess.model.deadline import Deadline
from noguess.model.errors import ClashError, GaveUpError, InputError, NoGuessError, TangleError
from noguess.model.shape import Shape

# It takes a question, a view, the total and room for its answer, as `engine.counting.settling` has
# them. It returns whether any layout fits.
Solver = Callable[[int, NDArray[np.int8], int | None, NDArray[np.int8]], bool]

# Room to count in, beyond what the board needs. Memory that is never touched costs nothing.
_USUAL_ROOM, _MOST_ROOM = 56 << 20, 1 << 30
_LEAST_SIZE, _LARGEST_KEPT = 1 << 16, 256 << 20
_MOST_KEPT = 16
_NO_MEMORY = "There is not enough memory for a board of this size."

_idle: list["Engine"] = []


@functools.cache
def c_function(name: str, arguments: int) -> Callable[..., int]:
    """Every argument fits in a register as wide as a pointer. ctypes releases the GIL meanwhile."""
    function = library.load().code[f"noguess_{name}"]
    function.argtypes = [ctypes.c_void_p] * arguments
    function.restype = ctypes.c_size_t if name in ("open", "workspace_size") else ctypes.c_int
    return function


class Engine:
    """Use it in a `with`, on one thread. What a call leaves in its memory lasts until the next."""

    _shape: Shape
    _deadline: Deadline
    _solver: Solver | None

    def __init__(self, size: int) -> None:
        self._error: BaseException | None = None
        listener = self._listen()
        next(listener)
        self._callback: Any = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(listener.send)
        self._open_up_to(size)

    @classmethod
    def lent(cls, shape: Shape, deadline: Deadline, solver: Solver | None = None) -> "Engine":
        """A deadline that `is_for_each` restarts whenever a call finishes a board or a step."""
        size = c_function("workspace_size", 2)(shape.width, shape.height) + _USUAL_ROOM
        try:
            engine = _idle.pop()
        except IndexError:
            engine = cls(size)
        else:
            if len(engine._memory) < size:
                engine._open_up_to(size)
        engine._shape, engine._deadline, engine._solver = shape, deadline, solver
        return engine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """It is kept only after an orderly end.

        Ctrl-C can leave an error pending. And when the garbage collector closes a generator that
        holds an engine, it closes the engine's listener too.
        """
        self._solver = None
        is_sound = error is None or isinstance(error, NoGuessError)
        if is_sound and len(self._memory) <= _LARGEST_KEPT and len(_idle) < _MOST_KEPT:
            _idle.append(self)
        else:  # Its callback holds it in a cycle, for which so much memory should not wait.
            del self._memory, self.state

    def call(
        self, function: str | Callable[..., Any], *arguments: Any, may_grow: bool = True
    ) -> Any:
        """A call of `engine.calls` by name, whose status is OK or NO; or any other entry point."""
        self._done, self.state["has_solver"] = 0, self._solver is not None
        try:
            if not isinstance(function, str):
                given = (_word_for(it) if isinstance(it, Struct) else it for it in arguments)
                return function(self.state, *given)
            words = map(_word_for, (self.state, *arguments))
            if (status := c_function(function, 1 + len(arguments))(*words)) in (OK, NO):
                return status
        except KernelError:
            pass
        if self.state["code"] != NO_ROOM or not may_grow:
            raise self._failure()
        try:
            self._open(len(self._memory) + _MOST_ROOM)
        except MemoryError:
            raise self._failure() from None
        return self.call(function, *arguments, may_grow=False)

    def array_at(self, address: Any, count: Any, dtype: Any) -> NDArray[Any]:
        """One that the last call left in the workspace."""
        return np.frombuffer(
            self._memory, dtype, int(count), int(address) - address_in(self._memory)
        )

    def _open_up_to(self, size: int) -> None:
        """Most calls need far less than they are offered, so take less if memory is short."""
        while size >= _LEAST_SIZE:
            with suppress(MemoryError):
                return self._open(size)
            size //= 2
        raise MemoryError(_NO_MEMORY)

    def _open(self, size: int) -> None:
        self._memory = np.empty(size, np.uint8)
        address = c_function("open", 2)(address_in(self._memory), size)
        self.state = self.array_at(address, 1, ENGINE).reshape(())
        self.state["tag"] = library.INSTRUCTIONS.index(library.load().instructions)
        self.state["stop"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _listen(self) -> Generator[int, object, None]:
        """The callback, which must catch every exception, since none can cross the engine.

        A pending Ctrl-C is raised as soon as Python code runs, which in a function is before any
        `try` has begun. A generator resumes inside its `try`.
        """
        reply = GO_ON
        while True:
            try:
                while True:
                    yield reply
                    reply = self._reply()
            except GeneratorExit:
                return
            except BaseException as error:
                self._error, reply = error, STOP

    def _reply(self) -> int:
        state = self.state
        question, state["question"] = int(state["question"]), NO_QUESTION
        if state["done"] != self._done and self._deadline.is_for_each:
            # The next board has had no time yet, if there is one at all, so it cannot be late.
            self._done = int(state["done"])
            self._deadline.restart()
            self._deadline.check_cancelled()
        else:
            self._deadline.check()
        if question == NO_QUESTION or self._solver is None:
            return GO_ON
        view, answer = (
            self.array_at(state[at], self._shape.size, np.int8) for at in ("view", "answer")
        )
        mines = None if state["mines"] == UNSET else int(state["mines"])
        return GO_ON if self._solver(question, view, mines, answer) else NOTHING_FITS

    def _failure(self) -> BaseException:
        """Why the last call failed.

        It is not raised here: a frame that holds its own exception is a cycle, and this one would
        keep the whole workspace until the garbage collector came.
        """
        state, error, self._error = self.state, self._error, None
        message = state["text"][: int(state["length"])].tobytes().decode()
        if error and not (isinstance(error, GaveUpError) and state["status"] == BAD_INPUT):
            return error
        if state["code"] == CLASH:
            clash = ClashError(message)
            if state["cell_count"]:
                clash.clues = tuple(
                    self._shape.cells(self.array_at(state["cells"], state["cell_count"], np.int32))
                )
            clash.uses_total = bool(state["uses_total"])
            return clash
        if state["code"] == NO_ROOM:  # As bad input, it had no room even to set up.
            return MemoryError(_NO_MEMORY) if state["status"] == BAD_INPUT else TangleError(message)
        if state["status"] == BAD_INPUT:
            return InputError(message)
        return RuntimeError(message or "The engine failed a check of its own.")


def _word_for(argument: Any) -> int | None:
    if isinstance(argument, Struct):
        return address_in(argument.fields)
    return address_in(argument) if isinstance(argument, np.ndarray) else argument
