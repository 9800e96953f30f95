"""The filter on how many cells the first click opens."""

import json

import networkx as nx
import numpy as np
import pytest

import noguess
import oracle
from noguess import Game, InputError


def opened(board):
    game = Game(board)
    game.open(board.start)
    return sum(cell.isdigit() for row in game.position.rows for cell in row)


@pytest.mark.parametrize("method", ["reject", "repair", "walk"])
@pytest.mark.parametrize(
    ("spec", "ends", "options"),
    [
        ("expert", (60, 70), {}),
        ("9x9/12", (None, 12), {"start": "random"}),
        ("9x9/12", (50, None), {"shape": "torus"}),
        ("9x9/14", (20, 22), {"shape": "hex", "difficulty": "medium"}),
        ("9x9/8", (30, 40), {"shape": "knight"}),
        ("9x9/10", (15, 20), {"outline": np.arange(81).reshape(9, 9) % 13 != 0}),
        ("70x20/200", (100, 110), {}),
        (6, (8, 10), {"shape": nx.convert_node_labels_to_integers(nx.grid_2d_graph(6, 6))}),
    ],
)
def test_every_board_opens_as_many_cells_as_were_asked_for(spec, ends, options, method):
    boards = noguess.generate_many(spec, 5, opening=ends, method=method, seed=1, **options)
    assert all((ends[0] or 0) <= opened(board) <= (ends[1] or 10**6) for board in boards)
    assert noguess.verify_many(boards, engine="sat").no_guess.all()


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_reject_reaches_every_board_in_the_range_and_refuses_no_range_that_has_one(first_click):
    numbers = oracle.every_layout(3, 4, 2)
    fitting = numbers[numbers[:, 0, 0] == 0 if first_click == "opening" else numbers[:, 0, 0] >= 0]
    by_size = {}
    for layout in fitting:
        if not oracle.play(layout, (0, 0)):
            board = noguess.Board.from_array(layout < 0, (0, 0))
            by_size.setdefault(opened(board), set()).add(board.layout.tobytes())
    assert len(by_size) > 3
    for size, expected in by_size.items():
        options = {"start": (0, 0), "first_click": first_click, "method": "reject", "seed": 1}
        made = noguess.generate_many("4x3/2", 300, opening=size, **options)
        assert {board.layout.tobytes() for board in made} == expected


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opening": "..8"}, "opens at least 9"),
        ({"opening": "1..3", "start": (0, 0), "first_click": "safe"}, "opens at least 4"),
        ({"opening": "72.."}, "more than 71 cells"),
        ({"opening": "20..", "puzzle": "game"}, "no opening to ask for"),
        ({"opening": "30..20"}, "No opening is both"),
    ],
)
def test_an_opening_that_cannot_be_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        noguess.generate("beginner", **options)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.npz", "a.parquet"])
def test_the_command_has_it_and_files_remember_it(run, name):
    assert not run("generate", "--opening", "20..30", "--seed", 1, "--output", name).returncode
    (board,) = noguess.read(name)
    assert board == noguess.generate(opening=(20, 30), seed=1)
    record = json.loads(run("convert", name, "--format", "jsonl").stdout)
    assert record["request"]["opening"] == [20, 30]
