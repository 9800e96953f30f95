"""What `measures` and `zini` count, for a small board, with every premium worked out at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.cells import Cells, either, first, leftmost, nothing, size
from noguess.engine.marks import case, inlined
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.scores import BBBV, ISLANDS, OPENINGS, ZINI
from noguess.engine.vector.neighbourhood import Counts, count_around, joined_to, minus, plus, spread
from noguess.engine.vector.play import VectorPlayer, mines_of


class VectorClicker(NamedTuple):
    player: VectorPlayer


@case(any_rater.count_clicks)
def count_clicks(clicker: VectorClicker, scores: NDArray[np.int32]) -> None:
    board, mines = clicker.player.board, mines_of(clicker.player)
    zeros = board & ~spread(mines)
    lone = board & ~mines & ~spread(zeros)

    none, left, scores[OPENINGS] = nothing(board), zeros, 0
    bordered = none, none, none, none  # How many covered openings each cell borders.
    while left:
        opening = joined_to(first(left), zeros)
        bordered, left = plus(bordered, (spread(opening), none, none, none)), left ^ opening
        scores[OPENINGS] += 1
    left, scores[ISLANDS] = lone, 0
    while left:
        left ^= joined_to(first(left), lone)
        scores[ISLANDS] += 1
    scores[BBBV] = scores[OPENINGS] + size(lone)
    scores[ZINI] = _count_zini(board & ~mines, mines, zeros, lone, bordered)


@inlined
def _count_zini(safe: Cells, mines: Cells, zeros: Cells, lone: Cells, bordered: Counts) -> int:
    none = nothing(safe)
    covered, unflagged, chorded_covered, clicks = safe, mines, none, 0
    while covered:
        # A chord opens units, and costs flags, itself, and a click first if its number is covered.
        units = plus(count_around(lone & covered), bordered)
        paying, ones, twos, fours = _premiums(units, count_around(unflagged), covered)
        paying &= safe & ~zeros
        if paying:
            best = either(paying & fours, paying)
            best = either(best & twos, best)
            cell = first(leftmost(either(best & ones, best)))
            chorded_covered |= cell & covered
            opened, unflagged = covered & spread(cell), unflagged & ~spread(cell)
        else:
            opened = first(leftmost(covered & (lone | zeros)))
        clicks += 1
        covered ^= opened
        while opened & zeros:
            opening = joined_to(first(opened & zeros), zeros)
            opened, covered = opened & ~opening, covered & ~spread(opening)
            bordered = minus(bordered, (none, none, none, none), spread(opening))[0]
    return clicks + size(chorded_covered) + size(mines ^ unflagged)


@inlined
def _premiums(units: Counts, flags: Counts, covered: Cells) -> Counts:
    """Where `units - flags - covered - 1` is not negative, and then its three binary digits."""
    none = nothing(covered)
    less_one, was_none = minus(units, (none, none, none, none), ~none)
    premium, is_negative = minus(less_one, flags, covered)
    return ~(was_none | is_negative), premium[0], premium[1], premium[2]
