"""`mend`: what it gives is no-guess by another solver, and changed no more than it must be."""

import json
import statistics

import networkx as nx
import numpy as np
import pytest

import noguess
import oracle
from boards import random_boards
from compiler.interpreter import interpreted
from noguess import Board
from noguess.generation import mending
from tuning import tuned

HEART = [".**...**.", "*..*.*..*", "*...*...*", ".*.....*.", "..*...*..", "...*.*...", "....*...."]
FIFTY_FIFTY = Board.from_rows(["....*", "....."], (0, 0))
KINDS = [("grid", 9, 9, 18), ("torus", 8, 8, 16), ("hex", 9, 8, 18), ("knight", 7, 7, 16)]
KINDS += [(nx.random_regular_graph(5, 30, seed=1), 30, 1, 8), ("grid", 70, 4, 45)]


def is_no_guess(board):
    return bool(noguess.verify(board, engine="sat"))


def stuck_boards(*kind, count=12):
    boards = [board for board in random_boards(*kind, count) if not noguess.verify(board)]
    assert boards
    return boards


def check_givens(board, mended, own):
    assert (mended.layout == board.layout).all() and mended.method == "mended"
    assert is_no_guess(mended) and not mended.moved
    assert sorted(mended.given) == sorted([*own, *mended.added])
    for cell in mended.added:
        assert not noguess.verify(mended, start=[it for it in mended.given if it != cell])


def check_moves(board, mended):
    assert (mended.start, mended.given, mended.method) == (board.start, board.given, "mended")
    assert is_no_guess(mended) and not mended.added
    layout = board.layout
    for old, new in mended.moved:
        assert layout[old] and not board.layout[new]
        layout[old], layout[new] = False, True
    assert (layout == mended.layout).all() and mended.mines == board.mines


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize("kind", KINDS[:-1])
def test_by_givens_none_can_be_spared(kind, paper):
    for board in stuck_boards(*kind)[:3]:
        mended = noguess.mend(board, paper=paper)
        check_givens(board, mended, [board.start])
        assert mended.paper == paper


@pytest.mark.parametrize("kind", KINDS)
def test_by_moves_none_can_be_taken_back(kind):
    for board in stuck_boards(*kind)[:4]:
        check_moves(board, mended := noguess.mend(board, "moves"))
        for old, _ in mended.moved:
            for _, new in mended.moved:
                layout = mended.layout
                layout[old], layout[new] = True, False
                assert not noguess.verify(Board.from_array(layout, board.start, shape=kind[0]))


def test_few_mines_move_on_expert_layouts():
    boards = stuck_boards("grid", 30, 16, 99, count=60)
    assert statistics.median(len(noguess.mend(board, "moves").moved) for board in boards) <= 2


def test_a_drawing_with_no_start_and_puzzles():
    heart = Board.from_rows(HEART)
    check_givens(heart, noguess.mend(heart), [])
    check_givens(heart, noguess.mend(heart, paper=True), [])
    best = noguess.verify(heart, "any").board
    check_moves(best, noguess.mend(heart, "moves", start="any"))
    with pytest.raises(noguess.InputError, match="needs a start"):
        noguess.mend(heart, "moves")

    for rules in ({"puzzle": "game"}, {"puzzle": "paper", "no_total": True}):
        puzzle = noguess.generate("7x7/12", seed=1, **rules)
        spoilt = puzzle.with_start(list(puzzle.given[1:]))
        check_givens(spoilt, mended := noguess.mend(spoilt), spoilt.given)
        assert (mended.paper, mended.tells_total) == (puzzle.paper, puzzle.tells_total)
    spoilt = noguess.mend(heart)
    spoilt = spoilt.with_start(list(spoilt.given[1:]))
    check_moves(spoilt, noguess.mend(spoilt, "moves"))


def test_an_island_is_cleared_or_filled():
    board = Board.from_rows(["....~*.*", "....~.*.", "....~*..", "*...~..*"], (0, 0))
    check_moves(board, noguess.mend(board, "moves"))


@pytest.mark.parametrize("by", ["givens", "moves"])
def test_a_no_guess_board_comes_back_as_it_is(by):
    for board in (noguess.generate(seed=1), noguess.generate(seed=1, puzzle="paper")):
        assert noguess.mend(board, by) is board


@pytest.mark.parametrize("by", ["givens", "moves"])
def test_only_the_seed_changes_a_mend(by):
    board = stuck_boards("grid", 9, 9, 22)[0]
    mended = noguess.mend(board, by)
    for tuning in ("table", "vector, then table", "counting"):
        with tuned(tuning):
            assert noguess.mend(board, by) == mended
    assert len({noguess.mend(board, by, seed=seed) for seed in range(8)}) > 1
    small = Board.from_rows(["*.*..", "..*..", "**...", "....."], (3, 4))
    expected = noguess.mend(small, by)
    with tuned("table"), interpreted():
        assert noguess.mend(small, by) == expected


@pytest.mark.parametrize(("height", "width", "mines"), [(2, 4, 3), (3, 3, 4), (1, 7, 3), (2, 3, 3)])
def test_moves_are_refused_just_where_every_layout_needs_a_guess(height, width, mines):
    for start in ((0, 0), (height // 2, 1)):
        layouts = [it for it in oracle.every_layout(height, width, mines) if it[start] >= 0]
        stuck = [it for it in layouts if oracle.play(it, start)]
        board = Board.from_array(stuck[0] < 0, start)
        if len(stuck) < len(layouts):
            check_moves(board, noguess.mend(board, "moves"))
        else:
            with pytest.raises(noguess.InputError, match=r"No move can mend.*by givens"):
                noguess.mend(board, "moves")


@pytest.mark.parametrize("kind", [("grid", 4, 4, 4), ("grid", 9, 9, 20)])
def test_if_the_search_fails_another_layout_is_found(kind, monkeypatch):
    ask, failures = mending._ask, iter([True])
    monkeypatch.setattr(mending, "_ask", lambda *given: not next(failures, False) and ask(*given))
    board = stuck_boards(*kind)[0]
    check_moves(board, noguess.mend(board, "moves"))


def test_a_dense_layout_is_mended_from_the_nearest_new_board():
    options = {"start": (0, 0), "first_click": "safe", "seed": 0}
    others = noguess.generate_many("9x9/60", 100, method="repair", **options).layouts
    for layout in noguess.random_layouts("9x9/60", 8, **options | {"seed": 1}):
        board = Board.from_array(layout, (0, 0))
        check_moves(board, mended := noguess.mend(board, "moves"))
        assert len(mended.moved) <= (layout & ~others).sum(axis=(1, 2)).min()


def test_what_cannot_be_mended_is_refused():
    strip = np.zeros((2, 40), bool)
    strip[0, 10:31:2] = True
    with pytest.raises(noguess.InputError, match=r"No move can mend.*No board of 40x2/11"):
        noguess.mend(Board.from_array(strip, (0, 0)), "moves")
    unseen = Board.from_rows(["**.", "**."], [(0, 2)], paper=True, tells_total=False)
    with pytest.raises(noguess.InputError, match="No givens can mend"):
        noguess.mend(unseen)
    with pytest.raises(noguess.InputError, match="Choose from: givens, moves"):
        noguess.mend(FIFTY_FIFTY, "luck")
    huge = Board.from_array(noguess.random_layouts("300x300/30%", 1, seed=1)[0], (150, 150))
    for by in ("givens", "moves"):
        with pytest.raises(noguess.GaveUpError):
            noguess.mend(huge, by, timeout=0.02)


@pytest.mark.parametrize("extension", ["txt", "jsonl", "parquet"])
def test_files_keep_the_mark(extension, tmp_path):
    boards = stuck_boards("grid", 9, 9, 20, count=40)
    mended = [noguess.mend(board, by) for by in ("givens", "moves") for board in boards]
    noguess.write(mended, path := tmp_path / f"mended.{extension}")
    for board, again in zip(mended, noguess.read(path), strict=True):
        assert (again, again.method) == (board, "mended")
        assert (again.added, again.moved) == (board.added, board.moved)


def test_the_command(run, tmp_path):
    boards = [FIFTY_FIFTY, noguess.generate(seed=1), Board.from_rows([".*", "*."], (0, 0))]
    noguess.write(boards, "boards.txt")
    assert "noguess mend" in run("verify", "boards.txt").stdout
    done = run("mend", "boards.txt", "--output", "mended.txt")
    assert done.returncode == run("verify", "mended.txt").returncode == 0
    assert "board 0: added 1 given: 1,4" in done.stderr and "1: already no-guess" in done.stderr

    done = run("mend", "boards.txt", "--by", "moves", "--json")
    moved, same = map(json.loads, done.stdout.splitlines())
    ((old, new),) = moved["request"]["moved"]
    assert "board 0: moved 1 mine: {},{} to {},{}".format(*old, *new) in done.stderr
    assert (moved["method"], same["method"], done.returncode) == ("mended", "reject", 2)
    assert "board 2: No move can mend" in done.stderr

    refused = run("mend", "-", "--by", "moves", "--output", "none.txt", stdin="\n".join(HEART))
    assert refused.returncode == 2 and not (tmp_path / "none.txt").exists()
    refused = run("mend", "boards.txt", "--seed", -1)
    assert refused.returncode == 2 and refused.stderr.count("The seed must be") == 1
    assert "paper=true" in run("mend", "-", "--paper", stdin="\n".join(HEART)).stdout
