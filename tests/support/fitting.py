"""Every layout that fits a small position, by trying them all. Nothing here imports noguess."""

from collections import Counter
from itertools import combinations

import checker
from oracle import chi_square_score


def player_of(position):
    around = checker.neighbours(shape_of(position), position.height, position.width)
    around = checker.without(checker.cells_with("~", position.rows), around)
    shown, blank = checker.numbers_in(position.rows), checker.cells_with("S", position.rows)
    return checker.Player(around, position.mines, shown, blank)


def shape_of(position):
    if isinstance(position.shape, str):
        return position.shape
    graph = {node: set() for node in range(position.width)}
    for one, other in position.shape.edges.tolist():
        graph[one].add(other), graph[other].add(one)
    return graph


def every_layout(position):
    """Each is a frozenset of its mines."""
    player = player_of(position)
    cells = sorted(player.undecided)
    totals = range(len(cells) + 1) if position.mines is None else [position.mines]
    clues = [(player.around[clue], number) for clue, number in player.shown.items()]
    layouts = (frozenset(mines) for total in totals for mines in combinations(cells, total))
    return [mines for mines in layouts if all(len(seen & mines) == n for seen, n in clues)]


def mines_of(board):
    return frozenset(checker.cells_with("*", board.rows))


def assert_even(drawn, layouts):
    """Just these layouts were drawn, and none more often than chance allows."""
    counts = Counter(drawn)
    assert counts.keys() == set(layouts)
    assert len(layouts) > 1 and abs(chi_square_score(list(counts.values()))) < 4
