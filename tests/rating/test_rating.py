import json
import pickle
import re

import networkx as nx
import numpy as np
import pytest

import noguess
import rating_oracle
from boards import DEPTHS
from noguess import Board, Difficulty, InputError, Outcome
from tuning import tuned

SMALL = {
    "grid": ("6x5/8", "grid"),
    "strip": ("10x3/7", "grid"),
    "torus": ("5x5/5", "torus"),
    "hex": ("6x5/7", "hex"),
    "knight": ("5x5/5", "knight"),
    "graph": ("20x1/5", nx.gnm_random_graph(20, 45, seed=1)),
    "dense graph": ("26x1/3", nx.gnm_random_graph(26, 130, seed=2)),
}


@pytest.fixture(scope="module")
def expert():
    return noguess.generate_many("expert", 400, seed=1, workers=1)


def plain(board):
    """A board as the oracle takes it: neighbours and mines."""
    shape = board._shape
    around = [shape.around(cell) for cell in range(shape.size)]
    return around, set(np.flatnonzero(board.layout).tolist())


def of_every_depth(spec, shape, each):
    """A few boards for each depth. The oracle is too slow to sift for the rare ones."""
    batch = noguess.generate_many(spec, 1500, shape=shape, seed=1, workers=1, method="reject")
    ratings = noguess.rate_many(batch)
    places = (np.flatnonzero(ratings.depth == depth)[:each] for depth in range(1, 6))
    return [ratings[at] for at in np.concatenate(list(places))]


@pytest.mark.parametrize("name", SMALL)
def test_depth_and_stalls_are_those_of_trying_every_set_of_constraints(name):
    ratings = of_every_depth(*SMALL[name], each=3)
    assert len({rating.depth for rating in ratings}) >= 3
    for rating in ratings:
        start = rating.board._shape.number(rating.start)
        expected = rating_oracle.climb(*plain(rating.board), start)
        assert (rating.depth, rating.stalls, rating.hard_stalls) == expected, rating.board


@pytest.mark.parametrize("name", SMALL)
def test_needs_total_is_being_stuck_without_it(name):
    ratings = of_every_depth(*SMALL[name], each=6)
    for rating in ratings:
        start = rating.board._shape.number(rating.start)
        assert rating.needs_total != rating_oracle.finishes_without_total(
            *plain(rating.board), start
        )


@pytest.mark.parametrize("name", SMALL)
def test_measures_follow_their_definitions(name):
    for rating in of_every_depth(*SMALL[name], each=5):
        board = rating.board
        by_column = np.arange(board.layout.size).reshape(board.layout.shape).T.ravel().tolist()
        expected = rating_oracle.measures(*plain(board), by_column)
        assert (rating.bbbv, rating.zini, rating.openings, rating.islands) == expected, board


@pytest.mark.parametrize("spec", ["expert", "32x16/100", "9x9/20", "5x4/6", "9x1/2"])
def test_the_two_kernels_agree(spec):
    batch = noguess.generate_many(spec, 600, seed=2, workers=1, method="reject", start="random")
    expected = noguess.rate_many(batch)._table
    with tuned("table"):
        assert (noguess.rate_many(batch)._table == expected).all()


@pytest.mark.parametrize("tuning", ["counting", "SAT", "cases"])
def test_the_ratings_are_the_same_when_every_budget_is_spent(expert, tuning):
    ratings = noguess.rate_many(expert[:12])
    with tuned(tuning):
        assert (noguess.rate_many(expert[:12])._table == ratings._table).all()
    assert set(ratings.needs_total) == {True, False}


def test_turning_or_mirroring_keeps_the_rating():
    batch = noguess.generate_many("15x15/45", 200, seed=3, workers=1, method="reject")
    ratings = noguess.rate_many(batch)
    assert set(ratings.depth) >= {2, 3, 4, 5}
    for layouts in (batch.layouts, batch.layouts[:, ::-1]):
        for turns in range(4):
            turned = noguess.rate_many(np.rot90(layouts, turns, (1, 2)), (7, 7)).columns()
            for key, column in ratings.columns().items():
                assert key == "zini" or (column == turned[key]).all(), (
                    key
                )  # Its ties have an order.


def test_known_depths():
    """These were found by trying every set of up to four constraints."""
    lines = DEPTHS.read_text().splitlines()
    records = list(map(json.loads, lines))
    ratings = noguess.rate_many(Board.from_rows(r["rows"], r["start"]) for r in records)
    assert ratings.depth.tolist() == [record["depth"] for record in records]
    assert ratings.needs_total.tolist() == [record["needs_total"] for record in records]


def test_known_3bv_and_openings(samples, run):
    row = r"^\| (\S+_bv\S+\.mbf) \|[^|]+\| (\d+) \| (\d+) \|"
    rows = re.findall(row, (samples / "README.md").read_text(), re.MULTILINE)
    known = {name: (int(bbbv), int(openings)) for name, bbbv, openings in rows}
    done = run("rate", *(samples / "mbf" / name for name in known), "--json")
    found = [(r["bbbv"], r["openings"]) for r in map(json.loads, done.stdout.splitlines())]
    assert found == list(known.values())
    assert len(found) > 15


def test_zini_is_ms_toollibs(expert):
    toollib = pytest.importorskip("ms_toollib")
    expected = [toollib.cal_zini(board.numbers.tolist()) for board in expert]
    assert noguess.rate_many(expert).zini.tolist() == expected


@pytest.mark.parametrize(
    ("rows", "start", "expected"),
    [
        (["."], (0, 0), ("easy", 1, False, 0, 1, 1, 1, 0)),
        (["..*"], (0, 0), ("easy", 1, False, 0, 1, 1, 1, 0)),
        (["..*."], (0, 0), ("easy", 1, True, 0, 2, 2, 1, 1)),
        (["*.*", "...", "..."], (2, 1), ("medium", 2, False, 1, 2, 2, 1, 1)),
        (["*.", "..", ".."], (2, 0), (None, None, None, None, 2, 2, 1, 1)),
    ],
)
def test_tiny_boards(rows, start, expected):
    r = noguess.rate(Board.from_rows(rows, start))
    assert (r.difficulty, r.depth, r.needs_total, r.stalls) == expected[:4]
    assert (r.bbbv, r.zini, r.openings, r.islands) == expected[4:]
    assert r.outcome is (Outcome.NO_GUESS if r.depth else Outcome.NEEDS_GUESS)


@pytest.mark.parametrize("spec", ["9x9/14", "4x3/2"])
def test_any_start_rates_the_easiest_that_works(spec):
    def ease(rating):
        return rating.depth, rating.needs_total, rating.hard_stalls, rating.stalls

    varied = 0
    for layout in noguess.random_layouts(spec, 40, seed=4, first_click="safe"):
        board = Board.from_array(layout)
        each = noguess.rate_many(board.with_start(cell) for cell in np.argwhere(~layout))
        working = [rating for rating in each if rating.depth]
        rating = noguess.rate(board, "any")
        assert rating.starts == tuple(other.start for other in working)
        assert rating.bbbv == each[0].bbbv
        if working:
            assert (ease(rating), rating.start) == min((ease(r), r.start) for r in working)
            varied += len(set(map(ease, working))) > 1
        else:
            assert (rating.outcome, rating.depth) == (Outcome.NEEDS_GUESS, None)
    assert varied


def test_many_ratings_are_a_sequence_with_columns(expert):
    ratings = noguess.rate_many(expert)
    singly = [noguess.rate(board) for board in expert[:30]]
    assert list(ratings[:30]) == singly
    assert ratings[-1] == ratings[::-1][0] == noguess.rate(expert[-1])
    assert ratings == noguess.rate_many(list(expert)) == noguess.rate_many(expert.layouts, (8, 15))
    assert pickle.loads(pickle.dumps(ratings)) == ratings
    assert len({*singly, *pickle.loads(pickle.dumps(singly))}) == 30
    assert set(ratings.difficulty) == set(Difficulty)
    for key, column in ratings[:30].columns().items():
        assert column.tolist() == [getattr(rating, key) for rating in singly]
    assert list(noguess.rate_many(expert[:3], "any")[1:]) == [
        noguess.rate(board, "any") for board in expert[1:3]
    ]
    assert len(noguess.rate_many([]).depth) == len(noguess.rate_many([], "any").difficulty) == 0


def test_boards_that_need_a_guess_have_only_measures():
    layouts = noguess.random_layouts("expert", 200, seed=1)
    ratings = noguess.rate_many(layouts, (8, 15))
    assert (ratings.no_guess == noguess.verify_many(layouts, (8, 15)).no_guess).all()
    assert (ratings.no_guess == (ratings.depth > 0)).all()
    assert (ratings.no_guess == (ratings.difficulty != "")).all()
    assert not ratings.needs_total[~ratings.no_guess].any()
    assert ratings.bbbv.all()


def test_a_large_board_pauses_and_may_give_up():
    layout = np.zeros((800, 800), bool)
    layout[0, [0, 2]] = True  # One 1-2-1 in a sea of zeros.
    board = Board.from_array(layout, (400, 400))
    rating = noguess.rate(board)
    small = noguess.rate(Board.from_array(layout[:9, :9], (5, 5)))
    assert (rating.depth, rating.stalls, rating.zini) == (small.depth, small.stalls, small.zini)

    with tuned("table"):
        assert noguess.rate(board, timeout=1e-9).outcome == Outcome.GAVE_UP

    # So long a strip has too many tiles to play in one call, and the table kernel takes over.
    strip = Board.from_array(np.arange(1_000_000).reshape(-1, 2) >= 999_998, (0, 0))
    late = noguess.rate(strip, timeout=1e-9)
    assert (late.outcome, late.depth, late.bbbv) == (Outcome.GAVE_UP, None, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: noguess.rate("expert"), "Expected a Board"),
        (lambda: noguess.rate(Board.from_rows(["..*"]), (0, 2)), "on a mine"),
        (lambda: noguess.rate(Board.from_rows(["*"]), "any"), "Every cell"),
        (lambda: noguess.rate(Board.from_rows(["..*"], (0, 0)), timeout=0), "timeout"),
        (lambda: noguess.rate_many(Board.from_rows(["..*"])), "call rate"),
        (lambda: noguess.rate_many([Board.from_rows(["..*"]), 7]), "Board 1: Expected a Board"),
        (lambda: noguess.rate_many(np.zeros((2, 3, 3))), "holds no starts"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_rating_draws_itself():
    drawn = noguess.rate(Board.from_rows(["*.*", "...", "..."], (2, 1)))._repr_svg_()
    assert drawn.startswith("<svg")
    assert "Medium from 2,1" in drawn


def test_where_a_large_board_pauses_does_not_matter():
    board = noguess.generate("700x700/20%", difficulty="hard..", method="repair", seed=1)
    turned = Board.from_array(board.layout.T, board.start[::-1])
    one, other = ((r.depth, r.stalls, r.hard_stalls) for r in noguess.rate_many([board, turned]))
    assert one == other
    assert one[2] > 0


def test_any_start_gives_up_rather_than_rate_some_of_them():
    board = noguess.generate("200x200/15%", seed=1, method="repair")
    rating = noguess.rate(board, "any", timeout=1e-9)
    assert (rating.outcome, rating.depth) == (Outcome.GAVE_UP, None)
    assert rating.bbbv == noguess.rate(board).bbbv
