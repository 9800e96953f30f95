"""Figures and verdicts that others have published."""

import json
import math
import re

import numpy as np
import pytest

import noguess
from boards import DEPTHS
from noguess import Board

ENGINES = ["fast", "sat"]


# From anishortsnow-bit/brute-force-lab, 04-minesweeper/run_all.log.
@pytest.mark.parametrize(
    ("spec", "first_click", "start", "percent"),
    [
        ("8x8/10", "safe", (0, 0), "36.07"),
        ("9x9/10", "safe", (0, 0), "54.51"),
        ("16x16/40", "safe", (0, 0), "34.50"),
        ("30x16/99", "safe", (0, 0), "5.096"),
        ("9x9/10", "opening", (2, 2), "91.85"),
        ("16x16/40", "opening", (3, 2), "72.17"),
        ("30x16/99", "opening", (3, 3), "16.24"),
        ("30x16/60", "opening", (3, 3), "85.9"),
        ("30x16/80", "opening", (3, 3), "56.8"),
        ("30x16/90", "opening", (3, 3), "34.8"),
        ("30x16/110", "opening", (3, 3), "3.4"),
        ("30x16/120", "opening", (3, 3), "0.4"),
    ],
)
def test_share_of_no_guess_boards(spec, first_click, start, percent):
    count, share = 100_000, float(percent) / 100
    layouts = noguess.random_layouts(spec, count, start=start, first_click=first_click, seed=1)
    # Their figure has a sampling error too, taken here to be the same as ours, and is rounded.
    error = math.sqrt(2 * share * (1 - share) / count)
    rounding = 0.005 / 10 ** len(percent.split(".")[1])
    found = noguess.verify_many(layouts, start).no_guess.mean()
    assert found == pytest.approx(share, abs=3 * error + rounding)


@pytest.mark.parametrize("engine", ENGINES)
def test_replays_and_patterns(samples, engine):
    unchecked = {file.name for file in (samples / "mbf").iterdir()}
    for line in (samples / "README.md").read_text().splitlines():
        if line.endswith("| - |"):  # No verdict is stated.
            unchecked.discard(line.split()[1])
        row = re.match(r"\| (\S+\.mbf) .*\| (\d+),(\d+) \|.* (yes|no)(, needs total)? \|$", line)
        if row:
            data = (samples / "mbf" / row[1]).read_bytes()
            layout = np.zeros((data[1], data[0]), bool)
            layout[list(data[5::2]), list(data[4::2])] = True
            board = Board.from_array(layout, start=(int(row[3]), int(row[2])))
            assert bool(noguess.verify(board, engine=engine)) == (row[4] == "yes"), row[1]
            assert noguess.verify_many([board]).no_guess[0] == (row[4] == "yes"), row[1]
            unchecked.remove(row[1])
    assert not unchecked


@pytest.mark.parametrize("engine", ENGINES)
def test_tathams_boards(samples, engine):
    lines = (samples / "tatham" / "ids.tsv").read_text().splitlines()[1:]
    assert lines
    for line in lines:
        found = re.search(r"\t(\d+)x(\d+):(\d+),(\d+),u(\w+)", line)
        width, height, x, y = map(int, found.groups()[:4])
        bits = [int(bit) for digit in found[5] for bit in f"{int(digit, 16):04b}"]
        layout = np.reshape(bits[: width * height], (height, width))
        board = Board.from_array(layout, (y, x))
        assert noguess.verify(board, engine=engine)
        untold = Board.from_array(layout, (y, x), tells_total=False)
        assert bool(noguess.verify(untold, engine=engine)) == ("needs total" not in line), line


@pytest.mark.parametrize("engine", ENGINES)
def test_boards_of_every_depth(engine):
    assert {json.loads(line)["depth"] for line in DEPTHS.read_text().splitlines()} == {
        1,
        2,
        3,
        4,
        5,
    }
    assert noguess.verify_many(noguess.read(DEPTHS), engine=engine).no_guess.all()
