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
