"""Reading typed grids, by one rule: every line and every symbol is accounted for.

A *reading* is a grid from `grids` with a legend from `legends`. We keep those that the numbers and
the total allow. If they give different answers, the user must choose:

    . 1 -     As a board, this has no mines, so its numbers are wrong. As a position, one of . and -
    . 1 -     is covered and the other is a zero. With one mine, both fit.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from noguess.engine.interface import MAX_CELLS
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import CellError, GaveUpError, InputError, WrongNumberError, brief
from noguess.model.wording import listed
from noguess.notation import header, legends, symbols
from noguess.notation.blocks import MOST_CELLS_TYPED, Block, blocks_in
from noguess.notation.content import Found, Legend, LineError, ReadOptions, View, noting
from noguess.notation.grids import Grid, agrees, grids_in
from noguess.notation.legends import BOARD_CELLS, POSITION_CELLS
from noguess.notation.lines import Line, is_fence
from noguess.notation.records import content_of
from noguess.notation.symbols import BLANK, DIGITS

_CELLS_READ_TOGETHER = 100_000  # So far ahead, a file's other boards can settle a doubt.

Record = Mapping[str, Any]


class Reading(NamedTuple):
    content: Board | View | InputError
    legend: Legend  # All that was guessed.
    rank: tuple[int, bool] = (0, False)  # The grid's, and whether two symbols mean the same.
    is_rival: bool = False  # It can cast doubt on another, but is never taken unasked.


def read_lines(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    return read_blocks(blocks_in(lines, options.legend), options)


def read_blocks(blocks: Iterable[Block], options: ReadOptions) -> Iterator[Found]:
    """A file has one reading, so each block is read alone, and then in the light of the rest."""
    settled: dict[str, str] = {}
    for together in _in_groups(blocks):
        alone = [_read(block, options, {}) for block in together]
        sure = [one.legend for one in alone if not isinstance(one.content, InputError)]
        for legend in sorted(sure, key=len, reverse=True):  # More symbols leave less to chance.
            settled = {key: value for key, value in legend.items() if value != "row"} | settled
        for block, reading in zip(together, alone, strict=True):
            if isinstance(reading.content, InputError) or not agrees(reading.legend, settled):
                again = _read(block, options, settled) if settled else reading
                reading = again if again is not reading and _fits(again, options) else reading
            fault = reading.content
            yield Found(fault.line if isinstance(fault, LineError) else block.line, reading.content)


def _in_groups(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    held: list[Block] = []
    cells = 0
    try:
        for block in blocks:
            held.append(block)
            # A program that writes our own header may be waiting for its answer.
            if (cells := cells + block.cells) > _CELLS_READ_TOGETHER or block.header[:2] == "# ":
                yield held
                held, cells = [], 0
    except InputError:  # What came before the fault is still good.
        yield held
        raise
    yield held


def _read(block: Block, options: ReadOptions, settled: Legend) -> Reading:
    try:
        return _read_block(block, options, settled)
    except InputError as error:
        return Reading(error, {})


def _read_block(block: Block, options: ReadOptions, settled: Legend) -> Reading:
    if block.cells > MOST_CELLS_TYPED:
        raise InputError(f"The board has more cells than the limit of {MAX_CELLS:,}.")
    if not block.rows:
        raise InputError(block.fault or "The header has no rows after it.")
    record = header.record_in(block.header)
    record["shape"] = options.shape or record.get("shape")
    if record["shape"] == "graph":  # Its letters are numbers.
        rows = [symbols.without_separators(line.text) for line in block.rows]
        key = "view" if set("".join(rows)) & set("HFS") else "rows"
        return Reading(content_of({**record, key: rows}), {})
    fence = next((line for line in block.rows if line.text[:1] == "~" and is_fence(line)), None)
    if fence and "~" not in options.legend and "height" not in record:
        why = legends.cells_or_margin(brief(fence.text), "a fence", "~", "hole", options.legend)
        raise LineError.at(fence.number, why)
    if record.keys() & {"start", "given"}:
        options = options._replace(wants_position=False)
    try:
        readings: list[Reading] = []
        for grid in grids_in(block.lines(options), options.legend):
            try:
                readings += _readings(grid, record, options, settled)
            except InputError as error:
                readings.append(Reading(error, {}, is_rival=grid.is_rival))
        agreeing = [one for one in readings if agrees(one.legend, settled)]
        reading = _choose(readings if all(one.is_rival for one in agreeing) else agreeing, options)
        if not block.is_list_of_cells() or _fits(reading, options):
            return reading
    except InputError:
        if not block.is_list_of_cells():
            raise
    raise InputError(
        "This looks like a list of cells, which could count from 0 or 1 and put rows or columns "
        "first. Draw it as a grid, with * for a mine and . for the rest."
    )


def _choose(readings: list[Reading], options: ReadOptions) -> Reading:
    """The one that fits. If none does, the likeliest, whose fault the user will hear of."""
    for rank in sorted({reading.rank for reading in readings}) if readings[1:] else ():
        fitting = [one for one in readings if one.rank == rank and _fits(one, options)]
        if not all(one.is_rival for one in fitting):
            answers = {_answer(one, options): one for one in reversed(fitting)}
            if len(answers) > 1:
                raise _ambiguous([*answers.values()][::-1], options.legend)
            return fitting[0]
    taken = [reading for reading in reversed(readings) if not reading.is_rival]
    return max(taken, key=lambda one: not {"covered", "mine"}.isdisjoint(one.legend.values()))


def _answer(reading: Reading, options: ReadOptions) -> object:
    if not isinstance(view := reading.content, View):
        return view
    return view.position if options.mines is None else replace(view.position, mines=None)


def _ambiguous(readings: list[Reading], given: Legend) -> InputError:
    keys = {key for reading in readings for key in reading.legend}
    keys = {key for key in keys if len({reading.legend.get(key) for reading in readings}) > 1}
    chosen = [{key: one.legend[key] for key in keys & one.legend.keys()} for one in readings]
    names = {"top": "the top line", "spacing": "the spacing", BLANK: "the blanks"}
    doubts = listed([names.get(key, key) for key in sorted(keys)], "symbol")
    choices = " or ".join(f"--legend {legends.spelled({**given, **one})}" for one in chosen)
    return InputError(f"There is more than one way to read {doubts} here. Choose with {choices}.")


def _readings(grid: Grid, record: Record, options: ReadOptions, settled: Legend) -> list[Reading]:
    """Those of one grid: as a board or as a position, whichever it is to be."""
    used, record = grid.symbols(), {"mines": grid.mines, **record}
    is_bits = used - {"0", "~"} == {"1"} and not options.legend and options.format != "mask"
    if is_bits and record["mines"] != sum(row.count("1") for row in grid.rows):
        raise InputError(legends.AMBIGUOUS)
    given = legends.known(used, options.legend, "mask" if is_bits else options.format)

    def read(legend: Legend, cells: Legend) -> Iterator[Reading]:
        rivals = legends.rivals(legend, given)
        for way in [] if rivals and grid.is_rival else [legend, *rivals]:
            guesses = {**grid.legend, **{key: way[key] for key in way.keys() - given.keys()}}
            content = _content(grid, record, way, cells, guesses)
            rank = grid.rank, bool(rivals)
            yield Reading(content, guesses, rank, grid.is_rival or way is not legend)

    is_asked = options.wants_position or options.mines is not None
    has_all_symbols = "margin" not in grid.legend.values()
    as_positions = legends.of_positions(used, given, settled, is_asked and has_all_symbols)
    board: Board | InputError | None = None
    if as_board := legends.of_board(used, given):
        if not (boards := list(read(as_board, BOARD_CELLS))):
            return []
        assert not isinstance(boards[0].content, View)
        board = boards[0].content
        if isinstance(board, Board) and legends.is_matrix(used) and not options.legend:
            is_open = np.isin([list(row) for row in grid.rows], [*"Bb", *DIGITS])
            played = View.of_play(board, is_open) if is_open.any() else board
            return [boards[0]._replace(content=played)]
        if not any(_is_position(board, as_board, way, record, options) for way in as_positions):
            return boards
        if boards[1:] and [one.content for one in boards if _fits(one, options)] != [board]:
            board = None  # Two symbols would both be mines, and the numbers do not prove that.
    elif not as_positions:
        raise _unknown(grid, given, options)
    found = [one for legend in as_positions for one in read(legend, POSITION_CELLS)]
    for at, one in enumerate(found):
        if isinstance(one.content, View):
            found[at] = one._replace(content=one.content._replace(board=board))
    return found


def _is_position(
    board: object, as_board: Legend, legend: Legend, record: Record, options: ReadOptions
) -> bool:
    """Whether a grid that has a legend as a board, and another as a position, is the latter."""
    marks = {symbol for symbol in as_board if as_board[symbol] == "mine"}
    is_sound = isinstance(board, Board)
    is_asked = options.wants_position or options.mines is not None
    if record.keys() & {"start", "given"} or (not is_asked and legend.keys() <= DIGITS):
        return False
    if marks == {"F"} and record["mines"] is not None:  # A finished game, as we write it.
        return True
    has_clues = not DIGITS.difference("0").isdisjoint(legend.values())
    doubtful = {mark for mark in marks if mark.upper() in legends.COVERS_AND_FLAGS}
    if is_sound and "start" in as_board.values() and marks and not (doubtful and has_clues):
        return False
    if doubtful == marks or (doubtful and has_clues):
        return not is_sound or options.wants_position or (is_asked and bool(marks))
    if options.wants_position and marks <= set("MmFf"):  # As in a .mine file without its header.
        return True
    covers = {symbol for symbol in legend if legend[symbol] == "covered"}
    shows_play = has_clues and bool(covers - legends.STARS if is_sound else covers)
    return shows_play and (options.wants_position or (is_asked and not is_sound))


def _content(
    grid: Grid, record: Record, legend: Legend, cells: Legend, guesses: Legend
) -> Board | View | InputError:
    """What a grid holds by one legend. `cells` spells each meaning, for a board or a position."""
    table = {symbol: cells[meaning] for symbol, meaning in legend.items()}
    rows = ["".join(map(table.__getitem__, row)) for row in grid.rows]
    record = {**record, "rows" if cells is BOARD_CELLS else "view": rows}
    notable = {key for key in guesses if POSITION_CELLS.get(guesses[key]) != key}
    said = legends.spelled({key: guesses[key] for key in notable if guesses[key] != "row"})
    if cells is BOARD_CELLS and (marks := [key for key in legend if legend[key] == "start"]):
        starts = np.argwhere(np.isin([list(row) for row in grid.rows], marks)).tolist()
        stated = [record.pop("start")] if "start" in record else record.get("given", [])
        starts += [list(cell) for cell in stated if list(cell) not in starts]
        record |= {"given": starts} if starts[1:] or "given" in record else {"start": starts[0]}
    try:
        content = content_of(record)
    except InputError as error:
        if sorted(legend.values()) == ["0", "mine"] and isinstance(error, WrongNumberError):
            error.args = (f"{error} If 0 is any safe cell, add --from mask.",)
        line = grid.lines[error.cell[0]].number if isinstance(error, CellError) else None
        return LineError.at(line, noting(error, said)) if line else noting(error, said)
    return content._replace(legend=said) if isinstance(content, View) else content


def _unknown(grid: Grid, given: Legend, options: ReadOptions) -> InputError:
    """The refusal of a grid that no legend fits. It names all the symbols that need a meaning."""
    used, legend = grid.symbols(), options.legend
    if not (unknown := legends.unknown_in(used, given)):
        mixed = " ".join(sorted(used - DIGITS))
        return InputError(f"No board or position mixes {mixed}. Say what they mean with --legend.")
    row = next(at for at, cells in enumerate(grid.rows) if not set(cells).isdisjoint(unknown))
    column, symbol = next(item for item in enumerate(grid.rows[row]) if item[1] in unknown)
    holders = [line for line, cells in zip(grid.lines, grid.rows, strict=True) if symbol in cells]
    if all(symbols.is_rule(line.text) for line in holders) and set(grid.rows[row]) == {symbol}:
        meaning = "covered" if options.wants_position else "safe"
        why = legends.cells_or_margin(brief(holders[0].text), "a rule", symbol, meaning, legend)
        return LineError.at(holders[0].number, why)
    counts = Counter(chain.from_iterable(grid.rows))
    if symbol.isalpha() and counts[symbol] == 1:  # Letters that name cells, B and F among them.
        unknown += [key for key in used - given.keys() if key.isalpha() and counts[key] == 1]
    names = sorted(set(filter(symbols.is_cell, unknown)))[:52]
    advice = (
        f"Give {listed(names, 'symbol')} a meaning: covered, flag, mine, safe, start, hole or a "
        f"digit, as in --legend {legends.spelled(dict.fromkeys(names, 'covered') | dict(legend))}."
    )
    if "\N{REPLACEMENT CHARACTER}" in symbol:
        advice = "Save the file as UTF-8."
    elif symbol not in names:
        advice = "Write each cell as one character."
    why = f"Cell {row},{column} is {brief(symbol)}, which is no known symbol. {advice}"
    return LineError.at(grid.lines[row].number, why)


def _fits(reading: Reading, options: ReadOptions) -> bool:
    """Whether it makes sense. If it is hard to say whether a layout fits a position, one may."""
    view = reading.content
    if not isinstance(view, View) or (isinstance(view.board, Board) and not options.wants_position):
        return not isinstance(view, InputError)
    from noguess.deduction.analysis import fitting_layout  # Most files need no engine.

    try:
        total = view.position.mines if options.mines is None else options.mines
        with suppress(GaveUpError):
            fitting_layout(replace(view.position, mines=total), Deadline(5))
    except InputError:
        return False
    return True
