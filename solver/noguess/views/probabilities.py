"""Each cell's chance of a mine as a record, and as a heat map with advice."""

from typing import Any

import numpy as np

from noguess.model.position import cells_where
from noguess.probability.probabilities import Probabilities, rows_of
from noguess.views.depict import of_chances
from noguess.views.terminal import text_of
from noguess.views.words import FLAGS_WOULD_HELP, some_named


def fields_of(found: Probabilities) -> dict[str, Any]:
    keys = ("safe_cells", "mine_cells", "wrong_flags")
    return {"probabilities": rows_of(found)} | {key: sorted(getattr(found, key)) for key in keys}


def describe(found: Probabilities, flags_would_help: bool, colour: bool, name: str) -> str:
    advice = _advice(found) + [FLAGS_WOULD_HELP] * flags_would_help
    return "\n".join([f"{name}:", text_of(of_chances(found), colour), *advice])


def _advice(found: Probabilities) -> list[str]:
    lines = [f"Wrong flags: {some_named(found.wrong_flags)}"] if found.wrong_flags else []
    if found.safe_cells:
        return [f"Safe: {some_named(found.safe_cells)}", *lines]
    least = float(np.fmin.reduce(found.array, axis=None, initial=1))
    if least == 1:
        return ["Every safe cell is open."]
    safest = cells_where(found.position, np.isclose(found.array, least, rtol=1e-9, atol=0))
    return [f"No cell is safe. The least risk is {100 * least:.3g}%, at {some_named(safest)}"]
