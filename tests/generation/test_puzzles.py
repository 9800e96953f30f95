"""Puzzles, against brute force."""

import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx
import numpy as np
import pytest

import noguess
import oracle
import rating_oracle
from noguess import Board, Game, GaveUpError, InputError
from noguess.generation import run as running
from noguess.model.board import givens_of, origin_of
from noguess.model.shape import shape_of
from tuning import TUNINGS, made

NOTCHED = np.array([[0, 1, 1, 1, 1], [1, 1, 0, 1, 1], [1, 1, 1, 1, 0]], bool)
SHAPES = {
    "grid": {"spec": "4x3/4"},
    "torus": {"spec": "4x4/3", "shape": "torus"},
    "hex": {"spec": "4x3/4", "shape": "hex"},
    "knight": {"spec": "4x3/3", "shape": "knight"},
    "graph": {"spec": 3, "shape": networkx.petersen_graph()},
    "outline": {"spec": "5x3/4", "outline": NOTCHED},
}
every_kind = pytest.mark.parametrize("puzzle", ["paper", "game"])
told_or_not = pytest.mark.parametrize("no_total", [False, True])


def asked_of(judge, board, givens):
    shape = shape_of(board)
    around = [shape.around(cell) for cell in range(shape.size)]
    mines, holes = (set(np.flatnonzero(mask).tolist()) for mask in (board.layout, ~board.outline))
    return judge(around, mines, set(givens), board.paper, board.tells_total, frozenset(holes))


@every_kind
@told_or_not
@pytest.mark.parametrize("shape", SHAPES)
def test_a_puzzle_can_be_finished_and_has_no_given_to_spare(puzzle, no_total, shape):
    options = {"count": 6, "puzzle": puzzle, "no_total": no_total, "seed": 1, **SHAPES[shape]}
    for board in noguess.generate_many(**options):
        givens = set(givens_of(board))
        assert (board.start, board.paper, board.tells_total) == (
            None,
            puzzle == "paper",
            not no_total,
        )
        assert not asked_of(oracle.play_puzzle, board, givens)
        assert all(asked_of(oracle.play_puzzle, board, givens - {cell}) for cell in givens)


@every_kind
@told_or_not
@pytest.mark.parametrize(
    ("shape", "difficulty", "depths"),
    [
        *((shape, "easy", [1]) for shape in SHAPES),
        *((shape, "easy..medium", [1, 2]) for shape in ("knight", "graph")),
        *((shape, "medium", [2]) for shape in ("grid", "torus", "hex", "outline")),
        *((shape, "hard", [3, 4]) for shape in ("grid", "torus")),
    ],
)
def test_depth_is_in_range_and_every_given_keeps_it_so(puzzle, no_total, shape, difficulty, depths):
    options = {"puzzle": puzzle, "no_total": no_total, "difficulty": difficulty, **SHAPES[shape]}
    for board in noguess.generate_many(count=3, seed=2, timeout=10, **options):
        givens = set(givens_of(board))
        assert asked_of(rating_oracle.climb, board, givens)[0] in depths
        for cell in givens:
            assert asked_of(rating_oracle.climb, board, givens - {cell})[0] > depths[-1]


def test_an_extreme_puzzle_has_one_solution_that_small_steps_do_not_find():
    options = {"puzzle": "paper", "difficulty": "extreme", "seed": 1}
    for board in noguess.generate_many("5x4/7", 2, **options):
        assert not asked_of(oracle.play_puzzle, board, givens_of(board))
        assert asked_of(rating_oracle.climb, board, givens_of(board))[0] == 5


@every_kind
@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_what_a_kernel_leaves_unsettled_is_settled_exactly(puzzle, difficulty):
    options = {"puzzle": puzzle, "difficulty": difficulty}
    expected = made("vector", "6x6/10", 4, **options)
    for tuning in TUNINGS:
        assert made(tuning, "6x6/10", 4, **options) == expected


@every_kind
def test_dropping_several_at_once_leaves_none_to_spare(puzzle):
    board = noguess.generate("16x16/50", puzzle=puzzle, seed=4)
    fewer = [board.with_start(sorted(set(board.given) - {cell})) for cell in board.given]
    assert noguess.verify(board, engine="sat")
    assert not noguess.verify_many(fewer).no_guess.any()


def test_layouts_are_uniform_and_no_cell_is_favoured_as_a_given():
    batch = noguess.generate_many("3x2/2", 3000, puzzle="game", seed=5)
    layouts = Counter(layout.tobytes() for layout in batch.layouts)
    assert len(layouts) == 15
    assert oracle.chi_square_score(list(layouts.values())) < 4
    assert oracle.chi_square_score(batch.given.sum(axis=0)[:, ::2].ravel()) < 4  # The corners.


def test_a_puzzle_depends_only_on_its_seed_and_index():
    options = {"puzzle": "paper", "bbbv": "20..22", "seed": 6}
    batch = noguess.generate_many("8x8/16", 30, workers=1, **options)
    assert set(noguess.rate_many(batch).bbbv.tolist()) == {20, 21, 22}
    assert list(noguess.generate_iter("8x8/16", 30, workers=2, **options)) == list(batch)
    with ThreadPoolExecutor(2) as executor:
        assert noguess.generate_many("8x8/16", 30, executor=executor, **options) == batch
    assert noguess.generate("8x8/16", index=17, **options) == batch[17]
    assert pickle.loads(pickle.dumps(batch)) == batch


def test_unique_tells_puzzles_apart_by_their_givens_too():
    batch = noguess.generate_many("4x1/0", 4, puzzle="game", no_total=True, unique=True, seed=1)
    assert sorted(board.given for board in batch) == [((0, column),) for column in range(4)]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"start": (0, 0)}, "no start"),
        ({"start": "each"}, "no start"),
        ({"first_click": "safe"}, "no first click"),
        *(({"method": method}, "leave out the method") for method in ("reject", "repair", "walk")),
        ({"proposals": 5}, "leave out the method"),
        ({"puzzle": "sudoku"}, "paper, game"),
        ({"puzzle": None, "method": "prune"}, "no method"),
        ({"spec": "3x3/9"}, "at most 8 fit"),
        ({"spec": "3x3/0", "difficulty": "hard"}, "harder than easy"),
    ],
)
def test_refusals(options, complaint):
    with pytest.raises(InputError, match=complaint):
        noguess.generate(**{"puzzle": "paper"} | options)


def test_it_gives_up_on_a_puzzle_that_does_not_exist():
    with pytest.raises(GaveUpError, match="puzzle=paper"):
        noguess.generate("2x2/1", puzzle="paper", difficulty="extreme", timeout=0.05)


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt", "a.jsonl.gz", "a.parquet"])
def test_a_file_of_puzzles_says_how_they_were_made_and_can_be_added_to(run, name):
    Path("notched").write_text("~####\n## ##\n####\n")
    asked = ["generate", "5x3/4", "--puzzle", "paper", "--no-total", "--outline", "notched"]
    asked += ["--unique", "--seed", 7, "--output", name, *["--rate"] * (name != "a.txt")]
    assert run(*asked, "--count", 10).returncode == 0
    assert "Found 10 boards" in run(*asked, "--count", 25, "--resume").stderr
    options = {"puzzle": "paper", "no_total": True, "outline": NOTCHED, "unique": True, "seed": 7}
    expected, read = noguess.generate_many("5x3/4", 25, **options), list(noguess.read(name))
    assert read == list(expected)
    assert list(map(origin_of, read)) == list(map(origin_of, expected))
    Path("notched").write_text("####~\n## ##\n####\n")
    assert "with --outline of 12 cells" in run(*asked, "--count", 30, "--resume").stderr


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_a_stopped_run_remembers_the_puzzle_and_the_outline(run, name, monkeypatch):
    Path("notched").write_text("~####\n## ##\n####\n")
    make = running.make_boards
    with monkeypatch.context() as patch:  # Time runs out at index 5.
        patch.setattr(
            running,
            "make_boards",
            lambda request, seed, at, deadline: make(
                request, seed, range(at.start, min(at.stop, 5)), deadline
            ),
        )
        asked = ["5x3/4", "--puzzle", "game", "--outline", "notched", "--count", 9, "--seed", 8]
        assert run("generate", *asked, "--output", name).returncode == 3
    assert "Found 5 boards" in run("generate", "--output", name, "--resume").stderr
    expected = noguess.generate_many("5x3/4", 9, puzzle="game", outline=NOTCHED, seed=8)
    assert list(noguess.read(name)) == list(expected)


def test_the_record(run):
    record = json.loads(run("generate", "--puzzle", "game", "--format", "jsonl").stdout)
    assert (record["version"], record["method"]) == (2, "prune")
    assert record["request"] == {"puzzle": "game"}
    assert not record.keys() & {"start", "paper", "tells_total"}


def test_a_game_begins_with_its_givens_open():
    board = Board.from_rows(["001*1", "~0122", "0001*"])
    game = Game(board, start=[(0, 0), (0, 4)])
    assert (game.started, game.position.rows) == (True, ("001H1", "~012H", "0001H"))
    assert game.position.mines == 2
    with pytest.raises(InputError, match="hole"):
        game.open((1, 0))
    game = pickle.loads(pickle.dumps(game))
    assert not game.won
    assert (game.open((1, 4)), game.won) == ([(1, 4)], True)


def test_on_paper_an_opened_cell_shows_nothing():
    game = Game(Board.from_rows(["001*", "0011"], [(0, 0)], paper=True, tells_total=False))
    assert (game.position.rows, game.position.mines) == (("0HHH", "HHHH"), None)
    assert sorted(game.chord((0, 0))) == [(0, 1), (1, 0), (1, 1)]
    assert game.chord((0, 1)) == []
    game = pickle.loads(pickle.dumps(game))
    assert (game.position.rows, game.lost) == (("0SHH", "SSHH"), False)
    assert (game.open((0, 3)), game.exploded) == ([], ((0, 3),))


@every_kind
def test_a_game_makes_its_puzzle_at_once(puzzle):
    noguess.warm_up("6x6/8", puzzle=puzzle)
    game = Game("6x6/8", puzzle=puzzle, seed=9)
    assert game.board == noguess.generate("6x6/8", puzzle=puzzle, seed=9)
    assert not game.position.covered & set(game.board.given)
    for cell in np.argwhere(~game.board.layout):
        game.open(cell)
    assert game.won


@pytest.mark.parametrize(("asked", "rated"), [(None, "hard"), ("extreme", "extreme")])
def test_a_large_paper_puzzle_is_made_with_no_limit_on_its_difficulty(asked, rated):
    puzzle = noguess.generate("26x26/150", puzzle="paper", difficulty=asked, seed=1)
    assert noguess.rate(puzzle).difficulty == rated
    assert noguess.verify(puzzle, engine="sat")
