"""Labels the positions along boards' solutions with all that can be proved in them.

A position is named by the count of steps that lead to it. A proof holds for good, so two numbers
for each cell describe all of a board's positions: the step that opens it, and the first at which it
can be proved. `show_positions` spells those out.

The table plays on paper, where a cell that is proved safe shows nothing. So play ends with just
what the open cells prove, and it goes on from there when more are opened.

Most of the frontier is the same from one position to the next. A witness holds until a cell opens
that it flips, or whose number it would change. The solution says when that will be, so no cell is
searched again before then.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import interface
from noguess.engine.arrays import (
    NO_CELL,
    Layouts,
    Matrix,
    RowsOfGivens,
    copy,
    fill,
    lowest_bit,
    sort,
)
from noguess.engine.board import Board, read_rules
from noguess.engine.counting.space import Records
from noguess.engine.interface import (
    BLANK,
    COVERED,
    IGNORE_FLAGS,
    IS_MINE,
    IS_SAFE,
    NEVER,
    STEP,
    UNSET,
    Engine,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of, array_at, bytes_in
from noguess.engine.native.blocks import Address
from noguess.engine.players import new_table_player
from noguess.engine.position import Position, set_up_play
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.referee import play_to_the_end
from noguess.engine.shape import Shape
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.steps.explain import explain_board
from noguess.engine.steps.hint import find_hint
from noguess.engine.table.play import TablePlayer, cover
from noguess.engine.table.rules import apply_rules
from noguess.engine.table.state import (
    CLUE,
    EPOCH,
    MINE,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    SWEPT,
    decide,
    enqueue,
    is_live,
    is_undecided,
    undecided_count,
)
from noguess.engine.table.witness import ANY_CHANGE, NO_WITNESS, OUT_OF_BUDGET, find_witness
from noguess.engine.workspace import empty, matrix, new, spend, zeros

BOARD_OF, STEP_OF, DEPTH_OF = range(3)  # The columns of `Labels.found`.
BOARDS_DONE, FOUND = range(2)  # Places in `Labels.counts`.
NO_DEPTH: Final = 0  # That of a position with no safe cell.

# The rows of `View.facts`. A NUMBER below 0 is never shown. PROOF_DEPTH is 0 except at a mine that
# took a hard proof, or that came after one.
_NUMBER, _IS_MINE, _IS_COVERED, _COVERED_AROUND, _IS_PLAIN, _PLAIN_AROUND, _PROOF_DEPTH = range(7)
_IS_WATCHED: Final = 7  # Whether a clue sees it.
_GAIN: Final = 8  # Scratch, all zero: how a witness would change its number.
_FACTS: Final = 9
_SYMBOLS: Final = np.frombuffer(b"SH0123456789abcdefghijklmnopqrstuvwxyz", np.uint8)  # From BLANK.
_COVERED_SYMBOL: Final = ord("H")
_HOLE_SYMBOL: Final = ord("~")


class Labels(NamedTuple):
    """The first three have a row for each board, and a column for each cell."""

    symbols: Matrix[np.uint8]  # What a cell shows once it is open. A mine stays H.
    opened_at: Matrix[np.int32]
    proved_at: Matrix[np.int32]  # It is right only for the steps in `found`.
    found: Matrix[np.int32]  # A row for each position that is wanted. Work stops when it is full.
    counts: NDArray[np.int64]


class View(NamedTuple):
    """A position as one who comes to it fresh sees it.

    A mine is *plain* if some clue has as many covered neighbours as its number.
    """

    shape: Shape
    player: TablePlayer
    facts: Matrix[np.int8]
    witness_ends: NDArray[np.int32]  # By cell: the step at which its witness stops holding,
    witness_sizes: NDArray[np.int32]  # and how many mines that gains or loses.
    mines: int  # The total, or UNSET.
    told: Annotated[Records, interface.STEPS]  # Room for one list of steps.


@entry_point
def label_boards(
    engine: Engine,
    rules: Address,
    layouts: Layouts,
    givens: RowsOfGivens,
    least: int,
    most: int,
    labels: Labels,
) -> None:
    """Find the positions whose depth is from `least` to `most`, after the boards that are done."""
    board = read_rules(engine, rules)
    is_given = empty(engine, len(board.shape.bits), np.uint8)
    board.given.givens = address_of(is_given)
    top, counts = engine.top, labels.counts
    while counts[BOARDS_DONE] < len(layouts) and counts[FOUND] < len(labels.found):
        copy(layouts[counts[BOARDS_DONE]], board.layout, layouts.shape[1])
        fill(is_given, 0)
        for cell in givens[counts[BOARDS_DONE]]:
            if cell != NO_CELL:
                is_given[cell] = 1
        counts[FOUND] = _follow(_cover_all(board, is_given), board, least, most, labels)
        counts[BOARDS_DONE] += 1
        engine.top = top


@kernel
def _cover_all(board: Board, is_given: NDArray[np.uint8]) -> View:
    shape, engine = board.shape, board.shape.engine
    player = new_table_player(shape, board.layout, engine.table_budget, board.tells_total, True)
    cover(player)
    table, facts, mines = player.table, matrix(engine, _FACTS, len(is_given) + 1, np.int8, True), 0
    for cell in range(len(is_given)):
        is_mine = table.kind[cell] == MINE
        shows_number = table.kind[cell] == SAFE and (is_given[cell] != 0 or not board.paper)
        unnumbered = COVERED if is_mine else BLANK
        facts[_NUMBER, cell] = table.hidden[cell, MINE] if shows_number else unnumbered
        facts[_IS_MINE, cell], facts[_IS_COVERED, cell] = is_mine, is_undecided(table, cell)
        facts[_COVERED_AROUND, cell] = table.hidden[cell, SAFE] + table.hidden[cell, MINE]
        mines += is_mine
    told = zeros(engine, 1, interface.STEPS)
    told[0]["size"] = bytes_in(interface.STEPS)
    ends, sizes = zeros(engine, len(is_given), np.int32), zeros(engine, len(is_given), np.int32)
    fill(player.search.trail, NO_CELL)
    total = mines if board.tells_total else UNSET
    return new(engine, View(shape, player, facts, ends, sizes, total, told))


@inlined
def _follow(view: View, board: Board, least: int, most: int, labels: Labels) -> int:
    """Go through one board's solution. Returns how many positions `found` then has."""
    engine, at, found = view.shape.engine, labels.counts[BOARDS_DONE], labels.counts[FOUND]
    is_finished = explain_board(board, address_of(view.told))
    moves = array_at(view.told[0].steps, view.told[0].step_count, STEP)
    to_open = _describe_cells(view, labels, at)
    undecided = undecided_count(view.player.table)

    # A position lasts until a step opens a cell. Its depth comes from the steps up to that one.
    step, hardest, hardest_mine, opened = 0, 0, 0, _open(view, to_open, 0)
    for taken in range(len(moves) + (not is_finished)):
        is_stuck, depth = taken == len(moves), NO_DEPTH
        if not is_stuck:
            hardest = max(hardest, _size_of(moves, taken))
        ends_here = is_stuck or moves[taken].safe_count > 0
        if ends_here and not is_stuck:
            depth = 1
            if not _is_easy(view):
                hardest_mine, depth = _hardest_mine(view), max(hardest, 2)
                depth = depth if hardest_mine <= depth else _depth_of_hint(view)
        if ends_here and least <= depth <= most:
            undecided = _prove_all(
                view, labels.opened_at[at], labels.proved_at[at], undecided, step
            )
            row = labels.found[found]
            row[BOARD_OF], row[STEP_OF], row[DEPTH_OF] = at, step, depth
            found += 1
        if is_stuck or found == len(labels.found):
            break
        if moves[taken].mine_count and (hardest > 2 or hardest_mine):
            hardest_mine = max(hardest_mine, hardest)  # They may rest on any hard mine before them.
            for mine in array_at(moves[taken].mine_cells, moves[taken].mine_count, np.int32):
                view.facts[_PROOF_DEPTH, mine] = hardest_mine
        if ends_here:
            step, hardest = taken + 1, 0
            opened += _open(view, to_open[opened:], step)
            engine.done += 1
            spend(engine, len(view.shape.bits) // 8)
    return int(found)


@inlined
def _size_of(moves: Records, at: int) -> int:
    size = 2 if moves[at].pattern != UNSET else moves[at].clue_count + moves[at].uses_total
    return int(min(size, LARGEST_STEP + 1))


@inlined
def _describe_cells(view: View, labels: Labels, at: int) -> NDArray[np.int64]:
    """Returns the cells that ever open, in order, each with its step in the upper 32 bits."""
    cells, count = len(view.shape.bits), 0
    known_after = array_at(view.told[0].known_after, cells, np.int32)
    to_open = empty(view.shape.engine, cells, np.int64)
    for cell in range(cells):
        is_safe = view.player.table.kind[cell] == SAFE
        labels.symbols[at, cell] = _SYMBOLS[view.facts[_NUMBER, cell] - BLANK]
        labels.opened_at[at, cell] = known_after[cell] if is_safe else NEVER
        labels.proved_at[at, cell] = NEVER
        to_open[count] = np.int64(known_after[cell]) << 32 | cell
        count += is_safe and known_after[cell] != NEVER
    for hole in view.shape.holes:
        labels.symbols[at, hole], labels.opened_at[at, hole] = _HOLE_SYMBOL, 0
    sort(to_open[:count])
    return to_open[:count]


@kernel
def _open(view: View, to_open: NDArray[np.int64], step: int) -> int:
    """Open the first cells, as far as they belong to this step. Returns how many."""
    table, facts, count = view.player.table, view.facts, 0
    while count < len(to_open) and to_open[count] >> 32 == step:
        cell = to_open[count] & NEVER
        count += 1
        if is_undecided(table, cell):
            decide(table, cell)
        facts[_IS_COVERED, cell] = False
        for other in table.neighbours[cell]:
            facts[_COVERED_AROUND, other] -= 1
            facts[_IS_WATCHED, other] |= facts[_NUMBER, cell] >= 0
        if facts[_NUMBER, cell] >= 0:
            table.kind[cell] = CLUE
        enqueue(table, ONE_CLUE, cell, is_live(table, cell))
    for key in to_open[:count]:
        _mark_plain_mines(view, key & NEVER)
        for clue in table.neighbours[key & NEVER]:
            _mark_plain_mines(view, clue)
    return count


@inlined
def _mark_plain_mines(view: View, clue: int) -> None:
    table, facts = view.player.table, view.facts
    if table.kind[clue] == CLUE and facts[_NUMBER, clue] == facts[_COVERED_AROUND, clue]:
        for cell in table.neighbours[clue]:
            if facts[_IS_COVERED, cell] and not facts[_IS_PLAIN, cell]:
                facts[_IS_PLAIN, cell] = True
                for other in table.neighbours[cell]:
                    facts[_PLAIN_AROUND, other] += 1


@inlined
def _is_easy(view: View) -> bool:
    """Whether the plain mines are all that some clue has, or all that the total has."""
    table, facts = view.player.table, view.facts
    is_easy, is_all_plain = False, view.mines != UNSET
    for cell in range(len(table.kind) - 1):
        number = facts[_NUMBER, cell]
        has_its_mines = (table.kind[cell] == CLUE) & (number == facts[_PLAIN_AROUND, cell])
        is_easy |= has_its_mines & (number < facts[_COVERED_AROUND, cell])
        is_all_plain &= facts[_IS_MINE, cell] == facts[_IS_PLAIN, cell]
    return is_easy | is_all_plain


@inlined
def _hardest_mine(view: View) -> int:
    """One who comes to the position fresh must prove the known mines again.

    Most are plain by now, so they seldom add to its depth, and a search is seldom needed.
    """
    hardest = 0
    for cell in range(len(view.shape.bits)):
        hardest = max(hardest, view.facts[_PROOF_DEPTH, cell] * (1 - view.facts[_IS_PLAIN, cell]))
    return int(hardest)


@kernel
def _depth_of_hint(view: View) -> int:
    engine, facts, cells = view.shape.engine, view.facts, len(view.shape.bits)
    top, depth = engine.top, 0
    faces, layout = empty(engine, cells, np.int8), empty(engine, cells, np.int8)
    for cell in range(cells):
        faces[cell] = COVERED if facts[_IS_COVERED, cell] else facts[_NUMBER, cell]
        layout[cell] = IS_MINE if facts[_IS_MINE, cell] else IS_SAFE
    position = new(engine, Position(view.shape, faces, view.mines, False, faces, layout))
    find_hint(set_up_play(position), address_of(view.told), IGNORE_FLAGS, False, NO_CELL)
    moves = array_at(view.told[0].steps, view.told[0].step_count, STEP)
    for at in range(len(moves)):
        depth = max(depth, _size_of(moves, at))
    engine.top = top
    return depth


@inlined
def _prove_all(
    view: View,
    opened_at: NDArray[np.int32],
    proved_at: NDArray[np.int32],
    undecided: int,
    step: int,
) -> int:
    """Play on, and note what was proved since so many cells were undecided. Returns that count."""
    table = view.player.table
    table.counters[STEPS] = 0
    apply_rules(table)
    if not _search_again(view, opened_at, step):
        table.counters[EPOCH] += 1
        table.counters[SWEPT] = 0
        play_to_the_end(view.shape, view.player)
    spend(view.shape.engine, table.counters[STEPS])
    for cell in table.decided[undecided_count(table) : undecided]:
        proved_at[cell] = min(proved_at[cell], step)
    if not table.counters[SAFE_LEFT] and view.mines != UNSET:
        for cell in range(len(proved_at)):  # Play ends here, but the total shows what the rest are.
            if table.kind[cell] == MINE:
                proved_at[cell] = min(proved_at[cell], step)
    return undecided_count(table)


@kernel
def _search_again(view: View, opened_at: NDArray[np.int32], step: int) -> bool:
    """Decide the cells whose witnesses have ended, and that have no other.

    False if the total or a longer search may prove more.
    """
    table, search, budget = view.player.table, view.player.search, view.player.budget
    interior = interior_mines = 0
    largest = 1
    for cell in range(len(opened_at)):
        if not is_undecided(table, cell):
            continue
        if not view.facts[_IS_WATCHED, cell]:
            interior, interior_mines = interior + 1, interior_mines + (table.kind[cell] == MINE)
            continue
        if view.witness_ends[cell] <= step:
            table.counters[EPOCH] += 1  # So that it marks this witness's cells alone.
            found = find_witness(table, search, cell, -ANY_CHANGE, ANY_CHANGE, 0, budget)
            if found == OUT_OF_BUDGET or table.counters[STEPS] >= STEPS_PER_CALL:
                return False
            if found == NO_WITNESS:
                decide(table, cell)
                continue
            _keep_witness(view, opened_at)
        largest = max(largest, view.witness_sizes[cell])
    # The interior can then make up for any witness's change in the count.
    return bool(view.mines == UNSET or min(interior - interior_mines, interior_mines) >= largest)


@inlined
def _keep_witness(view: View, opened_at: NDArray[np.int32]) -> None:
    """Note how long the last witness holds. Its cells are among those on the search's trail."""
    table, search, facts = view.player.table, view.player.search, view.facts
    flipped, count, at, end = search.frontier, 0, 0, NEVER
    while search.trail[at] != NO_CELL:
        cell, search.trail[at] = search.trail[at], NO_CELL
        at += 1
        if search.cleared_in[cell] == table.counters[EPOCH]:
            search.cleared_in[cell], flipped[count] = 0, cell
            count, end = count + 1, min(end, opened_at[cell])
            for other in table.neighbours[cell]:
                facts[_GAIN, other] += 1 if table.kind[cell] == SAFE else -1
    for cell in flipped[:count]:
        for other in table.neighbours[cell]:
            if facts[_GAIN, other] and other < len(opened_at) and facts[_NUMBER, other] >= 0:
                end = min(end, opened_at[other])
            facts[_GAIN, other] = 0
    for cell in flipped[:count]:
        if end > view.witness_ends[cell]:
            view.witness_ends[cell], view.witness_sizes[cell] = end, abs(search.change[cell])


@entry_point
def show_positions(
    labels: Labels,
    views: Matrix[np.uint8],
    cells: Matrix[np.int32],
    ends: Matrix[np.int32],
    scratch: NDArray[np.uint64],
) -> None:
    """Fill in a view for each position that was found, and list the covered cells that are proved.

    Rows SAFE and MINE of `cells` take the lists, end to end, and need room for one cell more. Each
    list runs from its position's place in `ends` to the next. `scratch` has a zero byte a cell.
    """
    safe_cells, mine_cells, safe, mines = cells[SAFE], cells[MINE], 0, 0
    is_listed = array_at(address_of(scratch), views.shape[1], np.uint8)
    for at in range(len(labels.found)):
        board, step = labels.found[at, BOARD_OF], labels.found[at, STEP_OF]
        symbols, view = labels.symbols[board], views[at]
        opened_at, proved_at = labels.opened_at[board], labels.proved_at[board]
        for cell in range(len(view)):
            symbol = symbols[cell]
            view[cell] = symbol if opened_at[cell] <= step else _COVERED_SYMBOL
        for cell in range(len(view)):
            is_listed[cell] = (proved_at[cell] <= step) & (step < opened_at[cell])
        for eighth in range(len(scratch)):  # Most cells are in neither list.
            word = scratch[eighth]
            while word:
                listed = 8 * eighth + lowest_bit(word) // 8
                is_mine = symbols[listed] == _COVERED_SYMBOL
                safe_cells[safe] = mine_cells[mines] = listed
                safe, mines = safe + (not is_mine), mines + is_mine
                word &= word - np.uint64(1)
        ends[SAFE, at + 1], ends[MINE, at + 1] = safe, mines
