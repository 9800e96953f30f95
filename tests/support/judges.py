"""Every way that noguess has of reaching a verdict."""

import numpy as np

import noguess
from noguess.deduction.batches import undecided_masks
from noguess.engine.frames import can_be_framed
from noguess.engine.interface import LATTICES
from noguess.model.packed import PackedBoards
from oracle import cells_of
from tuning import TUNINGS, tuned


def fits_a_frame(shape):
    """Whether the vector kernel plays it whole, with any instructions."""
    framed = can_be_framed(LATTICES.index(shape.kind), shape.height, shape.width)
    return framed and max(shape.width, shape.height) <= 32


def assert_all_agree(boards, expected):
    """`expected` has the undecided cells of each board, and the boards are all of one shape."""
    packed = PackedBoards.packing(boards)
    for name in TUNINGS:
        with tuned(name):
            assert_agrees(name, packed, expected)


def assert_agrees(name, packed, expected):
    shape, boards = packed.shape, list(packed)
    if name in ("SAT", "cases"):  # They are slow.
        step = 1 + len(boards) * shape.size // 10_000
        packed, boards, expected = packed[::step], boards[::step], expected[::step]
    verdicts = noguess.verify_many(packed)
    assert not verdicts.gave_up.any(), name
    for board, is_no_guess, undecided in zip(boards, verdicts.no_guess, expected, strict=True):
        assert is_no_guess == (not undecided), (name, board)

    if name in ("vector", "short searches"):
        masks = undecided_masks(packed).reshape(-1, shape.height, shape.width)
        for board, stuck, undecided in zip(boards, masks, expected, strict=True):
            if undecided and (np.any(stuck) or (name == "vector" and fits_a_frame(shape))):
                assert cells_of(stuck) == undecided, (name, board)
    if not name.startswith("vector"):  # A single verdict is always the table kernel's.
        for board, undecided in zip(boards, expected, strict=True):
            verdict = noguess.verify(board)
            assert verdict.outcome == ("needs-guess" if undecided else "no-guess"), (name, board)
            assert verdict.undecided == undecided, (name, board)


def sat_undecided(board):
    verdict = noguess.verify(board, engine="sat")
    assert verdict.outcome == ("needs-guess" if verdict.undecided else "no-guess")
    return verdict.undecided
