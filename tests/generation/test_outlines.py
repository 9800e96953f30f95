"""Generating on shapes with holes."""

import json
import pickle
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest

import noguess
import oracle
from noguess import Board, Game, InputError
from noguess.generation.methods import key_of, refuse_impossible
from noguess.generation.request import Request
from noguess.model.shape import Shape

DRAWING = [" ## ##", "#######", "#######", " #####", "  ###", "   #"]
HEART = np.array([[cell == "#" for cell in row.ljust(7)] for row in DRAWING])


def no_guess_layouts(outline, mines, start, first_click, tells_total=True):
    """Every one, as a set of cell numbers, by brute force."""
    shape = Shape(*outline.shape[::-1]).with_holes(~outline)
    around, start = [shape.around(cell) for cell in range(shape.size)], shape.number(start)
    holes = frozenset(shape.hole_numbers.tolist())
    clear = {start, *(around[start] if first_click == "opening" else ())}
    for cells in combinations(set(range(shape.size)) - holes - clear, mines):
        if not oracle.play_puzzle(around, set(cells), {start}, False, tells_total, holes):
            yield frozenset(cells)


def test_reject_is_uniform():
    outline = np.array([[1, 1, 1, 1, 0], [1, 1, 1, 0, 1], [0, 1, 1, 1, 1]], bool)
    options = {"outline": outline, "start": (0, 0), "method": "reject", "seed": 1}
    layouts = noguess.generate_many("5x3/3", 4000, **options).layouts
    counts = Counter(frozenset(np.flatnonzero(layout).tolist()) for layout in layouts)
    assert set(counts) == set(no_guess_layouts(outline, 3, (0, 0), "opening"))
    assert oracle.chi_square_score(list(counts.values())) < 4


@pytest.mark.parametrize("method", ["auto", "reject", "repair", "walk"])
@pytest.mark.parametrize("shape", ["grid", "hex"])
@pytest.mark.parametrize("start", [None, "each", "random"])
def test_every_method(method, shape, start):
    options = {"outline": HEART, "method": method, "shape": shape, "start": start, "seed": 2}
    batch = noguess.generate_many("7x6/20%", 27, **options)
    assert {board.mines for board in batch} == {5}
    assert all((board.outline == HEART).all() for board in batch)
    assert not (batch.layouts & ~HEART).any()
    assert HEART[*batch.starts.T].all()
    assert start != "each" or len({board.start for board in batch}) == 27
    assert noguess.verify_many(batch[:9], engine="sat").no_guess.all()


def test_a_request_is_refused_only_if_no_board_meets_it():
    random, refused = np.random.default_rng(3), 0
    for size in [(2, 4), (3, 3), (1, 7)] * 5:
        outline = random.random(size) < 0.75
        start = tuple(random.choice(np.argwhere(outline)).tolist())
        for mines, click, no_total in product(range(9), ("opening", "safe"), (False, True)):
            spec = f"{size[1]}x{size[0]}/{mines}"
            try:
                refuse_impossible(
                    Request.parse(spec, start, click, outline=outline, no_total=no_total)
                )
            except InputError as error:
                refused += "is no-guess" in str(error)
                assert not list(no_guess_layouts(outline, mines, start, click, not no_total))
    assert refused > 20


def test_holes_can_give_a_high_3bv():
    options = {"outline": [[1, 0, 1]], "start": (0, 0), "bbbv": 2}
    assert noguess.generate("3x1/0", **options).rows == ("0~0",)


def test_the_outline_is_part_of_the_key_unless_it_has_no_holes():
    outlines = None, np.ones((6, 7), bool), HEART, HEART[::-1]
    keys = [key_of(Request.parse("7x6/5", (2, 3), outline=outline), 1) for outline in outlines]
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_arrays_and_surveys():
    layouts = noguess.random_layouts("7x6/6", 300, outline=HEART, seed=4)
    boards = [Board.from_array(layout, (3, 3), outline=HEART) for layout in layouts]
    verdicts = noguess.verify_many(layouts, (3, 3), outline=HEART)
    assert verdicts == noguess.verify_many(boards)
    assert noguess.rate_many(layouts, (3, 3), outline=HEART) == noguess.rate_many(boards)
    (row,) = noguess.survey("7x6/22%..23%:1%", 300, outline=HEART, seed=4)
    assert (row.density, row.no_guess) == (6 / 27, verdicts.no_guess.sum())
    layouts[7, 0, 0] = True
    with pytest.raises(InputError, match="Board 7: It has a mine in a hole"):
        noguess.verify_many(layouts, (3, 3), outline=HEART)


def test_a_game_keeps_its_own_outline():
    game = Game("7x6/4", outline=(outline := HEART.copy()), seed=5)
    outline[:] = True
    game = pickle.loads(pickle.dumps(game))
    assert game.position.rows[0] == "~HH~HH~"
    game.open((2, 3))
    for cell in np.argwhere(game.board.numbers >= 0):
        game.open(cell)
    assert game.won


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(DRAWING).encode(),
        "".join(f"{row:9}\r\n" for row in [*DRAWING, "", ""]).encode("utf-8-sig"),
        "\n".join(f"{row:7}" for row in DRAWING).replace(" ", "~").encode("utf-16"),
        "\r".join(DRAWING).replace("#", "\N{BLACK HEART SUIT}").encode(),
        "\n".join(["My heart", "", *DRAWING]).encode(),
        *(
            "\n".join(between.join(np.where(row, cell, hole)) for row in HEART).encode()
            for hole, cell in [".#", "01", ("", "x"), ("FALSE", "TRUE"), ("~", "\u2764\ufe0f")]
            for between in [",", ";", "\t", *["", " "] * (len(hole) == 1)]
        ),
    ],
)
def test_files_as_editors_save_them(run, data):
    Path("heart").write_bytes(data)
    made = run("generate", "7x6/4", "--outline", "heart", "--seed", 6)
    assert list(noguess.read(made.stdout)) == [noguess.generate("7x6/4", outline=HEART, seed=6)]
    surveyed = run("survey", "7x6/4..4", "--outline", "heart", "--samples", 9, "--json")
    assert json.loads(surveyed.stdout)["density"] == 4 / 27


@pytest.mark.parametrize(
    ("text", "arguments", "complaint"),
    [
        ("###\n###\n", ["3x3/1"], "The outline is 3x2, but the board is 3x3"),
        ("###\n###\n", ["2x2/1"], "The outline is 3x2, but the board is 2x2"),
        ("#\t#\n###\n", ["3x2/1"], "tab"),
        ("\u2b1b\u2b1c\u2b1c\n\u2b1c\u2b1c\u2b1c\n", ["3x2/1"], "does not say which is a hole"),
        ("####\n#..#\n####\n", ["4x3/1"], "drawn in '#' and '.'"),
        ("#..#\n....\n#..#\n", ["4x3/1"], "does not say which is a hole"),
        ("1,0,\n1,1,1\n", ["3x2/1"], "drawn in '0', '1' and blanks"),
        ("1,1,0\n1,1,1\n", ["5x2/1"], "The outline is 3x2"),
        ("\0\1\2\n", ["3x1/1"], "not a text file"),
        ("~~~\n~~~\n", ["3x2/0"], "all holes"),
        ("~##\n###\n", ["3x2/1", "--start", "0,0"], "is a hole"),
        ("~##\n###\n", ["3x2/5", "--first-click", "safe"], "at most 4 fit"),
        ("~###\n####\n####\n", ["4x3/0", "--format", "tatham"], "has holes"),
    ],
)
def test_refusals(run, text, arguments, complaint):
    Path("outline").write_text(text)
    refused = run("generate", *arguments, "--outline", "outline")
    assert refused.returncode == 2
    assert complaint in " ".join(refused.stderr.split())


def test_records_of_games_and_surveys_list_the_holes(run):
    Path("outline.txt").write_text("~####\n#####\n#####\n####~\n")
    for command in (["autoplay", "--games", 5], ["survey", "--samples", 5]):
        command += ["5x4/3", "--json"]
        assert json.loads(run(*command).stdout)["holes"] == []
        outlined = run(*command, "--outline", "outline.txt")
        assert json.loads(outlined.stdout)["holes"] == [[0, 0], [3, 4]]


def test_a_plot_keeps_outlines_of_one_size_apart():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    cells = np.arange(20).reshape(4, 5)
    full, one, other = (noguess.survey("5x4/3", 5, outline=cells != hole) for hole in (-1, 0, 1))
    labels = (full + one + other).plot(figure.subplots()).get_legend_handles_labels()[1]
    assert labels == ["5x4", "5x4, outline 1", "5x4, outline 2"]
