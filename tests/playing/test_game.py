import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import noguess
import oracle
from noguess import Board, Game, GaveUpError, InputError

BOARD = Board.from_rows(["0001*", "11011", "*1111", "111*1"], start=(0, 1))


@pytest.fixture
def game():
    game = Game(BOARD)
    game.open((0, 1))
    return game


@pytest.mark.parametrize("cell", [(0, 0), (15, 7), (8, 15)])
def test_mines_are_placed_at_the_first_click(cell):
    game = Game("expert", seed=5, index=2)
    assert (game.board, game.started, game.won, game.lost) == (None, False, False, False)
    assert game.position == noguess.Position(("H" * 30,) * 16, 99)
    opened = game.open(cell)
    assert game.started
    assert game.board == noguess.generate("expert", start=cell, seed=5, index=2)
    assert opened[0] == cell
    assert sorted(opened) == sorted(oracle.cells_of(game.position.numbers >= 0))


def test_opening_every_safe_cell_wins(game):
    assert game.position.rows == ("0001H", "1101H", "H111H", "HHHHH")
    assert game.open((0, 0)) == []
    for cell in sorted(game.position.covered - oracle.cells_of(BOARD.layout)):
        assert not game.won
        assert game.open(cell) == [cell]
    assert (game.won, game.lost) == (True, False)
    assert (game.open((0, 4)), game.flag((0, 4)), game.lost) == ([], False, False)


def test_opening_a_mine_loses(game):
    before = game.position
    assert game.open((2, 0)) == []
    assert (game.lost, game.won, game.exploded) == (True, False, ((2, 0),))
    assert game.open((3, 0)) == []
    assert game.position == before


def test_flags(game):
    assert game.flag((2, 0))
    assert game.flag((2, 0), True)
    assert game.position.flags == {(2, 0)}
    assert (game.open((2, 0)), game.lost) == ([], False)
    assert not game.flag((2, 0))
    assert not game.flag((0, 0))
    assert game.position.flags == set()


def test_a_flag_before_the_first_click_blocks_it_but_not_an_opening():
    game = Game("5x5/0")
    game.flag((0, 0))
    assert (game.open((0, 0)), game.board) == ([], None)
    assert len(game.open((4, 4))) == 25
    assert game.won
    assert game.position.flags == set()


def test_chords(game):
    assert game.chord((2, 1)) == game.chord((3, 0)) == []
    game.flag((2, 0))
    assert game.chord((2, 1)) == [(3, 0), (3, 1), (3, 2)]
    game.flag((3, 4))
    assert game.chord((2, 3)) == [(1, 4), (2, 4)]
    assert game.exploded == ((3, 3),)
    assert Game().chord((0, 0)) == []


def test_a_start_places_the_mines_at_once():
    game = Game("expert", start="random", seed=1)
    assert game.board == noguess.generate("expert", start="random", seed=1)
    assert not game.started
    assert Game(BOARD, start=(0, 0)).board.start == (0, 0)


def test_a_failed_first_click_leaves_the_game_unstarted():
    game = Game("4x2/4", first_click="safe", method="reject", timeout=0.2)
    with pytest.raises(GaveUpError):
        game.open((1, 1))
    assert (game.started, game.board, game.position.rows) == (False, None, ("HHHH",) * 2)
    assert game.open((0, 0))

    game = Game("3x3/5")
    with pytest.raises(InputError, match="at most 0 fit"):
        game.open((1, 1))
    assert len(game.open((0, 0))) == 4


def test_a_game_pickles_at_every_stage():
    game = Game("expert")
    game.flag((9, 9))
    moves = [(0, 0), *((row, 20) for row in range(16)), *((5, column) for column in range(30))]
    for cell in moves:
        copy = pickle.loads(pickle.dumps(game))
        assert (copy.position, repr(copy)) == (game.position, repr(game))
        assert copy.open(cell) == game.open(cell)
        assert (copy.board, copy.exploded) == (game.board, game.exploded)


def test_threads_that_share_a_game_open_each_cell_once():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            for seed in range(100):
                game = Game("expert", seed=seed)
                moves = pool.map(game.open, [(8, 15), *oracle.neighbours((8, 15), 16, 30)])
                opened = [cell for move in moves for cell in move]
                assert sorted(opened) == sorted(oracle.cells_of(game.position.numbers >= 0))
                assert game.board == noguess.generate("expert", start=game.board.start, seed=seed)
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("9x9/78"), "at most 77 fit"),
        (lambda: Game("expert", timeout=-1), "timeout"),
        (lambda: Game(BOARD, seed=1), "ready board"),
        (lambda: Game(BOARD).open((4, 0)), "off the 5x4 board"),
        (lambda: Game(BOARD).flag((0, -1)), "off the 5x4 board"),
        (lambda: Game(BOARD).chord(3), "row, column"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
