"""Runs the engine as plain Python, for a debugger. It is slow, but it checks every index.

with interpreted():
    pdb.runcall(noguess.generate, "5x5/3", seed=1, workers=1)
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

import numpy as np

from compiler.units import UNITS, Entry, entries_in, first_kind
from noguess.binding import workspace
from noguess.engine import frames, memory
from noguess.engine.cells import Frame
from noguess.engine.interface import ENGINE
from noguess.engine.marks import EntryPoint
from noguess.engine.native.blocks import ArrayKind

_ENTRIES = entries_in(name for unit in UNITS for name in unit.modules)


@contextmanager
def interpreted() -> Iterator[None]:
    with ExitStack() as patches, np.errstate(over="ignore"):
        for owner, name, stand_in in (
            (EntryPoint, "__call__", _call),
            (memory, "_seen_by_kernels", _as_compiled),
            (workspace, "c_function", _c_function),
            (workspace, "_idle", []),  # What those engines hold is laid out for machine code.
        ):
            patches.enter_context(mock.patch.object(owner, name, stand_in))
        yield


def _call(entry: Entry, *arguments: Any) -> Any:
    if entry is frames.is_compiled or entry is frames.best_instructions:
        return entry is frames.is_compiled
    given = [_as_compiled(each) for each in arguments]
    cases = (case for case in entry.cases if first_kind(case) is type(given[0]))
    return next(cases, entry).function(*given)


def _c_function(name: str, _: int) -> Callable[..., Any]:
    (entry,) = (each for each in _ENTRIES if each.name_in_c == f"noguess_{name}")

    def call(first: int, *others: int | None) -> Any:
        if not isinstance(first_kind(entry), ArrayKind):
            return _call(entry, first, *others)
        engine = memory.array_at(first, 1, ENGINE)[0]
        try:
            return _call(entry, engine, *(each or 0 for each in others))
        except RuntimeError:
            if not engine.status:
                raise
            return engine.status

    return call


def _as_compiled(value: Any) -> Any:
    """Compiled code widens each integer that it loads to 64 bits. NumPy would keep it narrow."""
    if isinstance(value, np.void) or (isinstance(value, np.ndarray) and not value.ndim):
        return _Struct(value)
    if isinstance(value, np.ndarray):
        return value.view(_Array)
    is_record = (
        isinstance(value, tuple) and hasattr(value, "_make") and not isinstance(value, Frame)
    )
    if is_record and any(type(field) is np.ndarray for field in value):  # Python's, not a kernel's.
        return value._make(map(_as_compiled, value))
    return value.item() if isinstance(value, np.generic) and value.dtype != np.uint64 else value


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, at: Any) -> Any:
        return _as_compiled(super().__getitem__(_as_index(at)))

    def __setitem__(self, at: Any, value: Any) -> None:
        value = value.fields if isinstance(value, _Struct) else value
        super().__setitem__(_as_index(at), np.asarray(value).astype(self.dtype))

    def __iter__(self) -> Iterator[Any]:
        return (self[at] for at in range(len(self)))


def _as_index(at: Any) -> Any:
    """To NumPy a bool is a mask. To a kernel it is 0 or 1."""
    if isinstance(at, tuple):
        return tuple(map(_as_index, at))
    return int(at) if isinstance(at, bool | np.bool_) else at


class _Struct:
    def __init__(self, fields: Any) -> None:
        vars(self)["fields"] = fields

    def __getattr__(self, name: str) -> Any:
        value = self.fields[name]
        return _as_compiled(value) if value.ndim else value.item()

    def __setattr__(self, name: str, value: Any) -> None:
        self.fields[name] = value

    __getitem__, __setitem__ = __getattr__, __setattr__
