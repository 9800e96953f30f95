"""Pictures are read back, cell by cell, and held to the values that they draw."""

import io
import os
import pty
import re
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest
from PIL import Image

import noguess
from noguess import Board, InputError, Position
from noguess.model.shape import Shape
from noguess.views import cropping, graphs, palette, terminal, verdicts
from noguess.views.figures import Form
from noguess.views.geometry import boundary, geometry_of
from noguess.views.pictures import picture_of, scene_of
from noguess.views.png import _tile
from noguess.views.scene import KEY, Look, Mark
from noguess.views.steps import of_step, part_by_part
from noguess.views.tiles import SIDE

SVG = "{http://www.w3.org/2000/svg}"
SHAPES = ["grid", "torus", "hex", "knight", "graph"]
FIFTY_FIFTY = Board.from_rows(["001*", "0011"], (0, 0))


def text_of(value, colour=False):
    return terminal.text_of(scene_of(value), colour)


def board_on(shape):
    layout = np.random.default_rng(3).random((5, 7)) < 0.2
    layout[0, 2] = False
    if shape == "graph":
        return Board.from_array(layout.ravel(), (0, 2), shape=networkx.wheel_graph(35))
    return Board.from_array(layout, (0, 2), shape=shape)


def words(svg):
    root = ElementTree.fromstring(svg)
    root.remove(root.find(f"{SVG}defs"))
    return " ".join(text.text for text in root.iter(f"{SVG}text"))


def tiles(svg):
    """The look of each cell by its corner, without the samples in the key."""
    found = {}
    for group in ElementTree.fromstring(svg).iter(f"{SVG}g"):
        for use in group.findall(f"{SVG}use") if "scale" not in group.get("transform", "") else ():
            _, face, mark, percent = use.get("href").split("-")
            look = Look(face.replace("M", "*"), Mark(int(mark)), int(percent))
            found[int(use.get("x")), int(use.get("y"))] = look
    return found


def looks(svg, shape):
    """The look of each cell of a picture that shows them all."""
    found, corners = tiles(svg), geometry_of(shape, np.arange(shape.size)).corners.tolist()
    assert len(found) == shape.cell_count
    cells = np.flatnonzero(~shape.is_hole)
    return {shape.cell(number): found[tuple(corners[number])] for number in cells}


def marked(drawn, mark):
    return {cell for cell, look in drawn.items() if look.mark is mark}


def plain(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_board_shows_its_cells_and_its_start(shape):
    board = board_on(shape)
    drawn = looks(board._repr_svg_(), board._shape)
    assert "".join(look.face for look in drawn.values()) == "".join(board.rows)
    assert marked(drawn, Mark.START) == {(0, 2)}
    assert "Start at 0,2." in words(board._repr_svg_())


@pytest.mark.parametrize("shape", ["grid", "hex"])
def test_cells_touch_exactly_when_they_are_neighbours(shape):
    shape = Shape(6, 5, shape)
    corners = geometry_of(shape, np.arange(shape.size)).corners
    for cell in range(shape.size):
        touching = np.hypot(*(corners - corners[cell]).T) < 1.5 * SIDE
        assert set(np.flatnonzero(touching).tolist()) == {cell, *shape.around(cell)}


@pytest.mark.parametrize(
    "graph",
    [
        networkx.empty_graph(1),
        networkx.path_graph(2),
        networkx.empty_graph(9),
        networkx.complete_graph(30),
        networkx.star_graph(35),
        networkx.disjoint_union(networkx.cycle_graph(8), networkx.petersen_graph()),
        networkx.random_regular_graph(5, 120, seed=1),
    ],
    ids=str,
)
def test_nodes_never_overlap_or_stray(graph):
    places = graphs.lay_out(len(graph), tuple(graph.edges))
    distances = np.hypot(*(places[:, None] - places).T)
    assert (distances[~np.eye(len(graph), dtype=bool)] > 1.5 * SIDE).all()
    assert places.max() < 150 * len(graph) ** 0.5


def test_a_graph_has_a_line_for_each_edge_and_numbers_past_nine():
    star = Board.from_array([0] + [1] * 12, shape=networkx.star_graph(12))
    root = ElementTree.fromstring(star._repr_svg_())
    assert "12" in [text.text for text in root.find(f"{SVG}defs").iter(f"{SVG}text")]
    assert [line.get("stroke") for line in root.iter(f"{SVG}polyline")].count(palette.EDGE) == 12


@pytest.mark.parametrize("shape", SHAPES)
def test_png_shows_what_svg_does(shape):
    board = board_on(shape)
    svg, image = picture_of(board, "svg"), Image.open(io.BytesIO(picture_of(board, "png")))
    root = ElementTree.fromstring(svg)
    assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))

    def corners(group, x=0.0, y=0.0):
        moved = re.fullmatch(r"translate\((\S+) (\S+)\)", group.get("transform", "translate(0 0)"))
        if moved:
            x, y = x + float(moved[1]), y + float(moved[2])
            for use in group.findall(f"{SVG}use"):
                yield x + float(use.get("x")), y + float(use.get("y")), use.get("href")
            for inner in group.findall(f"{SVG}g"):
                yield from corners(inner, x, y)

    cells = list(corners(root))
    assert len(cells) == 35
    for x, y, name in cells:
        red, _, blue = image.getpixel((2 * x + SIDE + 4, 2 * y + SIDE + 6))
        is_ink = (red, blue) == palette.channels(palette.INK)[::2]
        assert is_ink == ("-M-" in name)


@pytest.mark.parametrize("shape", SHAPES[:-1])
def test_an_outline_is_drawn_without_its_holes(shape):
    board = Board.from_rows(["~..~", ".*..", "..~."], (0, 1), shape=shape)
    drawn = looks(board._repr_svg_(), board._shape)
    assert "".join(look.face for look in drawn.values()) == "".join(board.rows).replace("~", "")
    assert "~" not in text_of(board)
    assert picture_of(board, "png").startswith(b"\x89PNG")


def test_a_boundary_has_the_sides_that_no_two_cells_share():
    ring, flower = [0, 1, 2, 3, 5, 6, 7, 8], [1, 2, 3, 4, 5, 7, 8]
    for kind, cells, sides in (("grid", ring, 12 + 4), ("hex", flower, 18)):
        geometry = geometry_of(Shape(3, 3, kind), np.arange(9))
        assert len(boundary(geometry.form, geometry.corners[cells])) == sides


def test_givens_are_marked_in_a_game_and_are_the_only_numbers_on_paper():
    rows, givens = ["001*", "0011"], [(0, 0), (1, 3)]
    game = Board.from_rows(rows, givens)
    assert marked(looks(game._repr_svg_(), game._shape), Mark.START) == set(givens)
    assert re.search("1 mine .* from 2 givens. given$", words(game._repr_svg_()))

    paper = Board.from_rows(rows, givens, paper=True, tells_total=False)
    drawn = looks(paper._repr_svg_(), paper._shape)
    assert "".join(look.face for look in drawn.values()) == "OSS*SSS1"
    for value in (paper, noguess.verify(paper), noguess.rate(paper)):
        assert "from 2 givens on paper without the total" in words(value._repr_svg_())
        assert "1 mine" not in words(value._repr_svg_())
    assert verdicts.describe(noguess.verify(paper), False, "it").split("\n  ")[-3:-1] == [
        "0 | 0 - ? ?",
        "1 | - - ? 1",
    ]


@pytest.mark.parametrize(("row", "face"), [("0HH", "O"), ("0SH", "O"), ("01H", "0")])
def test_a_zero_is_written_unless_it_opened_its_neighbours(row, face):
    position = Position([row])
    assert looks(position._repr_svg_(), position._shape)[0, 0].face == face
    assert "total not told" in words(position._repr_svg_())


def test_a_verdict_shows_where_play_stops():
    verdict = noguess.verify(FIFTY_FIFTY)
    drawn = looks(verdict._repr_svg_(), FIFTY_FIFTY._shape)
    assert marked(drawn, Mark.UNDECIDED) == {(0, 3), (1, 3)}
    assert "Needs a guess from 0,0" in words(verdict._repr_svg_())
    assert "*" not in {look.face for look in drawn.values()}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_step_lights_its_clues_and_what_they_prove(shape):
    spec = ("30x1/6", networkx.circular_ladder_graph(15)) if shape == "graph" else ("7x6/8", shape)
    proof = noguess.explain(noguess.generate(spec[0], seed=2, shape=spec[1]))
    step = max(proof, key=lambda step: step.size)
    drawn = looks(step._repr_svg_(), proof.board._shape)
    assert "".join(look.face for look in drawn.values()) == "".join(step.position.rows)
    assert marked(drawn, Mark.CLUE) == set(step.clues)
    assert marked(drawn, Mark.SAFE) == step.safe_cells
    assert marked(drawn, Mark.MINE) == step.mine_cells
    assert step.text in words(step._repr_svg_())

    whole = words(picture_of(proof, "svg"))
    assert all(part.text in whole for step in proof for part in step.parts)
    assert proof.conclusion in whole
    assert proof[0].text in words(proof._repr_svg_())


def test_each_part_of_a_long_step_is_drawn_with_its_own_clues_and_cells():
    board = noguess.Board.from_rows(["......", "..*..*", "..**..", "..*...", ".*.*.."], (0, 0))
    step, number = noguess.explain(board)[5], board._shape.number
    _, *scenes = part_by_part(step, of_step(step))
    for scene, part in zip(scenes, step.parts, strict=True):
        assert np.flatnonzero(scene.marks == Mark.CLUE).tolist() == list(map(number, part.clues))
        assert scene.groups[part.group or ""] == sorted(map(number, part.cells))
    assert list(scenes[-1].groups) == ["A", "B", ""]
    picture = picture_of(step, "svg")
    assert all(part.text in words(picture) for part in step.parts)
    assert words(picture).count("A A") == 2
    assert palette.GROUPS[0] in picture.decode()


def test_a_close_up_holds_all_that_its_step_speaks_of():
    for shape in SHAPES[:-1]:
        board = noguess.generate("16x16/30", seed=1, shape=shape)
        for step in noguess.explain(board):
            shown = set(cropping.close_up(of_step(step), 3, 3).shown.tolist())
            for clue in map(board._shape.number, step.clues):
                assert {clue, *board._shape.around(clue)} <= shown


def test_the_picture_of_a_guess_has_its_layouts():
    shown = words(picture_of(noguess.explain(FIFTY_FIFTY), "svg"))
    assert re.findall(r"Stuck|Layout \d", shown) == ["Stuck", "Layout 1", "Layout 2"]


def test_a_hint_shows_wrong_flags_and_a_deduction_shows_all():
    position = Position(["1HHF"], 1)
    hint = noguess.hint(position)
    assert looks(picture_of(hint, "svg"), position._shape)[0, 3] == Look("F", Mark.SAFE)
    proved = looks(noguess.deduce(hint.position)._repr_svg_(), position._shape)
    assert (marked(proved, Mark.MINE), marked(proved, Mark.SAFE)) == ({(0, 1)}, {(0, 2), (0, 3)})
    assert "No hint" in words(noguess.hint(Position(["HH"], 1))._repr_svg_())


def test_a_heat_map_keeps_certainty_for_proofs():
    position = Position(["1H" + "H" * 298, "HH" + "H" * 298], 2)
    drawn = looks(picture_of(noguess.probabilities(position), "svg"), position._shape)
    assert drawn[0, 1].percent == 33
    assert drawn[1, 299] == Look("H", Mark.NONE, 0)
    assert "&lt;1<" in picture_of(noguess.probabilities(position), "svg").decode()

    proved = noguess.probabilities(Position(["1HF"], 1))
    drawn = looks(proved._repr_svg_(), proved.position._shape)
    assert (drawn[0, 1], drawn[0, 2]) == (Look("H", Mark.MINE), Look("F", Mark.SAFE))
    assert "wrong flag" in words(proved._repr_svg_())

    flagged = noguess.probabilities(Position(["1FH"], 1))
    assert looks(flagged._repr_svg_(), flagged.position._shape)[0, 1] == Look("F")
    assert "known mine" in words(flagged._repr_svg_())


def test_nothing_depends_on_colour_alone():
    greys = [np.asarray(_tile(look, Form.SQUARE, SIDE).convert("L"), int) for look in KEY]
    for at, one in enumerate(greys):
        assert all((abs(one - other) > 60).sum() > 30 for other in greys[:at])
    heat = [np.dot(palette.channels(palette.heat(step)), (3, 6, 1)) for step in range(0, 101, 5)]
    assert (np.diff(heat) < 0).all()


def test_a_notebook_shows_part_of_what_is_big_and_says_so():
    board = Board.from_array(np.eye(1000, dtype=bool), (700, 20))
    svg = board._repr_svg_()
    assert len(svg) < 150_000
    assert "This shows rows 684 to 715 and columns 0 to 39." in words(svg)
    ring = Board.from_array([0] * 2000, (0, 7), shape=networkx.cycle_graph(2000))
    assert "150 of the 2,000 cells" in words(ring._repr_svg_())

    batch = noguess.generate_many("beginner", 40, seed=1)
    assert "40 boards from seed 1" in words(batch._repr_svg_())
    assert "the first 6" in words(batch._repr_svg_())
    assert "0 boards" in words(batch[:0]._repr_svg_())


@pytest.mark.parametrize("format", ["svg", "png", "html"])
def test_a_board_too_big_is_refused(format, tmp_path):
    with pytest.raises(InputError, match="at most 500 columns"):
        noguess.write(Board.from_array(np.zeros((2, 501)), (0, 0)), tmp_path / f"wide.{format}")
    assert not list(tmp_path.iterdir())


def test_a_batch_becomes_a_folder_of_pictures(run, tmp_path):
    done = run("generate", "--count", 3, "--seed", 1, "--format", "svg", "--output", "boards")
    assert done.returncode == 0
    files = sorted((tmp_path / "boards").iterdir())
    for board, file in zip(noguess.generate_many("beginner", 3, seed=1), files, strict=True):
        assert file.read_text() == board._repr_svg_()


@pytest.mark.parametrize("shape", SHAPES)
def test_coloured_boards_can_be_pasted_back(shape, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    board, path = board_on(shape), tmp_path / "board.txt"
    noguess.write([board, board], path)
    shown = terminal.coloured(path.read_bytes()).decode()
    face = board.rows[0][2]
    assert shown.count(terminal._paint(f"{face} ", Look(face, Mark.START))) == 2
    assert shown.count("\x1b[0m") == 2 * 35
    path.write_text(plain(shown))
    assert list(noguess.read(path)) == [board, board]


def test_a_coloured_puzzle_marks_its_givens_and_can_be_pasted_back(tmp_path):
    board, path = Board.from_rows(["~.*", "..~"], [(0, 1), (1, 0)], paper=True), tmp_path / "a.txt"
    noguess.write(board, path)
    shown = terminal.coloured(path.read_bytes()).decode()
    assert all(terminal._paint(f"{face} ", Look(face, Mark.START)) in shown for face in "01")
    path.write_text(plain(shown))
    assert list(noguess.read(path)) == [board]


@pytest.mark.parametrize("shape", SHAPES)
def test_colour_adds_nothing_but_colour(shape):
    verdict = noguess.verify(board_on(shape))
    for value in (verdict.board, verdict, noguess.probabilities(verdict.position)):
        bare, coloured = text_of(value), text_of(value, colour=True)
        assert "\x1b" in coloured
        assert [line.rstrip() for line in plain(coloured).split("\n")] == bare.split("\n")


def test_a_heat_map_as_text():
    assert text_of(noguess.probabilities(Position(["1HH", "HHH"], 2))).split("\n") == [
        "     0   1   2",
        "0 |  1  33% 50%",
        "1 | 33% 33% 50%",
        "N% chance of a mine",
    ]


def test_what_a_terminal_would_wrap_goes_underneath(monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda file: True)
    monkeypatch.setenv("COLUMNS", "16")
    assert text_of(Position(["001HHHH"], 1)).split("\n")[:4] == [
        "    0 1 2 3 4",
        "0 | 0 0 1 . .",
        "    5 6",
        "0 | . .",
    ]


@pytest.mark.parametrize(
    ("is_terminal", "setting", "expected"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
    ],
)
def test_colour_is_for_terminals_that_want_it(is_terminal, setting, expected, monkeypatch):
    for name, value in {"TERM": "xterm", "NO_COLOR": "", **setting}.items():
        monkeypatch.setenv(name, value)
    ends, saved = pty.openpty() if is_terminal else os.pipe(), os.dup(1)
    os.dup2(ends[1], 1)
    try:
        assert terminal.wants_colour() is expected
    finally:
        os.dup2(saved, 1)
        for end in (*ends, saved):
            os.close(end)
