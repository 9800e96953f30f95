"""Steps as the caller gets them."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import interface
from noguess.engine.arrays import copy, sort
from noguess.engine.counting.space import Records
from noguess.engine.interface import GAVE_UP, MAX_NEIGHBOURS, NEVER, NO_ROOM, STEP, UNSET, Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of
from noguess.engine.messages import say
from noguess.engine.rating import effort
from noguess.engine.rating.effort import ONE_TWO
from noguess.engine.rating.table.patterns import WAYS, moved, pattern_at
from noguess.engine.shape import Shape
from noguess.engine.steps.finder import Finder
from noguess.engine.steps.proofs import EVERY_CELL, proved_by
from noguess.engine.table.state import MINE, PROVED_MINE, SAFE, Table, decide, is_undecided
from noguess.engine.workspace import callers_struct, empty, fail, new, zeros


class Record(NamedTuple):
    """The steps that have been taken. Their lists lie one after another in `cells`."""

    finder: Finder
    given: Annotated[Any, interface.STEPS, 0]  # The caller's.
    steps: Annotated[Records, STEP]
    cells: NDArray[np.int32]
    used: NDArray[np.int64]  # One number: how much of `cells`.
    known_after: NDArray[np.int32]
    longest_pattern: int


@entry_point
def room_for_lists(shape: Shape) -> int:
    """Room for every step's clues and cells, unless most are long. It grows with the workspace."""
    return max(6 * len(shape.bits) + 1024, (shape.engine.end - shape.engine.top) // 64)


@entry_point
def new_record(finder: Finder, address: int, longest_pattern: int) -> Record:
    """One that begins with all that is not undecided now."""
    shape = finder.prover.shape
    engine = finder.prover.shape.engine
    cells = len(finder.prover.shape.bits)
    given = callers_struct(engine, address, interface.STEPS, "The list of steps")
    steps, known_after = empty(engine, cells, STEP), empty(engine, cells, np.int32)
    for cell in range(cells):
        known_after[cell] = NEVER * is_undecided(finder.prover.player.table, cell)
    given.step_count = given.wrong_flag_count = 0
    given.steps, given.known_after = address_of(steps), address_of(known_after)
    lists = empty(engine, room_for_lists(shape), np.int32)
    used = zeros(engine, 1, np.int64)
    return new(engine, Record(finder, given, steps, lists, used, known_after, longest_pattern))


@entry_point
def check_room(engine: Engine, is_enough: bool) -> None:
    if not is_enough:
        say(engine, "Gave up: the steps are too long for this workspace.")
        fail(engine, GAVE_UP, NO_ROOM)


@entry_point
def take_step(
    record: Record, clues: NDArray[np.int32], uses_total: bool, cells: NDArray[np.int32]
) -> int:
    """Note a step, and decide its cells. Returns how many of those are safe."""
    prover, table = record.finder.prover, record.finder.prover.player.table
    step, line = record.steps[record.given.step_count], record.cells[record.used[0] :]
    check_room(
        prover.shape.engine, len(clues) + max(len(cells), 4 * MAX_NEIGHBOURS) + 2 <= len(line)
    )
    step.clue_count, step.uses_total = copy(clues, line, len(clues)), uses_total
    step.pattern, step.is_reduced = UNSET, False
    if len(clues) == 2 and not uses_total:
        _name_the_pattern(record, step, line)
    if step.clue_count > len(clues):
        cells = proved_by(prover, line[: step.clue_count], False, EVERY_CELL)

    safe = line[step.clue_count :]
    step.safe_count = _list_kind(table, cells, SAFE, safe)
    mines = safe[step.safe_count :]
    step.mine_count = _list_kind(table, cells, MINE, mines)
    step.clues = address_of(line)
    step.safe_cells = address_of(safe)
    step.mine_cells = address_of(mines)
    record.used[0] += step.clue_count + len(cells)
    record.given.step_count += 1
    for cell in cells:
        decide(table, cell)
        record.known_after[cell] = record.given.step_count
    return int(step.safe_count)


@kernel
def _list_kind(table: Table, cells: NDArray[np.int32], kind: int, listed: NDArray[np.int32]) -> int:
    count = 0
    for cell in cells:
        if table.kind[cell] == kind:
            listed[count] = cell
            count += 1
    return count


@inlined
def _name_the_pattern(record: Record, step: Any, line: NDArray[np.int32]) -> None:
    """A 1-2 may begin a 1-2-1 or a 1-2-2-1, whose step has the whole line's clues and cells."""
    table, grid = record.finder.prover.player.table, record.finder.grid
    for turn in range(2 * len(WAYS)):
        (down, right), clue, one = WAYS[turn // 2], line[turn % 2], line[1 - turn % 2]
        pattern = (
            pattern_at(table, grid, clue, down, right)
            if moved(table, grid, clue, down, right) == one
            else effort.PATTERNS
        )
        if pattern == effort.PATTERNS:
            continue
        step.pattern = pattern = min(pattern, record.longest_pattern)
        for further in range(1, pattern - ONE_TWO + 1):
            line[1 + further] = moved(table, grid, clue, -further * down, -further * right)
            if line[1 + further] == one:  # On a narrow torus, the line may come round again.
                step.pattern = ONE_TWO
        step.clue_count = 2 + max(step.pattern - ONE_TWO, 0)
        sort(line[: step.clue_count])
        for each in line[: step.clue_count]:
            for cell in table.neighbours[each]:
                step.is_reduced |= table.kind[cell] == PROVED_MINE and cell < len(table.kind) - 1
        return
