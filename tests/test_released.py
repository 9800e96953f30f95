"""What a release wrote must open in every later one. Never change the files in `released/`."""

import shutil
from pathlib import Path

import networkx
import pytest

import noguess
from noguess import Board

RELEASED = Path(__file__).parent / "released"
FIRST_TWO = {"spec": "8x8/10", "count": 2, "start": "each", "seed": 7}


@pytest.mark.parametrize("name", ["boards.jsonl", "boards.txt"])
def test_plain_boards(name):
    *made, typed = noguess.read(RELEASED / name)
    assert made == list(noguess.generate_many(**FIRST_TWO))
    assert [(board.seed, board.index) for board in made] == [(7, 0), (7, 1)]
    assert (typed.rows, typed.start, typed.seed) == (
        ("0001*", "11011", "*1111", "111*1"),
        None,
        None,
    )


def test_arrays():
    assert list(noguess.read(RELEASED / "boards.npz")) == list(noguess.generate_many(**FIRST_TWO))


@pytest.mark.parametrize("extension", ["txt", "jsonl", "jsonl.gz", "parquet"])
def test_walks_wishes_and_shapes(extension):
    walked, ordered, graph = boards = list(noguess.read(RELEASED / f"varied.{extension}"))
    assert boards == [
        Board.from_rows(["2*3*3*", "2*314*", "22203*", "1*102*", "111011"], (2, 3)),
        Board.from_rows(["1*100", "21000", "*1011", "101*1"], (2, 2), shape="hex"),
        Board.from_rows(["01*101*1"], (0, 4), shape=networkx.cycle_graph(8)),
    ]
    assert (walked.method, walked.proposals, walked.seed) == ("walk", 20, 7)
    wishes = {"difficulty": "easy..medium", "bbbv": [2, 9], "no_total": True}
    assert ordered._origin.wishes.fields() == wishes
    assert noguess.generate("5x4/3", shape="hex", seed=7, **wishes) == ordered
    assert noguess.generate(2, shape=graph.shape, seed=7) == graph


def test_a_stopped_run_is_taken_up(run):
    for path in RELEASED.glob("stopped.*"):
        shutil.copy(path, ".")
    resumed = run("generate", "--output", "stopped.jsonl", "--resume", "--timeout", 0.05)
    assert "Found 1 board of seed 7" in resumed.stderr
    assert "Gave up on board 1 of 3x1/1" in resumed.stderr
