"""`convert`, and what the other commands make of every format."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import noguess
from noguess.files.reading import position_entries
from texts import BARE, BOARD, GRID, OPENED, POSITION, SAVED_GAME, parse, serialised

ID = "5x4:1,0,mdf297"
TATHAM = shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
needs_tatham = pytest.mark.skipif(not TATHAM, reason="sgt-mines is not installed.")


def test_a_lost_start_is_named(run):
    done = run("convert", ID, "--output", "b.mbf")
    assert done.returncode == 0
    assert "mbf cannot hold the start" in done.stderr
    assert ": 0,1." in done.stderr
    assert Path("b.mbf").read_bytes().hex() == "05040003040000020303"
    done = run("convert", "b.mbf", "--start", "0,1", "--format", "tatham")
    assert (done.stdout, done.stderr) == (f"{ID}\n", "")


def test_a_batch_becomes_a_folder_of_numbered_files(run):
    batch = noguess.generate_many(count=40, start="each", seed=1)
    noguess.write(batch, "b.jsonl")
    assert run("convert", "b.jsonl", "--format", "mbf").returncode == 2
    done = run("convert", "b.jsonl", "--format", "mbf", "--output", "pack")
    assert "0,0 on board 0; 0,1 on board 1" in done.stderr
    assert "4,3 on board 39" in done.stderr
    assert min(Path("pack").iterdir()).name == "000000.mbf"
    assert list(noguess.read("pack")) == [board.with_start(None) for board in batch]
    assert run("convert", "b.jsonl", "--format", "mbf", "--output", "pack").returncode == 2


def test_a_batch_keeps_every_byte_between_records(run):
    noguess.write(noguess.generate_many(count=300, start="random", seed=1), "a.jsonl")
    for old, new in [("a.jsonl", "b.txt"), ("b.txt", "c.json"), ("c.json", "d.jsonl")]:
        assert run("convert", old, "--output", new).returncode == 0
    assert Path("d.jsonl").read_bytes() == Path("a.jsonl").read_bytes()


def test_what_cannot_be_converted_is_left_out(run):
    inputs = [ID, "missing", "-", "2x2x1\n1H\nHH", ID]
    done = run("convert", *inputs, "--format", "pttacg", stdin="." * 101)
    assert done.returncode == 2
    assert parse(done.stdout) == [BARE, BARE]
    assert "standard input, board 0: 101x1 is too big" in done.stderr
    assert "This is a position" in done.stderr
    assert "left out 3" in done.stderr


def test_no_data_is_lost(run):
    Path("b.txt").write_text(text := f"{GRID}\n\n*2\n")
    assert run("convert", ID, "--output", "b.txt").returncode == 2
    assert run("convert", "missing", "--output", "b.txt", "--force").returncode == 2
    assert run("convert", "b.txt", "--output", "b.txt", "--force").returncode == 2
    assert Path("b.txt").read_text() == text
    Path("b.txt").write_text(GRID)
    assert run("convert", "b.txt", "--start", "0,1", "--output", "b.txt", "--force").returncode == 0
    assert list(noguess.read("b.txt")) == [BOARD]


def test_positions_and_games_in_progress(run):
    done = run("convert", "...1x 11.1x *111x xxxxx", "--mines", 3, "--format", "mine")
    assert done.stdout == f"5x4x3\n{POSITION}\n"
    assert "--mines" in run("convert", "...1x 11.1x *111x xxxxx", "--format", "mine").stderr
    assert run("convert", "...1x 11.1x *111x xxxxx").stdout == f"# 5x4/?\n{POSITION}\n\n"
    done = run("convert", "-", "--format", "mine", stdin=SAVED_GAME)
    assert done.stdout == "5x4x3\n0001?\n1101H\nF111H\nHHH?H\n"
    done = run("convert", "-", "--format", "tatham", stdin=SAVED_GAME)
    assert done.stdout == f"{ID}\n"
    assert "not its open cells" in done.stderr


def test_a_board_is_the_position_after_its_first_click():
    started, bare = position_entries([ID, "?b=54&m=10g2"])
    assert started.value.rows == ("0001H", "1101H", "H111H", "HHHHH")
    assert "no start" in str(bare.value)


def test_from_overrides_the_content(run):
    mask = "00001\n00000\n10000\n00010"
    done = run("verify", "-", "--start", "0,1", stdin=mask)
    assert (done.returncode, done.stderr[:33]) == (2, "noguess: standard input, line 1: ")
    assert run("verify", "-", "--start", "0,1", "--from", "MASK", stdin=mask).returncode == 0
    assert run("verify", ID, "--from", "mine").returncode == 2
    assert "Choose from" in run("verify", ID, "--from", "doc").stderr


@pytest.mark.parametrize("given", [ID, "?b=54&m=10g2", GRID, "5x4x3\nHHHH?\nHHHHH\n?HHHH\nHHH?H"])
def test_click_takes_any_board(run, given):
    assert parse(run("click", given, "0,1").stdout) == [OPENED]


def test_a_file_s_name_is_no_formula_in_csv(run):
    noguess.write(BOARD, name := '=cmd|"x",1.txt')
    assert run("verify", name, "--output", "report.csv").returncode == 0
    (row,) = csv.DictReader(Path("report.csv").read_text().splitlines())
    assert (row["source"], row["start"], row["outcome"]) == (f"'{name}", "[0,1]", "no-guess")


def tatham(*arguments):
    command = [TATHAM, "--generate", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@needs_tatham
@pytest.mark.parametrize("spec", ["expert", "3x3/1", "11x1/1", "7x5/6"])
@pytest.mark.parametrize("format", ["tatham", "tatham-plain"])
def test_tatham_s_mines_accepts_our_ids(spec, format):
    board = noguess.generate(spec, start=(0, 0), seed=1)
    for ours in (serialised(board, format), serialised(board.with_start(None), format)):
        assert tatham("1", ours.decode().strip()) == ours.decode()


@needs_tatham
@pytest.mark.parametrize(("size", "mines"), [("9x9", 35), ("30x16", 99), ("7x5", 8)])
def test_we_verify_tatham_s_boards_and_serialise_them_alike(run, size, mines):
    ids = tatham("10", f"{size}n{mines}#1")
    done = run("verify", "-", "--json", stdin=ids)
    assert done.returncode == 0
    assert [json.loads(line)["mines"] for line in done.stdout.splitlines()] == [mines] * 10
    assert run("convert", "-", "--format", "tatham", stdin=ids).stdout == ids


def test_a_final_slash_names_a_folder_even_for_one_board(run):
    assert run("convert", ID, "--format", "mbf", "--output", "out/").returncode == 0
    assert [path.name for path in Path("out").iterdir()] == ["000000.mbf"]
    assert "names a folder" in run("convert", ID, "--output", "other/").stderr
    assert not Path("other").exists()


def test_nothing_that_was_given_is_passed_over(run):
    assert "has 3 mines, not 7" in run("convert", ID, "--mines", 7).stderr
    assert "holds several" in run("click", "-", "0,0", stdin=f"{ID}\n{ID}\n").stderr
    assert "all covered" in run("convert", GRID, "--format", "discord").stderr
    assert "all covered" not in run("convert", ID, "--format", "discord").stderr


@pytest.mark.parametrize("rows", ["eeeem/eeeee/meeee/eeeme", "....*/...../*..../...*."])
def test_rows_may_be_typed_with_slashes(run, rows):
    assert run("convert", rows, "--start", "0,1", "--format", "tatham").stdout == f"{ID}\n"
    assert parse(run("click", rows, "0,1").stdout) == [OPENED]
