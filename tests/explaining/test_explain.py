"""Every explanation is replayed by a checker that shares no code with the solver."""

import json
import pickle
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from pysat.solvers import Minicard

import checker
import noguess
from boards import CROWDED_GRAPH, DEPTHS, random_boards
from noguess.deduction import encoding

GRAPH = nx.gnm_random_graph(20, 45, seed=1)


def sizes_in(explanation):
    return [step.size for step in explanation]


@pytest.mark.parametrize(
    ("shape", "width", "height", "mines", "count"),
    [
        ("grid", 5, 5, 6, 120),
        ("grid", 6, 6, 9, 30),
        ("grid", 1, 9, 3, 20),
        ("torus", 5, 6, 5, 30),
        ("torus", 2, 7, 2, 20),
        ("hex", 5, 5, 6, 60),
        ("knight", 5, 5, 4, 40),
        (GRAPH, 20, 1, 4, 40),
        (CROWDED_GRAPH, 18, 1, 2, 20),
    ],
)
def test_each_step_is_the_easiest_on_every_shape(shape, width, height, mines, count):
    for board in random_boards(shape, width, height, mines, count):
        explanation = noguess.explain(board)
        checker.replay(explanation, shape, easiest_first=True)
        assert all(step.pattern is None for step in explanation if shape not in ("grid", "torus"))


@pytest.mark.parametrize(
    ("shape", "width", "height", "mines", "count"),
    [("grid", 9, 9, 17, 150), ("grid", 30, 16, 99, 12), ("hex", 9, 9, 17, 80)],
)
def test_it_ends_where_the_verifier_does(shape, width, height, mines, count):
    sizes = set()
    for board in random_boards(shape, width, height, mines, count):
        explanation, verdict = noguess.explain(board), noguess.verify(board, engine="sat")
        checker.replay(explanation, shape)
        assert (explanation.outcome, explanation.undecided) == (verdict.outcome, verdict.undecided)
        sizes.update(sizes_in(explanation))
    assert sizes > {1, 2}


def test_the_hardest_step_is_the_known_depth():
    for line in DEPTHS.read_text().splitlines():
        record = json.loads(line)
        explanation = noguess.explain(noguess.Board.from_rows(record["rows"]), record["start"])
        checker.replay(explanation)
        assert min(5, max(sizes_in(explanation), default=1)) == record["depth"]
        assert any(step.uses_total for step in explanation) or not record["needs_total"]


def test_the_checker_notices_faults():
    explanation = noguess.explain(noguess.Board.from_rows(["....", "....", "*..*"], (0, 0)))
    first, *rest = explanation
    checker.replay(explanation, easiest_first=True)
    for steps in (
        rest,
        [first],
        [replace(first, clues=first.clues[:1]), *rest],
        [replace(first, uses_total=True), *rest],
        [replace(first, safe_cells=frozenset({(2, 0)})), *rest],
    ):
        with pytest.raises(AssertionError):
            checker.replay(replace(explanation, steps=tuple(steps)))


def test_a_fifty_fifty_takes_two_layouts():
    board = noguess.Board.from_rows(["..*", "..."], (0, 0))
    explanation = noguess.explain(board)
    assert explanation.layouts == (board, noguess.Board.from_rows(["...", "..*"], (0, 0)))
    assert explanation.conclusion.startswith("A guess is needed. 2 layouts")


def test_huge_layouts_act_as_a_tuple_and_are_built_one_at_a_time(monkeypatch):
    board = noguess.Board.from_rows([".*..", "....", "...*"], (0, 0))
    explanation = noguess.explain(board)
    plain = explanation.layouts
    monkeypatch.setattr("noguess.explaining.explanation._MOST_CELLS_BUILT", 0)
    layouts = explanation.layouts
    assert isinstance(plain, tuple)
    assert len(layouts) == len(set(plain)) > 2
    assert layouts == plain == explanation.layouts == layouts != plain[::-1]
    assert layouts != list(plain)
    assert (layouts[0], layouts[-1], layouts[:0:-1]) == (board, plain[-1], plain[:0:-1])
    assert layouts + plain == plain + layouts == layouts + layouts == plain * 2
    assert (hash(layouts), repr(layouts)) == (hash(plain), repr(plain))
    assert not noguess.explain(noguess.Board.from_rows(["..*"], (0, 0))).layouts
    with pytest.raises(IndexError):
        layouts[len(plain)]
    built = []
    monkeypatch.setattr("noguess.explaining.explanation.Board", lambda *args: built.append(args))
    next(iter(explanation.layouts))
    assert len(built) == 1


def test_look_alikes_do_not_depend_on_the_solver(monkeypatch):
    boards = list(random_boards("grid", 7, 7, 13, 40))
    expected = [noguess.explain(board) for board in boards]

    class Contrary(Minicard):
        def set_phases(self, literals):
            super().set_phases([-literal for literal in literals])

    monkeypatch.setattr(encoding, "new_solver", Contrary)
    assert [noguess.explain(board) for board in boards] == expected


@pytest.mark.parametrize(
    ("rows", "pattern"),
    [
        (["....", "....", "*..*"], "1-1"),
        (["...", "...", "*.*"], "1-2-1"),
        (["....", "....", ".**."], "1-2-2-1"),
    ],
)
def test_patterns_are_named_however_the_board_is_turned(rows, pattern):
    layout = noguess.Board.from_rows(rows).layout
    for turns in range(4):
        turned = noguess.Board.from_array(np.rot90(layout, turns))
        start = tuple(np.argwhere(turned.numbers == 0)[0])
        names = {step.pattern for step in noguess.explain(turned, start)}
        assert pattern in names


def test_a_pattern_says_what_its_clues_still_need():
    seen = set()
    for board in random_boards("grid", 16, 16, 50, 60):
        for step in (step for step in noguess.explain(board) if step.pattern):
            position, (name, *reduced) = step.position, step.pattern.split()
            around = checker.neighbours("grid", 16, 16)
            shown = [position.numbers[clue] for clue in step.clues]
            needs = [
                position.numbers[clue] - len(around[clue] & position.flags) for clue in step.clues
            ]
            assert (np.abs(np.diff(step.clues, axis=0)).sum(axis=1) == 1).all()
            assert sorted(map(str, needs)) == sorted(name.split("-"))
            if len(needs) > 2:
                touched = set().union(*(around[clue] for clue in step.clues))
                assert len(step.mine_cells) == 2
                undecided = touched & (position.covered - position.flags)
                assert step.safe_cells | step.mine_cells == undecided
            assert reduced or shown == needs
            assert f"{name} pattern" in step.text
            seen.add(step.pattern)
    assert seen >= {"1-1", "1-2", "1-2-1", "1-1 reduced", "1-2 reduced", "1-2-1 reduced"}


def test_an_explanation_is_a_frozen_sequence():
    board = noguess.Board.from_rows(["...", "...", "*.*"])
    explanation = noguess.explain(board, (0, 0))
    copy = pickle.loads(pickle.dumps(explanation))
    assert (copy, hash(copy), copy[-1].position) == (
        explanation,
        hash(explanation),
        explanation[-1].position,
    )
    assert explanation[1:] == tuple(explanation)[1:]
    assert noguess.explain(board, "any") == explanation
    with pytest.raises(AttributeError):
        explanation[0].text = ""


@pytest.mark.parametrize("rows", [["."], ["..."], ["*.*"], ["**", "*."]])
def test_a_board_that_its_start_finishes_has_no_steps(rows):
    explanation = noguess.explain(noguess.Board.from_rows(rows), "any")
    assert (len(explanation), explanation.outcome) == (0, "no-guess")


def test_bad_input_and_spent_time_are_errors():
    board = noguess.Board.from_rows(["...", "...", "*.*"])
    for arguments, message in [([board], "no start"), ([board, (2, 0)], "mine"), ([[]], "Board")]:
        with pytest.raises(noguess.InputError, match=message):
            noguess.explain(*arguments)
    with pytest.raises(noguess.GaveUpError):
        noguess.explain(board, (0, 0), timeout=1e-9)


def test_the_command_prints_a_line_for_each_step(run):
    done = run("explain", "-", "--start", "0,0", "--json", stdin="...\n...\n*.*\n")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    steps = noguess.explain(noguess.Board.from_rows(["...", "...", "*.*"]), (0, 0))
    assert done.returncode == 0
    assert [(record["step"], record["text"]) for record in records] == [
        (number, step.text) for number, step in enumerate(steps, 1)
    ]
    expected = {"clues": [[1, 0], [1, 1], [1, 2]], "uses_total": False, "pattern": "1-2-1"}
    expected |= {"safe_cells": [[2, 1]], "mine_cells": [[2, 0], [2, 2]]}
    assert records[0].items() >= expected.items()
    assert " ".join(part["text"] for part in records[0]["parts"]) == records[0]["text"]
    group = {"clues": [[1, 2]], "cells": [[2, 1], [2, 2]], "at_least": 1, "at_most": 1}
    assert records[0]["parts"][1].items() >= group.items()


def test_the_command_proves_that_a_guess_is_needed(run):
    done = run("explain", "-", "--start", "0,0", "--json", stdin="..*\n...\n")
    assert (done.returncode, json.loads(done.stdout)["layouts"]) == (1, [[[0, 2]], [[1, 2]]])
    done = run("explain", "-", "--start", "0,0", stdin="..*\n...\n")
    assert (done.returncode, done.stdout.splitlines()[-1][-3:]) == (1, "1,2")


def test_the_command_picks_a_board_and_a_step(run, tmp_path):
    boards = [noguess.Board.from_rows(["...", "...", last], (0, 0)) for last in ("...", "*.*")]
    noguess.write(boards, "two.jsonl")
    record = json.loads(run("explain", "two.jsonl", "--index", 1, "--step", 1, "--json").stdout)
    assert (record["index"], record["text"]) == (1, noguess.explain(boards[1])[0].text)
    assert run("explain", "two.jsonl", "--index", 0, "--output", "none.jsonl").returncode == 0
    assert (tmp_path / "none.jsonl").read_text() == ""
    assert run("explain", "two.jsonl", "--index", 1, "--output", "steps.svg").returncode == 0
    assert "<svg" in (tmp_path / "steps.svg").read_text()
    assert run("explain", "two.jsonl", "--index", 1, "--output", "steps.html").returncode == 0
    assert "1-2-1 pattern" in (tmp_path / "steps.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "no start"),
        ("--start 2,0", 2, "on a mine"),
        ("--start 0,0 --timeout 1e-9", 3, "longer --timeout"),
        ("--start 0,0 --step 9", 2, "no step 9"),
        ("--start 0,0 --step 0", 2, "1 or more"),
        ("--start 0,0 --index 2", 2, "holds 2"),
        ("--start 0,0 --format svg", 2, "--index"),
        ("--start 0,0 --format pdf", 2, "html"),
        ("--start 0,0 --output steps.pdf", 2, ".html"),
        ("--start 0,0 --output old.svg", 2, "--force"),
        ("--start 0,0 --output old.svg --format text", 2, "--force"),
    ],
)
def test_the_command_says_what_is_wrong(run, tmp_path, arguments, status, message):
    (tmp_path / "old.svg").write_text("old")
    done = run("explain", "-", *arguments.split(), stdin="...\n...\n*.*\n\n" * 2)
    assert (done.returncode, done.stdout, (tmp_path / "old.svg").read_text()) == (status, "", "old")
    assert message in done.stderr
