"""Every cell that two constraints decide, in a position where no single one decides any."""

from noguess.engine.marks import inlined, kernel
from noguess.engine.rating.table.state import Round, note_proof
from noguess.engine.table.rules import are_adjacent
from noguess.engine.table.state import (
    CLUE,
    MINE,
    SAFE,
    STEPS,
    TWO_CLUES,
    Table,
    dequeue,
    is_live,
    is_undecided,
)


@kernel
def prove_by_two(table: Table, round: Round) -> None:
    """Note the proofs. Only pairs with a clue that has changed can have anything new to say."""
    while table.counters[TWO_CLUES]:
        clue = dequeue(table, TWO_CLUES)
        if is_live(table, clue):
            prove_with_partners(table, round, clue)
            table.counters[STEPS] += 8

    # With the total, a clue decides all that it does not see if it sees every cell of one kind.
    if round.tells_total and min(round.left[SAFE], round.left[MINE]) < table.neighbours.shape[1]:
        cells = len(table.kind) - 1
        table.counters[STEPS] += cells // 8
        for clue in range(cells):
            if table.kind[clue] == CLUE and (
                table.hidden[clue, SAFE] == round.left[SAFE]
                or table.hidden[clue, MINE] == round.left[MINE]
            ):
                for cell in range(cells):
                    if is_undecided(table, cell) and not are_adjacent(table, clue, cell):
                        note_proof(table, cell)


@inlined
def prove_with_partners(table: Table, round: Round, clue: int) -> None:
    """A pair decides its unshared cells if those of one are all mines, and the other's all safe."""
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell):
            for partner in table.neighbours[cell]:
                round.shared[partner, table.kind[cell]] += table.kind[partner] == CLUE
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell):
            for partner in table.neighbours[cell]:
                safe, mines = round.shared[partner, SAFE], round.shared[partner, MINE]
                if safe + mines == 0:
                    continue
                round.shared[partner, SAFE] = round.shared[partner, MINE] = 0
                if (table.hidden[clue, SAFE] == safe and table.hidden[partner, MINE] == mines) != (
                    table.hidden[clue, MINE] == mines and table.hidden[partner, SAFE] == safe
                ):  # If both hold, the clues share every cell.
                    prove_unshared(table, clue, partner)
                    prove_unshared(table, partner, clue)


@kernel
def prove_unshared(table: Table, clue: int, partner: int) -> None:
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell) and not are_adjacent(table, partner, cell):
            note_proof(table, cell)
