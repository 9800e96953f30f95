import json
from pathlib import Path

import pytest

import noguess

GOOD = "# start=0,1\n0001*\n11011\n*1111\n111*1\n"
STUCK = "# start=0,0\n..*\n...\n"
CLICKED = [list(row) for row in ["B1E1B", "B1M1B", "B111B", "BBBBB"]]


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_generate_prints_a_board_that_verifies(run):
    made = run("generate", "8x8/10", "--start", "3,3")
    seed = int(made.stderr.split("--seed ")[1])
    assert made.returncode == 0
    assert str(noguess.generate("8x8/10", start=(3, 3), seed=seed)) in made.stdout
    checked = run("verify", "-", stdin=made.stdout)
    assert (checked.returncode, checked.stdout) == (
        0,
        "standard input, board 0: no-guess from 3,3\n",
    )


@pytest.mark.parametrize(("name", "opening"), [("b.jsonl", "{"), ("b.txt", "#"), ("b", "#")])
def test_generate_writes_what_the_library_makes(run, name, opening):
    options = "--count 500 --seed 3 --first-index 9 --start each --first-click safe --method reject"
    made = run("generate", "expert", *options.split(), "--workers", 2, "--output", name)
    assert (made.returncode, made.stdout) == (0, "")
    assert "Made 500 boards of 30x16/99 by reject" in made.stderr
    assert Path(name).read_text().startswith(opening)
    expected = noguess.generate_many(
        "expert", 500, seed=3, first_index=9, start="each", first_click="safe"
    )
    assert list(noguess.read(name)) == list(expected)


def test_generate_defaults_to_beginner(run):
    (record,) = records(run("generate", "--format", "jsonl").stdout)
    assert [record[key] for key in ("width", "height", "mines", "start")] == [9, 9, 10, [4, 4]]


def test_an_old_file_is_replaced_only_by_force_and_only_by_boards(run):
    Path("old.txt").write_text("precious")
    assert run("generate", "--output", "old.txt").returncode == 2
    hopeless = "30x16/240 --method reject --timeout 0.05 --output old.txt --force"
    assert run("generate", *hopeless.split()).returncode == 3
    assert Path("old.txt").read_text() == "precious"
    assert run("generate", "--output", "old.txt", "--force").returncode == 0
    assert len(list(noguess.read("old.txt"))) == 1


def test_giving_up_keeps_the_boards_made(run):
    options = "--first-click safe --start each --count 9 --method reject --timeout 0.2"
    made = run("generate", "3x1/1", *options.split(), "--output", "b.jsonl")
    assert made.returncode == 3
    assert "Gave up on board 1" in made.stderr
    assert [board.index for board in noguess.read("b.jsonl")] == [0]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("generate 9x9/73", "at most 72 fit"),
        ("generate --start 9,0", "off the 9x9 board"),
        ("generate --start middle", "ROW,COL, as in 3,4, or random, or each"),
        ("generate 2000x2000/1", "limit"),
        ("generate --count many", "--count"),
        ("generate --output no/b.txt", "no folder"),
        ("generate --format doc", "text, jsonl"),
        ("verify missing.txt", "missing.txt: Cannot read it"),
        ("verify - --start 0,4", "on a mine"),
        ("verify - --engine z3", "fast, sat"),
        ("click EE/E 0,0", "ragged"),
        ("click EE 0,2", "off the 2x1 board"),
        ("click [['E'] 0,0", "Cannot read the matrix"),
        ("click missing.json 0,0", "missing.json: Cannot read it"),
    ],
)
def test_bad_input(run, command, message):
    done = run(*command.split(), stdin=GOOD)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("engine", ["fast", "sat"])
def test_needs_guess_shows_where(run, engine):
    done = run("verify", "-", "--engine", engine, stdin=STUCK)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "standard input, board 0: needs-guess from 0,0",
        "  2 cells are undecided: 0,2 1,2",
        "  Play stops here (? is undecided, F is a proved mine):",
        "      0 1 2",
        "  0 | 0 1 ?",
        "  1 | 0 1 ?",
        "  noguess mend can make it no-guess, by opening more cells or with --by moves.",
    ]


def test_a_big_board_shows_the_part_where_play_stopped(run):
    done = run("verify", "-", "--start", "0,0", stdin=("." * 200 + "\n") + "." * 199 + "*\n")
    assert "in rows 0 to 1 and columns 152 to 199" in done.stdout
    assert done.stdout.splitlines()[-2].endswith("0 1 ?")


def test_a_board_without_a_start(run):
    done = run("verify", "-", stdin="...*\n")
    assert done.returncode == 2
    assert "--start ROW,COL" in done.stderr
    assert "--start any" in done.stderr
    done = run("verify", "-", "--start", "any", stdin="...*\n")
    assert (done.returncode, done.stdout.split(": ", 1)[1]) == (
        0,
        "no-guess from 3 starts: 0,0 0,1 0,2\n",
    )
    (record,) = records(run("verify", "-", "--start", "any", "--json", stdin="...*\n").stdout)
    assert (record["start"], record["starts"]) == ([0, 0], [[0, 0], [0, 1], [0, 2]])


def test_every_board_keeps_its_line(run):
    Path("b.txt").write_text(GOOD + "# 2x1/1\n*2\n" + STUCK + "\n.*\n")
    done = run("verify", "b.txt", "missing", "--json")
    lines = records(done.stdout)
    assert done.returncode == 2
    outcomes = ["no-guess", "error", "needs-guess", "no-start", "error"]
    assert [(line["index"], line["outcome"]) for line in lines] == [
        *zip([0, 1, 2, 3, 0], outcomes, strict=True)
    ]
    assert lines[1]["error"].startswith("b.txt, line 7: The numbers contradict")
    assert lines[2] == {
        **{"source": "b.txt", "index": 2, "width": 3, "height": 2, "mines": 1, "start": [0, 0]},
        **{"outcome": "needs-guess", "undecided": [[0, 2], [1, 2]]},
    }
    assert lines[3]["width"] == 2


def test_the_gravest_status_wins(run):
    noguess.write(noguess.generate("1000x1000/5%", seed=1, method="reject"), "slow.txt")
    hurried = ["verify", "slow.txt", "-", "--timeout", "1e-9"]
    assert run("verify", "slow.txt", "-", stdin=STUCK).returncode == 1
    assert run(*hurried, stdin=STUCK).returncode == 3
    assert run(*hurried, stdin="nonsense").returncode == 2


def test_a_file_s_name_cannot_command_the_terminal(run):
    Path("a\x1b[2Jb").write_text(GOOD)
    done = run("verify", "a\x1b[2Jb", "c\x1b[2Jd")
    assert "a\\x1b[2Jb" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "typed",
    [
        json.dumps,
        repr,
        lambda matrix: json.dumps(matrix, indent=2),
        lambda matrix: repr(matrix).replace("]]", "],\n]").replace("'", "\u2019"),
        lambda matrix: "/".join(map("".join, matrix)),
    ],
)
def test_click_reads_what_people_paste(run, typed):
    text = typed([list(row) for row in ["EEEEE", "EEMEE", "EEEEE", "EEEEE"]])
    Path("m.json").write_text(text, encoding="utf-16")
    for source in (text, "m.json", "-"):
        done = run("click", source, "3,0", stdin=text)
        assert (done.returncode, json.loads(done.stdout)) == (0, CLICKED)


@pytest.mark.parametrize("command", ["generate --format tatham", "survey 5x5/3", "explain b.txt"])
def test_the_name_of_a_folder_is_never_taken_for_a_file(run, command):
    assert run("generate", "--output", "b.txt").returncode == 0
    refused = run(*command.split(), "--output", "new/")
    assert (refused.returncode, Path("new").exists()) == (2, False)
    assert "names a folder" in refused.stderr


@pytest.mark.parametrize("format", ["jsonl", "csv", "text"])
def test_a_batch_is_reported_as_its_boards_are_one_by_one(run, format):
    name = "100% [%d,%d] %b.jsonl"
    options = ["--count", "60", "--start", "random", "--seed", "1"]
    run("layouts", "12x11/24", *options, "--output", name)
    fast, sat = (run("verify", name, "--format", format, "--engine", e) for e in ("fast", "sat"))
    assert 10 < fast.stdout.count("needs-guess") < 50
    assert (fast.returncode, fast.stdout) == (1, sat.stdout)
    assert fast.stderr.splitlines()[-1] == sat.stderr.splitlines()[-1]
