"""Every cell that two constraints decide, in a position where no single one decides any."""

from noguess.kernels.cells import Cells, down, first, left, nothing, right, size, up
from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.vector.neighbourhood import heighten, spread, widen


@kernel
def proved_by_two(clues: Cells, safe: Cells, mines: Cells, tells_total: bool) -> Cells:
    """The undecided `safe` cells and `mines` that two clues, or a clue and the total, decide."""
    undecided = safe | mines
    clues &= spread(undecided)
    proved = by_all_pairs(clues, safe, mines)

    # With the total, a clue decides all that it does not see if it sees every cell of one kind.
    if tells_total and min(size(safe), size(mines)) < 8:
        while clues:
            clue = first(clues)
            clues ^= clue
            unseen = undecided & ~spread(clue)
            if not unseen & safe or not unseen & mines:
                proved |= unseen
    return proved & undecided


@inlined
def by_all_pairs(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """What each clue decides with any partner that is near enough to share a cell."""
    proved = nothing(clues)
    for rows in range(3):
        for columns in range(-2 if rows else 1, 3):
            proved |= _by_pairs(clues, safe, mines, rows, columns)
    return proved


@inlined
def _by_pairs(clues: Cells, safe: Cells, mines: Cells, rows: int, columns: int) -> Cells:
    """What each clue decides with a partner that is so many `rows` down and `columns` right.

    The cells that only one of them sees are its *wing*. The pair decides both wings when one holds
    no safe cell and the other no mine.
    """
    partner_has_safe = _moved(_in_wing(safe, -rows, -columns), -rows, -columns)
    partner_has_mine = _moved(_in_wing(mines, -rows, -columns), -rows, -columns)
    mixed = _in_wing(safe, rows, columns) | partner_has_mine
    mixed &= _in_wing(mines, rows, columns) | partner_has_safe
    pairs = clues & _moved(clues, -rows, -columns) & ~mixed
    # A cell is in a clue's wing just when that clue is in the cell's wing on the other side.
    return _in_wing(pairs, -rows, -columns) | _in_wing(_moved(pairs, rows, columns), rows, columns)


@inlined
def _in_wing(cells: Cells, rows: int, columns: int) -> Cells:
    """The places that see one of `cells` which a partner at that offset does not see."""
    wide, tall = widen(cells), heighten(cells)
    found = nothing(cells)
    if rows:
        found |= down(wide) if rows > 0 else up(wide)
    if abs(rows) == 2:
        found |= wide
    if columns:
        found |= right(tall) if columns > 0 else left(tall)
    if abs(columns) == 2:
        found |= tall
    return found


@inlined
def _moved(cells: Cells, rows: int, columns: int) -> Cells:
    for _ in range(abs(rows)):
        cells = down(cells) if rows > 0 else up(cells)
    for _ in range(abs(columns)):
        cells = right(cells) if columns > 0 else left(cells)
    return cells
