"""Solving and explaining with givens, holes, trusted flags and no total, against brute force."""

import itertools
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import checker
import noguess
from noguess import Board, InputError, Position
from noguess.deduction.solving import as_puzzle
from noguess.model.deadline import Deadline
from noguess.model.starts import GAME
from small_puzzles import SMALL, every_way, random_puzzles

every_shape = pytest.mark.parametrize(("size", "shape", "holes"), SMALL)
LATTICE = Path(__file__).with_name("lattice_21x12_stuck.mine")


def around_in(position, shape):
    around = checker.neighbours(shape, position.height, position.width)
    return checker.without(checker.cells_with("~", position.rows), around)


def fitting(position, shape, flags=frozenset(), clues=None, uses_total=True):
    """Every set of mines that holds the `flags`, and fits the `clues` (or all) and the total."""
    around, numbers = around_in(position, shape), checker.numbers_in(position.rows)
    cells = sorted(position.covered)
    layouts = np.arange(1 << len(cells))

    def count(some):
        return np.bitwise_count(layouts & sum(1 << at for at, c in enumerate(cells) if c in some))

    fits = count(flags) == len(flags)
    for clue in numbers if clues is None else clues:
        fits &= count(around[clue]) == numbers[clue]
    if uses_total and position.mines is not None:
        fits &= count(cells) == position.mines
    return [{c for at, c in enumerate(cells) if bits >> at & 1} for bits in layouts[fits].tolist()]


def random_positions(size, shape, holes, count):
    """With safe cells that show no number, flags that are mostly right, and some wrong numbers."""
    rng = random.Random(1)

    def seen(letter):
        if letter == "*":
            return rng.choice("HHF")
        shown = [letter, "H", "S", "F", "1"]
        return letter if letter == "~" else rng.choices(shown, [50, 36, 8, 3, 3])[0]

    for board in random_puzzles(size, GAME, count, shape, holes):
        rows = ["".join(map(seen, row)) for row in board.rows]
        yield Position(rows, rng.choice([None, board.mines]), shape)


def assert_names_a_minimal_clash(error, position, shape):
    def clashes(clues, flags, uses_total):
        return not fitting(position, shape, flags, clues, uses_total)

    clues, flags = set(error.clues), set(error.flags)
    assert clashes(clues, flags, error.uses_total)
    assert not any(clashes(clues - {c}, flags - {c}, error.uses_total) for c in clues | flags)
    assert not (error.uses_total and clashes(clues, flags, False))
    assert all(f"the flag at ({row},{column})" in str(error) for row, column in flags)


@every_shape
@pytest.mark.parametrize("trust", [False, True])
def test_positions_are_answered_as_by_brute_force(size, shape, holes, trust):
    counts = set()
    for position in random_positions(size, shape, holes, 50):
        layouts = fitting(position, shape, position.flags if trust else frozenset())
        counts.add(min(len(layouts), 2))
        asks = [noguess.solve, noguess.deduce, noguess.hint]
        asks += [noguess.probabilities] * (position.mines is not None)
        if not layouts:
            for ask in asks:
                with pytest.raises(InputError, match="No layout fits") as caught:
                    ask(position, trust_flags=trust)
                assert_names_a_minimal_clash(caught.value, position, shape)
            continue

        solution, proved, hint, *chances = (ask(position, trust_flags=trust) for ask in asks)
        found = [checker.cells_with("*", board.rows) for board in solution.layouts]
        assert solution.solutions == len(set(map(frozenset, found))) == min(len(layouts), 2)
        assert all(mines in layouts for mines in found)
        assert proved.safe_cells == position.covered.difference(*layouts)
        assert proved.mine_cells == set.intersection(*layouts)
        for each, cell in itertools.product(chances, position.covered):
            assert each[cell] == pytest.approx(np.mean([cell in mines for mines in layouts]))

        assert bool(hint) == bool(proved.safe_cells)
        trusted = fitting(position, shape, position.flags)
        would_help = not hint and trusted and position.covered.difference(*trusted)
        assert hint.flags_would_help == bool(would_help)
        numbers, blank = checker.numbers_in(position.rows), checker.cells_with("S", position.rows)
        player = checker.Player(around_in(position, shape), position.mines, numbers, blank)
        player.found |= position.flags if trust else set()
        for step in hint.steps:
            assert player.sees(step.position)
            player.take(step)
    assert counts == {0, 1, 2}


@every_way
@every_shape
def test_explanations_replay_and_are_as_deep_as_the_rating(size, shape, holes, rules):
    for board in random_puzzles(size, rules, 25, shape, holes):
        explanation = noguess.explain(board)
        checker.replay(explanation, shape, easiest_first=True)
        assert explanation.outcome == noguess.verify(board).outcome
        if explanation.layouts:
            assert explanation.layouts[0] == board
        else:
            deepest = max((step.size for step in explanation), default=1)
            assert min(deepest, 5) == noguess.rate(board).depth
        if board.paper:
            assert "open" not in str(explanation)
            assert "covered" not in str(explanation)
            assert ("is unique" in explanation.conclusion) == (not explanation.layouts)


@every_way
def test_positions_along_a_puzzle_are_labelled_as_a_hint_would(rules):
    for board in random_puzzles((4, 5), rules, 25, holes=0.1):
        labelled = list(noguess.positions(board))
        for each in labelled:
            proved = noguess.deduce(each.position)
            assert each.position.mines == (board.mines if board.tells_total else None)
            assert (each.safe_cells, each.mine_cells) == (proved.safe_cells, proved.mine_cells)
            assert each.depth == noguess.hint(each.position).depth
        assert any(each.depth is None for each in labelled) == (not noguess.verify(board))


def test_a_position_as_a_puzzle_is_no_guess_if_it_has_one_solution():
    for position in random_positions((4, 4), "grid", 0.1, 60):
        if layouts := fitting(position, "grid"):
            board, is_only = as_puzzle(position, Deadline(60))
            assert checker.cells_with("*", board.rows) in layouts
            assert bool(noguess.verify(board)) == is_only == (len(layouts) == 1)


def test_patterns_keep_their_names_on_an_outline():
    board = Board.from_rows(["~..~", "...~", "*.*~"], [(1, 0), (1, 1), (1, 2), (0, 1), (0, 2)])
    assert noguess.explain(board)[0].pattern == "1-2-1"


def test_published_puzzles_are_solved_with_and_without_their_totals(samples):
    for line in (samples / "puzzles" / "janko.jsonl").read_text().splitlines():
        puzzle = json.loads(line)
        rows = [row.replace(".", "H") for row in puzzle["clues"]]
        for total, key in ((puzzle["total"], "with_total"), (None, "without_total")):
            found = noguess.solve(Position(rows, total))
            assert bool(found) == (puzzle[key] == "unique")
            if found:
                answer = checker.cells_with("*", puzzle["answer"])
                assert checker.cells_with("*", found.rows) == answer


def test_a_lattice_with_a_tight_total_has_no_safe_cell():
    assert not noguess.hint(LATTICE.read_text())


def test_chances_need_the_total_and_remember_trusted_flags():
    with pytest.raises(InputError, match=r"--mines N.*hint or solve"):
        noguess.probabilities(Position(["1FH", "HHH"]))
    position = Position(["1FH", "HHH"], 2)
    trusting = noguess.probabilities(position, trust_flags=True)
    assert pickle.loads(pickle.dumps(trusting)) == trusting != noguess.probabilities(position)


def test_the_constraint_graph_leaves_out_holes_and_blank_cells():
    graph = noguess.constraint_graph(Position(["1H~", "SHH"]))
    assert set(graph) == {(0, 0), (0, 1), (1, 1)}
    assert graph.graph == {"mines": None, "interior": 1}
