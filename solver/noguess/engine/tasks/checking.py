"""Says which of a few cells can be proved, which is far quicker than to try them all."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy
from noguess.engine.board import read_rules
from noguess.engine.clash import refuse_clash
from noguess.engine.interface import FLAG, IS_MINE, UNPROVED, Engine
from noguess.engine.marks import entry_point
from noguess.engine.native.blocks import Address
from noguess.engine.position import Position, fit_layout, set_up_play, show_all
from noguess.engine.steps.proofs import EVERY_FLAG, proved_by_all
from noguess.engine.table.rules import apply_rules
from noguess.engine.table.state import decide, is_undecided
from noguess.engine.workspace import empty, new


@entry_point
def check_cells(
    engine: Engine, rules: Address, mines: int, and_mines: bool, faces: NDArray[np.int8]
) -> None:
    """Put IS_SAFE or IS_MINE for each FLAG that can be proved, and UNPROVED for every other face.

    With `and_mines`, every mine that can be proved is marked too. `mines` may be UNSET.
    """
    shape = read_rules(engine, rules).shape
    shown, layout = empty(engine, len(faces), np.int8), empty(engine, len(faces), np.int8)
    own = empty(engine, len(faces), np.int8)  # The call may be made again, with more memory.
    copy(faces, own, len(faces))
    position = new(engine, Position(shape, own, mines, False, shown, layout))
    if not fit_layout(position, show_all(position)):
        refuse_clash(position)
    for cell in range(len(faces) * and_mines):
        if position.layout[cell] == IS_MINE:  # A mine that can be proved is in every layout.
            position.faces[cell] = FLAG
    prove_flagged(position, faces)


@entry_point
def prove_flagged(position: Position, proved: NDArray[np.int8]) -> None:
    """After `fit_layout`. A cell with no flag is left UNPROVED."""
    prover = set_up_play(position)
    table = prover.player.table
    apply_rules(table)  # This settles the easy cells, so that the searches are short.
    for cell in proved_by_all(prover, prover.player.search.uses_total, EVERY_FLAG):
        decide(table, cell)
    for cell in range(len(proved)):
        is_proved = position.faces[cell] == FLAG and not is_undecided(table, cell)
        proved[cell] = position.layout[cell] if is_proved else UNPROVED
