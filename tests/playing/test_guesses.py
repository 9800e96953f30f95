import json
import pickle

import numpy as np
import pytest

import noguess
import oracle
from noguess import Board, Game, InputError, best_guess
from play_oracle import wins_by_cell


def fitting_in(position):
    every = oracle.every_layout(position.height, position.width, position.mines)
    is_open = position.numbers >= 0
    return every[(every[:, is_open] == position.numbers[is_open]).all(axis=1)]


def is_won(layout, start):
    game = Game(Board.from_array(layout, start))
    game.open(start)
    while not (game.won or game.lost):
        game.open(best_guess(game.position).cell)
    return game.won


@pytest.mark.parametrize(
    ("side", "mines", "start", "wins", "games"),
    [
        (3, 2, (0, 1), 24, 28),
        (3, 3, (0, 0), 33, 56),
        (3, 3, (0, 1), 33, 56),
        (4, 2, (0, 0), 102, 105),
    ],
)
def test_it_wins_as_many_tiny_boards_as_can_be_won(side, mines, start, wins, games):
    every = oracle.every_layout(side, side, mines)
    layouts = every[every[:, *start] >= 0] < 0
    assert wins_by_cell(every)[start] == wins
    assert (sum(is_won(layout, start) for layout in layouts), len(layouts)) == (wins, games)


@pytest.mark.parametrize("spec", ["4x3/3", "4x3/5", "4x4/4", "5x3/6", "7x2/4", "9x1/3"])
def test_every_cell_has_the_chance_of_winning_that_exhaustive_search_finds(spec):
    compared = 0
    for index in range(30):
        game = Game(spec, no_guess=False, start="random", first_click="safe", seed=1, index=index)
        game.open(game.board.start)
        while not (game.won or game.lost):
            guess, fitting = best_guess(game.position), fitting_in(game.position)
            if len(fitting) <= 40:
                wins = wins_by_cell(fitting)
                cells = [cell for cell in game.position.covered if wins[cell]]
                assert guess.win_chances == {cell: wins[cell] / len(fitting) for cell in cells}
                assert guess.win_chance == max(guess.win_chances.values())
                assert guess.safety == pytest.approx((fitting[:, *guess.cell] >= 0).mean())
                compared += guess.safety < 1
            game.open(guess.cell)
    assert compared >= 5


def test_the_pruned_search_picks_a_best_cell_among_hundreds_of_layouts():
    compared = 0
    for index in range(40):
        game = Game("5x4/5", no_guess=False, start=(0, 0), first_click="safe", seed=2, index=index)
        game.open((0, 0))
        while not (game.won or game.lost):
            guess = best_guess(game.position)
            if guess.win_chances:
                assert guess.win_chance == max(guess.win_chances.values())
                compared += len(fitting_in(game.position)) > 100
            game.open(guess.cell)
    assert compared > 10


@pytest.mark.parametrize(
    ("name", "cells", "least", "most"),
    [("endgame_8x8_b", 8, 1 / 4, 1 / 2), ("endgame_expert_a", 6, 1 / 3, 2 / 3)],
)
def test_equally_safe_cells_are_told_apart(samples, name, cells, least, most):
    text = (samples / "mine" / f"{name}.mine").read_text()
    guess, chances = best_guess(text), noguess.probabilities(text).array
    safest = oracle.cells_of(np.isclose(chances, np.nanmin(chances)))
    wins = [guess.win_chances[cell] for cell in safest]
    assert (len(wins), min(wins), max(wins), guess.win_chance) == (cells, least, most, most)


def test_a_sealed_fifty_fifty_is_played_first_though_safer_cells_exist():
    walled = ["HHH", "14H", "03H", "25H", "HHH"]  # Proved mines ring the open cells.
    guess = best_guess([row + "H" * 13 for row in walled] + ["H" * 16] * 4, 20)
    assert guess.cell in [(0, 0), (0, 1)]
    assert (guess.safety, guess.win_chance) == (0.5, None)
    assert "No later clue" in guess.reason


def test_the_choice_ignores_flags_and_survives_pickling():
    plain = best_guess(["1HHHHHHHH", *["H" * 9] * 8], 16)
    flagged = best_guess(["1FHHHHHHF", *["H" * 9] * 7, "FHHHHHHHF"], 16)
    assert plain == flagged == pickle.loads(pickle.dumps(plain))
    assert (plain.win_chance, plain.win_chances) == (None, None)
    assert "estimate" in plain.reason


def test_trusted_flags_holes_and_safe_cells_take_no_part():
    assert best_guess(["F1H1H"], 1, trust_flags=False).cell != (0, 2)
    assert best_guess(["F1H1H"], 2, trust_flags=True).cell == (0, 2)
    guess = best_guess(["1H~", "HSH"], 2)
    assert (guess.win_chance, sorted(guess.win_chances)) == (0.5, [(0, 1), (1, 0)])


def test_a_position_too_tangled_to_look_ahead_in_gets_its_safest_cell(samples):
    text = (samples / "mine" / "lattice_21x12_stuck.mine").read_text()
    assert best_guess(text).safety == pytest.approx(
        1 - np.nanmin(noguess.probabilities(text).array)
    )


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [(["1H"], 1, "Every safe cell is open"), (["1HH"], 0, "total"), (["1HH"], None, "total")],
)
def test_a_position_with_no_move_is_refused(rows, mines, words):
    with pytest.raises(InputError, match=words):
        best_guess(rows, mines)


def test_the_command_reports_the_guess(run):
    done = run("guess", "-", "--json", stdin="3x2x1\n01H\n01H\n")
    record = json.loads(done.stdout)
    assert done.returncode == 0
    assert [record[key] for key in ("cell", "safety", "win_chance")] == [[0, 2], 0.5, 0.5]
    assert record["win_chances"] == [{"cell": [row, 2], "win_chance": 0.5} for row in (0, 1)]
    assert run("guess", "-", stdin="3x2x2\n01H\n01H\n").returncode == 2
