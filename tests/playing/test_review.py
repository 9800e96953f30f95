import json
import random
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess import Board, Game, InputError
from oracle import every_layout, neighbours

BUTTONS = {"open": "lc lr", "flag": "rc rr", "chord": "lc rc rr lr"}
FIFTY_FIFTY = ["00*", "000"]
LOST = [("open", (0, 0)), ("flag", (1, 2)), ("chord", (0, 1))]


def rawvf(rows, clicks, header=""):
    lines = [f"{header}Width: {len(rows[0])}", f"Height: {len(rows)}", "Board:", *rows]
    for second, (action, (row, column)) in enumerate(clicks):
        place = f"({16 * column + 8} {16 * row + 8})"
        lines += [f"{second}.00 {kind} {place}" for kind in BUTTONS[action].split()]
    return "\n".join(lines) + "\n"


@pytest.fixture
def reviewed(tmp_path):
    def reviewed(text):
        (tmp_path / "game.rawvf").write_text(text)
        return noguess.review(tmp_path / "game.rawvf")

    return reviewed


def by_brute_force(layouts, seen, cells):
    fitting = layouts[((layouts == seen) | (seen < 0)).all(axis=(1, 2))]
    safety = np.mean([all(layout[cell] >= 0 for cell in cells) for layout in fitting])
    had_safe_move = ((fitting >= 0).all(axis=0) & (seen < 0)).any()
    guess = "needless-guess" if had_safe_move else "forced-guess"
    return "first" if (seen < 0).all() else {1: "proved", 0: "blunder"}.get(safety, guess), safety


def test_random_games_against_brute_force(reviewed):
    layouts, rng, met = every_layout(4, 4, 3), random.Random(1), Counter()
    for _ in range(150):
        numbers = rng.choice(layouts)
        game, clicks, expected = Game(Board.from_array(numbers < 0)), [], []
        while not (game.won or game.lost):
            action, cell = rng.choice([*BUTTONS, "chord"]), (rng.randrange(4), rng.randrange(4))
            if action == "open" and numbers[cell] < 0 and rng.random() < 0.8:
                action = "flag"
            before = game.position
            clicks.append((action, cell))
            if (getattr(game, action)(cell) or game.lost) and action != "flag":
                aimed = [cell] if action == "open" else neighbours(cell, 4, 4)
                cells = set(aimed) & before.covered - before.flags
                kind, safety = by_brute_force(layouts, before.numbers, cells)
                expected.append((cell, kind, pytest.approx(safety), game.lost))
                met[action, kind] += 1
        rows = ["".join("*" if number < 0 else "0" for number in row) for row in numbers]
        found = reviewed(rawvf(rows, clicks))
        assert [(m.cell, m.kind, m.safety, m.hit_mine) for m in found.moves] == expected
        assert found.outcome == ("won" if game.won else "lost")
        assert (found.bbbv_solved == found.bbbv) or game.lost
    assert len(met) == 9  # Every kind, by a click and by a chord, which cannot come first.


def test_the_command(run):
    game = rawvf(FIFTY_FIFTY, LOST)
    moves = [
        json.loads(line) for line in run("review", "-", "--json", stdin=game).stdout.splitlines()
    ]
    assert [(move["cell"], move["kind"], move["hit_mine"]) for move in moves] == [
        ([0, 0], "first", False),
        ([0, 1], "forced-guess", True),
    ]
    summary = json.loads(run("review", "-", "--json", "--summary", stdin=game).stdout)
    assert [summary[key] for key in ("seconds", "bbbv", "bbbv_solved", "clicks")] == [2, 2, 1, 3]
    assert "The best guess was" in run("review", "-", stdin=game).stdout
    assert "not a replay" in run("review", "-", stdin="..*\n...\n").stderr


def test_a_hint_names_its_moment(run):
    game = rawvf(["0*00*", "00000"], [("open", (1, 0)), ("open", (1, 1)), ("open", (0, 1))])
    opening, last = run("hint", "-", stdin=game), run("hint", "-", "--move", "last", stdin=game)
    assert "before move 2" in opening.stdout and "--move last" in opening.stderr
    assert "before move 3: there is a safe move" in last.stdout
    assert "the last is 3" in run("hint", "-", "--move", 4, stdin=game).stderr
    assert "not a replay" in run("hint", "-", "--move", 1, stdin="01H\n01H\n").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rawvf(FIFTY_FIFTY, LOST, "Status: won\n"), "was won, but its clicks leave it lost"),
        (rawvf(FIFTY_FIFTY, LOST, "BBBV: 5\n"), "3BV of 5"),
        (rawvf(FIFTY_FIFTY, [*LOST, ("open", (0, 2))]), "goes on after"),
        (rawvf(FIFTY_FIFTY, LOST)[:-4], "line 13: Expected one event"),
        (rawvf(FIFTY_FIFTY, LOST).replace("2.00 lr", "0.50 lr"), "time of 2 or later"),
        (rawvf(FIFTY_FIFTY, []), "nothing to review"),
    ],
)
def test_a_damaged_replay_is_refused_but_keeps_its_board(reviewed, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        reviewed(text)
    assert next(noguess.read(tmp_path / "game.rawvf")).mines == 1


def moving(rows, clicks, before, later_rows):
    """A game that gets another board just before the line that begins with `before`."""
    lines = ["Board:", *later_rows, before]
    return rawvf(rows, clicks, "RawVF_Version: Rev7\n").replace(before, "\n".join(lines))


@pytest.mark.parametrize("before", ["1.00 lc", "1.00 lr", "2.00 rc"])
def test_a_game_that_moves_a_mine_from_under_a_guess(reviewed, tmp_path, before):
    clicks = [("open", (0, 0)), ("open", (0, 2)), ("flag", (1, 2))]
    game = moving(FIFTY_FIFTY, clicks, before, ["000", "00*"])
    found = reviewed(game)
    assert (found.outcome, found.moves[-1].kind, found.moves[-1].safety) == (
        "won",
        "forced-guess",
        0.5,
    )
    assert [board.rows for board in noguess.read(tmp_path / "game.rawvf")] == [("011", "01*")]


def test_a_game_that_moves_a_mine_from_under_the_first_click(reviewed):
    found = reviewed(moving(["*00", "000"], [("open", (0, 0))], "0.00 lr", FIFTY_FIFTY))
    assert (found.outcome, found.board.start) == ("unfinished", (0, 0))


@pytest.mark.parametrize(
    ("later_rows", "message"),
    [
        (["00*0", "000*"], "line 10: The mines are moved here"),
        (["000*", "0000"], "line 10: The mines are moved here"),
        (["000", "00*"], "line 11: Expected a row of 4"),
    ],
)
def test_mines_that_move_against_what_shows_leave_no_board(run, later_rows, message):
    game = moving(["00*0", "0000"], [("open", (0, 0)), ("open", (1, 3))], "1.00 lr", later_rows)
    for command in ("review", "verify"):
        assert message in run(command, "-", stdin=game).stderr


def test_every_game_of_a_file_is_read(run):
    won = rawvf(["0*"], [("open", (0, 0))], "Status: won\n")
    broken = rawvf(["0z"], [])
    lost = rawvf(FIFTY_FIFTY, LOST, "Program: Mine\nStatus: lost\n")
    Path("games.rawvf").write_text(won + lost + broken + won)
    done = run("review", "games.rawvf", "--json", "--summary")
    assert [
        (game["index"], game["outcome"]) for game in map(json.loads, done.stdout.splitlines())
    ] == [*enumerate(["won", "lost", "error", "won"])]
    assert "games.rawvf, replay 2, line 26: Expected a row" in done.stderr
    assert "games.rawvf, replay 1: lost" in run("review", "games.rawvf").stdout
    assert run("convert", "games.rawvf", "--format", "jsonl").stdout.count("rows") == 3
    assert noguess.review("games.rawvf", index=1).outcome == "lost"
    with pytest.raises(InputError, match="Pick one with index"):
        noguess.review("games.rawvf")
    with pytest.raises(InputError, match="from 0 to 3"):
        noguess.review("games.rawvf", index=4)


def test_a_second_game_with_no_header_does_not_pass_for_the_first(run):
    second = rawvf(["*00", "000"], LOST).partition("Height: 2\n")[2]
    done = run("convert", "-", stdin=rawvf(FIFTY_FIFTY, LOST) + second)
    assert (done.returncode, done.stdout) == (2, "")


def test_binary_replays_that_cannot_be_read_say_what_to_do(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    Path("old.mvf").write_bytes(b"\x11Minesweeper Clone\x092004-2006" + bytes(99))
    Path("beta.mvf").write_bytes(b"\x11Minesweeper Clone\x092004-2005" + bytes(99))
    assert re.search(r"0\.97 beta.* to RAWVF", run("review", "old.mvf").stderr)
    assert "pip install '.[replays]'" in run("review", "beta.mvf").stderr


@pytest.mark.parametrize("format", ["avf", "evf", "mvf", "rmv"])
def test_a_bad_binary_replay_gives_our_error_and_leaves_no_file(tmp_path, monkeypatch, format):
    pytest.importorskip("ms_toollib")
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"game.{format}").write_bytes(random.Random(1).randbytes(300))
    with pytest.raises(InputError, match=f"cannot be read as {format.upper()}"):
        noguess.review(f"game.{format}")
    assert [each.name for each in tmp_path.iterdir()] == [f"game.{format}"]


def test_real_replays_that_are_joined_are_refused(samples, tmp_path):
    pytest.importorskip("ms_toollib")
    smallest = (samples / "replay/8x8_10_bv10.evf").read_bytes()
    for file in (samples / "replay").glob("*.???"):
        for second in (file.read_bytes(), smallest):
            (tmp_path / file.name).write_bytes(file.read_bytes() + second)
            with pytest.raises(InputError, match="joined with cat"):
                list(noguess.read(tmp_path / file.name))


def test_real_replays(samples):
    pytest.importorskip("ms_toollib")
    clicks = {33: 45, 11: 11, 125: 182, 39: 51, 47: 56, 10: 10, 28: 20}  # As ms_toollib counts.
    for file in (samples / "replay").iterdir():
        found, bbbv = noguess.review(file), int(file.stem.partition("bv")[2])
        assert (found.outcome, found.bbbv_solved, found.clicks) == ("won", bbbv, clicks[bbbv]), file
        assert list(noguess.read(file)) == [found.board]
