"""Boards for the tests of explanations and hints."""

import random
from pathlib import Path

import networkx as nx
import numpy as np

import noguess

# No-guess boards, each with a depth that was found by trying every set of up to four constraints.
DEPTHS = Path(__file__).with_name("depth.jsonl")
CROWDED_GRAPH = nx.gnm_random_graph(18, 90, seed=2)


def random_boards(shape, width, height, mines, count, seed=0):
    """Boards that start on their lowest number, so that most have some steps."""
    rng = random.Random(seed)
    for _ in range(count):
        layout = np.zeros((height, width), bool)
        layout.flat[rng.sample(range(layout.size), mines)] = True
        board = noguess.Board.from_array(layout, shape=shape)
        start = np.where(layout, 99, board.numbers).argmin()
        yield board.with_start(divmod(int(start), width))
