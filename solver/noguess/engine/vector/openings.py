"""Judges a layout from each of its openings."""

from noguess.engine import player as any_player
from noguess.engine.cells import either, first, single
from noguess.engine.marks import case
from noguess.engine.status import NO_GUESS
from noguess.engine.vector.neighbourhood import joined_to, spread, spread_twice
from noguess.engine.vector.play import VectorPlayer, mines_of, play, steps_taken


@case(any_player.judge_openings)
def judge_openings(player: VectorPlayer, start: int) -> tuple[int, int]:
    board, mines = player.board, mines_of(player)
    zeros = board & ~spread(mines)
    zeros &= ~joined_to(zeros & single(board, player.bits[start]), zeros)
    status, steps = NO_GUESS, 0
    while zeros and status == NO_GUESS:
        # A zero with no other beside it opens least, so it is the likeliest to fail, and soonest.
        zero = first(either(zeros & ~spread_twice(zeros), zeros))
        status, budget = play(player, board & ~mines, mines, board & ~zero)
        steps += steps_taken(player, budget)
        zeros &= ~joined_to(zero, zeros)
    return status, steps
