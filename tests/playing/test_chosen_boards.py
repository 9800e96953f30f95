import json
from collections import Counter
from pathlib import Path

import pytest

import noguess
from task_oracle import brute_force


def by_one_clue(position):
    hint = noguess.hint(position)
    return min(hint.safe_cells) if hint.depth == 1 else None


def perfect(position):
    return min(noguess.deduce(position).safe_cells, default=None)


def first_covered(position):
    return min(position.covered)


def ordinary(count):
    layouts = noguess.random_layouts("5x4/4", count, start=(0, 0), seed=1)
    return [noguess.Board.from_array(layout, (0, 0)) for layout in layouts]


def test_a_solver_finishes_just_the_boards_that_are_within_its_depth():
    boards = ordinary(60)
    levels = [str(rating.difficulty or rating.outcome) for rating in noguess.rate_many(boards)]
    rate = noguess.autoplay(boards=iter(boards), strategy=by_one_clue, workers=2)
    assert rate.won.tolist() == [level == "easy" for level in levels]
    assert {name: own.games for name, own in rate.by_difficulty.items()} == Counter(levels)
    assert (rate.stuck, rate.guesses, rate.seed) == (60 - rate.wins, 0, None)
    medium = rate.by_difficulty["medium"]
    assert [miss.hint.depth for miss in medium.misses] == [2] * medium.games

    rate = noguess.autoplay(boards=boards, strategy=perfect)
    assert (rate.stuck, rate.misses) == (levels.count("needs-guess"), ())
    assert noguess.autoplay("5x4/4", 60, strategy=perfect, start=(0, 0), seed=1).stuck == rate.stuck
    best = noguess.autoplay(boards=boards)
    assert best.won.tolist() == noguess.autoplay("5x4/4", 60, start=(0, 0), seed=1).won.tolist()


def test_a_miss_is_the_first_move_that_passes_over_a_provable_cell():
    boards, expected = ordinary(30), []
    for number, board in enumerate(boards):
        game, move = noguess.Game(board), 0
        game.open((0, 0))
        while not (game.won or game.lost):
            position, move = game.position, move + 1
            safe, cell = brute_force(position.rows, 4)[0], first_covered(position)
            if safe and cell not in safe:
                expected.append((number, move, position, cell))
                break
            game.open(cell)
    misses = noguess.autoplay(boards=boards, strategy=first_covered).misses
    assert [(miss.game, miss.move, miss.position, miss.cell) for miss in misses] == expected != []


def test_puzzles_and_mixed_sizes():
    games = [
        noguess.generate("6x6/7", puzzle="game", seed=1),
        noguess.generate("7x5/5", shape="hex"),
    ]
    paper = noguess.generate("5x5/6", puzzle="paper", no_total=True, seed=1)
    assert noguess.autoplay(boards=[*games, paper], strategy=perfect).wins == 3
    assert noguess.autoplay(boards=games).wins == 2
    with pytest.raises(noguess.InputError, match="Game 2: best cannot play on paper"):
        noguess.autoplay(boards=[*games, paper])


def test_the_command(run, monkeypatch):
    monkeypatch.syspath_prepend(".")
    Path("giving_up.py").write_text("def at_once(position): return None")
    noguess.write([noguess.Board.from_rows(["...", "...", "*.*"], (0, 0))] * 2, "a.jsonl")
    both = "--strategy", "best", "--strategy", "giving_up:at_once"
    done = run("autoplay", "--boards", "a.jsonl", *both, "--json")
    best, own = map(json.loads, done.stdout.splitlines())
    assert [(it["wins"], it["stuck"], it["lead"]) for it in (best, own)] == [
        (2, 0, None),
        (0, 2, -1),
    ]
    assert own["by_difficulty"]["medium"]["missed"] == 2
    assert own["misses"][1] == {
        **{"source": "a.jsonl", "index": 1, "move": 1, "cell": None, "mines": 2},
        **{"view": ["000", "121", "HHH"], "safe_cells": [[2, 1]], "depth": 2},
    }
    assert "won 1 of 1" in run("autoplay", "--boards", "a.jsonl", "--games", 1).stdout
    Path("unstarted.txt").write_text("...\n...\n*.*\n")
    for arguments, message in [
        ("expert --boards a.jsonl", "Leave out the size"),
        ("--boards a.jsonl --seed 1", "Leave out the seed"),
        ("--boards unstarted.txt", "unstarted.txt, board 0: The board has no start"),
        ("--boards absent.txt", "absent.txt"),
        ("--boards a.jsonl --output a.jsonl --force", "a.jsonl"),
    ]:
        done = run("autoplay", *arguments.split())
        assert (done.returncode, done.stdout, message in done.stderr) == (2, "", True)
    assert "won 1 of 1" in run("autoplay", "--boards", "unstarted.txt", "--start", "any").stdout
