"""What a caller asks for, checked and put in one standard form."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.interface import (
    AT_CELL,
    AUTO,
    FIRST_CLICKS,
    MAX_INDEX,
    MAX_SEED,
    METHODS,
    NEVER,
    OPENING_CLICK,
    PATTERNS,
    PRUNE,
    PUZZLES,
    REQUEST,
    SAFE_CLICK,
    START_RULES,
    UNSET,
    UNVERIFIED,
    WALK,
    Engine,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.measures import DIFFICULTY, MOSTS, NOUNS, WORDS
from noguess.engine.memory import address_of, array_at
from noguess.engine.messages import say
from noguess.engine.shape import (
    Shape,
    cell_count,
    count_neighbours,
    is_hole,
    read_shape,
    read_start,
    say_spec,
)
from noguess.engine.workspace import begin_afresh, callers_struct, empty, new, refuse

Asked = Annotated[Any, REQUEST, 0]


class Request(NamedTuple):
    shape: Shape
    asked: Asked  # A copy, in standard form.
    starts: NDArray[np.int32]  # The cell numbers of those asked for that leave room for the mines.
    cleared: Matrix[np.int32]  # For each cell, the neighbours kept clear if it is the start.


@inlined
def is_set(asked: Asked, measure: int) -> bool:
    return bool(asked.ranges[measure, 0] != UNSET)


@kernel
def needs_rating(asked: Asked) -> bool:
    """Whether a layout must be measured, and not only verified, to see if it passes."""
    found = asked.patterns != 0
    for measure in range(len(WORDS)):
        found |= is_set(asked, measure)
    return bool(found)


@inlined
def has_filters(asked: Asked) -> bool:
    return needs_rating(asked) or bool(asked.no_total or asked.every_opening or asked.puzzle)


@entry_point
def read_request(engine: Engine, address: int) -> Request:
    """Begin a call about a request."""
    begin_afresh(engine)
    given = callers_struct(engine, address, REQUEST, "The request")
    shape, copies = read_shape(engine, address), empty(engine, 1, REQUEST)
    copies[0] = given
    asked = copies[0]
    _check_codes(engine, asked)
    check_numbering(engine, asked)
    for measure in range(len(asked.ranges)):
        _close_range(engine, measure, asked.ranges[measure])
    if asked.puzzle:
        _check_puzzle(engine, asked)
    elif asked.method == PRUNE:
        refuse(engine, "Only a puzzle is made by pruning. Ask for one, or for another method.")
    if asked.start_rule != AT_CELL and not asked.start_row == asked.start_column == UNSET:
        refuse(engine, "The start_rule chooses the start, so leave its row and column unset.")
    if asked.proposals != UNSET and asked.method not in (AUTO, WALK):
        say(engine, "Only a walk makes proposals, and the method is '")
        say(engine, METHODS[asked.method])
        refuse(engine, "'.")
    asked.method = WALK if asked.proposals != UNSET else asked.method
    if asked.method == UNVERIFIED and has_filters(asked):
        refuse(engine, "Ordinary mines are placed at random, so there is no filter to ask for.")

    cleared = shape.neighbours
    if asked.puzzle or asked.first_click == SAFE_CLICK:
        cleared = array_at(address_of(cleared), (len(cleared), 0), np.int32)
    return new(engine, Request(shape, asked, _list_starts(shape, asked, cleared), cleared))


@inlined
def _check_codes(engine: Engine, asked: Asked) -> None:
    _check_range(engine, "The mines", asked.mines, NEVER)
    _check_range(engine, "The start_rule", asked.start_rule, len(START_RULES) - 1)
    _check_range(engine, "The first_click", asked.first_click, len(FIRST_CLICKS) - 1)
    _check_range(engine, "The method", asked.method, len(METHODS) - 1)
    _check_range(engine, "The puzzle", asked.puzzle, len(PUZZLES) - 1)
    _check_range(engine, "The patterns", asked.patterns, (1 << len(PATTERNS)) - 1)
    if asked.proposals != UNSET:
        _check_range(engine, "The proposals", asked.proposals, MAX_INDEX)


@entry_point
def check_numbering(engine: Engine, asked: Asked) -> None:
    _check_range(engine, "The seed", asked.seed, MAX_SEED)
    _check_range(engine, "The index", asked.index, MAX_INDEX)


@kernel
def _check_range(engine: Engine, name: str, value: int, most: int) -> None:
    if not 0 <= value <= most:
        say(engine, name)
        refuse(engine, " must be a whole number from 0 to {}, not {}.", most, value)


@kernel
def _close_range(engine: Engine, measure: int, ends: NDArray[np.int64]) -> None:
    """Put numbers in place of an open end."""
    if ends[0] == ends[1] == UNSET:
        return
    if measure >= len(WORDS):
        refuse(engine, "There is no measure {}. Leave its range unset.", measure)
    most = MOSTS[measure]
    low, high = 0 if ends[0] == UNSET else ends[0], most if ends[1] == UNSET else ends[1]
    if not 0 <= low <= high or (measure == DIFFICULTY and high > most):
        say(engine, "No ")
        say(engine, NOUNS[measure])
        refuse(engine, " is both at least {} and at most {}.", low, high if high < low else most)
    ends[0], ends[1] = low, min(high, max(low, most))


@inlined
def _check_puzzle(engine: Engine, asked: Asked) -> None:
    """Refuse the options that make no sense for one."""
    if asked.every_opening:
        refuse(
            engine,
            "A puzzle begins from its givens, and not from a click on an opening. "
            "Ask for a puzzle or for every opening, not both.",
        )
    has_start = (
        asked.start_rule != AT_CELL or asked.start_row != UNSET or asked.start_column != UNSET
    )
    if has_start or asked.first_click != OPENING_CLICK:
        refuse(
            engine,
            "A puzzle begins from the givens that are found for it, so it has no start and "
            "no first click. Leave those options out.",
        )
    if asked.method not in (AUTO, PRUNE) or asked.proposals != UNSET:
        refuse(
            engine,
            "A puzzle is made by pruning the givens of a random layout. reject, repair and walk "
            "look for a layout that suits a first click, so leave out the method and proposals.",
        )
    asked.method = PRUNE


@kernel
def _list_starts(shape: Shape, asked: Asked, cleared: Matrix[np.int32]) -> NDArray[np.int32]:
    cells = range(len(shape.bits))
    if asked.start_rule == AT_CELL and not asked.puzzle:
        if asked.start_row == asked.start_column == UNSET:
            asked.start_row, asked.start_column = divmod(_centre(shape), shape.width)
        start = read_start(shape, asked.start_row, asked.start_column)
        cells = range(start, start + 1)
    starts, count, most = empty(shape.engine, len(cells), np.int32), 0, 0
    for cell in cells:
        if not is_hole(shape, cell):
            room = cell_count(shape) - 1 - count_neighbours(cleared, cell)
            starts[count], most = cell, max(most, room)
            count += room >= asked.mines
    if not count:
        _refuse_crowding(shape, asked, most)
    return starts[:count]


@inlined
def _centre(shape: Shape) -> int:
    """The middle cell or, if that is a hole, the first of those nearest to it."""
    row, column = shape.height // 2, shape.width // 2
    nearest, least = row * shape.width + column, 1 << 62
    for cell in range(len(shape.bits) * is_hole(shape, nearest)):
        down, across = cell // shape.width - row, cell % shape.width - column
        if not is_hole(shape, cell) and down * down + across * across < least:
            nearest, least = cell, down * down + across * across
    return nearest


@inlined
def _refuse_crowding(shape: Shape, asked: Asked, most: int) -> None:
    engine = shape.engine
    say(engine, "Too many mines for ")
    say_spec(shape, asked.mines)
    if asked.puzzle:
        refuse(engine, ": with one cell safe, at most {} fit.", most)
    say(engine, ": with the start")
    if asked.start_rule == AT_CELL:
        say(engine, " at {},{}", asked.start_row, asked.start_column)
    if asked.first_click == SAFE_CLICK:
        refuse(engine, " clear, at most {} fit.", most)
    say(engine, " and its neighbours clear, at most {} fit.", most)
    is_loose = asked.mines < cell_count(shape)
    refuse(
        engine,
        " With the first click only 'safe', {} do." if is_loose else "",
        cell_count(shape) - 1,
    )
