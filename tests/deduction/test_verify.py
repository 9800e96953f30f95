import pickle

import numpy as np
import pytest

import noguess
import oracle
from noguess import Board, InputError, Outcome

FIFTY_FIFTY = Board.from_rows(["..*", "..."], start=(0, 0))
SOLVABLE = Board.from_rows(["0001*", "11011", "*1111", "111*1"], start=(0, 1))

both_engines = pytest.mark.parametrize("engine", ["fast", "sat"])


@both_engines
def test_a_no_guess_verdict(engine):
    verdict = noguess.verify(SOLVABLE, engine=engine)
    assert verdict
    assert (verdict.outcome, verdict.start, verdict.starts) == (Outcome.NO_GUESS, (0, 1), None)
    assert verdict.undecided == frozenset()
    assert verdict.position.rows == ("0001F", "11011", "F1111", "111F1")


@both_engines
def test_a_needs_guess_verdict_shows_where_play_stops(engine):
    verdict = noguess.verify(FIFTY_FIFTY, engine=engine)
    assert not verdict
    assert verdict.outcome is Outcome.NEEDS_GUESS
    assert verdict.undecided == {(0, 2), (1, 2)}
    assert verdict.position == noguess.Position(("01H", "01H"), mines=1)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


@both_engines
def test_start_overrides_the_stored_one(engine):
    verdict = noguess.verify(SOLVABLE, (3, 0), engine=engine)
    assert (verdict.outcome, verdict.start) == (Outcome.NEEDS_GUESS, (3, 0))


@both_engines
@pytest.mark.parametrize(("height", "width"), [(1, 6), (3, 3), (2, 5)])
def test_any_start_on_every_tiny_board(height, width, engine):
    for mines in range(height * width):
        for numbers in oracle.every_layout(height, width, mines):
            safe = sorted(oracle.cells_of(numbers >= 0))
            expected = tuple(start for start in safe if not oracle.play(numbers, start))
            verdict = noguess.verify(Board.from_array(numbers < 0), "any", engine=engine)
            assert verdict.starts == expected
            assert verdict.outcome == ("no-guess" if expected else "needs-guess")
            assert verdict.start in (expected[:1] or safe)


@both_engines
@pytest.mark.parametrize("start", [None, "any"])
def test_running_out_of_time_is_never_needs_guess(engine, start):
    board = noguess.generate("1000x1000/5%", start=(0, 0), seed=1, method="reject")
    assert noguess.verify(board, start, engine=engine, timeout=1e-9).outcome is Outcome.GAVE_UP


def test_a_board_that_takes_several_calls_is_finished():
    batch = noguess.generate_many("1000x1000/5%", 1, seed=1, method="reject")
    assert noguess.verify(batch[0])
    assert noguess.verify_many(batch).no_guess.all()


@both_engines
def test_verify_many_equals_verify(engine):
    layouts = noguess.random_layouts("8x8/13", 60, start=(1, 2), seed=1)
    boards = [Board.from_array(layout, (1, 2)) for layout in layouts]
    expected = [noguess.verify(board) for board in boards]
    assert 10 < sum(map(bool, expected)) < 50
    for given, start in [
        (layouts, (1, 2)),
        (np.asfortranarray(layouts.astype(float)), [1, 2]),
        (layouts.astype(int).tolist(), (1, 2)),
        (iter(boards), None),
    ]:
        verdicts = pickle.loads(pickle.dumps(noguess.verify_many(given, start, engine=engine)))
        assert list(verdicts) == expected
        assert [v.undecided for v in verdicts] == [v.undecided for v in expected]
        assert verdicts.no_guess.tolist() == [bool(verdict) for verdict in expected]
        assert not verdicts.gave_up.any()
        assert list(verdicts[50:5:-3]) == expected[50:5:-3]


def test_verify_many_takes_batches_and_mixed_sizes():
    batch = noguess.generate_many("expert", 500, start="random", seed=1)
    assert noguess.verify_many(batch).no_guess.all()
    assert noguess.verify_many(batch[::2])[7].board == batch[14]
    mixed = noguess.verify_many([SOLVABLE, FIFTY_FIFTY, batch[0], FIFTY_FIFTY])
    assert mixed.no_guess.tolist() == [True, False, True, False]
    assert noguess.verify_many([SOLVABLE], "any")[0] == noguess.verify(SOLVABLE, "any")
    assert len(noguess.verify_many([])) == len(noguess.verify_many(batch[:0])) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: noguess.verify(SOLVABLE.with_start(None)), r"start=\(row, column\).*any"),
        (lambda: noguess.verify(SOLVABLE, (0, 4)), "start 0,4 is on a mine"),
        (lambda: noguess.verify(SOLVABLE, (4, 0)), "off the 5x4 board"),
        (lambda: noguess.verify(SOLVABLE, "all"), "row, column"),
        (lambda: noguess.verify(SOLVABLE, engine="z3"), "fast, sat"),
        (lambda: noguess.verify(SOLVABLE.layout), "Board.from_array"),
        (lambda: noguess.verify(Board.from_rows(["**"]), "any"), "Every cell"),
        (lambda: noguess.verify_many(SOLVABLE), "call verify"),
        (lambda: noguess.verify_many(SOLVABLE.layout, (0, 0)), "count, height, width"),
        (lambda: noguess.verify_many(SOLVABLE.layout[None]), "no starts"),
        (lambda: noguess.verify_many(SOLVABLE.layout[None], (2, 0)), "Board 0: .* on a mine"),
        (lambda: noguess.verify_many([SOLVABLE, FIFTY_FIFTY], (0, 2)), "Board 1: .* on a mine"),
        (lambda: noguess.verify_many([SOLVABLE, "board"]), "Board 1: Expected a Board"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
