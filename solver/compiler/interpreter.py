"""Runs kernels as plain Python, for a debugger. It is slow, but it checks every index.

with interpreted():
    pdb.runcall(noguess.generate, "5x5/3", seed=1)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import numpy as np

from compiler.units import Entry, entries_in, first_kind
from noguess.engine.cells import Frame
from noguess.engine.marks import EntryPoint
from noguess.engine.native.blocks import Block


@contextmanager
def interpreted() -> Iterator[None]:
    entries_in([])  # Which imports every case.
    with mock.patch.object(EntryPoint, "__call__", _call), np.errstate(over="ignore"):
        yield


def _call(entry: Entry, *arguments: Any) -> Any:
    given = [_as_compiled(each) for each in arguments]
    cases = (case for case in entry.cases if first_kind(case) is type(given[0]))
    return next(cases, entry).function(*given)


def _as_compiled(value: Any) -> Any:
    """Compiled code widens each integer that it loads to 64 bits. NumPy would keep it narrow."""
    if isinstance(value, Block):
        return _as_compiled(value.values)
    if isinstance(value, np.ndarray):
        return value.view(_Array)
    if isinstance(value, np.void):
        return _Record(value)
    if isinstance(value, tuple) and hasattr(value, "_make") and not isinstance(value, Frame):
        return value._make(map(_as_compiled, value))
    return value.item() if isinstance(value, np.generic) and value.dtype != np.uint64 else value


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, at: Any) -> Any:
        return _as_compiled(super().__getitem__(_as_index(at)))

    def __setitem__(self, at: Any, value: Any) -> None:
        value = value.fields if isinstance(value, _Record) else value
        super().__setitem__(_as_index(at), np.asarray(value).astype(self.dtype))

    def __iter__(self) -> Iterator[Any]:
        return (self[at] for at in range(len(self)))


def _as_index(at: Any) -> Any:
    """To NumPy a bool is a mask. To a kernel it is 0 or 1."""
    if isinstance(at, tuple):
        return tuple(map(_as_index, at))
    return int(at) if isinstance(at, bool | np.bool_) else at


class _Record:
    def __init__(self, fields: np.void) -> None:
        vars(self)["fields"] = fields

    def __getattr__(self, name: str) -> Any:
        return _as_compiled(self.fields[name])

    def __setattr__(self, name: str, value: Any) -> None:
        self.fields[name] = value
