"""Arguments that only C can pass. What contradicts itself is refused, and no part is dropped."""

import numpy as np
import pytest

from c_calls import Engine, request_for
from noguess.binding.structs import struct
from noguess.engine import interface as c

SIDES = {"width": 3, "height": 1}
NUMBERS = np.array([0, 1, -1], np.int8)
GIVENS = {"numbers": NUMBERS, "givens": np.array([1, 0, 0], np.uint8), "start_row": c.UNSET}
EDGES = {"edges": np.array([0, 2], np.int32), "edge_count": 1}

CASES = {
    "Only a graph has edges": ("check", request_for(None, 0, **SIDES, **EDGES)),
    "leave its row and column unset": (
        "check",
        request_for(None, 0, **SIDES, start_rule=c.RANDOM_START, start_row=0, start_column=0),
    ),
    "cannot have both": ("verify", struct(c.BOARD, **SIDES, **GIVENS, start_column=1), None),
    "The request must not be NULL": ("generate", None, NUMBERS),
    "The numbers must not be NULL": ("generate", request_for(None, 0, **SIDES), None),
    "size is 0, and should be": ("verify", np.zeros(1, c.BOARD), None),
    "workspace is too small": ("check", request_for(None, 0, width=1000, height=1000)),
    "no board to describe": ("describe", struct(c.BOARD), None),
}


@pytest.mark.parametrize("words", CASES)
def test_a_refusal_says_why(words):
    engine, (name, *arguments) = Engine(1_000_000), CASES[words]
    assert getattr(engine, name)(*arguments) == c.BAD_INPUT
    assert words in engine.state["text"][: engine.state["length"]].tobytes().decode()
