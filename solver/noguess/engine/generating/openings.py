"""A player that passes a layout only if it is also no-guess from each of its openings."""

from typing import NamedTuple

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens
from noguess.engine.cells import Words
from noguess.engine.marks import case
from noguess.engine.player import Player
from noguess.engine.status import NO_GUESS


class EveryOpening(NamedTuple):
    layout: Words  # The same array as the next player's.
    from_start: Player  # It judges the layout from its start, with any other filters.
    from_openings: Player  # A vector player, which must share the layout, or else a table player.


@case(any_player.judge)
def judge(player: EveryOpening, givens: Givens) -> tuple[int, int]:
    """The status of `player.layout` from its start and its openings, and the steps taken."""
    status, steps = any_player.judge(player.from_start, givens)
    if status == NO_GUESS:
        status, taken = any_player.judge_openings(player.from_openings, givens[0])
        steps += taken
    return status, steps
