"""Sheets are read back, and printed to PDF by Chromium."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest

import noguess
from noguess import Board, InputError


def puzzle(width, height, shape="grid", outline=None, tells_total=True):
    """A paper puzzle with every safe cell given, and mines too far apart to hide each other."""
    mines = np.zeros((height, width), bool)
    mines[1::3, 1::4] = True
    is_cell = np.ones_like(mines) if outline is None else outline
    givens = np.argwhere(is_cell & ~mines).tolist()
    rules = {"paper": True, "tells_total": tells_total}
    return Board.from_array(mines & is_cell, givens, shape=shape, outline=outline, **rules)


def sheet_of(boards, folder):
    noguess.write(boards, folder / "sheet.html", format="sheet")
    return (folder / "sheet.html").read_text()


def read_back(sheet):
    """For each figure on a grid: its caption, and what is in each cell that is not empty."""
    for figure in map(ElementTree.fromstring, re.findall("<figure>.*?</figure>", sheet)):
        marks = [(text.get("y"), text.get("x"), text.text) for text in figure.iter("text")]
        marks += [(mine.get("cy"), mine.get("cx"), "*") for mine in figure.iter("circle")]
        cells = {(int(y) // 32, int(x) // 32): face for y, x, face in marks}
        yield "".join(figure[0].itertext()).strip(), cells


def test_a_sheet_shows_the_givens_and_then_the_answers(tmp_path):
    rows, givens = ["001*", "0011"], [(0, 1), (1, 3)]
    told = Board.from_rows(rows, givens, paper=True)
    untold = Board.from_rows(rows, givens, paper=True, tells_total=False)
    sheet, clues = sheet_of([told, untold], tmp_path), {(0, 1): "0", (1, 3): "1"}
    assert list(read_back(sheet)) == [
        ("1 4x2, 1 mine", clues),
        ("2 4x2, total not told", clues),
        ("1", clues | {(0, 3): "*"}),
        ("2", clues | {(0, 3): "*"}),
    ]
    assert "<script" not in sheet


def test_a_game_is_printed_only_if_its_opening_is_enough(tmp_path):
    (_, cells), _ = read_back(sheet_of(Board.from_rows(["01*"], (0, 0)), tmp_path))
    assert cells == {(0, 0): "0", (0, 1): "1"}


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        (Board.from_rows(["1*", "11", "00"], [(0, 0)], paper=True), "more than one solution"),
        (Board.from_rows(["01*11*"], (0, 0)), "is a game.*--puzzle paper"),
        (Board.from_rows(["01*"]), "has none.*--puzzle paper"),
        (puzzle(61, 3), "at most 60 columns"),
    ],
    ids=["two solutions", "a game", "no start", "too wide"],
)
def test_what_cannot_be_solved_in_print_is_refused(board, fault, tmp_path):
    with pytest.raises(InputError, match=fault):
        sheet_of(board, tmp_path)
    assert not list(tmp_path.iterdir())


_STRAYS = """() => [...document.querySelectorAll("figure")].filter((figure) => {
    const page = figure.parentElement.getBoundingClientRect();
    const box = figure.querySelector("svg").getBoundingClientRect();
    return box.right > page.right + 1 || box.bottom > figure.getBoundingClientRect().bottom + 1;
}).length"""


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="There is no pdftotext.")
def test_the_pages_are_the_same_on_a4_and_letter(browser, tmp_path):
    diamond = np.add.outer(abs(np.arange(-4, 5)), abs(np.arange(-4, 5))) < 6
    ring = Board.from_array(
        [1, 0, 0, 0, 0], [(0, 1), (0, 2), (0, 3)], shape=networkx.cycle_graph(5), paper=True
    )
    boards = [puzzle(10, 10)] * 11 + [puzzle(9, 9, outline=diamond), puzzle(60, 75)]
    boards += [puzzle(9, 9, "hex", diamond), puzzle(9, 9, "hex", tells_total=False), ring]
    sheet_of(boards, tmp_path)
    page = browser.new_page()
    page.goto((tmp_path / "sheet.html").as_uri())
    assert page.evaluate(_STRAYS) == 0
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "sheet.pdf", format=paper)
        text = subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], text=True)
        pages = text.split("\f")[:-1]
        assert [page.split()[0] for page in pages] == ["Minesweeper"] * 5 + ["Answers"] * 3
        assert [len(re.findall(r"\d mines?|not told", one)) for one in pages[:5]] == [6, 6, 1, 2, 1]
