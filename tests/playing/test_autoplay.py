import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import noguess
from noguess import Game, GaveUpError, InputError, autoplay, best_guess
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request
from noguess.model.deadline import Deadline
from noguess.playing.matches import play_compiled
from noguess.playing.strategies import BEST, SAFEST
from noguess.playing.win_rates import lead_of

CLASSIC = {"start": (0, 0), "first_click": "safe", "seed": 1}


def played(spec, games, strategy, shape="grid", outline=None):
    """Each board, its result, and the cells that were guessed."""
    request = Request.parse(spec, (0, 0), "safe", "reject", shape=shape, outline=outline)
    (boards,) = ordinary_boards(request, 1, range(games))
    guessed = np.full((games, 60), -1, np.int32)
    results = play_compiled(strategy, boards, Deadline(60), guessed)
    moves = [list(request.shape.cells(row[row >= 0])) for row in guessed]
    return list(zip(boards, results, moves, strict=True))


def replayed(board, choose):
    game, guesses = Game(board), []
    game.open(board.start)
    while not (game.won or game.lost):
        found = noguess.probabilities(game.position)
        if not found.safe_cells:
            guesses.append(choose(found))
        for cell in found.safe_cells or guesses[-1:]:
            game.open(cell)
    return game.won, guesses


@pytest.mark.parametrize(
    ("spec", "shape", "games"),
    [
        ("expert", "grid", 40),
        ("8x8/14", "grid", 60),
        ("8x8/14", "hex", 15),
        ("7x7/10", "torus", 15),
        ("7x7/10", "knight", 15),
        ("5", nx.gnm_random_graph(30, 140, seed=1), 15),
    ],
)
def test_compiled_games_make_the_moves_of_the_public_best_guess(spec, shape, games):
    for board, result, moves in played(spec, games, BEST, shape):
        assert replayed(board, lambda found: best_guess(found.position).cell) == (result.won, moves)
        assert result.guesses == len(moves)


def test_an_outline_is_played_as_best_guess_plays_it(run):
    rows = ["...~...", ".......", "..~~~..", "....~.~", "~....~."]
    Path("outline.txt").write_text("\n".join(rows))
    outline = np.array([[cell == "." for cell in row] for row in rows])
    games = played("7x5/6", 30, BEST, outline=outline)
    for board, result, moves in games:
        assert replayed(board, lambda found: best_guess(found.position).cell) == (result.won, moves)
    wins = sum(result.won for _, result, _ in games)
    assert 0 < wins == autoplay("7x5/6", 30, outline=outline, **CLASSIC).wins
    options = "7x5/6 --games 30 --start 0,0 --first-click safe --seed 1 --outline outline.txt"
    assert json.loads(run("autoplay", *options.split(), "--json").stdout)["wins"] == wins


def test_safest_takes_the_safest_cell_with_the_fewest_undecided_neighbours():
    def safest(found):
        padded = np.pad(found.array < 1, 1)
        tied = np.argwhere(np.isclose(found.array, np.nanmin(found.array), atol=1e-9, rtol=0))
        return min(map(tuple, tied), key=lambda at: padded[at[0] :, at[1] :][:3, :3].sum())

    for board, result, moves in played("12x9/22", 40, SAFEST):
        assert replayed(board, safest) == (result.won, moves)


def test_a_game_longer_than_one_call_is_carried_on():
    ((_, result, moves),) = played("800x800/40", 1, BEST)
    assert (result.won, moves) == (True, [])
    with pytest.raises(GaveUpError, match="Game 0"):
        autoplay("800x800/40", 1, timeout=1e-9)


def test_luck_has_no_bias_and_explains_much_of_the_result():
    results = np.array([result for _, result, _ in played("9x9/17", 3000, SAFEST)])
    luck, won = results["luck"], results["won"]
    assert abs(luck.mean()) < 3.5 * luck.std() / len(luck) ** 0.5
    assert (won - luck).std() < 0.85 * won.std()


def test_best_beats_safest_on_the_same_boards():
    best, safest = (
        autoplay("intermediate", 4000, strategy=name, seed=1) for name in ("best", "safest")
    )
    lead, low, high = lead_of(best, safest)
    assert 0 < low < lead == pytest.approx(best.share - safest.share)
    assert high - low < 2**0.5 * (best.high - best.low)
    assert best.low < best.share == best.wins / 4000 == best.won.mean() < best.high


def test_no_way_of_sharing_the_work_changes_a_game():
    alone = autoplay("9x9/16", 300, workers=1, **CLASSIC)
    with ThreadPoolExecutor(2) as executor:  # The job is pickled for it.
        others = [
            autoplay("9x9/16", 300, **how, **CLASSIC)
            for how in ({"workers": 3}, {"executor": executor})
        ]
    for other in others:
        assert (other, other.won.tolist()) == (alone, alone.won.tolist())
    later = autoplay("9x9/16", 100, first_index=200, **CLASSIC)
    assert later.won.tolist() == alone.won[200:].tolist()


def test_a_function_plays_the_same_boards_and_has_its_guesses_counted():
    ours = autoplay("6x6/8", 25, **CLASSIC)
    theirs = autoplay("6x6/8", 25, strategy="noguess:best_guess", **CLASSIC)
    assert (theirs, theirs.won.tolist()) == (ours, ours.won.tolist())
    assert autoplay("6x6/8", 25, strategy=lambda seen: min(seen.covered), **CLASSIC).wins == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"strategy": "bravest"}, "must be best, safest or a function"),
        ({"strategy": "no_such_module:play"}, "No module named"),
        ({"strategy": "math:pi"}, "must be best"),
        ({"strategy": lambda position: (0, 0)}, "Game 0: .* already open"),
        ({"strategy": lambda position: (99, 0)}, "off the 9x9 board"),
        ({"strategy": lambda position: 3}, r"must be \(row, column\)"),
        ({"strategy": lambda position: 1 / 0}, "ZeroDivisionError"),
        ({"strategy": lambda position: sys.exit(0)}, "failed: SystemExit"),
        ({"games": 0}, "number of games"),
    ],
)
def test_a_bad_request_names_its_cause(options, words):
    with pytest.raises(InputError, match=words):
        autoplay(**options, **CLASSIC)


def test_the_command_compares_a_function_in_this_folder_with_ours(run, monkeypatch):
    monkeypatch.syspath_prepend("nowhere")  # So that the path is put back afterwards.
    Path("my_agent.py").write_text("def play(position):\n    return min(position.covered)\n")
    options = "6x6/8 --games 25 --start 0,0 --first-click safe --seed 1 --json"
    done = run("autoplay", *options.split(), "--strategy", "best", "--strategy", "my_agent:play")
    best, mine = map(json.loads, done.stdout.splitlines())
    expected = autoplay("6x6/8", 25, **CLASSIC)
    keys = ("games", "wins", "share", "low", "high", "guesses")
    assert [best[key] for key in keys] == [getattr(expected, key) for key in keys]
    assert (best["lead"], mine["wins"], mine["lead"]) == (None, 0, -expected.share)
    assert run("autoplay", "--strategy", "best", "--strategy", "my_agent:typo").stdout == ""
    Path("my_script.py").write_text("raise SystemExit(0)\n")
    assert run("autoplay", "--strategy", "my_script:play").returncode == 2


def test_layouts_and_games_have_the_boards_that_autoplay_plays(run):
    options = "9x9/16 --count 20 --start 0,0 --first-click safe --seed 1 --output b.jsonl"
    assert run("layouts", *options.split()).returncode == 0
    assert json.loads(Path("b.jsonl").read_text().splitlines()[0])["method"] == "unverified"
    boards = list(noguess.read("b.jsonl"))
    assert boards == [board for board, _, _ in played("9x9/16", 20, SAFEST)]
    for index, layout in enumerate(noguess.random_layouts("9x9/16", 20, **CLASSIC)):
        game = Game("9x9/16", no_guess=False, first_click="safe", seed=1, index=index)
        game.open((0, 0))
        assert game.board == boards[index] == noguess.Board.from_array(layout, (0, 0))


def test_an_ordinary_game_may_be_one_that_cannot_be_no_guess():
    game = Game("2x2/1", no_guess=False, first_click="safe")
    assert game.open((0, 0)) == [(0, 0)]
    with pytest.raises(InputError, match="difficulty"):
        Game(no_guess=False, difficulty="hard")
