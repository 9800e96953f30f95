"""The calls that set up an engine and its structs, and that say why another call failed."""

from typing import Any, Final

import numpy as np

from noguess.engine.arrays import fill
from noguess.engine.frames import best_instructions
from noguess.engine.interface import (
    BOARD,
    ENGINE,
    MAX_CELLS,
    MAX_NEIGHBOURS,
    NEVER,
    OK,
    POSITION,
    REQUEST,
    UNSET,
    Engine,
)
from noguess.engine.marks import exported, inlined
from noguess.engine.memory import address_of, array_at, bytes_in
from noguess.engine.native.blocks import Address
from noguess.engine.tiled.tiles import SIDE

_NO_ENGINE: Final = np.frombuffer(
    b"There is no engine. Give noguess_open memory of noguess_workspace_size.\0", np.uint8
)
_PROBLEM_AT: Final = 8  # Just after the tag.

# `tests/c/test_workspace.py` measures these. The greediest call is a hint that has to count, at
# about 490 bytes a cell. What is left over lets counting hold a more tangled frontier.
_FIXED_BYTES: Final = 400_000
_BYTES_PER_CELL: Final = 600
_BYTES_PER_NODE: Final = 4 * MAX_NEIGHBOURS  # A row may be a graph, with longer neighbour lists.


@exported
def workspace_size(width: int, height: int) -> Address:
    """It never falls as a side grows, so an engine for one board serves every smaller one.

    Python's library has larger frames than C's, and its binding adds the room for those.
    """
    cells, side = width * height, max(width, height)
    if width < 1 or height < 1 or cells > MAX_CELLS:
        return 0
    # A rating has two players, and each keeps three sets for every cell. In tiles, each of those
    # players is two, with all of a tile's cells.
    set_bytes = (16 if height <= 16 and width <= SIDE else SIDE) * SIDE // 8
    sets = 2 * 3 * (cells if side <= SIDE else 2 * SIDE * SIDE)
    return _FIXED_BYTES + _BYTES_PER_CELL * cells + _BYTES_PER_NODE * side + set_bytes * sets


@exported
def open_(memory: Address, size: Address) -> Address:
    address = (memory + 63) // 64 * 64
    bottom = (address + bytes_in(ENGINE) + 63) // 64 * 64
    if not memory or size < bottom - memory:
        return 0
    fill(array_at(address, bytes_in(ENGINE), np.uint8), 0)
    engine = array_at(address, 1, ENGINE)[0]
    engine.tag, engine.bottom, engine.end = best_instructions(), bottom, memory + size
    engine.uses_vectors = True
    engine.vector_budget = 300_000  # Nodes for one layout.
    engine.table_budget = 100_000  # Steps for one search.
    engine.counting_budget = NEVER  # Entries for one count, before SAT or a split into cases.
    return address


@exported
def message(engine: Address) -> Address:
    return address_of(array_at(engine, 1, ENGINE)[0].text) if engine else address_of(_NO_ENGINE)


@exported
def last_problem(engine: Address) -> Address:
    return engine + _PROBLEM_AT if engine else 0


@exported
def set_stop(engine: Engine, stop: Address, context: Address) -> int:
    engine.stop, engine.context = stop, context
    return OK


@exported
def init(value: Address, size: Address) -> None:
    if value and size >= 4:
        fill(array_at(value, size, np.uint8), 0)
        array_at(value, 1, np.int32)[0] = size


@inlined
def _new_grid(address: int, dtype: Any, width: int, height: int) -> Any:
    init(address, bytes_in(dtype))
    struct = array_at(address, 1, dtype)[0]
    struct.width, struct.height = width, height
    return struct


@exported
def request_init(address: Address, width: int, height: int, mines: int) -> None:
    if address:
        request = _new_grid(address, REQUEST, width, height)
        request.mines = mines
        request.start_row = request.start_column = request.proposals = UNSET
        for measure in range(len(request.ranges)):
            request.ranges[measure, 0] = request.ranges[measure, 1] = UNSET


@exported
def board_init(address: Address, width: int, height: int, numbers: Address) -> None:
    if address:
        board = _new_grid(address, BOARD, width, height)
        board.numbers, board.tells_total = numbers, True
        board.start_row = board.start_column = UNSET


@exported
def position_init(address: Address, width: int, height: int, mines: int, view: Address) -> None:
    if address:
        position = _new_grid(address, POSITION, width, height)
        position.mines, position["view"] = mines, view
