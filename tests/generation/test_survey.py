import csv
import json
import math
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import noguess
from noguess.generation.request import Request
from noguess.generation.survey_rows import Counts, Share
from noguess.model.shape import Shape
from tuning import tuned


def counts_by_rung(row):
    shares = (row.by_one_clue, row.by_two_clues, row.by_frontier, row.share)
    return [round(share * row.samples) for share in shares]


def neighbours_of(layouts, shape):
    cells = Shape.of(layouts.shape[2], layouts.shape[1], shape)
    return [set(cells.around(cell)) for cell in range(cells.size)]


def proved_by(clues, around, mines, undecided):
    """The undecided cells on which all ways to satisfy these clues agree."""
    ways = [set()]
    placed = set()
    for clue in clues:
        new = sorted(around[clue] & undecided - placed)
        ways = [
            way | set(more)
            for way in ways
            if (due := len(around[clue] & undecided & mines) - len(way & around[clue])) >= 0
            for more in combinations(new, due)
        ]
        placed.update(new)
    return {cell for cell in placed if len({cell in way for way in ways}) == 1}


def finishes(around, mines, start, most_clues):
    undecided = set(range(len(around))) - {start}
    while undecided - mines:
        known = set(range(len(around))) - undecided - mines
        clues = [clue for clue in sorted(known) if around[clue] & undecided]
        groups = combinations(clues, min(most_clues, len(clues)))
        proved = set().union(*(proved_by(group, around, mines, undecided) for group in groups))
        if not proved:
            return False
        undecided -= proved
    return True


@pytest.mark.parametrize(
    ("spec", "shape", "vectors"),
    [
        ("6x5/7", "grid", True),
        ("6x5/7", "grid", False),
        ("6x5/6", "torus", False),
        ("6x5/6", "hex", False),
        ("5x5/4", "knight", False),
        ("5", nx.random_regular_graph(5, 22, seed=1), False),
    ],
)
def test_rungs_against_their_definitions(spec, shape, vectors):
    with tuned(uses_vectors=vectors):
        (row,) = noguess.survey(spec, 400, start=(0, 2), shape=shape, seed=5)

    layouts = noguess.random_layouts(spec, 400, start=(0, 2), shape=shape, seed=5)
    around = neighbours_of(layouts, shape)
    mines = [set(np.flatnonzero(layout).tolist()) for layout in layouts]
    expected = [sum(finishes(around, each, 2, most) for each in mines) for most in (1, 2, 99)]
    boards = [noguess.Board.from_array(layout, (0, 2), shape=shape) for layout in layouts]
    expected.append(int(noguess.verify_many(boards, engine="sat").no_guess.sum()))
    assert counts_by_rung(row) == expected
    assert 0 < expected[0] < expected[1] <= expected[2] < expected[3] < 400


def test_both_kernels_count_the_same_rungs_on_expert_boards():
    by_vectors = noguess.survey("expert", 5000, seed=1)
    assert len(set(counts_by_rung(by_vectors[0]))) == 4
    with tuned("table"):
        assert noguess.survey("expert", 5000, seed=1) == by_vectors


def test_published_shares():
    # From anishortsnow-bit/brute-force-lab, 04-minesweeper/run_all.log.
    published = {60: 0.859, 80: 0.568, 90: 0.348, 110: 0.034, 120: 0.004}
    rows = noguess.survey("30x16/60..120:10", 20_000, start=(3, 3), seed=1)
    found = {row.mines: row.share for row in rows if row.mines in published}
    assert found == pytest.approx(published, abs=0.012)


def test_a_row_depends_only_on_its_spec_and_the_seed():
    whole = noguess.survey(["9x9/8..12", "expert"], 3000, seed=2, workers=1)
    with ThreadPoolExecutor(2) as executor:
        assert noguess.survey(["9x9/8..12", "expert"], 3000, seed=2, executor=executor) == whole
    assert noguess.survey("beginner", 3000, seed=2, workers=3) == whole[2:3]
    assert whole[:2] + whole[2:] == whole == pickle.loads(pickle.dumps(whole))
    assert noguess.survey("beginner", 3000, seed=3)[0].by_one_clue != whole[2].by_one_clue


@pytest.mark.parametrize("start", ["each", "random"])
def test_every_start_counts_equally(start):
    # One mine in a row of three is found from either end, and never from the middle.
    (row,) = noguess.survey("3x1/1", 3000, start=start, first_click="safe", seed=1)
    assert row.share == pytest.approx(2 / 3, abs=0 if start == "each" else 0.03)


@pytest.mark.parametrize(
    ("spec", "mines"),
    [
        ("9x9/3..6", [3, 4, 5, 6]),
        ("9x9/0..20:8", [0, 8, 16]),
        (" 9 x 9 / 4 .. 8..2 ", [4, 6, 8]),
        ("10x10/10%..13%", [10, 11, 12, 13]),
        ("20x10/10..15%:2.5%", [20, 25, 30]),
        ("5x2/10%..20%:1%", [1, 2]),
        ("9x9/20%", [16]),
    ],
)
def test_ranges(spec, mines):
    assert [row.mines for row in noguess.survey(spec, 1)] == mines


def test_a_range_on_a_graph():
    rows = noguess.survey(["1..3", 5], 10, shape=nx.cycle_graph(12))
    assert [(row.shape, row.mines) for row in rows] == [("graph", count) for count in (1, 2, 3, 5)]


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        ("9x9/20..10", "backwards"),
        ("9x9/10..80", "at most 72 fit"),
        ("9x9/10..", "Cannot read the range"),
        ("9x9/1.5..4", "Cannot read the size"),
        ("9x9/10%..20", "mixes"),
        ("9x9/1..9:0", "step"),
        ("9x9/1..9:1.5", "step"),
        ("1000x1000/0..900000", "larger step"),
        ("1..5", "Cannot read the size"),
        ([], "nothing to survey"),
        (None, "Cannot read the size"),
    ],
)
def test_bad_specs(specs, message):
    with pytest.raises(noguess.InputError, match=message):
        noguess.survey(specs)


def row_of(no_guess, needs_guess, gave_up=0):
    return Share.of(Request.parse("beginner"), 0, Counts(no_guess, 0, 0, 0, needs_guess, gave_up))


@pytest.mark.parametrize("samples", [200, 1000])
@pytest.mark.parametrize("truth", [0.02, 0.16, 0.5, 0.9])
def test_the_interval_holds_the_truth_95_times_in_100(samples, truth):
    held = sum(
        math.comb(samples, found) * truth**found * (1 - truth) ** (samples - found)
        for found in range(samples + 1)
        if (row := row_of(found, samples - found)).low <= truth <= row.high
    )
    assert held == pytest.approx(0.95, abs=0.02)


def test_a_layout_with_no_verdict_is_not_a_failure():
    row = row_of(30, 10, gave_up=60)
    assert (row.samples, row.needs_guess, row.share) == (100, 10, 0.75)
    assert (row.low, row.high) == (row_of(30, 70).low, row_of(90, 10).high)
    row = row_of(0, 0, gave_up=5)
    assert (row.share, row.low, row.high) == (None, 0, 1)


def test_the_command_says_when_it_gave_up(run):
    with tuned("SAT"):
        done = run("survey", "expert", "--samples", 200, "--seed", 1, "--timeout", 1e-9, "--json")
    row = json.loads(done.stdout)
    assert done.returncode == 3
    assert f"Gave up on {row['gave_up']} layouts" in done.stderr
    assert row["share"] == row["no_guess"] / (200 - row["gave_up"])
    assert row["no_guess"] + row["needs_guess"] + row["gave_up"] == 200


def test_every_output_says_what_the_library_does(run):
    rows = noguess.survey("9x9/10..14:2", 500, start=(0, 0), first_click="safe", seed=4)
    options = "--samples 500 --start 0,0 --first-click safe --seed 4"
    command = ["survey", "9x9/10..14:2", *options.split()]
    assert run(*command).stdout == f"{rows}\n"
    records = [asdict(row) | {"start": [0, 0], "holes": []} for row in rows]
    assert list(map(json.loads, run(*command, "--json").stdout.splitlines())) == records

    assert run(*command, "--output", "s.csv", "--plot", "s.svg").returncode == 0
    lines = list(csv.DictReader(Path("s.csv").read_text().splitlines()))
    assert [float(line["low"]) for line in lines] == [row.low for row in rows]
    assert list(pd.read_csv("s.csv").columns) == list(pd.DataFrame(rows).columns)
    assert "<svg" in Path("s.svg").read_text()
    assert run(*command, "--output", "s.png").stdout == f"{rows}\n"
    assert Path("s.png").read_bytes().startswith(b"\x89PNG")
    assert "already exists" in run(*command, "--output", "t.csv", "--plot", "s.svg").stderr
    assert sorted(path.name for path in Path().glob("[st].*")) == ["s.csv", "s.png", "s.svg"]


def test_plots():
    one = noguess.survey("9x9/10..12", 100, seed=1)
    axes = one.plot(Figure().subplots())
    labels = [line.get_label().removeprefix("9x9, ") for line in axes.lines]
    assert labels == ["using the total", "by the frontier", "by two clues", "by one clue"]
    assert axes.lines[0].get_xydata().tolist() == [[row.mines, 100 * row.share] for row in one]
    axes = (one + noguess.survey("10x10/10..12", 100, shape="hex")).plot(Figure().subplots())
    assert [line.get_label() for line in axes.lines] == ["9x9", "10x10 hex"]
    assert list(axes.lines[1].get_xdata()) == pytest.approx([10, 11, 12])
    assert "%" in axes.get_xlabel()


def test_a_plot_without_its_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    done = run("survey", "beginner", "--plot", "s.png")
    assert (done.returncode, done.stdout) == (2, "")
    assert "pip install '.[research]'" in done.stderr
