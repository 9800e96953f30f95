"""Puzzles in other programs' formats: puzz.link, DIMACS, and those that know only games."""

import math
import warnings
from dataclasses import replace
from itertools import product
from urllib.parse import quote

import networkx as nx
import numpy as np
import pytest

import noguess
from formulas import layouts_of
from noguess import Board, InputError, Position
from noguess.formats.registry import all_formats
from noguess.model.shape import shape_of
from texts import BOARD, POSITION, found, parse, serialised

LINK = "https://puzz.link/p?mines/3/2/1g.h1"
FILE = "pzprv3\nmines\n2\n3\n1 . - \n. . 1 \n. . . \n. . . \n"
ONE_LINE = FILE.replace("\n", "/")
PUZZLE = Position(("1HS", "HH1"))
NEEDS_TOTAL = Board.from_rows(["*10" + "0" * 7], [(0, 1), (0, 2)], paper=True)
GAMES = ["tatham", "pttacg", "mbf", "hex", "mine", "analysis", "board", "leetcode", "discord"]


def positions(text):
    return [item.content.position for item in found(text)]


def warnings_of(value, format, folder):
    with warnings.catch_warnings(record=True, action="always") as given:
        noguess.write(value, folder / "out", format, force=True)
    return " ".join(str(warning.message) for warning in given)


def test_the_example_of_each_form():
    assert serialised(PUZZLE, "puzzlink").decode() == f"{LINK}\n"
    assert serialised(PUZZLE, "pzpr").decode() == FILE
    assert serialised(Position(["H" * 41 + "~"]), "puzzlink").endswith(b"/42/1/zzg./\n")


@pytest.mark.parametrize(
    "text",
    [
        *(LINK, LINK.upper(), f"{LINK}/", f"Try {LINK}.", f"[Monday]({LINK})", f"1,{LINK},easy"),
        f"Try {LINK}/.",
        "pzv.jp/p.html?mines_edit/3/2/1g.h1",
        "https://puzz.link/p?type=editor&mines/3/2/1g.h1",
        *(ONE_LINE, f"'{ONE_LINE}',", ONE_LINE.replace("v3", "v3.1").rstrip("/ ")),
        f"https://puzz.link/p?type=player&{quote(ONE_LINE)}",
        f"[Monday](https://puzz.link/p?{quote(ONE_LINE, safe='')})",
        "https://puzz.link/p?mines%2F3%2F2%2F1g.h1",
        *(FILE, FILE.upper(), FILE.replace(" \n", "\r\n"), FILE.replace(" ", "\t")),
        FILE.replace("v3", "v3.1") + 'info:{\n"metadata": {}\n}',
        FILE.removesuffix(". . . \n" * 2),
        FILE.removesuffix(". . . \n") + "+ + . \n",
        f"My puzzle\n```\n{FILE}```\nHave fun.",
    ],
)
def test_a_puzzle_as_people_bring_it(text):
    assert positions(text) == [PUZZLE]
    assert noguess.solve(text).position == noguess.deduce(text).position == PUZZLE


def test_a_link_keeps_its_last_dot_in_a_sentence():
    puzzle = Position(["H1S"])
    link = serialised(puzzle, "puzzlink").decode().strip()
    assert positions(link.rstrip(".")) == positions(f"Try {link}.") == [puzzle]


def test_a_file_on_one_line_keeps_its_flags_and_can_be_pasted(run):
    link = "https://puzz.link/p?type=player&" + quote("pzprv3/mines/1/3/. 1 . /# . + /")
    assert positions(f"{link} {link.replace('%23', '.')}") == [Position(["F1H"]), Position(["H1H"])]
    assert run("convert", ONE_LINE, "--format", "puzzlink").stdout == f"{LINK}\n"


def test_a_puzzle_is_read_as_a_board_only_if_it_has_one_solution():
    assert next(noguess.read("https://puzz.link/p?mines/3/1/g2g")).rows == ("*2*",)
    several = "https://puzz.link/p?mines/3/1/g1g"
    with pytest.raises(InputError, match=r"several solutions.*solve"):
        next(noguess.read(several))
    assert {board.rows for board in noguess.solve(several).layouts} == {("*10",), ("01*",)}
    assert noguess.solve("?mines/4/1/g1h", mines=2).solutions == 2
    assert noguess.solve("?mines/4/1/g2h", mines=3).rows == ("*2**",)
    assert noguess.solve(f"# From {several}\nH2H").rows == ("*2*",)


def test_a_short_link_has_no_more_clues_and_several_are_all_read():
    short = Position(("1HH", "HHH"))
    assert positions(f"{LINK}\n?mines/3/2/1 ?mines/1/1") == [PUZZLE, short, Position(["H"])]
    assert positions(FILE + FILE) == [PUZZLE, PUZZLE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LINK}1", "more cells than a 3x2"),
        (f"{LINK}..", "more cells than a 3x2"),
        (f"{LINK}./", "more cells than a 3x2"),
        ("https://puzz.link/p?mines/v:/3/2/1g.h1", "variant rules"),
        (ONE_LINE.replace("mines", "nurikabe"), "'nurikabe', not of mines"),
        (ONE_LINE.replace("1 . -", "1 x -"), "line 1: A row of the clues"),
        ("?mines/3/2/19", "holds '9'"),
        ("?mines/3", "WIDTH/HEIGHT"),
        ("?mines/0/2/", "at least one row"),
        ("?mines/2/1/2g", "0,0"),
        (FILE.replace("mines", "nurikabe"), "'nurikabe', not of mines"),
        ("pzprv3\nmines\n2", "the height and the width"),
        (FILE.replace("1 . -", "10 . -"), "line 5: A row of the clues"),
        (FILE.removesuffix(". . . \n"), "answer has 1 rows, not 2"),
    ],
)
def test_a_bad_puzzle_names_the_cause(text, message):
    (error,) = parse(text)
    assert isinstance(error, InputError)
    assert message in str(error)


def test_positions_come_back():
    rng = np.random.default_rng(1)
    for _ in range(60):
        cells = rng.choice(list("HFS0138" + "H" * rng.integers(90)), rng.integers(1, 14, 2))
        given = Position(["".join(row) for row in cells])
        unflagged = Position([row.replace("F", "H") for row in given.rows])
        assert positions(serialised(given, "pzpr")) == [given]
        assert positions(serialised(given, "puzzlink")) == [unflagged]


@pytest.mark.parametrize("format", ["puzzlink", "pzpr"])
def test_a_paper_board_with_holes_comes_back(format, tmp_path):
    board = Board.from_rows(["*1~0", "~100"], [(0, 1), (0, 3), (1, 2), (1, 3)], paper=True)
    board = board.with_start([*board.given, (1, 1)])
    untold = replace(board, tells_total=False)
    assert not warnings_of(board, format, tmp_path)
    assert list(noguess.read(tmp_path / "out")) == [untold]


@pytest.mark.parametrize("format", ["puzzlink", "pzpr"])
def test_a_lost_total_and_a_game_are_warned_of(format, tmp_path):
    assert noguess.verify(NEEDS_TOTAL)
    assert "Tell the player the total" in warnings_of(NEEDS_TOTAL, format, tmp_path)
    assert "Tell the player the total" in warnings_of(Position(["H10HH"], 1), format, tmp_path)
    assert not warnings_of(Position(["H10H"], 1), format, tmp_path)
    assert not warnings_of(Position(["H10HH"]), format, tmp_path)
    assert "a game's open cells" in warnings_of(BOARD, format, tmp_path)


@pytest.mark.parametrize("format", GAMES)
def test_formats_for_games_refuse_holes_and_say_what_they_lose(format, tmp_path):
    with pytest.raises(InputError, match="has holes"):
        serialised(Board.from_rows(["*1~" + "0" * 7]), format)
    assert "gives away" in warnings_of(replace(NEEDS_TOTAL, tells_total=False), format, tmp_path)
    told = warnings_of(NEEDS_TOTAL, format, tmp_path)
    assert "gives away" not in told
    assert ("only the open cells" if format == "analysis" else "givens") in told


@pytest.mark.parametrize("format", ["mine", "analysis", "board"])
def test_formats_for_games_refuse_positions_that_no_game_shows(format):
    with pytest.raises(InputError, match="must state the mine total"):
        serialised(replace(POSITION, mines=None), format)
    with pytest.raises(InputError, match="shows no number"):
        serialised(replace(PUZZLE, mines=1), format)


@pytest.mark.parametrize("format", ["mine", "analysis", "board", "leetcode"])
def test_just_the_givens_are_open_on_paper(format):
    (position,) = positions(serialised(NEEDS_TOTAL, format))
    assert position.rows == ("H10" + "H" * 7,)


def test_just_the_givens_are_no_spoilers():
    expected = "||:bomb:||:one::zero:" + "||:zero:||" * 7
    assert serialised(NEEDS_TOTAL, "discord").decode().strip() == expected


def test_no_format_for_games_is_left_out():
    ours = {"csv", "tatham-plain", "tatham-link"}
    plain = {each.name for each in all_formats() if not (each.any_shape or each.holds_holes)}
    assert plain - ours == set(GAMES)


def fitting(position):
    """Every layout, by trying each set of covered cells."""
    shape, covered = shape_of(position), sorted(position.covered)
    clues = [(at, number) for at, number in enumerate(position.numbers.ravel()) if number >= 0]
    for chosen in product([False, True], repeat=len(covered)):
        mines = {cell for cell, is_mine in zip(covered, chosen, strict=True) if is_mine}
        if position.mines in (None, len(mines)) and all(
            len(mines.intersection(map(shape.cell, shape.around(at)))) == number
            for at, number in clues
        ):
            yield frozenset(mines)


@pytest.mark.parametrize("kind", ["grid", "torus", "hex", "knight", "graph"])
@pytest.mark.parametrize("most_in_totalizer", [0, 1000])
def test_a_formula_s_models_are_exactly_the_layouts(monkeypatch, kind, most_in_totalizer):
    monkeypatch.setattr("noguess.formats.cnf._MOST_CELLS_IN_TOTALIZER", most_in_totalizer)
    rng, counts = np.random.default_rng(2), []
    for trial in range(24):
        shape = nx.gnp_random_graph(12, 0.8, seed=trial) if kind == "graph" else kind
        size = (1, 12) if kind == "graph" else (3, 4)
        outline = (rng.random(size) > 0.1) | (kind == "graph")
        board = Board.from_array((rng.random(size) < 0.4) & outline, shape=shape, outline=outline)
        seen = {"*": "HF", "~": "~"}
        rows = [
            "".join(rng.choice(list(seen.get(cell, f"HHHHFS{cell * 2}"))) for cell in row)
            for row in board.rows
        ]
        position = Position(rows, [None, board.mines, int(rng.choice([0, 3]))][trial % 3], shape)
        layouts = list(layouts_of(serialised(position, "cnf").decode()))
        assert sorted(layouts, key=sorted) == sorted(fitting(position), key=sorted), position
        counts.append(len(layouts))
    assert min(counts) == 0
    assert max(counts) > 20


@pytest.mark.parametrize(
    ("position", "count"),
    [
        (Position(["00"], 0), 1),
        (Position(["10"]), 0),
        (Position(["S"], 1), 0),
        (Position(["HH"]), 4),
    ],
)
def test_formulas_with_nothing_to_choose_or_nothing_to_meet(position, count):
    assert len(list(layouts_of(serialised(position, "cnf").decode()))) == count


def test_a_formula_keeps_an_untold_total():
    untold = replace(NEEDS_TOTAL, tells_total=False)
    assert len(list(layouts_of(serialised(untold, "cnf").decode()))) == 2**6


@pytest.mark.parametrize("cells", range(1, 9))
def test_adders_allow_just_the_total(monkeypatch, cells):
    monkeypatch.setattr("noguess.formats.cnf._MOST_CELLS_IN_TOTALIZER", 0)
    for total in range(cells + 3):
        formula = serialised(Position(["H" * cells + "SS"], total), "cnf").decode()
        assert [len(mines) for mines in layouts_of(formula)] == [total] * math.comb(cells, total)


def test_a_total_over_many_cells_takes_few_clauses_for_each():
    formula = serialised(Position(["H" * 10_001], 5), "cnf").decode()
    assert formula.count(" 0\n") < 15 * 10_001
    assert len(next(layouts_of(formula))) == 5
