from collections import Counter

import numpy as np
import pytest

import noguess
import oracle
from noguess import InputError
from tuning import made


def works_from_each_zero(board):
    zeros = map(tuple, np.argwhere(board.numbers == 0).tolist())
    return all(noguess.verify(board, start) for start in [board.start, *zeros])


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_reject_is_uniform_over_the_boards_that_qualify(first_click):
    no_guess = [
        numbers
        for numbers in oracle.every_layout(3, 5, 3)
        if numbers[0, 0] == 0 or (first_click == "safe" and numbers[0, 0] > 0)
        if not oracle.play(numbers, (0, 0))
    ]
    possible = {
        noguess.Board.from_array(numbers < 0, (0, 0))
        for numbers in no_guess
        if not any(oracle.play(numbers, zero) for zero in oracle.cells_of(numbers == 0))
    }
    assert 3 < len(possible) < len(no_guess)
    options = {"start": (0, 0), "first_click": first_click, "method": "reject", "seed": 1}
    made = Counter(
        noguess.generate_many("5x3/3", 40 * len(possible), every_opening=True, **options)
    )
    assert set(made) == possible
    assert abs(oracle.chi_square_score(list(made.values()))) < 3.5


@pytest.mark.parametrize("options", [{}, {"no_total": True}])
def test_no_kernel_or_budget_changes_a_board(options):
    asked = {"method": "reject", "every_opening": True, **options}
    expected = made("vector", "8x8/11", 40, **asked)
    assert made("table", "8x8/11", 40, **asked) == expected
    assert made("counting", "8x8/11", 10, **asked) == expected[:10]


@pytest.mark.parametrize(
    "options",
    [
        {"method": "repair"},
        {"method": "walk"},
        {"method": "repair", "bbbv": (40, None)},
        {"shape": "hex"},
        {"outline": ~np.eye(10, 12, 3, bool)},
    ],
    ids=["repair", "walk", "3bv", "hex", "outline"],
)
def test_every_board_qualifies(options):
    boards = noguess.generate_many("12x10/22", 12, seed=1, every_opening=True, **options)
    assert all(map(works_from_each_zero, boards))
    assert (noguess.rate_many(boards).bbbv >= options.get("bbbv", (0,))[0]).all()
    assert not all(
        map(works_from_each_zero, noguess.generate_many("12x10/22", 12, seed=1, **options))
    )


def test_a_game_takes_it():
    game = noguess.Game("12x10/22", every_opening=True, seed=1)
    game.open((2, 2))
    assert game.board == noguess.generate("12x10/22", start=(2, 2), every_opening=True, seed=1)


@pytest.mark.parametrize("name", ["boards.txt", "boards.jsonl"])
def test_a_file_remembers_it(run, tmp_path, name):
    path, command = tmp_path / name, ["generate", "--seed", "1", "--output", tmp_path / name]
    assert run(*command, "--count", "2", "--every-opening").returncode == 0
    assert "--every-opening" in run(*command, "--count", "4", "--resume").stderr
    assert run(*command, "--count", "4", "--every-opening", "--resume").returncode == 0
    expected = noguess.generate_many("beginner", 4, seed=1, every_opening=True)
    assert list(noguess.read(path)) == list(expected)
    said = run("convert", path, "--format", "pttacg").stderr
    assert "any zero will do" in said
    assert "Click this cell" not in said


def test_a_board_with_no_zero_still_has_its_start_named(run):
    command = ["generate", "3x3/8", "--first-click", "safe", "--every-opening"]
    assert "Click this cell" in run(*command, "--format", "hex").stderr


def test_bad_requests():
    with pytest.raises(InputError, match="not both"):
        noguess.generate(every_opening=True, puzzle="game")
    with pytest.raises(InputError, match="every_opening must be True or False"):
        noguess.generate(every_opening="no")
