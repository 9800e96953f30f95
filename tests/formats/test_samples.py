"""Real files from other programs must read as their README says."""

import csv
import re

import networkx as nx
import numpy as np
import pytest

import noguess
from noguess import InputError
from noguess.files.reading import position_entries
from texts import parse, serialised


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
    assert len(files) >= 30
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


@pytest.mark.parametrize(
    "name",
    [
        *("rawvf/custom.rawvf", "rawvf/Cus_1x1_0mines.rawvf", "mine/endgame_expert_a.mine"),
        *("mine/endgame_8x8_a.mine", "mine/endgame_8x8_b.mine"),
    ],
)
def test_other_layouts(samples, name):
    (board,) = noguess.read(samples / name)
    assert f"{board._shape}/{board.mines} {bbbv(board)}" in " ".join(
        stated(samples, name.split("/")[1])
    )
    assert board.start == (0, 0) or name.startswith("mine")


def test_positions(samples):
    for file in (samples / "mine").iterdir():
        header, *rows = file.read_text().replace("?", "H").split()
        ((_, _, position, _),) = position_entries([str(file)])
        assert (f"{position._shape}x{position.mines}", list(position.rows)) == (header, rows)
    ((_, _, position, _),) = position_entries(
        [str(samples / "minesweepr/readme_10x10.txt")], mines=10
    )
    assert position.rows[3:6] == ("002HHHHHHH", "112HHHHHHH", "HHHHHHHHHH")


def test_binary_replays_are_refused_by_name(samples):
    for file in (samples / "replay").iterdir():
        with pytest.raises(InputError, match="RAWVF"):
            list(noguess.read(file))
