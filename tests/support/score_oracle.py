"""The score and the patterns, read straight from their definitions. Nothing here imports noguess.

A cell is (row, column). A board is `around`, a dict of each cell's neighbours, and a set of mines.
"""

from collections import Counter
from itertools import combinations
from math import isqrt

from rating_oracle import proved_by

WEIGHTS = {
    "one": 2,
    "pattern": 25,
    "two": 50,
    "counting": 50,
    "three": 120,
    "four": 200,
    "all": 350,
}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def patterns_in(sees, mines, moved):
    """For each pattern's name and place, the cells that it proves. `sees` is by clue."""
    needs = Counter({clue: len(cells & mines) for clue, cells in sees.items()})
    found = {}
    for clue in sees:
        for down, right in SIDES:
            line = [moved(clue, step * down, step * right) for step in (1, 0, -1, -2)]
            partner, numbers = line[0], [needs[each] for each in line]
            if numbers[:2] not in ([1, 1], [1, 2]):
                continue

            def at_wall(twos, down=down, right=right):
                return any(
                    all(
                        sees[two]
                        == {
                            moved(two, side * right + along * down, side * down + along * right)
                            for along in (-1, 0, 1)
                        }
                        for two in twos
                    )
                    for side in (1, -1)
                )

            key = ("1-1" if numbers[1] == 1 else "1-2"), clue
            if numbers[1] == 1 and not sees[partner] < sees[clue]:
                continue
            if numbers[1] == 2 and len(sees[clue] - sees[partner]) != 1:
                continue
            if numbers[:3] == [1, 2, 1] and at_wall([clue]):
                key = "1-2-1", clue
            if numbers == [1, 2, 2, 1] and at_wall(line[1:3]):
                key = "1-2-2-1", frozenset(line[1:3])
            found.setdefault(key, set()).update(proved_by([sees[clue], sees[partner]], mines))
    return found


def by_counting(clues, undecided, mines):
    """What the total proves with up to eight clues that share no cell."""
    proved, separate = set(), {frozenset()}
    for _ in range(8):
        separate = {seen | cells for seen in separate for cells in clues if not seen & cells}
        for rest in (undecided - seen for seen in separate):
            proved |= rest if rest <= mines or not rest & mines else set()
    return proved


def play(around, mines, givens, moved=None, paper=False, tells_total=True, only=None):
    """The score, the patterns and the kinds of step used; or None if play gets stuck.

    `moved(cell, down, right)` is given for a shape that has patterns. With `only`, which names some
    patterns, play has those and single clues and nothing else.
    """
    uses_total = tells_total and only is None
    undecided = frozenset(around) - givens
    score, met, kinds = 0, Counter(), set()
    while undecided if paper and not uses_total else undecided - mines:
        shown = givens if paper else set(around) - undecided - mines
        sees = {clue: undecided.intersection(around[clue]) for clue in shown}
        zeros = [clue for clue in shown if sees[clue] and mines.isdisjoint(around[clue])]
        if zeros and not paper:
            undecided -= sees[zeros[0]]
            continue
        clues = set(sees.values()) - {frozenset()}
        constraints = clues | {undecided} if uses_total else clues
        for kind in WEIGHTS if only is None else ["one", "pattern"]:
            if kind == "pattern":
                found = patterns_in(sees, mines, moved) if moved else {}
                found = {key: found[key] for key in found if only is None or key[0] in only}
                met.update(name for name, _ in found)
                proved = set().union(*found.values())
            elif kind == "counting":
                proved = by_counting(clues, undecided, mines) if uses_total else set()
            else:
                size = {"one": 1, "two": 2, "three": 3, "four": 4}.get(kind, len(constraints))
                sets = combinations(constraints, size)
                proved = set().union(*(proved_by(some, mines) for some in sets if some))
            if proved:
                break
        else:
            return None
        frontier = max(len(set().union(*clues)), len(proved))
        score += len(proved) + isqrt(WEIGHTS[kind] ** 2 * frontier // len(proved))
        kinds.add(kind)
        undecided -= proved
    return score, dict(met), kinds


def play_board(board, only=None):
    """The same for one of noguess's boards."""
    shape = board._shape
    cells = [cell for cell in range(shape.size) if not shape.is_hole[cell]]
    around = {shape.cell(cell): list(map(shape.cell, shape.around(cell))) for cell in cells}
    moved = {
        "grid": lambda cell, down, right: (cell[0] + down, cell[1] + right),
        "torus": lambda cell, down, right: (
            (cell[0] + down) % shape.height,
            (cell[1] + right) % shape.width,
        ),
    }.get(shape.kind)
    mines = {cell for cell in around if board.layout[cell]}
    givens = {board.start} if board.given is None else set(board.given)
    return play(around, mines, givens, moved, board.paper, board.tells_total, only)
