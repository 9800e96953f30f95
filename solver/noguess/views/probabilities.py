"""Each cell's chance of a mine as a record, and as a heat map with advice."""

from typing import Any

import numpy as np

from noguess.model.position import cells_where
from noguess.model.shape import Cell
from noguess.probability.probabilities import Probabilities, rows_of
from noguess.views.depict import of_chances
from noguess.views.terminal import text_of
from noguess.views.words import counted, named

_MOST_NAMED = 12


def fields_of(found: Probabilities) -> dict[str, Any]:
    keys = ("safe_cells", "mine_cells", "wrong_flags")
    return {"probabilities": rows_of(found)} | {key: sorted(getattr(found, key)) for key in keys}


def describe(found: Probabilities, colour: bool, name: str) -> str:
    return "\n".join([f"{name}:", text_of(of_chances(found), colour), *_advice(found)])


def _advice(found: Probabilities) -> list[str]:
    lines = [f"Wrong flags: {_some(found.wrong_flags)}"] if found.wrong_flags else []
    if found.safe_cells:
        return [f"Safe: {_some(found.safe_cells)}", *lines]
    least = float(np.fmin.reduce(found.array, axis=None, initial=1))
    if least == 1:
        return ["Every safe cell is open."]
    safest = cells_where(found.position, np.isclose(found.array, least, rtol=1e-9, atol=0))
    return [f"No cell is safe. The least risk is {100 * least:.3g}%, at {_some(safest)}"]


def _some(cells: frozenset[Cell]) -> str:
    rest = len(cells) - _MOST_NAMED
    more = f" and {counted(rest, 'more cell')}" if rest > 0 else ""
    return named(sorted(cells)[:_MOST_NAMED]) + more
