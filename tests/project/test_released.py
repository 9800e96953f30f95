"""What a release wrote must open in every later one. Never change the files in `released/`."""

import json
import pickle
import shutil
from pathlib import Path

import networkx
import pytest

import noguess
from noguess import Board
from pinned import PINNED_WITHIN_A_RELEASE, digest
from release import KILLED_RUN, described, surface

RELEASED = Path(__file__).parents[1] / "released"
RELEASES = sorted(path.name for path in RELEASED.iterdir() if path.is_dir())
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
    filters = {"difficulty": "easy..medium", "bbbv": [2, 9], "no_total": True}
    assert ordered._origin.filters.fields() == filters
    assert noguess.generate("5x4/3", shape="hex", seed=7, **filters) == ordered
    assert noguess.generate(2, shape=graph.shape, seed=7) == graph


def test_a_stopped_run_is_taken_up(run):
    for path in RELEASED.glob("stopped.*"):
        shutil.copy(path, ".")
    resumed = run("generate", "--output", "stopped.jsonl", "--resume", "--timeout", 0.05)
    assert "Found 1 board of seed 7" in resumed.stderr
    assert "Gave up on board 1 of 3x1/1" in resumed.stderr


def kept(release, name):
    return json.loads((RELEASED / release / f"{name}.json").read_text())


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_argument_and_flag_is_still_there(release):
    # An argument may gain a default.
    now = {
        name: [*new, *(each.partition("=")[0] for each in new)] for name, new in surface().items()
    }
    now["Game"].append("keyword no_guess=True")  # None means the same unless there is luck.
    lost = {name: set(old) - set(now[name]) for name, old in kept(release, "surface").items()}
    assert {name: parts for name, parts in lost.items() if parts} == {}


@pytest.mark.parametrize("release", RELEASES)
def test_every_pickled_value_says_what_it_did(release):
    names, expected = kept(release, "surface"), kept(release, "values")
    pickles = pickle.loads((RELEASED / release / "values.pickle").read_bytes())
    assert pickles.keys() == expected.keys()
    for name, pickled in pickles.items():
        value = pickle.loads(pickled)
        assert described(value, names) == expected[name], name
        assert described(pickle.loads(pickle.dumps(value)), names) == expected[name], name
        assert repr(value)
        if hasattr(value, "_repr_svg_"):
            assert value._repr_svg_().startswith("<svg"), name


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", ["game in play", "game before the first click"])
def test_a_pickled_game_can_be_won(release, name):
    game = pickle.loads(pickle.loads((RELEASED / release / "values.pickle").read_bytes())[name])
    game.open((0, 0))
    for cell in zip(*(~game.board.layout).nonzero(), strict=True):
        game.flag(cell, False)
        game.open(cell)
    assert game.won


@pytest.mark.parametrize("release", RELEASES)
def test_a_killed_parquet_run_resumes_to_the_same_boards(run, release):
    for path in (RELEASED / release).glob("killed.*"):
        shutil.copy(path, ".")
    resumed = run(*KILLED_RUN[:-1], 500, "--output", "killed.parquet", "--resume")
    assert resumed.returncode == 0, resumed.stderr
    expected = noguess.generate_many("100x100/20", 500, method="reject", seed=7)
    assert list(noguess.read("killed.parquet")) == list(expected)
    assert [path.name for path in Path().glob("killed.*")] == ["killed.parquet"]


@pytest.mark.parametrize(("spec", "options", "expected"), PINNED_WITHIN_A_RELEASE)
def test_repaired_and_walked_boards_change_only_on_purpose(spec, options, expected):
    assert digest(spec, 30, **options) == expected
