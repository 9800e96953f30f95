"""Plays one layout in rounds, in calls that are short enough to be interrupted."""

from typing import NamedTuple

from noguess.engine.arrays import Givens
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.measures import CellFacts, find_units
from noguess.engine.rating.scores import HIGHER_RUNG
from noguess.engine.rating.table.pairs import prove_by_two, prove_with_partners
from noguess.engine.rating.table.proofs import is_proved
from noguess.engine.rating.table.state import (
    CONSTRAINTS,
    INTERIOR_CELL,
    LISTED,
    PROVED,
    TRIED,
    Round,
    note_proof,
)
from noguess.engine.rating.tally import WORK, Tally, clear, note_stall
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.table.play import TablePlayer, lay_mines
from noguess.engine.table.rules import one_clue
from noguess.engine.table.state import (
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    TWO_CLUES,
    Table,
    begin,
    decide,
    dequeue,
    enqueue,
    is_finished,
    is_live,
    is_undecided,
    on_frontier,
)
from noguess.engine.table.witness import Search


class TableRater(NamedTuple):
    player: TablePlayer
    tally: Tally
    round: Round


@case(any_rater.climb)
def climb(
    rater: TableRater, givens: Givens, deepest: int, counts_stalls: bool, resumes: bool
) -> bool:
    """It always counts the stalls."""
    table, round = rater.player.table, rater.round
    table.counters[STEPS] = 0
    if not resumes:
        lay_mines(rater.player)
        begin(table, givens)
        clear(rater.tally)
        round.counters[CONSTRAINTS] = 2
    finished = _play(table, rater.player.search, round, rater.tally, deepest)
    rater.tally[WORK] = len(table.kind) + table.counters[STEPS]
    return finished


@kernel
def _play(table: Table, search: Search, round: Round, tally: Tally, deepest: int) -> bool:
    counters = round.counters
    while not is_finished(table, round.tells_total):
        if round.tells_total and not table.counters[MINES_LEFT]:  # The total decides the rest.
            break
        if table.counters[STEPS] >= STEPS_PER_CALL:
            return False
        if table.counters[ONE_CLUE]:
            clue = dequeue(table, ONE_CLUE)
            enqueue(table, TWO_CLUES, clue, not one_clue(table, clue))
            continue

        round.left[SAFE], round.left[MINE] = table.counters[SAFE_LEFT], table.counters[MINES_LEFT]
        if counters[CONSTRAINTS] > deepest:
            note_stall(tally, counters[CONSTRAINTS])
            break
        if counters[CONSTRAINTS] == 2:
            prove_by_two(table, round)
        elif try_next_cell(table, search, round):
            continue
        _end_round(table, round, tally, deepest)
    return True


@inlined
def _end_round(table: Table, round: Round, tally: Tally, deepest: int) -> None:
    """Take the steps that were found or, if there were none, get ready to look for larger ones."""
    counters = round.counters
    if table.counters[PROVED]:
        note_stall(tally, counters[CONSTRAINTS])
        counters[CONSTRAINTS] = 2
        while table.counters[PROVED]:
            decide(table, dequeue(table, PROVED))
    else:
        counters[CONSTRAINTS] += 1
        counters[TRIED] = 0
        if counters[CONSTRAINTS] == 3 <= deepest:
            list_frontier(table, round)


@inlined
def list_frontier(table: Table, round: Round) -> None:
    round.counters[LISTED] = round.interior[SAFE] = round.interior[MINE] = 0
    table.counters[STEPS] += len(table.kind) // 4
    for cell in range(len(table.kind) - 1):
        if not is_undecided(table, cell):
            continue
        if on_frontier(table, cell):
            round.frontier[round.counters[LISTED]] = cell
            round.counters[LISTED] += 1
        else:
            round.interior[table.kind[cell]] += 1
            round.counters[INTERIOR_CELL] = cell


@inlined
def try_next_cell(table: Table, search: Search, round: Round) -> bool:
    """Try to prove a listed cell or, after them all, the interior. Returns whether more is left."""
    if round.counters[TRIED] == round.counters[LISTED]:
        _try_interior(table, search, round)
        return False
    cell = round.frontier[round.counters[TRIED]]
    round.counters[TRIED] += 1
    if is_proved(table, search, round, cell):
        note_proof(table, cell)
    return True


@inlined
def _try_interior(table: Table, search: Search, round: Round) -> None:
    """Interior cells can be proved only if they are all of one kind, and then all at once."""
    is_of_one_kind = (round.interior[SAFE] == 0) != (round.interior[MINE] == 0)
    if is_of_one_kind and is_proved(table, search, round, round.counters[INTERIOR_CELL]):
        for cell in range(len(table.kind) - 1):
            if is_undecided(table, cell) and not on_frontier(table, cell):
                note_proof(table, cell)


@case(any_rater.lowest_rung)
def lowest_rung(rater: TableRater, givens: Givens) -> int:
    table, counters = rater.player.table, rater.player.table.counters
    lay_mines(rater.player)
    begin(table, givens)
    rung = 1
    while counters[SAFE_LEFT]:
        if counters[ONE_CLUE]:
            clue = dequeue(table, ONE_CLUE)
            enqueue(table, TWO_CLUES, clue, not one_clue(table, clue))
        elif counters[TWO_CLUES]:
            rung = 2
            clue = dequeue(table, TWO_CLUES)
            if is_live(table, clue):
                prove_with_partners(table, rater.round, clue)
                while counters[PROVED]:
                    decide(table, dequeue(table, PROVED))
        else:
            return HIGHER_RUNG
    return rung


@case(any_rater.count_bbbv)
def count_bbbv(rater: TableRater, facts: CellFacts) -> int:
    return find_units(facts, rater.player.layout)[0]
