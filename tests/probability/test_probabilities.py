"""Chances are held to brute force, and to arithmetic on boards too big for that."""

import json
import math
import pickle
from fractions import Fraction
from functools import cache
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import noguess
from noguess import GaveUpError, InputError, Position, probabilities
from noguess.binding import workspace
from noguess.model.position import position_of
from noguess.model.shape import Shape
from tuning import tuned

SHAPES = [
    Shape(4, 4),
    Shape(6, 3),
    Shape(9, 2),
    Shape(12, 1),
    Shape(1, 1),
    Shape(4, 4, "torus"),
    Shape(7, 2, "torus"),
    Shape(4, 4, "hex"),
    Shape(4, 4, "knight"),
    Shape.of(15, 1, nx.gnp_random_graph(15, 0.25, seed=1)),
    Shape.of(14, 1, nx.gnp_random_graph(14, 0.8, seed=2)),
]


@cache
def every_layout(shape, mines):
    """The numbers of every layout by cell number, with -1 at the mines."""
    layouts = np.zeros((math.comb(shape.size, mines), shape.size + 1), bool)
    for layout, cells in zip(layouts, combinations(range(shape.size), mines), strict=True):
        layout[list(cells)] = True
    return np.where(layouts[:, :-1], -1, layouts[:, shape.neighbours[:-1]].sum(axis=2))


def scattered(width, height, density, share, seed):
    """A layout, and a position with a `share` of its safe cells open."""
    random, shape = np.random.default_rng(seed), Shape(width, height)
    layout = random.random((height, width)) < density
    is_open = ~layout & (random.random(layout.shape) < share)
    shown = np.where(is_open, shape.count_around(layout).astype(np.int8), -1).ravel()
    return layout, position_of(shape, int(layout.sum()), shown, np.zeros(shape.size, bool))


def lattice(side):
    """Clues at every other cell each way, which tangle as badly as clues can."""
    layout, position = scattered(side, side, 0.4, 1, seed=1)
    layout[::2, ::2] = False
    shown = np.full(layout.shape, -1, np.int8)
    shown[::2, ::2] = position._shape.count_around(layout)[::2, ::2]
    return position_of(position._shape, int(layout.sum()), shown.ravel(), shown.ravel() > 8)


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: f"{shape} {shape.kind}")
def test_chances_equal_brute_force(shape):
    random = np.random.default_rng(shape.size)
    fitted = 0
    for trial in range(150):
        mines = int(random.integers(shape.size + 1))
        layouts = every_layout(shape, mines)
        numbers = layouts[random.integers(len(layouts))]
        shown = np.where(random.random(shape.size) < random.random(), numbers, -1).astype(np.int8)
        if trial % 3 == 0:  # Often no layout fits this.
            shown[random.integers(shape.size)] = random.integers(4)
        position = position_of(shape, mines, shown, random.random(shape.size) < 0.2)
        fitting = layouts[((layouts == shown) | (shown < 0)).all(axis=1)] < 0
        if not len(fitting):
            with pytest.raises(InputError):
                probabilities(position)
            continue
        fitted += 1
        found = probabilities(position)
        expected = np.where(shown < 0, fitting.mean(axis=0), np.nan)
        np.testing.assert_allclose(found.array.ravel(), expected, rtol=1e-14)
        safe = set(shape.cells(np.flatnonzero(~fitting.any(axis=0) & (shown < 0))))
        assert found.safe_cells == safe
        assert found.mine_cells == set(shape.cells(np.flatnonzero(fitting.all(axis=0))))
        assert found.wrong_flags == safe & position.flags
    assert 100 <= fitted < 150


@pytest.mark.parametrize("size", [(30, 16), (60, 60)])
@pytest.mark.parametrize("share", [0.15, 0.3, 0.5])
def test_big_positions_meet_every_clue_and_the_total_on_average(size, share):
    layout, position = scattered(*size, 0.2, share, seed=3)
    found = probabilities(position)
    chances, shown = np.nan_to_num(found.array), position.numbers.ravel()
    around = np.append(chances, 0)[position._shape.neighbours[:-1]].sum(axis=1)
    np.testing.assert_allclose(around[shown >= 0], shown[shown >= 0], atol=1e-11)
    assert chances.sum() == pytest.approx(position.mines, rel=1e-12)
    assert (chances[layout] > 0).all()
    assert (chances[~layout] < 1).all()
    turned = Position(["".join(row) for row in zip(*position.rows, strict=True)], position.mines)
    np.testing.assert_allclose(probabilities(turned).array.T, found.array, rtol=1e-11)


def test_counts_far_beyond_a_float_are_weighed_rightly():
    """Each `H1H1H` holds one mine or two. There are some 10**15000 layouts."""
    pieces, interior, mines = 1500, 50_000, 20_000
    found = probabilities(Position(["H1H1H" * pieces + "H" * interior], mines))
    weights, ways = [], math.comb(interior, mines - 2 * pieces)
    for singles in range(pieces + 1):
        weights.append(math.comb(pieces, singles) * ways)
        rest = mines - 2 * pieces + singles
        ways = ways * (interior - rest) // (rest + 1)
    singles = Fraction(sum(count * weight for count, weight in enumerate(weights)), sum(weights))
    assert found[0, 2] == pytest.approx(float(singles / pieces), rel=1e-12)
    expected = (mines - 2 * pieces + singles) / interior
    assert found[0, 5 * pieces] == pytest.approx(float(expected), rel=1e-12)


@pytest.mark.parametrize("links", [20, 300])
def test_rounding_never_makes_a_cell_safe_or_a_mine(links):
    """A chain of 1s has its mines in the single cells or in the groups of 17: 17**links to one."""
    graph = nx.Graph()
    clues, last = [], [("single", -1)]
    for link in range(2 * links):
        cells = [("single", link)] if link % 2 else [("many", link, n) for n in range(17)]
        graph.add_edges_from((("clue", link), cell) for cell in last + cells)
        clues.append(("clue", link))
        last = cells
    graph.add_node("interior")
    row = "".join("1" if node in clues else "H" for node in graph)
    found = probabilities(Position([row], links + 1, nx.convert_node_labels_to_integers(graph)))
    assert found.safe_cells == found.mine_cells == frozenset()
    assert found[0, 1] == pytest.approx(max(1 / (17**links + 1), 2**-1022), rel=1e-12, abs=0)
    assert found[0, len(row) - 1] < 1


def test_published_chances(samples):
    def read(name):
        header, *rows = (samples / "mine" / f"{name}.mine").read_text().split()
        return probabilities(Position(rows, int(header.split("x")[2])))

    found = read("lattice_21x10")
    expected = [0.0711984787, 0.2262504997, 0.3510336084]
    assert [found[1, 20], found[3, 19], found[9, 0]] == pytest.approx(expected, abs=1e-10)
    found = read("corner_8x8")
    expected = [0.0754716981, 0.9245283019, 0, 0.5377358491]
    assert [found[0, 1], found[1, 1], found[2, 1], found[3, 0]] == pytest.approx(
        expected, abs=1e-10
    )


@pytest.fixture
def little_room(monkeypatch):
    monkeypatch.setattr(workspace, "_USUAL_ROOM", 0)
    with tuned():
        yield


def test_a_tangle_gets_more_memory_and_then_gives_up(little_room, monkeypatch):
    assert np.nansum(probabilities(tangle := lattice(15)).array) == pytest.approx(tangle.mines)
    monkeypatch.setattr(workspace, "_MOST_ROOM", 1 << 20)
    with pytest.raises(GaveUpError, match="too tangled"):
        probabilities(lattice(41))


def test_memory_that_the_system_refuses_is_giving_up(little_room, monkeypatch):
    monkeypatch.setattr(workspace, "_MOST_ROOM", 1 << 60)
    with pytest.raises(GaveUpError, match="too tangled"):
        probabilities(lattice(41))
    assert probabilities("1?/??", 1)[1, 1] == pytest.approx(1 / 3)


def test_a_timeout_stops_a_count_that_is_under_way():
    with pytest.raises(GaveUpError, match=r"after 0\.01 s"):
        probabilities(lattice(41), timeout=0.01)


def test_the_value_is_frozen_and_pickles():
    game = noguess.Game("beginner", seed=1)
    game.open((4, 4))
    found = probabilities(game.position)
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found != probabilities(Position(["1H"], 1))
    assert hash(copy) == hash(found)
    np.testing.assert_array_equal(copy, found)
    assert found[4, 4] is None
    for value in (found, copy):
        with pytest.raises(ValueError, match="read-only"):
            value.array[0, 0] = 0.5
    with pytest.raises(InputError, match="off the 9x9 board"):
        found[-1, 0]


@pytest.mark.parametrize("given", ["4x1x1\nH1HH\n", (["H1HH"], 1), ([[-1, 1, -1, -1]], 1)])
def test_text_and_arrays_are_positions(given):
    found = probabilities(given) if isinstance(given, str) else probabilities(*given)
    assert [found[0, column] for column in range(4)] == [0.5, None, 0.5, 0]


def test_the_command_reports_each_position(run):
    given = "4x1x1\nH1HF\n2x2x1\n0H\n1H\n3x1x1\nH1H\n"
    done = run("probabilities", "-", "--json", stdin=given)
    sound, clashing, doubtful = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert sound["probabilities"] == [[0.5, None, 0.5, 0]]
    assert sound["safe_cells"] == sound["wrong_flags"] == [[0, 3]]
    assert (clashing["outcome"], clashing["clashing_clues"]) == ("error", [[0, 0], [1, 0]])
    assert "position 1: No layout fits" in done.stderr
    assert (doubtful["safe_cells"], doubtful["mine_cells"]) == ([], [])

    done = run("probabilities", "-", "--mines", 2, stdin="8x1x1\nH1H1HHHH\n")
    assert done.returncode == 0
    assert "The least risk is 25%, at 0,0 0,4 0,5 0,6 0,7" in done.stdout


def test_the_command_gives_up_with_status_3(run):
    position = lattice(41)
    given = f"41x41x{position.mines}\n{position}"
    done = run("probabilities", "-", "--json", "--timeout", 0.001, stdin=given)
    assert (done.returncode, json.loads(done.stdout)["outcome"]) == (3, "gave-up")
    assert "Try a longer --timeout" in done.stderr


def test_the_command_draws_one_heat_map_and_replaces_nothing(run, tmp_path):
    one = "3x1x1\nH1H\n"
    assert run("probabilities", "-", "--output", "map.svg", stdin=one * 2).returncode == 2
    assert not (tmp_path / "map.svg").exists()
    assert run("probabilities", "-", "--output", "map.svg", stdin=one).returncode == 0
    drawn = (tmp_path / "map.svg").read_text()
    assert ">50<" in drawn
    assert run("probabilities", "-", "--output", "map.svg", stdin="2x1x1\n1H").returncode == 2
    assert (tmp_path / "map.svg").read_text() == drawn
