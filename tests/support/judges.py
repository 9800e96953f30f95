"""Every way that noguess has of reaching a verdict."""

import numpy as np

import noguess
from noguess.deduction.fast import FastEngine, Tuning, frame_of
from noguess.engine import status
from noguess.model.board import words_of
from noguess.model.deadline import Deadline
from noguess.model.packing import unpack
from oracle import cells_of

TUNINGS = {
    "vector": Tuning(),
    "table": Tuning(vectors=False),
    "vector, then table": Tuning(vector_budget=0),
    "SAT fallback": Tuning(vector_budget=0, table_budget=0),
    "short searches": Tuning(vector_budget=5, table_budget=5),
}


def assert_all_agree(boards, expected):
    """`expected` has the undecided cells of each board, and the boards are all of one shape."""
    shape = boards[0]._shape
    layouts = np.stack([words_of(board) for board in boards])
    starts = np.array([shape.number(board.start) for board in boards], np.int32)
    wanted = [status.NEEDS_GUESS if undecided else status.NO_GUESS for undecided in expected]
    for name, tuning in TUNINGS.items():
        statuses = FastEngine(shape, tuning).screen(layouts, starts, Deadline(60))
        for board, found, right in zip(boards, statuses, wanted, strict=True):
            assert found == right, (name, board)

    for name in ("vector", "short searches"):
        found = FastEngine(shape, TUNINGS[name]).find_undecided(layouts, starts)
        for board, stuck, undecided in zip(boards, unpack(shape, found), expected, strict=True):
            if undecided and (stuck.any() or (name == "vector" and frame_of(shape))):
                assert cells_of(stuck) == undecided, (name, board)

    for name in ("table", "SAT fallback", "short searches"):
        engine = FastEngine(shape, TUNINGS[name])
        for board, start, undecided in zip(boards, starts, expected, strict=True):
            outcome, stuck = engine.play(words_of(board), start, Deadline(60))
            assert outcome == ("needs-guess" if undecided else "no-guess"), (name, board)
            if undecided:
                assert cells_of(stuck.reshape(shape.height, -1)) == undecided, (name, board)


def sat_undecided(board):
    verdict = noguess.verify(board, engine="sat")
    assert verdict.outcome == ("needs-guess" if verdict.undecided else "no-guess")
    return verdict.undecided
