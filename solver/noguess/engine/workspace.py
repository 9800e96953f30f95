"""The engine's memory, and its line to the host.

A call takes what it needs from the bottom of the workspace up, and the next call begins again from
the bottom. Nothing is ever freed by itself.

A call that cannot go on notes why, and raises. No kernel catches that, so the host gets the status.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import (
    BAD_INPUT,
    BUG,
    GAVE_UP,
    INVALID,
    NO_PROBLEM,
    NO_ROOM,
    OK,
    STOPPED,
    Engine,
)
from noguess.engine.marks import entry_point, inlined
from noguess.engine.memory import array_at, bytes_in, call_host, placed_at, words_of
from noguess.engine.messages import say, unsay
from noguess.engine.status import STEPS_PER_CALL

Record = TypeVar("Record", bound=tuple[Any, ...])


@inlined
def begin(engine: Engine) -> None:
    """Every call begins with this, or with `begin_afresh`."""
    engine.status, engine.code = OK, NO_PROBLEM
    engine.uses_total = engine.cell_count = engine.needed_solver = 0
    engine.done = engine.candidates = 0
    unsay(engine)


@entry_point
def begin_afresh(engine: Engine) -> None:
    begin(engine)
    engine.top, engine.maker, engine.work = engine.bottom, 0, 0


@entry_point
def reserve(engine: Engine, size: int, is_cleared: bool) -> int:
    """The address of so many bytes. They begin a cache line, so that no vector straddles two."""
    address, size = engine.top, (size + 63) // 64 * 64
    if size > engine.end - address:
        unsay(engine)
        say(engine, "The workspace is too small for this. Give noguess_open more memory.")
        fail(engine, BAD_INPUT, NO_ROOM)
    engine.top += size
    words = array_at(address, size // 8, np.int64)
    for at in range(len(words) * is_cleared):
        words[at] = 0
    return int(address)


@inlined
def zeros(engine: Engine, count: int, dtype: Any) -> NDArray[Any]:
    return array_at(reserve(engine, count * bytes_in(dtype), True), count, dtype)


@inlined
def empty(engine: Engine, count: int, dtype: Any) -> NDArray[Any]:
    return array_at(reserve(engine, count * bytes_in(dtype), False), count, dtype)


@inlined
def matrix(engine: Engine, rows: int, columns: int, dtype: Any, is_cleared: bool) -> NDArray[Any]:
    address = reserve(engine, rows * columns * bytes_in(dtype), is_cleared)
    return array_at(address, (rows, columns), dtype)


@inlined
def new(engine: Engine, fields: Record, frame: int = 0) -> Record:
    """Put a new record in the workspace. Only then can it be passed on, or be another's field."""
    return placed_at(keep(engine, words_of(fields), frame), fields)


@entry_point
def keep(engine: Engine, words: NDArray[np.int64], frame: int) -> int:
    """LLVM is told that a record never changes, so it must not see one written: hence this call."""
    address = reserve(engine, 8 * len(words), False)
    kept = array_at(address, len(words), np.int64)
    for at in range(len(words)):
        kept[at] = words[at]
    kept[0] |= frame << 8 | engine.tag
    return address


@inlined
def spend(engine: Engine, steps: int) -> None:
    """Count some work, and now and then ask the host whether to go on."""
    engine.work += steps
    if engine.work >= STEPS_PER_CALL:
        poll(engine)


@entry_point
def poll(engine: Engine) -> None:
    engine.work = 0
    if engine.stop and call_host(engine.stop, engine.context):
        give_up(engine)


@entry_point
def give_up(engine: Engine) -> None:
    """If the input is already known to be bad, that stays the answer."""
    if engine.status == OK:
        unsay(engine)
        say(engine, "Gave up, as it was told to stop.")
        engine.status, engine.code = GAVE_UP, STOPPED
    raise RuntimeError


@entry_point
def fail(engine: Engine, status: int, code: int) -> None:
    """End the call, with what has been said as its message."""
    engine.status, engine.code = status, code
    raise RuntimeError


@inlined
def refuse(engine: Engine, words: str, first: int = 0, second: int = 0, third: int = 0) -> None:
    """Finish a message about bad input, and end the call."""
    say(engine, words, first, second, third)
    fail(engine, BAD_INPUT, INVALID)


@entry_point
def status_of_failure(engine: Engine) -> int:
    if engine.status == OK:
        engine.status = BUG
        unsay(engine)
        say(engine, "This is a bug in noguess, and says nothing about the input. Please report it.")
    return int(engine.status)


@inlined
def callers_array(engine: Engine, address: int, count: int, dtype: Any, name: str) -> NDArray[Any]:
    if not address:
        say(engine, name)
        refuse(engine, " must not be NULL.")
    return array_at(address, count, dtype)


@inlined
def optional_array(address: int, count: int, dtype: Any) -> NDArray[Any]:
    """It is empty if the caller gave NULL."""
    return array_at(address, count if address else 0, dtype)


@inlined
def callers_struct(engine: Engine, address: int, dtype: Any, name: str) -> Any:
    size = callers_array(engine, address, 1, np.int32, name)[0]
    if size != bytes_in(dtype):
        say(engine, name)
        refuse(
            engine,
            "'s size is {}, and should be {}. Initialise it as noguess.h says.",
            size,
            bytes_in(dtype),
        )
    return array_at(address, 1, dtype)[0]
