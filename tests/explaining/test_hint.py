"""Hints and deductions, held to every layout of small boards."""

import json
import pickle
import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import checker
import noguess
from boards import SMALL, random_boards, random_positions
from noguess.deduction import prover
from noguess.views.steps import of_hint
from tuning import tuned

ONE_TWO_ONE = noguess.Position(["000", "121", "HHH"], 2)


def player_of(position, shape):
    around = checker.neighbours(shape, position.height, position.width)
    return checker.Player(around, position.mines, checker.numbers_in(position.rows))


def every_layout(player):
    layouts = map(set, combinations(player.undecided, player.total))
    clues = [(player.around[clue], number) for clue, number in player.shown.items()]
    return [mines for mines in layouts if all(len(cells & mines) == n for cells, n in clues)]


def follow(hint, player):
    for step in hint.steps:
        assert player.sees(step.position)
        assert bool(step.safe_cells) == (step is hint.steps[-1])
        player.take(step)


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL)
def test_hints_and_deductions_match_brute_force(shape, width, height, mines):
    depths = set()
    for position in random_positions(shape, width, height, mines, 70):
        player = player_of(position, shape)
        layouts = every_layout(player)
        safe = player.undecided.difference(*layouts)
        deduction, hint = noguess.deduce(position), noguess.hint(position)
        assert (deduction.safe_cells, deduction.mine_cells) == (safe, set.intersection(*layouts))
        assert hint.wrong_flags == deduction.wrong_flags == safe & position.flags
        assert hint.depth == (checker.depth_of_hint(player_of(position, shape)) if safe else None)
        follow(hint, player)
        depths.add(hint.depth)
    assert len(depths) > 2


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL[:-1])
def test_a_clash_is_found_and_named_with_no_clue_to_spare(shape, width, height, mines):
    rng, kinds = random.Random(1), set()
    for sound in random_positions(shape, width, height, mines, 60):
        rows = [
            "".join(
                rng.choice("12") if cell in "12" and rng.random() < 0.2 else cell for cell in row
            )
            for row in sound.rows
        ]
        position = noguess.Position(rows, mines + rng.randint(-2, 2), shape)
        player = player_of(position, shape)
        if every_layout(player):
            follow(noguess.hint(position), player)
            continue
        with pytest.raises(noguess.InputError, match="No layout fits") as raised:
            noguess.hint(position)
        error = raised.value
        names = [*error.clues, *[checker.TOTAL] * error.uses_total]
        assert player.proves(names) is None
        assert all(player.proves(fewer) for fewer in combinations(names, len(names) - 1))
        assert all(f"({row},{column})" in str(error) for row, column in error.clues)
        kinds.add(error.uses_total)
    assert kinds == {True, False}


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL[::2])
def test_no_budget_changes_an_answer(shape, width, height, mines, monkeypatch):
    def answers():
        for sound in random_positions(shape, width, height, mines, 12):
            for total in range(mines - 2, mines + 3):
                try:
                    yield noguess.hint(sound, total), noguess.deduce(sound, total)
                except noguess.InputError as error:
                    yield str(error)

    expected = list(answers())
    for tuning in ("short searches", "counting", "cases", "SAT"):
        with tuned(tuning):
            assert list(answers()) == expected, tuning
    monkeypatch.setattr(prover, "PATIENCE", -1)  # SAT then hands the total back to counting.
    with tuned("SAT"):
        assert list(answers()) == expected


@pytest.mark.parametrize(("mines", "fits"), [(28, False), (29, True), (158, True), (159, False)])
def test_a_tangled_frontier_holds_its_known_totals(samples, monkeypatch, mines, fits):
    monkeypatch.setattr(prover, "PATIENCE", 0.02)
    text = (samples / "mine" / "lattice_21x10.mine").read_text()
    if fits:
        assert noguess.hint(text, mines).steps[-1].uses_total
    else:
        with pytest.raises(noguess.InputError, match=f"total of {mines} mines"):
            noguess.hint(text, mines)


def test_hints_play_whole_games_as_easily_as_explanations_do():
    depths = set()
    for board in random_boards("grid", 7, 7, 11, 120, seed=5):
        explanation, game = noguess.explain(board), noguess.Game(board)
        game.open(board.start)
        hardest = 1
        while not game.won and (hint := noguess.hint(game.position)):
            follow(hint, player_of(game.position, "grid"))
            hardest = max(hardest, hint.depth)
            for cell in hint.safe_cells:
                game.open(cell)
        assert game.position.covered == explanation.position.covered
        if game.won:
            assert hardest == min(5, max((step.size for step in explanation), default=1))
            depths.add(hardest)
    assert depths == {1, 2, 3, 4, 5}


def test_neither_flags_nor_the_layout_that_it_starts_from_change_the_steps():
    for position in random_positions("grid", 5, 4, 5, 150):
        expected = noguess.hint(position)
        bare = noguess.hint([row.replace("F", "H") for row in position.rows], 5)
        assert bare.steps == expected.steps
        with tuned(counting_budget=0):  # SAT finds another layout than counting does.
            assert noguess.hint(position) == expected


def test_a_hint_is_never_harder_than_the_flags_make_it():
    (step,) = noguess.hint("6x5x10\nF2FHHF\nH32HF3\nHFHH3F\n2F4FH2\nHH3F3F").new_steps
    assert (set(step.clues), step.uses_total) == ({(1, 2)}, False)
    assert step.safe_cells == {(0, 3), (1, 3), (2, 2), (2, 3)}


def test_a_hint_proves_only_the_mines_that_it_rests_on():
    hint = noguess.hint(["H1001H1HH"], 3)
    assert [(step.mine_cells, step.safe_cells) for step in hint.steps] == [
        ({(0, 5)}, set()),
        (set(), {(0, 7)}),
    ]


@pytest.mark.parametrize(
    ("given", "mines"),
    [
        ("3x3x2\n000\n121\nHHH\n", None),
        ("\ufeff3 x 3 x 9\r\n000\r\n\r\n121\r\n?hM\r\n", 2),
        ("0 0 0\n1 2 1\n. . .", 2),
        (["000", "121", "HHH"], 2),
        ([list("000"), list("121"), list("HHH")], 2),
        (np.array(["000", "121", "HHH"]), 2),
        ([[0, 0, 0], [1, 2, 1], [-1, -1, -1]], np.int64(2)),
        (np.array([[0, 0, 0], [1, 2, 1], [10, 10, 10]], np.uint8), 2),
        (np.array([[0, 0, 0], [1, 2, 1], [np.nan] * 3]), 2),
        (noguess.Position(ONE_TWO_ONE.rows, 1), 2),
        ("# step 0\n3x3x2\n000\n121\nHHH\n", None),
        (["3x3x2\n", "000\n", "121\n", "HHH"], None),
        ([[0, 0, 0], [1, 2, 1], [None] * 3], 2),
        (np.ma.array([[0, 0, 0], [1, 2, 1], [-1, 2, -1]], mask=[[0] * 3, [0] * 3, [1] * 3]), 2),
    ],
)
def test_a_position_may_be_text_or_an_array(given, mines):
    assert noguess.hint(given, mines=mines) == noguess.hint(ONE_TWO_ONE)
    assert noguess.deduce(given, mines=mines).safe_cells == {(2, 1)}


def test_an_array_may_have_flags_and_a_shape():
    position = noguess.deduce([[0, 1], [11, -1]], 1, shape="hex").position
    assert position == noguess.Position(["01", "FH"], 1, "hex")


@pytest.mark.parametrize(
    ("given", "mines", "message"),
    [
        (["1H"], -1, "mine total"),
        (["1H", "1"], 1, "ragged"),
        ([[1, -1], [1]], 1, "ragged"),
        ([[1, 9, -1]], 1, "Cell 0,1 is 9"),
        ([[1.5, -1]], 1, "Cell 0,0 is 1.5"),
        (["1z?"], 1, "Cell 0,1"),
        (["1*"], 1, "board with no start"),
        ("3x2x1\n1H", None, "header says 3"),
        ("", 1, "at least one row"),
        ("game.mine", None, "file's name"),
        (np.ones((2, 2), bool), 1, "array of numbers"),
        (None, 1, "Expected a Position"),
        (noguess.Board.from_rows(["1*"]), None, "not a Board"),
    ],
)
def test_other_input_is_refused_with_the_cause(given, mines, message):
    with pytest.raises(noguess.InputError, match=message):
        noguess.hint(given, mines)


@pytest.mark.parametrize("function", [noguess.hint, noguess.deduce])
def test_answers_pickle_and_spent_time_is_an_error(function):
    answer = function(ONE_TWO_ONE)
    assert {pickle.loads(pickle.dumps(answer))} == {answer}
    with pytest.raises(noguess.GaveUpError):
        function(ONE_TWO_ONE, timeout=1e-9)


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL)
def test_the_constraint_graph_joins_clues_to_covered_neighbours(shape, width, height, mines):
    for position in random_positions(shape, width, height, mines, 5):
        graph, player = noguess.constraint_graph(position), player_of(position, shape)
        edges = {(clue, cell) for clue in player.shown for cell in player.constraint(clue)[0]}
        assert set(map(frozenset, graph.edges)) == set(map(frozenset, edges))
        assert nx.get_node_attributes(graph, "mines") == {c: player.shown[c] for c, _ in edges}
        flags = nx.get_node_attributes(graph, "flag")
        assert flags == {cell: cell in position.flags for _, cell in edges}
        assert graph.graph == {"mines": mines, "interior": len(position.covered) - len(flags)}


def test_the_command_gives_steps_and_wrong_flags(run):
    done = run("hint", "-", "--json", stdin="3x3x2\n000\n121\nHFH\n")
    record = json.loads(done.stdout)
    assert (done.returncode, record["wrong_flags"], record["depth"]) == (0, [[2, 1]], 2)
    assert record["steps"][-1]["safe_cells"] == [[2, 1]]
    assert "1 flag is on a safe cell: 2,1" in run("hint", "3x3x2\n000\n121\nHFH").stdout
    assert "<svg" in run("hint", "3x3x2\n000\n121\nHFH", "--format", "svg").stdout


def test_the_command_leaves_out_steps_that_only_prove_flags(run):
    text = "17x1x4\n1F101F101F101FHHH\n"
    record = json.loads(run("hint", "-", "--json", stdin=text).stdout)
    assert (len(record["steps"]), len(record["new_steps"])) == (5, 1)
    assert "is a mine" not in run("hint", "-", stdin=text).stdout
    assert "2 |  F  S  F" in run("hint", "3x3x2\n000\n121\nFHF").stdout


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL[:-1])
def test_new_steps_start_from_the_flags_that_can_be_proved(shape, width, height, mines):
    rng, saved, notes = random.Random(3), 0, 0
    for seen in random_positions(shape, width, height, mines, 40):
        proved = noguess.deduce(seen).mine_cells
        rows = [list(row) for row in seen.rows]
        for row, column in (cell for cell in sorted(proved) if rng.random() < 0.7):
            rows[row][column] = "F"
        position = noguess.Position(list(map("".join, rows)), mines, shape)
        hint, player = noguess.hint(position), player_of(position, shape)
        assert bool(hint.new_steps) == bool(hint)
        assert hint or hint.mine_cells == proved
        # It is as easy as if the player had been told the flags that can be proved.
        told = [[cell.replace("F", "H") for cell in row] for row in rows]
        for row, column in position.flags & proved:
            told[row][column] = "F"
        easiest = noguess.hint(list(map("".join, told)), mines, shape=shape, trust_flags=True)
        assert easiest.depth == max((min(5, it.size) for it in hint.new_steps), default=None)
        player.found |= position.flags & proved
        for step in hint.new_steps:
            assert player.sees(step.position)
            assert bool(step.safe_cells) == (step is hint.new_steps[-1])
            near = set().union(*(player.constraint(clue)[0] for clue in step.clues))
            uncounted = position.flags & (player.undecided if step.uses_total else near)
            assert ("not counted" in step.text) == bool(uncounted)
            assert not uncounted or step.parts[0].cells == uncounted
            notes += bool(uncounted)
            player.take(step)
        for scene in of_hint(hint):
            assert all(
                scene.faces[row * width + column] == ord("F") for row, column in position.flags
            )
        saved += len(hint.steps) - len(hint.new_steps)
    assert saved
    assert notes


def test_with_no_safe_cell_a_hint_names_the_mines(run):
    text = "6x2x2\nH1001H\n11001H\n"
    assert "(0,0) must be a mine" in str(noguess.hint(text))
    assert "1 unflagged mine can be proved: 0,0" in run("hint", text).stdout
    assert json.loads(run("hint", text, "--json").stdout)["mine_cells"] == [[0, 0]]


@pytest.mark.parametrize(
    ("text", "status", "outcome"),
    [("3x3x2\n000\n121\nHFH\n", 0, "safe-move"), ("3x2x1\n01H\n01F\n", 1, "no-safe-move")],
)
def test_spoiler_free_names_no_cell(run, text, status, outcome):
    done = run("hint", "-", "--spoiler-free", stdin=text)
    said = "there is no safe move" if status else "there is a safe move"
    assert (done.returncode, done.stdout) == (status, f"standard input, position 0: {said}\n")
    done = run("hint", "-", "--spoiler-free", "--json", stdin=text)
    assert (json.loads(done.stdout)["outcome"], "[" in done.stdout) == (outcome, False)
    assert run("hint", "-", "--spoiler-free", "--format", "svg", stdin=text).returncode == 2


def test_the_command_takes_a_board_and_knows_a_won_game(run):
    done = run("hint", "-", "--start", "0,0", "--json", stdin="...\n...\n*.*\n")
    assert json.loads(done.stdout)["steps"][-1]["safe_cells"] == [[2, 1]]
    assert "Every safe cell is open" in run("hint", "-", stdin="3x1x1\n01H\n").stdout


def test_the_command_names_the_clues_that_clash(run):
    done = run("hint", "-", "--json", stdin="3x2x1\n01H\n02H\n")
    record = json.loads(done.stdout)
    assert (done.returncode, record["clashing_clues"]) == (2, [[0, 1], [1, 1]])
    assert "the 1 at (0,1) and the 2 at (1,1) cannot both be right" in done.stderr
    done = run("hint", "-", "--mines", 2, "--json", stdin="3x2x1\n01H\n01H\n")
    assert (done.returncode, json.loads(done.stdout)["clashes_with_total"]) == (2, True)


def test_all_lists_every_cell_that_can_be_proved(run):
    rows = "3???/????/??F0"
    record = json.loads(run("hint", rows, "--all", "--json").stdout)
    assert record["mine_cells"] == [[0, 1], [1, 0], [1, 1]]
    assert record["safe_cells"] == [[1, 2], [1, 3], [2, 2]]
    assert (record["wrong_flags"], record["tells_total"]) == ([[2, 2]], False)
    assert "Safe: 0,2 0,3 1,2 1,3 2,0 2,1 2,2\n" in run("hint", rows, "--all", "--mines", 3).stdout
    only_mines = run("hint", "3?/??", "--all")
    assert (only_mines.returncode, only_mines.stdout[-30:]) == (
        1,
        "Safe: none\nMines: 0,1 1,0 1,1\n",
    )
    assert run("hint", rows, "--all", "--format", "svg").stdout.startswith("<svg")
    assert run("hint", rows, "--all", "--spoiler-free").returncode == 2
