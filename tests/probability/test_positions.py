"""Labels are held to brute force and to `hint`, and the positions to `explain`."""

import gzip
import itertools
import json
import pickle
import sys
from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import noguess
from noguess import Board, InputError, positions
from noguess.files import reports
from noguess.probability.labeller import label
from oracle import cells_of, every_layout
from tuning import tuned


def random_boards(spec, count, start, **options):
    layouts = noguess.random_layouts(spec, count, start=start, seed=1, **options)
    return [Board.from_array(layout, start, **options) for layout in layouts]


def test_labels_equal_brute_force():
    layouts, stuck = every_layout(4, 5, 4), 0
    for board in random_boards("5x4/4", 60, (0, 0)):
        along = list(positions(board, probabilities=True))
        for labelled in along:
            shown = labelled.position.numbers
            fitting = layouts[((layouts == shown) | (shown < 0)).all(axis=(1, 2))] < 0
            assert labelled.safe_cells == cells_of(~fitting.any(axis=0) & (shown < 0))
            assert labelled.mine_cells == cells_of(fitting.all(axis=0))
            expected = np.where(shown < 0, fitting.mean(axis=0), np.nan)
            np.testing.assert_allclose(labelled.probabilities, expected)
        needs_guess = not noguess.verify(board)
        stuck += needs_guess
        dead_ends = [at for at, each in enumerate(along) if not each.safe_cells]
        assert dead_ends == [len(along) - 1] * needs_guess
    assert 10 < stuck < 50


@pytest.mark.parametrize("shape", ["grid", "hex", "torus", "knight"])
def test_positions_follow_the_explanation_and_have_the_depth_of_their_hint(shape):
    depths = Counter()
    for board in random_boards("7x7/12", 40 if shape == "grid" else 8, (3, 3), shape=shape):
        explanation = noguess.explain(board)
        views = [step.position for step in explanation]
        views += [explanation.position] if explanation.undecided else []
        first_steps = {}
        for step, view in enumerate(views):
            first_steps.setdefault(str(view).replace("F", "H"), step)
        along = list(positions(board))
        assert [(str(each.position), each.step) for each in along] == list(first_steps.items())
        for labelled in along:
            assert labelled.depth == noguess.hint(labelled.position).depth, labelled
            depths[labelled.depth] += 1
    assert set(depths) >= ({1, 2, 3, 4, None} if shape == "grid" else {1})


@pytest.mark.parametrize(
    ("spec", "count", "options"),
    [
        ("16x16/50", 25, {"method": "walk"}),
        ("9x9/20", 10, {"difficulty": "extreme"}),
        ("9x9/15", 10, {"pattern": "1-2-2-1"}),
        ("4x9/6", 40, {"shape": "torus"}),
        ("9x9/18", 30, {"shape": "torus"}),
        ("8x8/14", 10, {"shape": "hex"}),
        (9, 10, {"shape": nx.hexagonal_lattice_graph(4, 4)}),
        ("8x8/16", 10, {"puzzle": "paper"}),
        ("8x8/16", 10, {"puzzle": "game", "no_total": True}),
    ],
)
def test_each_position_of_a_solution_has_the_labels_and_depth_that_it_has_alone(
    spec, count, options
):
    boards = noguess.generate_many(spec, count // 5, seed=1, workers=1, **options)
    for each in positions(boards):
        alone = noguess.deduce(each.position)
        assert (each.safe_cells, each.mine_cells) == (alone.safe_cells, alone.mine_cells)
        if not boards[0].paper:
            assert each.depth == noguess.hint(each.position).depth


def test_labels_last_while_witnesses_are_kept_and_once_the_total_has_shown_the_mines():
    boards = [
        *noguess.generate_many("expert", 13, seed=1)[11:],
        *random_boards("9x9/16", 60, (4, 4)),
    ]
    for each in positions(boards):
        alone = noguess.deduce(each.position)
        assert (each.safe_cells, each.mine_cells) == (alone.safe_cells, alone.mine_cells)


@pytest.mark.parametrize("tuning", ["vector", "short searches", "SAT"])
def test_labels_equal_counting(tuning):
    with tuned(tuning):
        found = list(positions(random_boards("12x9/24", 12, (4, 4)), probabilities=True))
    for each in found:
        counted = each.probabilities
        assert (each.safe_cells, each.mine_cells) == (counted.safe_cells, counted.mine_cells)
        assert each.position == noguess.Position(each.view, 24)


@pytest.mark.parametrize(
    ("depth", "kept"), [("3..5", {3, 4, 5}), (2, {2}), ((None, 2), {1, 2}), ("4..", {4, 5})]
)
def test_depth_keeps_only_such_positions_and_adds_their_hints(depth, kept):
    boards = random_boards("7x7/12", 40, (3, 3))
    expected = [
        replace(each, text=str(noguess.hint(each.position)))
        for each in positions(boards)
        if each.depth in kept
    ]
    assert expected
    assert list(positions(boards, depth=depth)) == expected


def test_depth_on_the_command_line(run):
    pandas = pytest.importorskip("pandas")
    board = noguess.generate("8x8/12", seed=1, difficulty="hard")
    noguess.write([board], "hard.jsonl")
    texts = [each.text for each in positions(board, depth="3..5")]
    run("positions", "hard.jsonl", "--depth", "3..5", "--output", "out.parquet")
    assert list(pandas.read_parquet("out.parquet")["text"]) == texts
    text = run("positions", "hard.jsonl", "--depth", "3..5").stdout
    assert f"# hint: {texts[0].splitlines()[0]}" in text
    assert len(run("hint", "-", "--json", stdin=text).stdout.splitlines()) == len(texts)
    for wrong in ("0", "6", "4..3", "deep"):
        done = run("positions", "hard.jsonl", "--depth", wrong)
        assert (done.returncode, "depth" in done.stderr) == (2, True)


def test_what_is_too_tangled_to_count_is_labelled_by_sat():
    board = noguess.generate("8x8/12", seed=1, difficulty="extreme")
    expected = list(positions(board))
    with tuned("SAT"):
        assert list(positions(board)) == expected


def test_easy_steps_heed_the_timeout():
    with pytest.raises(noguess.GaveUpError):
        next(positions(noguess.generate("beginner", seed=1), timeout=1e-9))


def test_the_iterator_is_lazy_and_its_values_pickle():
    board = noguess.generate("beginner", seed=1)
    first = next(positions(itertools.repeat(board), probabilities=True))
    assert pickle.loads(pickle.dumps(first)) == first
    assert (first.step, first.board) == (0, board)
    assert next(positions(Board.from_array(board.layout), "any")).safe_cells
    for wrong in ("boards.jsonl", 7, [first], Board.from_array(board.layout)):
        with pytest.raises(InputError):
            next(positions(wrong))


@pytest.fixture
def boards(run):
    """A no-guess board, one that needs a guess, and one on a graph."""
    graph = noguess.generate("12x1/3", shape=nx.cycle_graph(12), seed=1)
    given = [noguess.generate("8x8/12", seed=1), Board.from_rows(["..*", "..."], (0, 0)), graph]
    noguess.write(given, "boards.jsonl")
    return given


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.parquet"])
def test_records_load_in_pandas_and_are_read_back(run, boards, name, monkeypatch):
    pandas = pytest.importorskip("pandas")
    monkeypatch.setattr(reports, "_BYTES_PER_PIECE", 5000)
    assert run("positions", "boards.jsonl", "--probabilities", "--output", name).returncode == 0
    frame = pandas.read_parquet(name) if "parquet" in name else pandas.read_json(name, lines=True)
    expected = list(positions(boards))
    assert [tuple(view) for view in frame["view"]] == [each.view for each in expected]
    assert list(frame["step"]) == [each.step for each in expected]
    assert list(frame["depth"].fillna(0)) == [each.depth or 0 for each in expected]
    assert list(frame[frame["index"] == 1]["outcome"]) == ["needs-guess"]

    done = run("probabilities", name, "--json")
    assert done.returncode == 0
    lines = map(json.loads, done.stdout.splitlines())
    for line, (_, row) in zip(lines, frame.iterrows(), strict=True):
        assert line["safe_cells"] == [list(cell) for cell in row["safe_cells"]]
        chances = np.array([list(each) for each in row["probabilities"]], float)
        np.testing.assert_allclose(np.array(line["probabilities"], float), chances)


def test_hint_reads_the_records_and_agrees(run, boards):
    run("positions", "boards.jsonl", "--output", "out.jsonl.gz")
    done = run("hint", "out.jsonl.gz", "--json")
    depths = [json.loads(line)["depth"] for line in done.stdout.splitlines()]
    assert (done.returncode, depths) == (1, [each.depth for each in positions(boards)])


def test_text_is_read_back_only_if_it_is_a_grid(run):
    for shape, status in (("grid", 0), ("hex", 2)):
        board = noguess.generate("6x6/7", shape=shape, seed=2)
        noguess.write([board], f"{shape}.jsonl")
        text = run("positions", f"{shape}.jsonl", "--probabilities").stdout
        done = run("probabilities", "-", "--json", stdin=text)
        assert done.returncode == status
        if status == 0:
            found = [json.loads(line)["safe_cells"] for line in done.stdout.splitlines()]
            assert [set(map(tuple, cells)) for cells in found] == [
                each.safe_cells for each in positions(board)
            ]


def test_a_bad_board_keeps_its_line_and_the_rest_go_on(run):
    given = '{"rows":["..*","..."]}\n{"rows":7}\n{"rows":["..*","..."],"start":[0,0]}\n'
    done = run("positions", "-", "--json", stdin=given)
    outcomes = [json.loads(line)["outcome"] for line in done.stdout.splitlines()]
    assert (done.returncode, outcomes) == (2, ["no-start", "error", "needs-guess"])


def test_boards_that_one_click_finishes_make_an_empty_file(run, tmp_path):
    done = run("positions", "-", "--start", "0,0", "--output", "out.jsonl.gz", stdin="..*\n")
    assert done.returncode == 0
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == b""


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.parquet"])
def test_a_run_that_breaks_keeps_its_positions_and_never_passes_for_whole(
    run, boards, name, tmp_path, monkeypatch
):
    def breaking(some, *options):
        if some[0] == boards[1]:
            raise RuntimeError
        return label(some, *options)

    monkeypatch.setattr("noguess.cli.positions.label", breaking)
    assert run("positions", "boards.jsonl", "--output", name).returncode == 70
    done = run("probabilities", name, "--json")
    assert done.returncode == 2
    assert "unfinished" in done.stderr
    outcomes = [json.loads(line)["outcome"] for line in done.stdout.splitlines()]
    assert outcomes == ["safe-move"] * len(list(positions(boards[0]))) + ["error"]


def test_a_refused_output_leaves_nothing_behind(run, boards, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    for name, advice in (("out.parquet", "extra 'parquet'"), ("out.gz", ".jsonl.gz")):
        done = run("positions", "boards.jsonl", "--output", name)
        assert (done.returncode, advice in done.stderr) == (2, True)
    assert list(tmp_path.glob("out*")) == []
