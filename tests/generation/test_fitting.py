"""`sample`, held to every layout of small positions and to the chances in large ones."""

import json
import pickle

import networkx as nx
import numpy as np
import pytest

import noguess
from compiler.interpreter import interpreted
from fitting import assert_even, every_layout
from noguess import Position
from noguess.generation import fitting
from tuning import tuned

SMALL = {
    "two components": Position(["H1HHH2H", "HHHHHHH"], 4),
    "no total": Position(["H1HHH2H", "HHHH~~H"]),
    "a chain": Position(["HHHHHH", "H2H2H1", "HHHHHH"], 5),
    "decided cells": Position(["01HHH", "12HHH", "FHHSH"], 4),
    "no clue": Position(["HHHH", "HHHH"], 3),
    "no interior": Position(["H2H3H", "HHHHH"]),
    "torus": Position(["2HHHH", "HHHHH", "HHH1H"], 3, "torus"),
    "hex": Position(["HHHHH", "H2H2H", "HHHHH"], 4, "hex"),
    "knight": Position(["HHHH", "H2HH", "HH1H", "HHHH"], 4, "knight"),
    "graph": Position(["2HHH1HHHHH"], 4, nx.petersen_graph()),
}


def drawn(batch):
    """The mines of each, with the work done only once for each layout."""
    distinct, which = np.unique(batch.layouts, axis=0, return_inverse=True)
    mines = [frozenset(map(tuple, np.argwhere(layout).tolist())) for layout in distinct]
    return [mines[at] for at in which.ravel()]


@pytest.mark.parametrize("name", SMALL)
def test_every_layout_is_as_likely_as_any_other(name):
    layouts = every_layout(SMALL[name])
    assert_even(drawn(noguess.sample(SMALL[name], 40 * len(layouts), seed=1)), layouts)


def test_layouts_are_independent_across_indices_and_seeds():
    position = Position(["H1H", "HHH"], 1)
    pairs = [(one, other) for one in every_layout(position) for other in every_layout(position)]
    first, second = (drawn(noguess.sample(position, 4000, seed=seed)) for seed in (0, 1))
    assert_even(zip(first[::2], first[1::2], strict=True), pairs)
    assert_even(zip(first, second, strict=True), pairs)


def test_flags_count_only_if_they_are_trusted():
    position = Position(["F2HH", "HHHH"], 3)
    layouts = every_layout(position)
    assert_even(drawn(noguess.sample(position, 1000, seed=1)), layouts)
    trusted = noguess.sample(position, 1000, seed=1, trust_flags=True)
    assert_even(drawn(trusted), [mines for mines in layouts if (0, 0) in mines])


def scattered(spec, share):
    """So many clues at random, which makes a long frontier."""
    board = noguess.Board.from_array(noguess.random_layouts(spec, 1, seed=2)[0])
    is_open = np.random.default_rng(1).random(board.layout.shape) < share
    return np.where(is_open, board.numbers, -1), board.mines


# The last has more layouts than a float can count.
@pytest.mark.parametrize(("spec", "share"), [("expert", 0.3), ("evil", 0.1), ("70x70/1400", 0.05)])
def test_frequencies_are_the_probabilities(spec, share):
    (view, mines), count = scattered(spec, share), 3000
    layouts = noguess.sample(view, count, mines=mines, seed=1).layouts
    chances = np.nan_to_num(noguess.probabilities(view, mines).array)
    assert (layouts.sum(axis=(1, 2)) == mines).all()
    for layout in layouts[:20]:
        assert (noguess.Board.from_array(layout).numbers[view >= 0] == view[view >= 0]).all()
    shares, variances = layouts.mean(axis=0), chances * (1 - chances) / count
    assert (shares[variances == 0] == chances[variances == 0]).all()
    is_normal = variances > 20 / count**2
    scores = (shares - chances)[is_normal] / np.sqrt(variances[is_normal])
    assert np.abs(scores).max() < 5 and 0.85 < scores.std() < 1.15


def test_a_layout_depends_only_on_the_position_the_seed_and_its_index(monkeypatch):
    position = SMALL["a chain"]
    batch = noguess.sample(position, 30, seed=7)
    assert noguess.sample(position, 10, seed=7, first_index=20) == batch[20:]
    assert noguess.sample(position, 30, seed=8) != batch
    with tuned("cases"):
        assert noguess.sample(position, 30, seed=7) == batch
    with interpreted():  # Python rounds each operation by itself, and checks every index.
        assert noguess.sample(position, 30, seed=7) == batch
    monkeypatch.setattr(fitting, "_CELLS_PER_CALL", 7 * 18)
    assert noguess.sample(position, 30, seed=7) == batch
    fresh = noguess.sample(position, 30)
    assert (
        noguess.sample(position, 30, seed=fresh.seed) == fresh == pickle.loads(pickle.dumps(fresh))
    )


@pytest.mark.parametrize("extension", ["txt", "jsonl", "json", "parquet"])
@pytest.mark.parametrize("name", ["a chain", "no interior", "no total", "graph"])
def test_they_stay_marked_as_unverified(name, extension, tmp_path):
    batch = noguess.sample(SMALL[name], 50, seed=7, first_index=3)
    noguess.write(batch, path := tmp_path / f"layouts.{extension}")
    boards = list(noguess.read(path))
    assert boards == list(batch)
    assert [(it.start, it.method, it.seed, it.index) for it in boards] == [
        (None, "unverified", 7, index) for index in range(3, 53)
    ]


def test_a_batch_with_no_starts_is_not_played_without_one():
    batch = noguess.sample(["0HH", "HHH"], 20, seed=1)
    assert repr(batch) == "<Batch of 20 boards, 3x2, seed 1>"
    for judge in (noguess.verify_many, noguess.rate_many):
        assert len(judge(batch, start=(0, 0))) == 20
    with pytest.raises(noguess.InputError, match="no starts"):
        noguess.verify_many(batch)


def test_what_cannot_be_drawn_is_refused():
    for count in (0, 5):
        with pytest.raises(noguess.InputError, match="cannot both be right") as raised:
            noguess.sample(["01H", "02H"], count, mines=1)
        assert raised.value.clues == ((0, 1), (1, 1))
    with pytest.raises(noguess.InputError, match="flags, which were trusted"):
        noguess.sample(["F1F"], trust_flags=True)
    with pytest.raises(noguess.InputError, match="do not fit in memory"):
        noguess.sample(["H1H"], 2**52)
    tangle = np.full((41, 41), -1)
    tangle[1::2, 1::2] = 3
    with pytest.raises(noguess.GaveUpError):
        noguess.sample(tangle, timeout=0.05)


def test_the_command(run, tmp_path):
    given = "H1HH/HHHH", "--mines", 2
    done = run("sample", *given, "--count", 9, "--seed", 7, "--json")
    records = list(map(json.loads, done.stdout.splitlines()))
    expected = noguess.sample(["H1HH", "HHHH"], 9, mines=2, seed=7)
    assert [tuple(record["rows"]) for record in records] == [board.rows for board in expected]
    assert (done.returncode, done.stderr, records[0]["method"]) == (0, "", "unverified")
    assert "Using --seed" in run("sample", *given).stderr

    for stdin, cause in (("01H\n02H\n", "No layout fits"), ("# 2x1/1\n1H\n" * 2, "--index N")):
        refused = run("sample", "-", "--output", "none.txt", stdin=stdin)
        assert refused.returncode == 2 and cause in refused.stderr
        assert not (tmp_path / "none.txt").exists()
