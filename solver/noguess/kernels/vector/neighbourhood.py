"""What every cell sees among its neighbours, worked out for all cells at once.

Each function looks at a cell's whole 3x3 block. That is the same as its neighbours wherever the
answer is used, since a clue is itself neither undecided nor a mine.
"""

from noguess.kernels.cells import Cells, down, left, right, up
from noguess.kernels.compiler.jit import inlined

# A number from 0 to 15 in every cell, as the cells that have each binary digit: 1, 2, 4 and 8.
Counts = tuple[Cells, Cells, Cells, Cells]


@inlined
def widen(cells: Cells) -> Cells:
    return left(cells) | cells | right(cells)


@inlined
def heighten(cells: Cells) -> Cells:
    return up(cells) | cells | down(cells)


@inlined
def spread(cells: Cells) -> Cells:
    """The cells and their neighbours."""
    return heighten(widen(cells))


@inlined
def _two_of(a: Cells, b: Cells, c: Cells) -> Cells:
    return (a & b) | (c & (a | b))


@inlined
def spread_twice(cells: Cells) -> Cells:
    """The cells that have two or more of `cells` around them."""
    some_in_row = widen(cells)
    two_in_row = _two_of(left(cells), cells, right(cells))
    return heighten(two_in_row) | _two_of(up(some_in_row), some_in_row, down(some_in_row))


@inlined
def _add(a: Cells, b: Cells, c: Cells) -> tuple[Cells, Cells]:
    """A full adder in every cell: the sum's low digit, and the carry."""
    return a ^ b ^ c, _two_of(a, b, c)


@inlined
def count_around(cells: Cells) -> Counts:
    row_ones, row_twos = _add(left(cells), cells, right(cells))
    ones, carried = _add(up(row_ones), row_ones, down(row_ones))
    twos, fours = _add(up(row_twos), row_twos, down(row_twos))
    return ones, twos ^ carried, fours ^ (twos & carried), fours & twos & carried


@inlined
def differs(a: Counts, b: Counts) -> Cells:
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])


@inlined
def exceeds(a: Counts, b: Counts) -> Cells:
    """The cells whose number in `a` is greater than in `b`: where `b - a` ends in a borrow."""
    borrow = a[0] & ~b[0]
    borrow = _two_of(a[1], ~b[1], borrow)
    borrow = _two_of(a[2], ~b[2], borrow)
    return _two_of(a[3], ~b[3], borrow)
