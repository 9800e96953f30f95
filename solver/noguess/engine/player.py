"""What the loops that draw layouts ask of a kernel, whichever one it is.

A *player* is a record that holds a layout and the scratch space to judge it. The vector, tiled and
table kernels each have one. A referee is a player too: it settles what another leaves unsettled.
So is a filter, which asks more of a layout. Players are put together when a request is made,
so no mix of them needs compiling.
"""

from typing import Protocol

from noguess.engine.arrays import Givens
from noguess.engine.cells import Words
from noguess.engine.marks import by_class


class Player(Protocol):
    @property
    def layout(self) -> Words:
        """The packed layout to judge."""


@by_class
def judge(player: Player, givens: Givens) -> tuple[int, int]:
    """The status of `player.layout` from its givens, and about how many steps that took."""
    raise NotImplementedError


@by_class
def has_no_twin(player: Player, givens: Givens) -> bool:
    """False if a twin shows, with no play, that `player.layout` needs a guess."""
    raise NotImplementedError


@by_class
def judge_openings(player: Player, start: int) -> tuple[int, int]:
    """As `judge`, from each opening but that of `start`, which is known to work. Vectors only."""
    raise NotImplementedError
