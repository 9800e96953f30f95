"""`noguess_workspace_size` is enough for every call but the guess, and not much more than that.

Run this file, with tests/support on the path, to print what each shape needs. That takes in boards
of a million cells too, which are too slow for a test.
"""

import functools
import itertools

import numpy as np
import pytest

from c_calls import Engine, function, request_for
from noguess.binding.structs import struct
from noguess.engine import interface as c
from noguess.engine.measures import MEASURES

SIDES = [
    (1, 1),
    (2, 3),
    (9, 9),
    (16, 16),
    (30, 16),
    (16, 17),
    (32, 32),
    (33, 1),
    (33, 33),
    (65, 65),
]
SIDES += [(1, 3000), (3000, 1), (3, 1000), (17, 400), (2000, 3), (129, 129)]
SHAPES = [(*sides, lattice) for sides in SIDES for lattice in c.LATTICES[:-1]]
SHAPES += [(nodes, 1, "graph") for nodes in (2, 36, 500, 1500)]
LARGEST = [(1000, 1000, "grid"), (1, 10**6, "grid"), (10**6, 1, "grid"), (10**6, 1, "graph")]


def promised(width, height):
    return function("workspace_size")(width, height)


def fields_of_shape(width, height, lattice):
    """The most that it can take: a lattice has holes, and a graph's nodes have 35 neighbours."""
    fields = {"width": width, "height": height, "lattice": c.LATTICES.index(lattice)}
    if lattice != "graph":
        return fields | {"holes": np.arange(width * height) % 97 == 96}
    # Cliques of 36 nodes.
    pairs = np.array(list(itertools.combinations(range(c.MAX_NEIGHBOURS + 1), 2)), np.int32)
    edges = (np.arange(0, width, 36, np.int32)[:, None, None] + pairs).reshape(-1, 2)
    edges = edges[edges[:, 1] < width]
    return fields | {"edges": edges, "edge_count": len(edges)}


def requests_for(shape, mines):
    ranges = [(place, (0, measure.most)) for place, measure in enumerate(MEASURES)]
    filters = [{}, {"ranges": ranges, "every_opening": 1}, {"patterns": 1, "no_total": 1}]
    ask = functools.partial(request_for, None, mines, **shape)
    for each in filters:
        for method in (c.AUTO, c.REJECT, c.REPAIR):
            yield ask(method=method, start_rule=c.RANDOM_START, **each)
        yield ask(proposals=3, start_rule=c.RANDOM_START, **each)
    for puzzle in (c.PAPER_PUZZLE, c.GAME_PUZZLE):
        yield ask(puzzle=puzzle, ranges=ranges[:3])


def calls_on(width, height, lattice):
    """Each is the name of a function, and its arguments after the engine."""
    shape, cells = fields_of_shape(width, height, lattice), width * height
    mines, numbers, scratch = cells // 12, np.empty(cells, np.int8), np.empty(cells, np.float64)
    for request in requests_for(shape, mines):
        yield "generate", request, scratch

    dealer, board = Engine(2 * promised(width, height)), struct(c.BOARD)
    request = request_for(None, mines, method=c.UNVERIFIED, first_click=c.SAFE_CLICK, **shape)
    assert dealer.generate(request, numbers) == dealer.describe(board, None) == c.OK
    yield "verify", board, None
    yield "verify", board, scratch
    yield "rate", board, struct(c.RATING)
    yield "explain", board, struct(c.STEPS)
    yield "find_start", board, c.EASIEST_START, None, scratch

    view = np.where(np.arange(cells) < cells // 2, numbers, c.COVERED).astype(np.int8)
    view[numbers == c.BLANK] = c.BLANK
    position = struct(c.POSITION, mines=mines, view=view, **shape)
    yield "hint", position, struct(c.STEPS)
    yield "deduce", position, scratch, None
    yield "probabilities", position, scratch
    yield "sample", position, struct(c.DRAW, count=2), scratch
    for cell in np.flatnonzero(view == c.COVERED)[[0, -1] if c.COVERED in view else []].tolist():
        row, column = divmod(cell, width)
        yield "hint_cell", position, row, column, struct(c.STEPS), scratch
        click = struct(c.CLICK, luck=c.CRUEL, row=row, column=column)
        yield "redraw", position, click, numbers.copy()
    view[np.argmax(view >= 0)] = 36
    yield "hint", position, struct(c.STEPS)  # It looks for the clues that clash.


def has_room(size, name, *arguments):
    """With budgets of nothing, a search gives way to counting, which takes the most room."""
    for has_budgets in (True, False):
        engine = Engine(size)
        engine.stop_after(0)
        if not has_budgets:
            engine.state["vector_budget"] = engine.state["table_budget"] = 0
        assert getattr(engine, name)(*arguments) != c.BUG
        if engine.state["code"] == c.NO_ROOM:
            return False
    return True


def needed(shape):
    """To within 3%, and the call that needs it."""
    size, greediest = promised(*shape[:2]) // 8, ""
    for call in calls_on(*shape):
        while not has_room(size, *call):
            size, greediest = int(size * 1.03), call[0]
    return size, greediest


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_promised_size_is_enough(shape):
    size = promised(*shape[:2])
    assert [call[0] for call in calls_on(*shape) if not has_room(size, *call)] == []


def test_expert_takes_under_a_megabyte_and_no_smaller_board_takes_more():
    assert promised(30, 16) <= 1_000_000
    sizes = np.array(
        [[promised(width, height) for width in range(1, 71)] for height in range(1, 71)]
    )
    assert (np.diff(sizes, axis=0) > 0).all() and (np.diff(sizes, axis=1) > 0).all()


def test_a_large_board_needs_most_of_what_it_is_promised():
    assert needed((129, 129, "grid"))[0] > 0.6 * promised(129, 129)


@pytest.mark.parametrize("sides", [(0, 5), (5, -1), (1001, 1000), (2**31 - 1, 2**31 - 1)], ids=str)
def test_there_is_no_size_for_a_board_that_cannot_be(sides):
    assert promised(*sides) == 0


if __name__ == "__main__":
    for shape in SHAPES + LARGEST:
        size, call = needed(shape)
        print(*shape, f"needs {size:,} for {call}: {size / promised(*shape[:2]):.0%}", flush=True)
