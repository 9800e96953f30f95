"""Plays on to the very end, to name the cells that a layout leaves undecided."""

from noguess.engine.arrays import Givens, Layouts, RowsOfGivens, copy
from noguess.engine.cells import Cells, pack
from noguess.engine.marks import entry_point, inlined
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.vector.play import VectorPlayer, begin, prove_safe, steps_taken
from noguess.engine.vector.rules import apply_rules


@entry_point
def find_undecided(
    player: VectorPlayer, layouts: Layouts, givens: RowsOfGivens, found: Layouts
) -> int:
    """Pack into `found` what each of `layouts` leaves undecided, for one call's share of work.

    A layout that spends its budget keeps its row as it was. Returns how many were played.
    """
    done = steps = 0
    while done < len(layouts) and steps < STEPS_PER_CALL:
        copy(layouts[done], player.layout, layouts.shape[1])
        undecided, budget = _play_to_the_end(player, givens[done])
        if budget >= 0:
            pack(undecided, player.layout, player.stride)  # A row of `found` may be too short.
            copy(player.layout, found[done], layouts.shape[1])
        steps += steps_taken(player, budget)
        done += 1
    return done


@inlined
def _play_to_the_end(player: VectorPlayer, givens: Givens) -> tuple[Cells, int]:
    """The cells that cannot be proved, and the budget left.

    The safe cells go first, since they show numbers. Then the mines are proved in the same way:
    logic is no different if every undecided mine is called safe, and every safe cell a mine.
    """
    numbered, mines, undecided = begin(player, givens)
    budget, kept = player.budget, 0
    for seeks_mines in range(2):
        while budget >= 0:
            undecided = apply_rules(numbered, mines, undecided)
            layout = mines ^ undecided if seeks_mines else mines
            proved, _, budget, kept = prove_safe(player, numbered, layout, undecided, budget, kept)
            if not proved:
                break
            undecided ^= proved
    return undecided, budget
