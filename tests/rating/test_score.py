import json
import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import noguess
import score_oracle
from noguess import Board, GaveUpError, Outcome
from noguess.model.deadline import Deadline
from tuning import tuned

RING = np.ones((6, 6), bool)
RING[2:4, 3] = RING[0, 0] = False
SMALL = {
    "grid": ("6x5/8", {}),
    "outline": ("6x6/8", {"outline": RING, "start": (4, 1)}),
    "torus": ("5x5/5", {"shape": "torus"}),
    "narrow torus": ("4x8/6", {"shape": "torus"}),
    "hex": ("6x5/7", {"shape": "hex"}),
    "graph": ("20x1/5", {"shape": nx.gnm_random_graph(20, 45, seed=1)}),
    "paper": ("5x4/6", {"puzzle": "paper"}),
    "paper, no total": ("5x4/6", {"puzzle": "paper", "no_total": True}),
    "givens, no total": ("5x5/8", {"puzzle": "game", "no_total": True}),
}


@pytest.fixture(scope="module")
def expert():
    return noguess.generate_many("expert", 1500, seed=1, workers=1)


def efforts(batch, tuning="vector"):
    with tuned(tuning):
        return noguess.rate_many(batch)._efforts


@pytest.mark.parametrize("name", SMALL)
def test_score_and_patterns_follow_their_definitions(name):
    spec, options = SMALL[name]
    method = {} if "puzzle" in options else {"method": "reject"}
    batch = noguess.generate_many(spec, 600, seed=1, workers=1, **method, **options)
    ratings, kinds = noguess.rate_many(batch), set()
    for depth in range(1, 6):
        places = np.flatnonzero(ratings.depth == depth)
        dearest = places[np.argsort(ratings.score[places])[-1:]]
        for at in {*places[: 12 if depth == 2 else 3], *dearest}:
            score, patterns, used = score_oracle.play_board(batch[at])
            assert (ratings.score[at], ratings.patterns[at]) == (score, patterns), batch[at]
            kinds |= used
    # Small hex boards all but never have a step of three constraints.
    expected = {"grid": set(score_oracle.WEIGHTS), "hex": {"one", "two", "all"}}
    assert kinds >= expected.get(name, {"one", "two", "three"})
    assert (efforts(batch) == efforts(batch, "table")).all()


def test_every_pattern_is_counted_as_it_is_defined():
    ratings = noguess.rate_many(noguess.generate_many("9x9/16", 150, seed=1, workers=1))
    met = Counter()
    for rating in ratings:
        if rating.depth == 2:
            assert (rating.score, rating.patterns) == score_oracle.play_board(rating.board)[:2]
            met.update(rating.patterns)
    assert set(met) == {"1-1", "1-2", "1-2-1", "1-2-2-1"}


def test_the_kernels_and_sat_agree_on_expert_boards(expert):
    some = expert[:400]
    expected = efforts(some)
    assert (efforts(some, "table") == expected).all()
    for tuning in ("vector, then table", "counting"):
        assert (efforts(some, tuning) == expected).all()
    assert (efforts(some[:40], "SAT") == expected[:40]).all()
    assert (noguess.rate_many(some).depth == 5).sum() > 10


def test_turning_or_mirroring_keeps_them():
    batch = noguess.generate_many("15x15/45", 300, seed=3, workers=1, method="reject")
    ratings = noguess.rate_many(batch)
    for layouts in (batch.layouts, batch.layouts[:, ::-1]):
        for turns in range(4):
            turned = noguess.rate_many(np.rot90(layouts, turns, (1, 2)), (7, 7))
            assert turned.score.tolist() == ratings.score.tolist()
            assert turned.patterns.tolist() == ratings.patterns.tolist()


def test_where_a_large_board_pauses_does_not_matter():
    board = noguess.generate("400x400/20%", method="repair", seed=1)
    one, other = noguess.rate_many([board, Board.from_array(board.layout.T, board.start[::-1])])
    assert (one.score, one.patterns) == (other.score, other.patterns)
    assert one.score > 50_000


def test_the_worked_example():
    rating = noguess.rate(Board.from_rows(["*.*", "...", "..."], (2, 1)))
    pattern, last_cell = 2 + int(25 * (3 / 2) ** 0.5), 1 + 2
    assert (rating.score, rating.patterns) == (pattern + last_cell, {"1-2-1": 1})


@pytest.mark.parametrize("rows", [["."], ["..*"], ["....", "....", "...*"]])
def test_a_board_that_the_first_click_wins_scores_nothing(rows):
    rating = noguess.rate(Board.from_rows(rows, (0, 0)))
    assert (rating.score, rating.patterns) == (0, {})


def test_few_expert_boards_share_a_score_and_it_rises_with_depth(expert):
    ratings = noguess.rate_many(expert)
    assert np.bincount(ratings.score).max() < 0.01 * len(expert)
    medians = [np.median(ratings.score[ratings.depth == depth]) for depth in (1, 2, 3)]
    assert medians == sorted(set(medians))


def test_they_are_worked_out_only_when_asked_for(expert, monkeypatch):
    ratings = noguess.rate_many(expert[:20])
    singly = [(rating.score, rating.patterns) for rating in ratings[::-2]]
    assert list(zip(ratings[::-2].score, ratings[::-2].patterns, strict=True)) == singly
    assert pickle.loads(pickle.dumps(ratings)).score[::-2].tolist() == [each[0] for each in singly]
    assert ratings.score[-1] == singly[0][0]
    monkeypatch.delattr("noguess.rating.ratings._efforts_of")
    assert [(rating.score, rating.patterns) for rating in ratings[::-2]] == singly
    assert noguess.rate_many(expert[:20]).depth.all()


def test_a_board_that_needs_a_guess_has_neither():
    boards = [Board.from_rows(["*.", "..", ".."], (2, 0)), Board.from_rows(["..*."], (0, 0))]
    ratings = noguess.rate_many(boards)
    assert (ratings[0].score, ratings[0].patterns) == (None, None)
    assert (ratings.score.tolist(), ratings.patterns.tolist()) == ([0, 3 + 3], [{}, {}])
    assert len(noguess.rate_many([]).score) == len(noguess.rate_many([]).patterns) == 0


def test_running_out_of_time_is_an_error_and_no_score(expert, monkeypatch):
    def out_of_time(self):
        raise GaveUpError

    layout = np.zeros((800, 800), bool)
    layout[0, [0, 2]] = True
    ratings = noguess.rate_many([expert[0], Board.from_array(layout, (400, 400))], timeout=7)
    monkeypatch.setattr(Deadline, "check", out_of_time)
    with pytest.raises(GaveUpError, match="score of the board after 7 s"):
        _ = ratings[1].score
    with pytest.raises(GaveUpError, match="score of board 1 after 7 s"):
        _ = ratings.patterns
    assert ratings[0].score > 0
    assert ratings[1]._fields()["score"] is None


def test_a_board_with_no_start_keeps_the_measures_of_its_layout(expert):
    bare = Board.from_array(expert[0].layout)
    rating, started = noguess.rate(bare), noguess.rate(expert[0])
    assert (rating.outcome, rating.depth, rating.score) == (Outcome.NO_START, None, None)
    assert (rating.bbbv, rating.zini) == (started.bbbv, started.zini)
    assert repr(rating) == f"<Rating no-start, 3BV {started.bbbv}: 30x16/99>"
    assert "No-start; 3BV" in rating._repr_svg_()
    ratings = noguess.rate_many([bare, expert[0], bare])
    assert list(ratings) == [rating, started, rating]
    assert ratings.score.tolist() == [0, started.score, 0]
    assert list(noguess.rate_many([bare])) == [rating]


def test_the_command_and_records_hold_the_same(expert, run):
    pq = pytest.importorskip("pyarrow.parquet")
    ratings = noguess.rate_many(expert[:40])
    expected = list(zip(ratings.score.tolist(), ratings.patterns, strict=True))
    make = "generate", "expert", "--count", 40, "--seed", 1, "--rate"
    records = run(*make, "--format", "jsonl").stdout
    assert run(*make, "--output", "rated.parquet").returncode == 0
    reports = run("rate", "rated.parquet", "--json").stdout
    for text in (records, reports):
        assert [(r["score"], r["patterns"]) for r in map(json.loads, text.splitlines())] == expected
    rows = pq.read_table("rated.parquet").to_pylist()
    assert [(row["score"], dict(+Counter(row["patterns"]))) for row in rows] == expected
