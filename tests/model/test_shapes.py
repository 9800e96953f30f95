"""Shapes other than the grid, held to definitions that are spelled out again here."""

import itertools
import math
import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import noguess
import oracle
from judges import assert_all_agree, sat_undecided
from noguess import Board, InputError, Position
from noguess.generation.methods import resolve
from noguess.generation.request import Request
from noguess.model.shape import Shape


def are_neighbours(kind, width, height, a, b):
    down, right = abs(a[0] - b[0]), abs(a[1] - b[1])
    if kind == "torus":
        return max(min(down, height - down), min(right, width - right)) == 1
    if kind == "hex":
        centres = [(row * math.sqrt(3) / 2, column + row % 2 / 2) for row, column in (a, b)]
        return math.isclose(math.dist(*centres), 1)
    return {down, right} == {1, 2} if kind == "knight" else max(down, right) == 1


def adjacency(shape, width, height):
    if not isinstance(shape, str):
        return nx.to_numpy_array(shape, dtype=int, weight=None)
    cells = list(np.ndindex(height, width))
    return np.array(
        [[are_neighbours(shape, width, height, a, b) for b in cells] for a in cells], int
    )


def every_layout(adjacent, mines):
    chosen = itertools.combinations(range(len(adjacent)), mines)
    layouts = np.array([np.isin(range(len(adjacent)), cells) for cells in chosen])
    return np.where(layouts, -1, layouts @ adjacent)


def undecided(fitting, numbers, start):
    opened, safe = np.zeros(len(numbers), bool), np.arange(len(numbers)) == start
    while (safe != opened).any():
        fitting = fitting[(fitting[:, safe] == numbers[safe]).all(axis=1)]
        opened, safe = safe, (fitting >= 0).all(axis=0)
    return np.flatnonzero((fitting >= 0).any(axis=0) & (fitting < 0).any(axis=0))


TINY = [
    ("torus", 4, 3),
    ("torus", 5, 2),
    ("torus", 7, 1),
    ("hex", 3, 4),
    ("hex", 5, 2),
    ("knight", 4, 3),
    (nx.petersen_graph(), 10, 1),
    (nx.wheel_graph(12), 12, 1),
    (nx.empty_graph(4), 4, 1),
    (nx.gnp_random_graph(11, 0.3, seed=1), 11, 1),
]


@pytest.mark.parametrize("kind", ["grid", "torus", "hex", "knight"])
def test_neighbours(kind):
    for width, height in itertools.product(range(1, 7), repeat=2):
        shape, adjacent = Shape(width, height, kind), adjacency(kind, width, height)
        for cell in range(shape.size):
            assert sorted(shape.around(cell)) == np.flatnonzero(adjacent[cell]).tolist()


@pytest.mark.parametrize(("shape", "width", "height"), TINY, ids=str)
def test_verdicts_match_the_definition(shape, width, height):
    boards, expected = [], []
    for mines in (1, 2, 3):
        layouts = every_layout(adjacency(shape, width, height), mines)
        for numbers in layouts:
            board = Board.from_array((numbers < 0).reshape(height, width), shape=shape)
            assert board.numbers.ravel().tolist() == numbers.tolist()
            stuck = {
                divmod(int(start), width): undecided(layouts, numbers, start)
                for start in np.flatnonzero(numbers >= 0)
            }
            works = tuple(start for start, cells in stuck.items() if not len(cells))
            assert noguess.verify(board, "any").starts == works
            start = next(iter(stuck))
            boards.append(board.with_start(start))
            expected.append({divmod(int(cell), width) for cell in stuck[start]})
    assert_all_agree(boards, expected)
    assert [sat_undecided(board) for board in boards] == expected


@pytest.mark.parametrize("method", ["reject", "walk"])
@pytest.mark.parametrize(("shape", "width", "height"), [("hex", 4, 3), ("torus", 5, 4)])
def test_boards_are_uniform(shape, width, height, method):
    layouts = every_layout(adjacency(shape, width, height), 2)
    no_guess = {
        (numbers < 0).tobytes()
        for numbers in layouts
        if numbers[0] == 0 and not len(undecided(layouts, numbers, 0))
    }
    options = {"shape": shape, "start": (0, 0), "method": method, "seed": 1}
    batch = noguess.generate_many(f"{width}x{height}/2", 40 * len(no_guess), **options)
    seen = Counter(layout.tobytes() for layout in batch.layouts)
    assert set(seen) == no_guess
    assert abs(oracle.chi_square_score(list(seen.values()))) < 3.5


@pytest.mark.parametrize("method", ["auto", "reject", "repair", "walk"])
@pytest.mark.parametrize(
    ("spec", "shape"),
    [
        ("12x10/24", "torus"),
        ("12x10/20", "hex"),
        ("12x10/24", "knight"),
        ("15%", nx.karate_club_graph()),
        (12, nx.grid_graph((4, 4, 4))),
    ],
    ids=str,
)
def test_every_method_on_every_shape(spec, shape, method):
    batch = noguess.generate_many(spec, 10, shape=shape, method=method, seed=1)
    assert all(noguess.verify(board, engine="sat") for board in batch)
    assert noguess.verify_many(batch.layouts, batch[0].start, shape=shape).no_guess.all()
    assert pickle.loads(pickle.dumps(batch)) == batch
    assert Board.from_rows(batch[0].rows, batch[0].start, shape=batch[0].shape) == batch[0]


@pytest.mark.parametrize("method", ["repair", "walk"])
@pytest.mark.parametrize(
    ("mines", "island", "options"),
    [
        (3, nx.path_graph(4), {}),  # The island must be all safe,
        (20, nx.path_graph(4), {}),
        (42, nx.path_graph(30), {}),  # or all mines.
        (9, nx.empty_graph(3), {"no_total": True}),
        (9, nx.empty_graph(3), {"first_click": "safe"}),
    ],
    ids=str,
)
def test_cells_that_are_cut_off_from_the_start(mines, island, options, method):
    graph = nx.disjoint_union(nx.grid_2d_graph(6, 6), island)
    batch = noguess.generate_many(
        mines, 20, shape=graph, start=(0, 0), method=method, seed=1, timeout=10, **options
    )
    assert all(board.mines == mines and noguess.verify(board, engine="sat") for board in batch)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_exists_is_refused(seed):
    graph = nx.gnp_random_graph(7, 0.25, seed=seed)
    for mines, start in itertools.product(range(7), range(7)):
        layouts = every_layout(adjacency(graph, 7, 1), mines) if mines else np.zeros((1, 7), int)
        for first_click, shown in (("opening", [0]), ("safe", range(7))):
            try:
                resolve(Request.parse(mines, (0, start), first_click, "reject", shape=graph))
            except InputError:
                fitting = [each for each in layouts if each[start] in shown]
                assert all(len(undecided(layouts, each, start)) for each in fitting)


def test_a_game_on_a_graph_shows_numbers_past_nine():
    board = Board.from_array([False] + [True] * 11 + [False], shape=nx.star_graph(12))
    game = pickle.loads(pickle.dumps(noguess.Game(board)))
    game.open((0, 0))
    assert game.position == Position(("b" + "H" * 12,), 11, nx.star_graph(12))
    assert game.position.numbers[0, 0] == 11


@pytest.mark.parametrize("node", [(1, 1), "a", 3])
def test_a_node_given_as_the_start_is_explained(node):
    with pytest.raises(InputError, match=r"list\(graph\).index"):
        noguess.generate(1, shape=nx.grid_2d_graph(3, 3), start=node)


def test_the_shape_is_part_of_a_value():
    rows = ["...", ".*.", "..."]
    assert Board.from_rows(rows) != Board.from_rows(rows, shape="torus")
    assert Position(("HHH",), 1) != Position(("HHH",), 1, "hex")


@pytest.mark.parametrize(
    ("spec", "shape", "message"),
    [
        ("9x9/10", "cube", "no shape 'cube'"),
        ("beginner", nx.path_graph(5), "give only the mines"),
        (3, {0: [1]}, "no shape"),
        (3, nx.Graph, "no shape"),
        (-1, nx.path_graph(5), "give only the mines"),
        ("4x4/1", nx.path_graph(16), "16x1, not 4x4"),
        (1, nx.DiGraph([(0, 1)]), "to_undirected"),
        (1, nx.star_graph(36), "36 neighbours"),
        (0, nx.Graph(), "at least one row"),
    ],
    ids=str,
)
def test_refusals(spec, shape, message):
    with pytest.raises(InputError, match=message):
        noguess.generate(spec, shape=shape)
