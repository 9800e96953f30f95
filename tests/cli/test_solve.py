"""The commands that reason about puzzles: solve, --trust-flags, and boards with givens."""

import json

import pytest

import noguess
from noguess import Board

ONE, SEVERAL, NONE = "000\n121\nHHH\n", "01H\n01H\n", "01H\n02H\n"
FLAGGED = "3x2x2\n1FH\nHHH\n"


def record(done):
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("text", "status", "solutions", "rows"),
    [(ONE, 0, 1, ["000", "121", "*2*"]), (SEVERAL, 1, 2, None), (NONE, 2, 0, None)],
)
def test_solve_counts_to_two(run, text, status, solutions, rows):
    done = run("solve", "-", "--json", stdin=text)
    found = record(done)
    assert (done.returncode, found["solutions"], found["rows"]) == (status, solutions, rows)


@pytest.mark.parametrize("command", ["hint", "solve"])
def test_an_answer_says_when_it_had_no_total(run, command):
    for options, tells_total in (([], False), (["--mines", 2], True)):
        assert ("clues alone" in run(command, "-", *options, stdin=ONE).stdout) != tells_total
        assert (
            record(run(command, "-", "--json", *options, stdin=ONE))["tells_total"] == tells_total
        )


@pytest.mark.parametrize("command", ["hint", "probabilities"])
def test_flags_that_would_help_are_pointed_out(run, command):
    assert "--trust-flags" in run(command, "-", stdin=FLAGGED).stdout
    found = record(run(command, "-", "--json", stdin=FLAGGED))
    assert (found["outcome"], found["flags_would_help"]) == ("no-safe-move", True)
    found = record(run(command, "-", "--json", "--trust-flags", stdin=FLAGGED))
    assert (found["outcome"], found["flags_would_help"]) == ("safe-move", False)


@pytest.mark.parametrize("command", ["hint", "probabilities", "solve"])
def test_a_trusted_flag_that_clashes_is_named(run, command):
    done = run(command, "-", "--json", "--trust-flags", stdin="3x2x2\n1FH\nFHH\n")
    found = record(done)
    assert done.returncode == 2
    assert (found["clashing_clues"], found["clashing_flags"]) == ([[0, 0]], [[0, 1], [1, 0]])


@pytest.mark.parametrize("text", [ONE, SEVERAL])
def test_a_solution_is_drawn(run, text):
    drawn = run("solve", "-", "--format", "svg", stdin=text).stdout
    assert ("The only solution" in drawn) == (text == ONE)
    assert ("undecided" in drawn) == (text == SEVERAL)


@pytest.mark.parametrize("format", ["text", "jsonl"])
@pytest.mark.parametrize("tells_total", [True, False])
def test_positions_of_a_paper_puzzle_can_be_read_back(run, tmp_path, format, tells_total):
    rows, given = ["....~", "...*.", "*...."], [(0, 0), (1, 0), (1, 1), (1, 2), (0, 3), (2, 4)]
    board = Board.from_rows(rows, given, paper=True, tells_total=tells_total)
    noguess.write(board, tmp_path / "puzzle.jsonl")
    written = run("positions", "puzzle.jsonl", "--format", format).stdout
    hints = map(json.loads, run("hint", "-", "--json", stdin=written).stdout.splitlines())
    expected = [(each.position.mines, each.depth) for each in noguess.positions(board)]
    assert len(expected) > 1
    assert [(each["mines"], each["depth"]) for each in hints] == expected
    assert "from 6 givens on paper" in run("explain", "puzzle.jsonl").stdout
