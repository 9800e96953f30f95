"""Replays steps from the rules alone. Nothing here imports noguess.

`around` maps each cell to its neighbours. Boards and positions come as rows of text.
"""

from itertools import combinations

KINGS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
KNIGHTS = [
    (down, right) for down in range(-2, 3) for right in range(-2, 3) if abs(down * right) == 2
]
TOTAL = "total"


def neighbours(shape, height, width):
    if not isinstance(shape, str):
        return {(0, node): {(0, other) for other in shape[node]} for node in shape}
    cells = {(row, column) for row in range(height) for column in range(width)}

    def around(row, column):
        moves = KNIGHTS if shape == "knight" else KINGS
        if shape == "hex":
            moves = [move for move in moves if not move[0] or move[1] != (-1 if row % 2 else 1)]
        reached = {(row + down, column + right) for down, right in moves}
        if shape == "torus":
            reached = {(r % height, c % width) for r, c in reached}
        return reached & cells - {(row, column)}

    return {cell: around(*cell) for cell in cells}


def numbers_in(rows):
    return {
        (row, column): int(letter, 36)
        for row, line in enumerate(rows)
        for column, letter in enumerate(line)
        if letter not in "*HFS~"
    }


def proved(constraints):
    """The safe cells and the mines that (cells, mines) pairs force; None if they clash.

    It takes cell after cell, and keeps every tally of the mines that each constraint still lacks.
    """
    places = {}
    for place, (cells, _) in enumerate(constraints):
        for cell in sorted(cells):
            places.setdefault(cell, []).append(place)
    room = [len(cells) for cells, _ in constraints]
    tallies = {tuple(mines for _, mines in constraints)}
    layers = []
    for cell, own in places.items():
        for place in own:
            room[place] -= 1
        moves = []
        for tally in tallies:
            less = tuple(lack - (place in own) for place, lack in enumerate(tally))
            for is_mine, after in ((False, tally), (True, less)):
                if all(0 <= after[place] <= room[place] for place in own):
                    moves.append((tally, is_mine, after))
        layers.append((cell, moves))
        tallies = {after for _, _, after in moves}
    if not (tallies := {tally for tally in tallies if not any(tally)}):
        return None
    safe, mines = set(), set()
    for cell, moves in reversed(layers):
        moves = [move for move in moves if move[2] in tallies]
        tallies, kinds = {move[0] for move in moves}, {move[1] for move in moves}
        if len(kinds) == 1:
            (mines if True in kinds else safe).add(cell)
    return safe, mines


def cells_with(letters, rows):
    return {
        (row, column)
        for row, line in enumerate(rows)
        for column, letter in enumerate(line)
        if letter in letters
    }


def without(holes, around):
    return {cell: others - holes for cell, others in around.items() if cell not in holes}


class Player:
    """`total` is None if it is not told. `blank` cells are safe, and show no number."""

    def __init__(self, around, total, shown, blank=()):
        self.around, self.total, self.shown, self.found = around, total, dict(shown), set()
        self.blank = set(blank)

    @property
    def undecided(self):
        return self.around.keys() - self.shown.keys() - self.found - self.blank

    def constraint(self, name):
        if name == TOTAL:
            return self.undecided, self.total - len(self.found)
        covered = {cell for cell in self.around[name] if cell not in self.shown} - self.blank
        return covered - self.found, self.shown[name] - len(covered & self.found)

    def proves(self, names):
        return proved([self.constraint(name) for name in names])

    def easiest(self, most):
        """The fewest constraints that prove a cell, up to `most`, and every such proof."""
        names = [clue for clue in sorted(self.shown) if self.constraint(clue)[0]]
        names += [TOTAL] * (self.total is not None)
        for size in range(1, most + 1):
            if proofs := [
                proof for each in combinations(names, size) if any(proof := self.proves(each))
            ]:
                return size, proofs
        return None, []

    def take(self, step):
        """Check that the step proves its cells and that each constraint is needed for each."""
        names = [*step.clues, *[TOTAL] * step.uses_total]
        cells = step.safe_cells | step.mine_cells
        assert cells
        assert len(set(names)) == len(names)
        safe, mines = self.proves(names)
        assert step.safe_cells == safe
        assert step.mine_cells <= mines
        for fewer in combinations(names, len(names) - 1):
            assert cells.isdisjoint(set().union(*self.proves(fewer)))
        self.found |= step.mine_cells

    def open(self, cells, numbers):
        waiting = list(cells)
        while waiting:
            if (cell := waiting.pop()) not in self.shown:
                self.shown[cell] = numbers[cell]
                waiting += self.around[cell] if numbers[cell] == 0 else ()

    def sees(self, position):
        seen = numbers_in(position.rows), cells_with("S", position.rows), position.flags
        return seen == (self.shown, self.blank, self.found) and position.mines == self.total


def replay(explanation, shape="grid", easiest_first=False):
    """Check a whole explanation. With `easiest_first`, try every smaller set before each step."""
    board = explanation.board
    around = without(cells_with("~", board.rows), neighbours(shape, board.height, board.width))
    numbers, actual = numbers_in(board.rows), cells_with("*", board.rows)
    player = Player(around, len(actual) if board.tells_total else None, {})
    givens = [board.start] if board.start else board.given
    if board.paper:
        player.shown = {cell: numbers[cell] for cell in givens}
    else:
        player.open(givens, numbers)

    def is_finished():
        return not player.undecided if board.paper else player.shown == numbers

    for step in explanation:
        assert not is_finished()
        if easiest_first:
            assert player.sees(step.position)
            assert player.easiest(min(len(step.clues) + step.uses_total - 1, 4))[0] is None
        player.take(step)
        if board.paper:
            player.blank |= step.safe_cells
        else:
            player.open(step.safe_cells, numbers)
    assert player.sees(explanation.position)

    if is_finished():
        assert (explanation.outcome, explanation.layouts) == ("no-guess", ())
        return
    assert explanation.outcome == "needs-guess"
    assert explanation.undecided == player.undecided
    layouts = [cells_with("*", other.rows) for other in explanation.layouts]
    assert len(set(map(frozenset, layouts))) > 1
    for mines in layouts:
        assert player.total in (None, len(mines))
        assert mines.isdisjoint(player.shown)
        assert all(len(around[cell] & mines) == number for cell, number in player.shown.items())
    assert set().union(*layouts) == player.undecided | player.found


def depth_of_hint(player):
    """The least k for which steps of k constraints reach a safe cell, or 5 if 4 do not."""
    depth = 0
    while True:
        size, proofs = player.easiest(4)
        if size is None:
            return 5
        depth = max(depth, size)
        if any(safe for safe, _ in proofs):
            return depth
        player.found.update(*(mines for _, mines in proofs))
