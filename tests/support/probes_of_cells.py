"""Entry points that try every operation on sets of cells."""

from typing import NamedTuple

from noguess.engine import cells
from noguess.engine.cells import Cells, Words, either, first
from noguess.engine.marks import entry_point, formula
from noguess.engine.vector.neighbourhood import count_around, exceeds, plus, spread, spread_twice
from noguess.engine.vector.swaps import easily_flipped


class Two(NamedTuple):
    a: Cells
    b: Cells

    @property
    def frame(self):
        return self.a.frame


@formula
def moves(a: Cells) -> tuple[Cells, Cells, Cells, Cells]:
    return a.moved(0, -1), a.moved(-1, 2), a.moved(1, 0), a.moved(2, -3)


@entry_point
def every_operation(two: Two, bit: int, words: Words) -> tuple[int, bool, bool]:
    a, b = two.a, two.b
    cells.store(a & b, words, 0)
    cells.store(a | b, words, 1)
    cells.store(a ^ ~b, words, 2)
    for place, moved in enumerate(moves(a)):
        cells.store(moved, words, 3 + place)
    cells.store(first(a), words, 7)
    cells.store(either(a, b), words, 8)
    cells.store(cells.single(a, bit), words, 9)
    cells.store(cells.nothing(a), words, 10)
    cells.store(cells.load(a, words, 1), words, 11)
    cells.store(cells.leftmost(a), words, 14 * 16)
    cells.pack(a, words[12 * 64 :], 16)
    cells.store(cells.unpack(a, words[12 * 64 :], 16), words, 13 * 16)
    return cells.size(a), bool(a), not a


@entry_point
def neighbourhoods(two: Two, words: Words) -> None:
    a, b = two.a, two.b
    cells.store(spread(a), words, 0)
    cells.store(spread_twice(a), words, 1)
    cells.store(exceeds(count_around(a), count_around(b)), words, 2)
    cells.store(plus(count_around(a), count_around(b))[1], words, 3)


@entry_point
def flip_easily(two: Two, layouts: Words, count: int) -> None:
    """For the clues `a` and the cells `b`, put what is easily flipped in place of each layout."""
    clues, frontier = two.a, two.b & spread(two.a) & ~two.a
    _, twos, fours, eights = count_around(clues)
    narrow = frontier & ~(fours | eights)
    for slot in range(count):
        mines = cells.load(clues, layouts, slot)
        flipped = easily_flipped(clues, narrow & ~twos, narrow & ~mines, narrow & mines)
        cells.store(flipped, layouts, slot)
