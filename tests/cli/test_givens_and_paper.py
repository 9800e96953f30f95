"""A repeated --start, --paper, and reports on boards with givens."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess import Board
from texts import BOARD, parse

MAZE = '{"rows": ["01*2*10"]}'  # No one click is enough.
BOTH = ["--start", "0,0", "--start", "0,6"]
LINK = "puzz.link/p?mines/5/1/g10h"  # Its last cell is known only from the total.


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("command", ["verify", "rate", "explain"])
def test_a_repeated_start_opens_every_cell(run, command):
    assert run(command, MAZE, *BOTH[:2]).returncode == run(command, MAZE, *BOTH[2:]).returncode == 1
    last = records(run(command, MAZE, *BOTH, "--json"))[-1]
    assert (last["outcome"], last["start"], last["given"]) == ("no-guess", None, [[0, 0], [0, 6]])
    assert (last["paper"], last["tells_total"]) == (False, True)
    assert "from 2 givens" in run(command, MAZE, *BOTH).stdout


def test_a_repeated_start_in_positions_and_conversions(run):
    assert records(run("positions", MAZE, *BOTH, "--json"))[0]["view"] == ["01HHH10"]
    assert records(run("probabilities", MAZE, *BOTH, "--json"))[0]["safe_cells"] == [[0, 3]]
    assert run("hint", MAZE, *BOTH).returncode == 0
    assert parse(run("convert", MAZE, *BOTH).stdout)[0].given == ((0, 0), (0, 6))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", *BOTH], "made around one first click"),
        (["survey", "9x9/10", *BOTH], "made around one first click"),
        (["verify", MAZE, *BOTH, "--start", "any"], "--start is repeated"),
        (["verify", MAZE, *BOTH, "--start", "0,2"], "0,2 is on a mine"),
        (["verify", MAZE, "--paper"], "no start"),
        (["verify", MAZE, "--paper", "--start", "any"], "none to try"),
        (["verify", MAZE, *BOTH, "--mines", 4], "has 2 mines, not 4"),
        (["verify", "4x1x1\n?100", "--mines", 2], "has 1 mine, not 2"),
        (["verify", LINK, "--start", "0,1"], "cannot be given a start"),
        (["verify", "2x2x1\n1H\nHH"], "--paper"),
        (["convert", "2x2x1\n1H\nHH", "--format", "sheet"], "convert --paper"),
        (["solve", MAZE], "Give it one with --start ROW,COL."),
        (["click", LINK, "0,0"], "on paper"),
        (["convert", LINK, "--format", "analysis"], "must state the mine total"),
    ],
)
def test_what_is_refused(run, arguments, message):
    done = run(*arguments)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("command", ["verify", "rate", "explain"])
@pytest.mark.parametrize("given", [[LINK], ['{"view": ["H10HH"]}', "--paper"]])
def test_a_puzzle_has_one_solution_or_several_or_none(run, command, given):
    assert run(command, *given, "--mines", 1).returncode == 0
    several = run(command, *given, "--json")
    last = records(several)[-1]
    assert (several.returncode, last["outcome"]) == (1, "needs-guess")
    assert (last["given"], last["paper"], last["tells_total"]) == ([[0, 1], [0, 2]], True, False)
    assert run(command, *given, "--mines", 3).returncode == 2
    none = run(command, "?mines/3/1/1g0", "--json")
    assert (none.returncode, records(none)[0]["clashing_clues"]) == (2, [[0, 0], [0, 2]])


def test_paper_takes_a_board_s_start_or_a_file_s_open_cells(run):
    (board,) = parse(run("convert", "5x4:1,0,mdf297", "--paper").stdout)
    assert board == Board.from_rows(BOARD.rows, [(0, 1)], paper=True)
    assert run("verify", "5x4:1,0,mdf297", "--paper").returncode == 1
    (board,) = parse(run("convert", "4x1x1\n?10H", "--paper").stdout)
    assert board == Board.from_rows(["*100"], [(0, 1), (0, 2)], paper=True)


def test_labelled_positions_keep_an_untold_total_to_themselves(run):
    (record,) = records(run("positions", "?mines/4/1/g1g1", "--json"))
    assert (record["view"], record["mines"]) == (["H1H1"], None)


def test_clues_are_converted_even_if_they_clash(run):
    assert "p cnf" in run("convert", "?mines/3/1/1g0", "--format", "cnf").stdout
    assert run("convert", "?mines/3/1/1g0", "--format", "jsonl").returncode == 2


@pytest.mark.parametrize("command", ["verify", "rate"])
@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
@pytest.mark.parametrize("rules", [{}, {"paper": True}, {"tells_total": False}])
def test_a_batch_is_reported_as_its_boards_are_one_by_one(run, monkeypatch, command, format, rules):
    from noguess.files import inputs
    from noguess.files.reading import Item
    from noguess.model.packed import PackedBoards

    rng, outline = np.random.default_rng(1), np.arange(20).reshape(4, 5) != 7
    boards = []
    for share in np.linspace(0.05, 1, 20):
        layout = (rng.random((4, 5)) < 0.3) & outline
        given = np.argwhere(outline & ~layout & (rng.random((4, 5)) < share)).tolist()
        boards.append(Board.from_array(layout, given, outline=outline, **rules))
    reports = []
    for contents in boards, [PackedBoards.packing(boards)]:
        items = [Item("f", place, content) for place, content in enumerate(contents)]
        monkeypatch.setattr(inputs, "items", lambda *_, items=items: iter(items))
        done = run(command, "f", "--format", format)
        reports.append((done.returncode, done.stdout, done.stderr))
    assert reports[0] == reports[1]
    assert " no-guess, " in done.stderr
    assert " needs-guess" in done.stderr


def test_csv_shows_givens_and_leaves_plain_boards_alone(run):
    noguess.write(BOARD, "plain.txt")
    noguess.write(replace(BOARD.with_start([(0, 0), (3, 0)]), tells_total=False), "given.txt")

    def rows(*inputs):
        run("verify", *inputs, "--output", "report.csv", "--force")
        return list(csv.DictReader(Path("report.csv").read_text().splitlines()))

    puzzle, plain = rows("given.txt", "plain.txt")
    assert (puzzle["given"], puzzle["tells_total"]) == ("[[0,0],[3,0]]", "false")
    assert (plain["start"], plain["given"]) == ("[0,1]", "")
    plain, puzzle = rows("plain.txt", "given.txt")
    assert "given" not in plain
    assert puzzle["start"] == "[[0,0],[3,0]]"
    assert "given" not in records(run("verify", "plain.txt", "--json"))[0]


@pytest.mark.parametrize("given", [[LINK], ['{"view": ["H10HH"]}', "--paper"]])
def test_one_solution_of_several_is_never_passed_off_as_the_board(run, given):
    several = run("convert", *given)
    assert (several.returncode, several.stdout) == (2, "")
    assert "several solutions, so it is not one board. Give it to solve" in several.stderr
    for command in ("verify", "rate", "explain"):
        assert records(run(command, *given, "--json"))[-1]["mines"] is None
    (rating,) = records(run("rate", *given, "--json"))
    assert [rating[key] for key in ("bbbv", "zini", "openings", "islands")] == [None] * 4
    assert run("rate", *given).stdout.endswith(" on paper without the total\n")
    assert records(run("rate", *given, "--mines", 1, "--json"))[0]["bbbv"] == 1
    assert not run("convert", *given, "--mines", 1).stderr
    assert "solution" not in run("convert", *given, "--format", "cnf").stderr


def test_a_click_finds_the_givens_open(run):
    puzzle = run("convert", MAZE, *BOTH).stdout
    assert json.loads(run("click", "-", "0,3", stdin=puzzle).stdout) == [list("B1M2M1B")]


def test_ordinary_layouts_take_an_outline(run):
    Path("outline.txt").write_text("~####\n#####\n#####\n####~\n")
    done = run("layouts", "5x4/25%", "--outline", "outline.txt", "--seed", 1, "--count", 3)
    outline = np.arange(20).reshape(4, 5) % 19 != 0
    expected = noguess.random_layouts("5x4/25%", 3, outline=outline, seed=1)
    assert np.array_equal([board.layout for board in parse(done.stdout)], expected)
    assert all(np.array_equal(board.outline, outline) for board in parse(done.stdout))
