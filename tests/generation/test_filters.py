from collections import Counter
from itertools import islice

import numpy as np
import pytest

import noguess
import oracle
from noguess import GaveUpError, InputError
from noguess.generation.methods import refuse_impossible
from noguess.generation.request import Request
from pinned import digest
from tuning import made, made_until_one_is_undecided

# The options, their words in the stream's key, and what they mean.
WISHES = [
    ({"difficulty": "easy"}, "difficulty=easy", lambda r: r.depth == 1),
    ({"difficulty": "medium"}, "difficulty=medium", lambda r: r.depth == 2),
    ({"difficulty": "hard"}, "difficulty=hard", lambda r: (r.depth == 3) | (r.depth == 4)),
    ({"difficulty": "extreme"}, "difficulty=extreme", lambda r: r.depth == 5),
    ({"difficulty": "medium.."}, "difficulty=medium..extreme", lambda r: r.depth >= 2),
    ({"difficulty": "hard.."}, "difficulty=hard..extreme", lambda r: r.depth >= 3),
    ({"difficulty": "..hard"}, "difficulty=easy..hard", lambda r: r.depth <= 4),
    ({"bbbv": (20, 22)}, "3bv=20..22", lambda r: (r.bbbv >= 20) & (r.bbbv <= 22)),
    ({"no_total": True}, "no-total", lambda r: ~r.needs_total),
    (
        {"difficulty": "..medium", "no_total": True},
        "difficulty=easy..medium no-total",
        lambda r: (r.depth <= 2) & ~r.needs_total,
    ),
    (
        {"difficulty": "hard", "bbbv": "..25", "no_total": True},
        "difficulty=hard 3bv=0..25 no-total",
        lambda r: (r.depth > 2) & (r.depth < 5) & (r.bbbv <= 25) & ~r.needs_total,
    ),
]
each_wish = pytest.mark.parametrize(
    ("options", "words", "wanted"), WISHES, ids=[w[1] for w in WISHES]
)


@each_wish
def test_the_board_is_the_first_candidate_that_meets_the_wishes(options, words, wanted):
    boards = noguess.generate_many("8x8/13", 4, start="random", method="reject", seed=5, **options)
    for board in boards:
        candidates = oracle.candidates(8, 8, 13, "random", "opening", 5, board.index, [words])
        found = []
        while not len(found):
            starts, mines = zip(*islice(candidates, 40), strict=True)
            layouts = np.zeros((40, 8, 8), bool)
            for layout, cells in zip(layouts, mines, strict=True):
                layout[tuple(zip(*cells, strict=True))] = True
            ratings = noguess.rate_many(layouts, starts[0])
            found = np.flatnonzero(ratings.no_guess & wanted(ratings))
        assert board == ratings[found[0]].board


@each_wish
def test_no_kernel_or_budget_changes_a_board(options, words, wanted):
    asked = {"method": "reject", **options}
    expected = made("vector", "8x8/13", 60, **asked)
    assert made("table", "8x8/13", 60, **asked) == expected
    assert made("counting", "8x8/13", 10, **asked) == expected[:10]


@pytest.mark.parametrize(
    "options", [{"difficulty": "medium"}, {"difficulty": "hard.."}, {"bbbv": 4, "no_total": True}]
)
def test_reject_is_uniform_over_the_boards_that_meet_the_wishes(options):
    layouts = oracle.every_layout(4, 4, 3) < 0
    ratings = noguess.rate_many(layouts[~layouts[:, :2, :2].any(axis=(1, 2))], (0, 0))
    wanted = {
        "medium": ratings.depth == 2,
        "hard..": ratings.depth > 2,
        None: ratings.no_guess & (ratings.bbbv == 4) & ~ratings.needs_total,
    }[options.get("difficulty")]
    possible = {ratings[at].board for at in np.flatnonzero(wanted)}
    count = 40 * len(possible)
    made = Counter(
        noguess.generate_many("4x4/3", count, start=(0, 0), method="reject", seed=1, **options)
    )
    assert set(made) == possible
    assert len(possible) > 3
    assert abs(oracle.chi_square_score(list(made.values()))) < 3.5


@pytest.mark.parametrize(
    ("spec", "options", "expected"),
    [
        ("intermediate", {"difficulty": "easy"}, "be9164b012910154"),
        ("expert", {"difficulty": "medium"}, "ec78385446a1b9cc"),
        ("expert", {"difficulty": "hard", "start": "random"}, "aaa42d35a941a0b0"),
        ("expert", {"difficulty": "extreme"}, "f8caa102d60e5db9"),
        ("expert", {"bbbv": (150, 180), "no_total": True}, "09cefb2e28ac9ff1"),
        ("9x9/14", {"difficulty": "medium..hard", "shape": "hex"}, "6553038719483f5c"),
    ],
)
def test_boards_that_every_release_must_make(spec, options, expected):
    """Never change a digest."""
    assert digest(spec, seed=7, method="reject", **options) == expected


def test_an_undecided_candidate_is_never_skipped():
    asked = {"method": "reject", "difficulty": "hard"}
    boards = made_until_one_is_undecided("8x8/13", 50, vector_budget=25, **asked)
    assert len(boards) < 50
    assert boards == made("vector", "8x8/13", 50, **asked)[: len(boards)]


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("expert", {"bbbv": (400, 500)}, "3BV above 373"),
        ("30x16/2", {"bbbv": "18.."}, "3BV above 17"),
        ("expert", {"bbbv": 0}, "3BV of 0"),
        ("9x9/0", {"difficulty": "medium.."}, "harder than easy"),
        ("9x9/72", {"difficulty": "hard"}, "harder than easy"),
        ("20x1/2", {"difficulty": "medium"}, "harder than easy"),
    ],
)
def test_what_plainly_cannot_be_met_is_refused(spec, options, message):
    with pytest.raises(InputError, match=message):
        noguess.generate(spec, **options)


@pytest.mark.parametrize(("height", "width"), [(1, 7), (2, 4), (3, 3), (3, 4)])
@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_nothing_that_can_be_met_is_refused(height, width, first_click):
    for mines in range(width * height):
        numbers = oracle.every_layout(height, width, mines)
        for start in [(0, 0), (height // 2, width // 2)]:
            shown = numbers[:, *start]
            layouts = numbers[shown == 0 if first_click == "opening" else shown >= 0] < 0
            if len(layouts):
                ratings = noguess.rate_many(layouts, start)
                met = zip(ratings.difficulty.tolist(), ratings.bbbv.tolist(), strict=True)
                for word, bbbv in {each for each in met if each[0]}:
                    request = Request.parse(
                        f"{width}x{height}/{mines}", start, first_click, "reject",
                        difficulty=word, bbbv=bbbv,
                    )  # fmt: skip
                    assert refuse_impossible(request) is None


@pytest.mark.parametrize("method", ["reject", "repair", "walk"])
def test_what_is_not_plainly_impossible_gives_up(method):
    with pytest.raises(GaveUpError):  # With one mine, the 3BV is 4 at most.
        noguess.generate("8x8/1", bbbv=9, method=method, timeout=0.05)


@each_wish
@pytest.mark.parametrize("method", ["repair", "walk"])
def test_every_method_takes_every_wish(method, options, words, wanted):
    boards = noguess.generate_many("8x8/13", 5, method=method, seed=1, workers=1, **options)
    ratings = noguess.rate_many(boards)
    assert (ratings.no_guess & wanted(ratings)).all()
    assert boards[3] == noguess.generate("8x8/13", method=method, seed=1, index=3, **options)


@pytest.mark.parametrize("difficulty", noguess.Difficulty)
def test_auto_makes_dense_boards_of_each_difficulty(difficulty):
    board = noguess.generate("16x16/90", difficulty=difficulty, seed=1)
    assert (board.method, noguess.rate(board).difficulty) == ("walk", difficulty)


@pytest.mark.parametrize("bbbv", [(10, 12), (165, 170)])
@pytest.mark.parametrize("method", ["repair", "walk"])
def test_steering_reaches_a_3bv_that_chance_would_never_give(method, bbbv):
    options = {"bbbv": bbbv, "difficulty": "hard", "no_total": True}
    rating = noguess.rate(noguess.generate("intermediate", method=method, seed=1, **options))
    assert bbbv[0] <= rating.bbbv <= bbbv[1]
    assert (rating.difficulty, rating.needs_total) == ("hard", False)


def test_auto_is_reject_where_that_is_affordable():
    assert noguess.generate("intermediate", difficulty="extreme", seed=1).method == "reject"


def test_a_game_takes_wishes():
    game = noguess.Game("intermediate", difficulty="hard", seed=1)
    game.open((2, 3))
    assert noguess.rate(game.board).difficulty == "hard"
    with pytest.raises(InputError, match="3BV above"):
        noguess.Game("beginner", bbbv=80)
