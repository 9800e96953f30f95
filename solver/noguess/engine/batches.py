"""The loops that draw and judge layouts by the thousand, with any kernel."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, RowsOfGivens, copy
from noguess.engine.cells import Words
from noguess.engine.generating.stream import Sampler, choose_start, draw, make_room
from noguess.engine.marks import entry_point
from noguess.engine.player import Player, judge
from noguess.engine.status import NO_GUESS, STEPS_PER_CALL, UNSETTLED

# Places in the `progress` of `reject`.
BOARDS_MADE: Final = 0
CANDIDATE: Final = 1  # The number of the next candidate for the board in hand.
DRAWN: Final = 2  # How many candidates have been drawn, for all boards.


@entry_point
def screen(
    player: Player, layouts: Layouts, givens: RowsOfGivens, statuses: NDArray[np.uint8]
) -> int:
    """Judge packed `layouts` from a row of `givens` each, for one call's share of work.

    Returns how many of the first `statuses` were filled in: at least one, if there are any.
    """
    done = steps = 0
    while done < len(layouts) and steps < STEPS_PER_CALL:
        copy(layouts[done], player.layout, layouts.shape[1])
        statuses[done], taken = judge(player, givens[done])
        steps += taken
        done += 1
    return done


@entry_point
def reject(
    player: Player,
    sampler: Sampler,
    first_index: int,
    layouts: Layouts,
    starts: NDArray[np.int32],
    progress: NDArray[np.int64],
) -> bool:
    """Fill `layouts` and `starts` with each index's first no-guess candidate, from `progress` on.

    Returns False when all are made or the call has done its share of work. Returns True when it has
    stopped at an unsettled candidate, which is left in its board's place for the caller to settle.
    """
    made, candidate = progress[BOARDS_MADE], progress[CANDIDATE]
    start, density, steps, status = -1, 0, 0, NO_GUESS
    while made < len(layouts) and steps < STEPS_PER_CALL and status != UNSETTLED:
        index = first_index + made
        if candidate == 0 or start < 0:
            starts[made] = choose_start(sampler, index)
            if starts[made] != start:
                start = starts[made]
                density = make_room(sampler, start)
        draw(sampler, density, index, candidate, player.layout)
        progress[DRAWN] += 1
        status, taken = judge(player, starts[made : made + 1])
        steps += taken
        if status in (NO_GUESS, UNSETTLED):
            copy(player.layout, layouts[made], layouts.shape[1])
        if status == NO_GUESS:
            made, candidate = made + 1, 0
        elif status != UNSETTLED:
            candidate += 1
    progress[BOARDS_MADE], progress[CANDIDATE] = made, candidate
    return status == UNSETTLED


@entry_point
def draw_unverified(
    sampler: Sampler, first_index: int, layouts: Layouts, starts: NDArray[np.int32], scratch: Words
) -> None:
    """Fill `layouts` and `starts` with each index's first candidate."""
    start, density = -1, 0
    for made in range(len(layouts)):
        starts[made] = choose_start(sampler, first_index + made)
        if starts[made] != start:
            start = starts[made]
            density = make_room(sampler, start)
        draw(sampler, density, first_index + made, 0, scratch)
        copy(scratch, layouts[made], layouts.shape[1])
