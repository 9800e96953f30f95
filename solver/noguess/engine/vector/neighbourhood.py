"""What every cell sees among its neighbours, worked out for all cells at once.

A shape supplies only the offsets of a cell's neighbours, and every rule is a formula over those. A
cell's *block* is itself and its neighbours. That is as good as its neighbours wherever an answer is
used, since a clue is itself neither undecided nor a mine.
"""

import functools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set

from noguess.engine.cells import Cells, nothing
from noguess.engine.marks import formula, inlined

Offset = tuple[int, int]  # Down and right, as `Cells.moved` takes them.
# A number in every cell, as the cells that have each binary digit: 1, 2, 4 and 8.
Counts = tuple[Cells, Cells, Cells, Cells]
Digits = Sequence[Cells]

# Half of each lattice's neighbours. The others are opposite to these.
_KING = ((0, 1), (1, 0), (1, 1), (1, -1))
_FORWARD = {
    "grid": _KING,
    "torus": _KING,
    "hex": ((0, 1), (1, 0), (1, -1)),
    "knight": ((1, 2), (2, 1), (2, -1), (1, -2)),
}
# The offsets at which two cells share so many neighbours that it pays to look at every such pair.
CLOSE: dict[str, Sequence[Offset]] = {
    "grid": _KING[:2],
    "torus": _KING[:2],
    "hex": _FORWARD["hex"],
    "knight": _KING[2:],
}


def block(like: Cells, centre: Offset = (0, 0)) -> set[Offset]:
    """The offsets of the block around `centre`, in the lattice of `like`."""
    forward = _FORWARD[like.frame.lattice]
    around = {(0, 0), *forward, *opposite(forward)}
    return {(centre[0] + down, centre[1] + right) for down, right in around}


def opposite(offsets: Iterable[Offset]) -> set[Offset]:
    return {(-down, -right) for down, right in offsets}


def wings(like: Cells, partner: Offset) -> tuple[set[Offset], set[Offset]]:
    """The offsets that are in a cell's block but not its partner's, and then the reverse."""
    return block(like) - block(like, partner), block(like, partner) - block(like)


def any_at(cells: Cells, offsets: Set[Offset]) -> Cells:
    """The places that have one of `cells` at any of these offsets from them."""
    return _gather(cells, offsets, lambda numbers: [union(each[0] for each in numbers)])[0]


def union(sets: Iterable[Cells]) -> Cells:
    return functools.reduce(operator.or_, sets)


@formula
def spread(cells: Cells) -> Cells:
    """The cells and their neighbours."""
    return any_at(cells, block(cells))


@formula
def spread_twice(cells: Cells) -> Cells:
    """The cells that have two or more of `cells` around them."""
    return _gather(cells, block(cells), _add_up_to_two)[1]


@formula
def count_around(cells: Cells) -> Counts:
    ones, twos, fours, eights, *_ = *_gather(cells, block(cells), _add), cells ^ cells
    return ones, twos, fours, eights


def _gather(cells: Cells, offsets: Set[Offset], add: Callable[[list[Digits]], Digits]) -> Digits:
    """For every place, `add` up the cells at these offsets from it.

    Rows of offsets that have the same columns make a rectangle, which is added along one side and
    then along the other. A 3x3 block so takes four moves, not eight. Hexes lean, and cannot.
    """

    def along(digits: Digits, steps: Iterable[Offset]) -> Digits:
        return add([[each.moved(-down, -right) for each in digits] for down, right in steps])

    if cells.frame.lattice == "hex":
        return along([cells], sorted(offsets))
    rows_with: defaultdict[tuple[Offset, ...], list[Offset]] = defaultdict(list)
    for row in sorted({down for down, _ in offsets}):
        columns = tuple((0, right) for down, right in sorted(offsets) if down == row)
        rows_with[columns].append((row, 0))
    # A move between rows costs more than one along them, so it is made while there is one digit.
    sides = (sorted((rows, columns), key=len, reverse=True) for columns, rows in rows_with.items())
    return add([along(along([cells], longer), shorter) for longer, shorter in sides])


def _add_up_to_two(numbers: list[Digits]) -> Digits:
    """Here the digits are the places with one or more, and those with two or more."""
    some, *twice = numbers[0]
    for more, *more_twice in numbers[1:]:
        some, twice = some | more, [union([some & more, *twice, *more_twice])]
    return [some, *twice]


def _add(numbers: list[Digits]) -> Digits:
    """Binary addition in every place: three bits of one digit become one bit and a carry."""
    digits: list[Cells] = []
    bits = [number[0] for number in numbers]
    while bits:
        carries = [number[len(digits) + 1] for number in numbers if len(number) > len(digits) + 1]
        while len(bits) > 1:
            a, b, *third = bits[:3]
            bits = [*bits[3:], a ^ b ^ third[0] if third else a ^ b]
            carries.append(_two_of(a, b, third[0]) if third else a & b)
        digits, bits = [*digits, *bits], carries
    return digits


@inlined
def joined_to(some: Cells, cells: Cells) -> Cells:
    """Those of `cells` that a path through them joins to `some` of them."""
    while True:
        more = cells & spread(some) & ~some
        if not more:
            return some
        some |= more


@inlined
def differs(a: Counts, b: Counts) -> Cells:
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])


@inlined
def exceeds(a: Counts, b: Counts) -> Cells:
    """The cells whose number in `a` is greater than in `b`."""
    return minus(b, a, nothing(a[0]))[1]


@inlined
def minus(a: Counts, b: Counts, borrow: Cells) -> tuple[Counts, Cells]:
    """`a - b`, and one less at `borrow`; and the cells where that is negative."""
    ones, borrow = a[0] ^ b[0] ^ borrow, _two_of(~a[0], b[0], borrow)
    twos, borrow = a[1] ^ b[1] ^ borrow, _two_of(~a[1], b[1], borrow)
    fours, borrow = a[2] ^ b[2] ^ borrow, _two_of(~a[2], b[2], borrow)
    return (ones, twos, fours, a[3] ^ b[3] ^ borrow), _two_of(~a[3], b[3], borrow)


@inlined
def plus(a: Counts, b: Counts) -> Counts:
    """To take away the complement of `b`, and one more, is to add `b`."""
    return minus(a, (~b[0], ~b[1], ~b[2], ~b[3]), ~nothing(a[0]))[0]


@formula
def _two_of(a: Cells, b: Cells, c: Cells) -> Cells:
    return (a & b) | (c & (a | b))
