"""Replays steps from the rules alone. Nothing here imports noguess.

`around` maps each cell to its neighbours. Boards and positions come as rows of text.
"""

from itertools import combinations, product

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


def can_hold(bounds):
    """Whether some layout puts from `least` to `most` mines in each (cells, least, most)."""
    places = {}
    for place, (cells, _, _) in sorted(enumerate(bounds), key=lambda each: len(each[1][0])):
        for cell in sorted(cells):
            places.setdefault(cell, []).append(place)
    room = [len(cells) for cells, _, _ in bounds]
    tallies = {(0,) * len(bounds)}
    for own in places.values():
        for place in own:
            room[place] -= 1
        tallies |= {tuple(n + (at in own) for at, n in enumerate(tally)) for tally in tallies}
        tallies = {
            tally
            for tally in tallies
            if all(bounds[at][1] - room[at] <= tally[at] <= bounds[at][2] for at in own)
        }
    return bool(tallies) and all(least <= 0 <= most for cells, least, most in bounds if not cells)


def check_part(part, earlier, constraints):
    """Its claim must follow from its own constraints and the parts that it says it rests on.

    A claim made inside a case counts only there, so every case of those parts is tried.
    """
    premises = [earlier[place] for place in part.rests_on]
    supposed = dict(part.supposing)
    others = sorted({cell for each in premises for cell, _ in each.supposing} - supposed.keys())
    for kinds in product((False, True), repeat=len(others)):
        case = supposed | dict(zip(others, kinds, strict=True))
        known = [(cells, mines, mines) for cells, mines in constraints]
        known += [({cell}, is_mine, is_mine) for cell, is_mine in case.items()]
        known += [
            (each.cells, each.at_least, each.at_most)
            for each in premises
            if set(each.supposing) <= case.items()
        ]
        assert not can_hold([*known, (part.cells, 0, part.at_least - 1)])
        assert not can_hold([*known, (part.cells, part.at_most + 1, len(part.cells))])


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
        """Check that the step proves its cells and that each constraint is needed for each.

        In a 1-2-1 or a 1-2-2-1, each is needed for some.
        """
        names = [*step.clues, *[TOTAL] * step.uses_total]
        cells = step.safe_cells | step.mine_cells
        assert cells
        assert len(set(names)) == len(names)
        safe, mines = self.proves(names)
        assert step.safe_cells == safe
        assert step.mine_cells <= mines
        is_long_pattern = len(names) > 2 and step.pattern
        assert step.size == (2 if is_long_pattern else len(names))
        for fewer in combinations(names, len(names) - 1):
            without_one = set().union(*self.proves(fewer))
            assert not (cells <= without_one if is_long_pattern else cells & without_one)
        self.follow(step, names)
        self.found |= step.mine_cells

    def follow(self, step, names):
        """Check each part of a step, and that between them they decide its cells."""
        safe, mines = set(), set()
        for place, part in enumerate(step.parts):
            own = [*part.clues, *[TOTAL] * part.uses_total]
            assert set(own) <= set(names)
            assert part.cells <= self.undecided
            check_part(part, step.parts[:place], list(map(self.constraint, own)))
            if not part.supposing:
                safe |= part.cells if part.at_most == 0 else set()
                mines |= part.cells if part.at_least == len(part.cells) else set()
        assert safe >= step.safe_cells
        assert mines >= step.mine_cells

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
            assert player.easiest(min(step.size - 1, 4))[0] is None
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
