"""Kind and cruel games, undo, and replay."""

import pickle
import random
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import noguess
from compiler.interpreter import interpreted
from fitting import assert_even, every_layout, mines_of
from noguess import Board, Game
from noguess.playing.luck import Luck
from tuning import tuned

LUCKS = ["kind", "cruel"]
RING = [[not (row == 2 and 1 < column < 4) for column in range(6)] for row in range(5)]
KINDS = [{"shape": shape} for shape in ("grid", "torus", "hex", "knight")] + [{"outline": RING}]
NOTHING_IS_SAFE = Board.from_rows(["*...*", "....*"], [(0, 1)])


def state_of(game):
    board = game.board and game.board.rows
    return game.position, board, game.exploded, game.won, game.moves, game.forced_guesses


def random_move(game, rng):
    position = game.position
    name = rng.choice(["open", "open", "flag", "chord"])
    cells = np.argwhere(position.numbers > 0).tolist() if name == "chord" else position.covered
    return (name, tuple(rng.choice(sorted(cells)))) if cells else random_move(game, rng)


@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize("options", KINDS)
def test_every_click_follows_the_table(luck, options):
    rng, seen = random.Random(1), Counter()
    for seed in range(40):
        game = Game("6x5/9", luck=luck, seed=seed, first_click="safe", **options)
        game.open((0, 0))
        while not (game.won or game.lost):
            game.flag(rng.choice(sorted(game.position.covered)))  # They are no evidence.
            before, dealt, forced = game.position, game.board, game.forced_guesses
            proved = noguess.deduce(before)
            likely = proved.safe_cells or before.covered - proved.mine_cells
            cell = rng.choice(sorted(likely if rng.random() < 0.85 else before.covered))
            game.flag(cell, False)
            game.open(cell)

            is_decided = cell in proved.safe_cells | proved.mine_cells
            kind = "decided" if is_decided else "needless" if proved.safe_cells else "forced"
            seen[kind] += 1
            assert game.forced_guesses == forced + (cell,) * (kind == "forced")
            if kind == "decided" or (kind, luck) == ("needless", "kind"):
                assert game.board is dealt and game.lost == dealt.layout[cell]
            else:
                assert game.lost == (kind == "needless")
            is_open = before.numbers >= 0
            assert (game.board.numbers[is_open] == before.numbers[is_open]).all()
            assert game.board.mines == 9
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("luck", "board", "cell"),
    [
        ("kind", NOTHING_IS_SAFE, (0, 0)),
        ("cruel", NOTHING_IS_SAFE, (0, 3)),
        ("cruel", Board.from_rows(["*...*", "....*"], [(0, 1), (1, 0), (0, 3)]), (0, 4)),
    ],
)
def test_the_redrawn_layout_is_even_among_those_with_the_outcome(luck, board, cell):
    position = Game(board).position
    is_mine = bool(noguess.deduce(position).safe_cells)
    layouts = [mines for mines in every_layout(position) if (cell in mines) == is_mine]
    drawn = []
    for seed in range(40 * len(layouts)):
        game = Game(board, luck=luck, seed=seed // 7, index=seed % 7)
        game.open(cell)
        drawn.append(mines_of(game.board))
    assert_even(drawn, layouts)


@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("expert", {}),
        ("12x12/70", {}),
        ("9x9/75", {"first_click": "safe"}),
        (12, {"shape": nx.random_regular_graph(4, 30, seed=1)}),
        ("6x6/9", {"puzzle": "paper"}),
    ],
)
def test_a_perfect_player_never_loses(luck, spec, options):
    rng, guesses = random.Random(2), 0
    for seed in range(4):
        game = Game(spec, luck=luck, seed=seed, **options)
        while not game.won:
            proved = noguess.deduce(position := game.position)
            for cell in proved.safe_cells or [
                rng.choice(sorted(position.covered - proved.mine_cells))
            ]:
                game.open(cell)
            assert not game.lost
        guesses += len(game.forced_guesses)
    assert bool(guesses) != ("puzzle" in options)


@pytest.mark.parametrize("luck", ["plain", *LUCKS])
def test_a_game_replays_and_survives_pickling_and_undo(luck):
    rng = random.Random(3)
    for seed in [None, *range(25)]:
        game = Game("7x6/8", luck=luck, seed=seed, no_guess=False)
        states = [state_of(game)]
        while not (game.won or game.lost):
            name, cell = random_move(game, rng)
            getattr(game, name)(cell)
            if len(game.moves) == len(states):
                states.append(state_of(game))
                assert game.undo() and state_of(game) == states[-2]
                getattr(game := pickle.loads(pickle.dumps(game)), name)(cell)
            assert state_of(game) == states[-1]

        again = Game("7x6/8", luck=game.luck, seed=game.seed, no_guess=False)
        for name, cell in game.moves:
            getattr(again, name)(cell)
        assert state_of(again) == states[-1]
        game = pickle.loads(pickle.dumps(game))
        for state in reversed(states[:-1]):
            assert game.undo() and state_of(game) == state
        assert not game.undo() and game.board is None
        assert (game.forced_guesses is None) == (luck == "plain")


@pytest.mark.parametrize("luck", LUCKS)
def test_a_chord_is_its_clicks_and_flags_are_no_evidence(luck):
    rng, ends = random.Random(4), set()
    for seed in range(80):
        chorded, clicked = (Game("6x5/9", luck=luck, seed=seed) for _ in range(2))
        chorded.open((0, 0)), clicked.open((0, 0))
        position = chorded.position
        clue = tuple(rng.choice(np.argwhere(position.numbers > 0).tolist()))
        around = [it for it in sorted(position.covered) if np.abs(np.subtract(it, clue)).max() == 1]
        flags = rng.sample(around, position.numbers[clue])
        for cell in flags:
            chorded.flag(cell)
        opened = [each for cell in around if cell not in flags for each in clicked.open(cell)]
        assert chorded.chord(clue) == opened
        assert (chorded.board, chorded.exploded) == (clicked.board, clicked.exploded)
        assert chorded.forced_guesses == clicked.forced_guesses
        ends.add((chorded.lost, bool(chorded.forced_guesses)))
    assert len(ends) > 2


def test_how_the_mines_are_first_placed():
    def method(**options):
        game = Game("9x9/20", luck="kind", seed=1, **options)
        game.open((0, 0))
        assert game.forced_guesses == ()
        return game.board.method

    assert method() == method(start=(0, 0)) == "unverified"
    assert method(no_guess=True) == method(difficulty="medium") == "reject"

    ready = Board.from_rows(["..*", "..*", "..*"], (0, 0))
    for seed in range(20):  # Another first click is a guess, after which the start may be a mine.
        game = Game(ready, luck="cruel", seed=seed)
        assert game.open((0, 2)) and game.forced_guesses == ((0, 2),) == (game.board.start,)


def test_no_budget_and_no_processor_changes_a_draw():
    def played():
        game = Game(NOTHING_IS_SAFE, luck="cruel", seed=2**53 - 1)
        game.open((0, 0)), game.open((1, 4))
        return state_of(game)

    expected = played()
    for way in (tuned("SAT"), tuned("cases"), interpreted()):
        with way:
            assert played() == expected


def test_a_chord_that_runs_out_of_time_leaves_the_game_as_it_was(monkeypatch):
    game = Game(NOTHING_IS_SAFE, luck="kind", seed=1)
    game.flag((1, 0))
    before, decide, turns = state_of(game), Luck.decide, iter([False, True])

    def late(*given):
        if next(turns):
            raise noguess.GaveUpError
        return decide(*given)

    monkeypatch.setattr(Luck, "decide", late)
    with pytest.raises(noguess.GaveUpError):
        game.chord((0, 1))
    assert state_of(game) == before


def test_what_is_refused():
    with pytest.raises(noguess.InputError, match="Choose from: plain, kind, cruel"):
        Game(luck="good")
    with pytest.raises(noguess.InputError, match="mine total"):
        Game("6x6/8", luck="kind", puzzle="game", no_total=True)
    with pytest.raises(noguess.InputError, match="takes no option"):
        Game(NOTHING_IS_SAFE, luck="kind", difficulty="hard")
