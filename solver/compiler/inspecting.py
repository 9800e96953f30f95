"""Reads a record back from the workspace, for a test or a tool that looks inside the engine."""

from typing import Any

import numpy as np

from noguess.engine.memory import array_at
from noguess.engine.native.blocks import ArrayKind, fields_of, is_record


def record_in(address: int, record: Any) -> Any:
    """Its arrays are the engine's own, so they change as kernels run, and end with the call."""
    values, words = [], array_at(address + 8, 1024, np.int64)  # They follow its tag.
    for kind in fields_of(record).values():
        if isinstance(kind, ArrayKind):
            values.append(array_at(words[0], tuple(words[1 : 1 + kind.dimensions]), kind.dtype))
            words = words[kind.dimensions :]
        elif is_record(kind):
            values.append(record_in(words[0], kind))
        else:
            values.append(words[:1].view(np.float64)[0] if kind is float else kind(words[0]))
        words = words[1:]
    return record._make(values)
