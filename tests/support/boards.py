"""Boards for the tests of explanations and hints."""

import random
from pathlib import Path

import networkx as nx
import numpy as np

import noguess

# No-guess boards, each with a depth that was found by trying every set of up to four constraints.
DEPTHS = Path(__file__).with_name("depth.jsonl")
CROWDED_GRAPH = nx.gnm_random_graph(18, 90, seed=2)
# Shapes, sides and mines for which every layout can be tried.
SMALL = [
    ("grid", 5, 4, 5),
    ("grid", 6, 3, 6),
    ("torus", 5, 4, 4),
    ("hex", 5, 4, 5),
    ("knight", 4, 4, 6),
    (nx.gnm_random_graph(18, 36, seed=3), 18, 1, 5),
    (CROWDED_GRAPH, 18, 1, 11),
]


def random_boards(shape, width, height, mines, count, seed=0):
    """Boards that start on their lowest number, so that most have some steps."""
    rng = random.Random(seed)
    for _ in range(count):
        layout = np.zeros((height, width), bool)
        layout.flat[rng.sample(range(layout.size), mines)] = True
        board = noguess.Board.from_array(layout, shape=shape)
        start = np.where(layout, 99, board.numbers).argmin()
        yield board.with_start(divmod(int(start), width))


def random_positions(shape, width, height, mines, count):
    """Some safe cells are open, and flags are anywhere."""
    rng = random.Random(count)
    for board in random_boards(shape, width, height, mines, count):
        share = rng.uniform(0.25, 0.7)
        rows = [
            "".join(
                cell if cell != "*" and rng.random() < share else rng.choice("HHHHF")
                for cell in row
            )
            for row in board.rows
        ]
        yield noguess.Position(rows, mines, shape)
