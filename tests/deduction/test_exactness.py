"""A wrong verdict is the worst fault: every engine against the definition, and each other."""

import numpy as np
import pytest

import noguess
import oracle
from judges import assert_all_agree, sat_undecided
from noguess import Board
from noguess.deduction import prover
from noguess.deduction.knowledge import Knowledge
from noguess.deduction.prover import Prover
from noguess.model.deadline import Deadline
from noguess.model.shape import shape_of
from tuning import tuned


def assert_match_definition(cases):
    boards = [Board.from_array(numbers < 0, start) for numbers, start in cases]
    expected = [oracle.play(numbers, start) for numbers, start in cases]
    assert_all_agree(boards, expected)
    for board, undecided in zip(boards, expected, strict=True):
        assert sat_undecided(board) == undecided, board


@pytest.mark.parametrize(
    ("height", "width"), [(1, 1), (1, 2), (1, 3), (1, 8), (7, 1), (2, 2), (2, 4), (3, 3)]
)
def test_every_layout_from_every_start(height, width):
    assert_match_definition(
        [
            (numbers, start)
            for mines in range(height * width)
            for numbers in oracle.every_layout(height, width, mines)
            for start in sorted(oracle.cells_of(numbers >= 0))
        ]
    )


@pytest.mark.parametrize(
    ("height", "width", "counts", "start"),
    [
        (3, 4, range(12), (0, 0)),
        (6, 2, range(12), (2, 1)),
        (4, 4, (3, 4), (0, 1)),
        (4, 5, (4,), (0, 0)),
    ],
)
def test_every_layout_from_one_start(height, width, counts, start):
    layouts = (numbers for mines in counts for numbers in oracle.every_layout(height, width, mines))
    assert_match_definition([(numbers, start) for numbers in layouts if numbers[start] >= 0])


@pytest.mark.parametrize("spec", ["5x5/6", "7x3/7", "5x4/9"])
def test_openings_where_the_total_often_matters(spec):
    layouts = noguess.random_layouts(spec, 300, start=(0, 0), seed=1)
    assert_match_definition([(numbers, (0, 0)) for numbers in oracle.numbers_of(layouts)])


@pytest.mark.parametrize(
    ("spec", "count"),
    [
        ("9x9/10", 600),
        ("8x8/14", 900),
        ("7x7/20", 400),
        ("6x6/26", 200),
        ("16x16/20", 100),
        ("16x16/50", 200),
        ("30x16/99", 200),
        ("32x3/18", 300),
        ("32x32/170", 40),
        ("2x60/14", 200),
        ("1x64/5", 100),
        ("64x64/600", 10),
        ("90x4/50", 100),
        ("70x70/900", 10),
    ],
)
def test_engines_agree_on_random_boards(spec, count):
    boards = []
    for seed, start in enumerate([(0, 0), None]):
        layouts = noguess.random_layouts(spec, count // 2, start=start, seed=seed)
        centre = (layouts.shape[1] // 2, layouts.shape[2] // 2)
        boards += [Board.from_array(layout, start or centre) for layout in layouts]
    assert_all_agree(boards, [sat_undecided(board) for board in boards])


@pytest.mark.parametrize("spec", ["8x8/14", "12x7/22", "30x16/99"])
def test_kernels_agree_on_rare_endgames(spec):
    """A fault in the search for the total can show on as few as one board in a thousand."""
    layouts = noguess.random_layouts(spec, 30_000, start=(3, 3), seed=5)
    verdicts = noguess.verify_many(layouts, (3, 3))
    with tuned("table"):
        assert np.array_equal(verdicts.no_guess, noguess.verify_many(layouts, (3, 3)).no_guess)


def test_a_budget_of_zero_really_leaves_it_to_sat(monkeypatch):
    calls, prove = [], Prover.all_proved
    monkeypatch.setattr(Prover, "all_proved", lambda *args: calls.append(args) or prove(*args))
    board = Board.from_rows(["..*", "..."], start=(0, 0))
    for name, asks_sat in (("table", False), ("counting", False), ("cases", False), ("SAT", True)):
        with tuned(name):
            assert (noguess.verify(board).outcome, bool(calls)) == ("needs-guess", asks_sat)


@pytest.mark.parametrize("engine", ["fast", "sat"])
def test_the_total_is_used_among_many_fifty_fifties(engine):
    """Sixty sealed pairs, and one walled-in cell that only counting shows to be safe."""
    # Under a lid of three mines, no clue tells the two cells of the middle column apart.
    pair = [".....", ".....", ".***.", ".....", "..*.."]
    end = ["...", "...", "...", ".**", ".*."]
    board = Board.from_rows([left * 60 + right for left, right in zip(pair, end, strict=True)])
    verdict = noguess.verify(board, (0, 0), engine=engine)
    assert verdict.undecided == {(row, 5 * n + 2) for row in (3, 4) for n in range(60)}
    assert verdict.position.rows[4][-1] == "3"


@pytest.mark.parametrize("mines", [5, 6, 8])
def test_the_prover_passes_a_slow_total_to_counting(monkeypatch, mines):
    position = noguess.Position(["2H3H2", "HHHHH", "2H3H2", "HHHHH"], mines)
    knowledge = Knowledge.of(shape_of(position), position.numbers.ravel(), mines, Deadline(60))

    def proofs():
        return Prover(Deadline(60)).prove(knowledge.clues.values(), knowledge.undecided, mines)

    by_sat = proofs()
    monkeypatch.setattr(prover, "PATIENCE", -1)
    monkeypatch.setattr("noguess.deduction.prover.prove_by_total", lambda *args: args[-1].check())
    assert proofs() == by_sat
    assert bool(by_sat) == (mines != 6)


@pytest.mark.parametrize(("height", "width"), [(2, 8), (8, 2), (3, 6)])
def test_no_layout_is_dropped_for_a_chain_of_swaps_that_is_no_twin(height, width):
    """The table kernel knows of no such chains, so it plays these layouts out."""
    cells = height * width
    layouts = (np.arange(0, 1 << cells, 2)[:, None] >> np.arange(cells) & 1).astype(bool)
    layouts = layouts.reshape(-1, height, width)
    with tuned("table"):
        expected = noguess.verify_many(layouts, (0, 0)).no_guess
    assert np.array_equal(noguess.verify_many(layouts, (0, 0)).no_guess, expected)
