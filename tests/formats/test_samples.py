"""Real files from other programs must read as their README says."""

import csv
import json
import re

import networkx as nx
import numpy as np
import pytest

import noguess
from noguess import Position
from noguess.files.reading import position_entries
from texts import found, parse, serialised


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def bbbv(board):
    """A check on every cell of a layout."""
    zeros = board.numbers == 0
    cells = np.flatnonzero(zeros).tolist()
    openings = nx.Graph({cell: board._shape.around(cell) for cell in cells}).subgraph(cells)
    alone = (board.numbers > 0) & (board._shape.count_around(zeros) == 0)
    return nx.number_connected_components(openings) + int(alone.sum())


def stated(samples, name):
    """The cells of a file's row in the README."""
    row = re.search(rf"^\| {re.escape(name)} \|(.*)\|$", (samples / "README.md").read_text(), re.M)
    return [cell.strip() for cell in row[1].split("|")]


def test_mbf(samples):
    files = sorted((samples / "mbf").iterdir())
    assert files
    for file in files:
        (board,) = noguess.read(file)
        cells = stated(samples, file.name)
        its_bbbv, click = (cells[3], cells[2]) if file.name.startswith("ng_") else cells[1:4:2]
        assert bbbv(board) == int(its_bbbv), file
        if cells[-1] != "-":
            x, y = map(int, click.split(","))
            assert bool(noguess.verify(board, (y, x))) == cells[-1].startswith("yes"), file


def test_tatham(samples):
    rows = table(samples / "tatham/ids.tsv")
    for row, board in zip(rows, noguess.read(samples / "tatham/ids.tsv"), strict=True):
        assert (board.mines, bbbv(board)) == (int(row["mines"]), int(row["3bv"]))
        assert serialised(board, "tatham").decode().strip() == row["game_id"]
        assert serialised(board, "tatham-plain").decode().strip() == row["unmasked"]
        assert parse(row["unmasked"]) == [board]
        assert noguess.verify(board)
    assert list(noguess.read(samples / "tatham/mines.sav")) == parse(rows[0]["game_id"])


def test_pttacg(samples):
    path = samples / "pttacg/boards.tsv"
    for row, board in zip(table(path), noguess.read(path), strict=True):
        expected = [int(row[key]) for key in ("width", "height", "mines", "3bv")]
        assert [board.width, board.height, board.mines, bbbv(board)] == expected


def test_other_layouts(samples):
    whole = [file for file in (samples / "mine").iterdir() if "?" in file.read_text()]
    assert whole
    for file in [*whole, *(samples / "rawvf").iterdir()]:
        (board,) = noguess.read(file)
        cells = " ".join(stated(samples, file.name))
        assert f"{board._shape}/{board.mines} {bbbv(board)}" in cells, file
        if file.suffix == ".rawvf":
            x, y = map(int, re.search(r" lr \((\d+) (\d+)\)", file.read_text()).groups())
            assert board.start == (y // 16, x // 16), file


def test_paper_puzzles(samples, run):
    for puzzle in map(json.loads, (samples / "puzzles/janko.jsonl").read_text().splitlines()):
        link, clues = puzzle["url"], tuple(row.replace(".", "H") for row in puzzle["clues"])
        position = found(link)[0].content.position
        assert position == Position(clues)
        assert serialised(position, "puzzlink").decode() == f"{link}\n"
        assert found(serialised(position, "pzpr"))[0].content.position == position
        for key, total in ("without_total", None), ("with_total", puzzle["total"]):
            options = ["--mines", total] if total else []
            done = run("verify", link, *options)
            assert done.returncode == {"unique": 0, "several": 1}[puzzle[key]], link
            if puzzle[key] == "unique":
                (board,) = parse(run("convert", link, *options).stdout)
                assert [re.sub(r"\d", ".", row) for row in board.rows] == puzzle["answer"]


def test_positions(samples):
    for file in (samples / "mine").iterdir():
        header, *rows = file.read_text().replace("?", "H").split()
        ((_, _, position, *_),) = position_entries([str(file)])
        assert (f"{position._shape}x{position.mines}", list(position.rows)) == (header, rows)
    ((_, _, position, *_),) = position_entries(
        [str(samples / "minesweepr/readme_10x10.txt")], mines=10
    )
    assert position.rows[3:6] == ("002HHHHHHH", "112HHHHHHH", "HHHHHHHHHH")


@pytest.mark.parametrize(
    ("name", "legend", "rows"),
    [
        ("plus-flag-row.txt", "+=flag", "HFHH 1H1H HH1H"),
        ("spaced-blanks.txt", "blank=covered", "001H 112H HHHH"),
        ("markdown-empty-header.md", None, "HHH 121"),
        ("markdown-aligned.md", None, "HHHH 1221"),
        ("box-rule.txt", None, "001H 001H 001H"),
        ("underlined-labels.txt", None, "HHHH 1221 0000"),
        ("prompt-with-example.txt", None, "HHH 121 000"),
        ("star-covered.txt", None, "HHHH 1221 0000"),
        ("minus-two.json", None, "HHH 121 000"),
        ("x-mine-hash-covered.txt", "X=flag", "HHHH HF1H HHHH"),
    ],
)
def test_typed_positions(samples, name, legend, rows):
    text = (samples / "typed" / name).read_text()
    assert noguess.deduce(text, legend=legend).position.rows == tuple(rows.split())


def test_typed_files_give_what_is_expected_of_them(samples, run):
    printed = {
        "marked-mine.txt": "--trust-flags shows it",
        "two-starts.txt": "no-guess from 2 givens",
        "no-total.txt": "0 |  S  M  MA SA",
        "dash-covered-with-mine.txt": "(1,2) and (2,2) are safe",
        "minus-one-covered.json": "(0,2) and (1,2) are safe",
        "dots-beside-h.txt": "there is no safe move",
        "header-with-x.txt": "(0,2) is safe",
        "total-on-first-line.txt": "0 |  S  M  MA SA",
        "size-line.txt": "# 3x3/1\n01*\n011\n000\n",
        "size-lines-batch.txt": "01*\n011\n\n# 3x3/1\n*10\n110\n000\n",
        "labels-corner-zero.txt": "0 | 50% 50% 20% 20% 20%",
        "bang-flag.txt": "(0,2) and (1,2) are safe",
        "slash-zero.txt": "(2,2) is safe",
        "click-marker.txt": "no-guess from 0,0",
        "spaces-in-frame.txt": "*11*\n2221\n1*10\n",
        "blank-covered.csv": "0 | 50% 50%  S",
        "discord-own.txt": "no-guess from 0,0",
        "counted-from-zero.rawvf": "start=1,2",
        "json-other-key.json": "If 'board' is the grid",
        "coordinate-list.txt": "looks like a list of cells",
        "plus-flag-row.txt": "(0,1), (0,2) and (0,3) are safe",
        "spaced-blanks.txt": "2 |  A  A  S  .",
        "total-equals-side.txt": "'top=size' or --legend 'top=total'",
        "x-safe-m-mine.txt": "--legend 'M=mine,X=safe'",
        "x-mine-hash-covered.txt": "--legend '#=covered,X=flag'",
        "markdown-empty-header.md": "# 3x2/2\nHHH\n121\n",
        "markdown-aligned.md": "1**1\n1221\n",
        "box-rule.txt": "(2,3) is safe",
        "underlined-labels.txt": "0 |  S  M  MA SA",
        "emoji-spaced.txt": "01*\n011\n000\n",
        "size-then-start.txt": "line 2: '2 5' is no row",
        "unframed-spaces.txt": "2*21\n*33*\n12*2\n",
        "flat-level.json": "'board' is a flat list",
        "paper-trailing-comma.txt": "no-guess from 3 givens on paper",
        "nested-record.jsonl": "If 'meta.question' is the grid",
        "prompt-with-example.txt": "(0,1) is safe",
        "all-mines-no-total.txt": "Mines: 0,1 1,0 1,1\n",
        "star-covered.txt": "0 |  S  M  MA SA",
        "minus-two.json": "(0,1) is safe",
        "lettered-cells.txt": "--legend 'A=covered,D=covered,E=covered'",
        "cell-list.txt": "looks like a list of cells",
        "stacked-mines.json": "'mine_cells' looks like a list of cells",
    }
    table = (samples / "typed/expected.tsv").read_text(encoding="utf-8").splitlines()
    commands = {name: command for name, command, _ in (row.split("\t") for row in table)}
    for name, expected in printed.items():
        done = run(*commands[name].split(), samples / "typed" / name)
        assert expected in done.stdout + done.stderr, name
