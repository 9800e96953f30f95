"""The filters `score` and `pattern`."""

import json
from collections import Counter
from pathlib import Path

import pytest

import noguess
import oracle
import score_oracle
from noguess import Board, InputError
from pinned import digest
from tuning import made


def meets(board, score=None, pattern=None):
    """By the oracle."""
    if pattern:
        finished = score_oracle.play_board(board, only=pattern.split(","))
        if not finished or score_oracle.play_board(board, only=[]):
            return False
    points = noguess.rate(board).score
    return points is not None and (not score or score[0] <= points <= score[1])


@pytest.mark.parametrize(
    "options",
    [{"pattern": "1-2-1"}, {"pattern": "1-1"}, {"pattern": "1-2,1-2-2-1"}, {"score": (40, 60)}],
    ids=str,
)
def test_reject_is_uniform_over_the_boards_that_pass(options):
    layouts = oracle.every_layout(4, 4, 3) < 0
    boards = [Board.from_array(each, (0, 0)) for each in layouts if not each[:2, :2].any()]
    possible = {board for board in boards if meets(board, **options)}
    count = 40 * len(possible)
    made = Counter(
        noguess.generate_many("4x4/3", count, start=(0, 0), method="reject", seed=1, **options)
    )
    assert set(made) == possible
    assert len(possible) > 3
    assert abs(oracle.chi_square_score(list(made.values()))) < 3.5


@pytest.mark.parametrize("method", ["reject", "repair", "walk"])
@pytest.mark.parametrize(
    "options",
    [
        {"pattern": "1-2-1"},
        {"pattern": "1-2-2-1"},
        {"score": (300, 310)},
        {"score": (100, 150), "pattern": "1-1,1-2"},
    ],
    ids=str,
)
def test_every_method_meets_them(method, options):
    for board in noguess.generate_many("9x9/14", 4, method=method, seed=2, **options):
        assert meets(board, **options)


def test_they_combine_with_other_filters_and_reach_what_chance_would_not():
    options = {"difficulty": "hard", "bbbv": (30, 40), "no_total": True, "score": (1500, None)}
    rating = noguess.rate(noguess.generate("9x9/16", method="walk", seed=1, **options))
    assert (rating.difficulty, rating.needs_total) == ("hard", False)
    assert rating.score >= 1500
    assert 30 <= rating.bbbv <= 40


@pytest.mark.parametrize("puzzle", ["paper", "game"])
@pytest.mark.parametrize("options", [{"pattern": "1-1,1-2"}, {"score": (150, 200)}], ids=str)
def test_puzzles_meet_them(puzzle, options):
    for board in noguess.generate_many("6x6/9", 4, puzzle=puzzle, seed=1, **options):
        assert meets(board, **options)


@pytest.mark.parametrize("options", [{"pattern": "1-2,1-2-1"}, {"score": "400.."}], ids=str)
def test_no_kernel_or_budget_changes_a_board(options):
    asked = {"method": "reject", **options}
    expected = made("vector", "8x8/13", 60, **asked)
    assert made("table", "8x8/13", 60, **asked) == expected
    assert made("counting", "8x8/13", 10, **asked) == expected[:10]


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"pattern": "1-2-1,1-1"}, "cf4a5bd47fcd921e"), ({"score": (600, 900)}, "e555904cd26cc8e3")],
)
def test_boards_that_every_release_must_make(options, expected):
    """Never change a digest. So the score's weights are fixed too."""
    assert digest("intermediate", seed=7, method="reject", **options) == expected


def test_names_may_come_in_any_order_and_form():
    forms = ["1-2-1,1-1", " 1-1, 1-2-1 ,1-1", ["1-1", "1-2-1"], {"1-2-1", "1-1"}]
    assert len({noguess.generate(pattern=each, seed=1) for each in forms}) == 1


def test_a_game_takes_them():
    game = noguess.Game("9x9/14", pattern="1-2-1", score="..400", seed=1)
    game.open((2, 2))
    assert meets(game.board, (0, 400), "1-2-1")


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("beginner", {"pattern": "1-3"}, "1-2-2-1"),
        ("beginner", {"pattern": ""}, "Name one pattern or more"),
        ("beginner", {"pattern": 121}, "Name one pattern or more"),
        ("beginner", {"pattern": "1-2 reduced"}, "includes its reduced forms"),
        ("beginner", {"pattern": "1-1", "shape": "hex"}, "grid or a torus"),
        ("beginner", {"pattern": "1-1", "difficulty": "hard.."}, "is medium"),
        ("beginner", {"score": "9..3"}, "No score is both"),
        ("beginner", {"score": "hard"}, "score"),
        ("beginner", {"score": 10**30}, "score"),
        ("9x9/0", {"score": "1.."}, "score above 0"),
        ("9x9/72", {"pattern": "1-1"}, "opens every safe cell"),
    ],
)
def test_what_cannot_be_met_is_refused(spec, options, message):
    with pytest.raises(InputError, match=message):
        noguess.generate(spec, **options)


@pytest.mark.parametrize("name", ["boards.txt", "boards.jsonl"])
def test_files_keep_the_request_and_resume(run, name):
    make = "generate", "9x9/14", "--seed", 3, "--score", "100..", "--pattern", "1-2-1,1-1"
    assert run(*make, "--count", 2, "--output", name).returncode == 0
    other = run(*make[:-1], "1-1", "--count", 5, "--output", name, "--resume")
    assert "with --pattern 1-1,1-2-1, and this one has --pattern 1-1." in other.stderr
    assert run(*make, "--count", 5, "--output", name, "--resume").returncode == 0
    expected = noguess.generate_many("9x9/14", 5, seed=3, score=(100, None), pattern="1-1,1-2-1")
    assert list(noguess.read(name)) == list(expected)
    if name.endswith("jsonl"):
        request = json.loads(Path(name).read_text().splitlines()[0])["request"]
        assert (request["score"][0], request["pattern"]) == (100, ["1-1", "1-2-1"])
