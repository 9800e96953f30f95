"""The calls about a request."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, copy, has_bit
from noguess.engine.calls.opening import board_init
from noguess.engine.generating.makers import Maker, make_boards, new_maker, use_seed
from noguess.engine.generating.methods import choose_method
from noguess.engine.interface import BOARD, OK, PAPER_PUZZLE, REQUEST, Engine
from noguess.engine.marks import entry_point, exported, inlined
from noguess.engine.memory import address_of, array_at, record_at
from noguess.engine.native.blocks import Address
from noguess.engine.numbers import scratch_size, write_numbers
from noguess.engine.requests.impossible import refuse_impossible
from noguess.engine.requests.request import Request, check_numbering, read_request
from noguess.engine.workspace import (
    begin,
    callers_array,
    callers_struct,
    empty,
    matrix,
    new,
    refuse,
    zeros,
)

_WORDS_BUT_NUMBERING: Final = REQUEST.itemsize // 8 - 2  # The seed and the index come last.


class Order(NamedTuple):
    """The last request's set-up, kept because it takes longer than a board; and its last board."""

    maker: Maker
    words: NDArray[np.int64]  # The request as it was given.
    layout: Layouts
    start: NDArray[np.int32]
    givens: Layouts
    scratch: NDArray[np.uint8]


@exported
def check(engine: Engine, address: Address) -> int:
    request = read_request(engine, address)
    refuse_impossible(request)
    return hand_back(request, address)


@exported
def resolve(engine: Engine, address: Address) -> int:
    request = read_request(engine, address)
    choose_method(request)
    return hand_back(request, address)


@inlined
def hand_back(request: Request, address: int) -> int:
    array_at(address, 1, REQUEST)[0] = request.asked
    return OK


@exported
def generate(engine: Engine, address: Address, numbers: Address) -> int:
    order = order_for(engine, address)
    shape = order.maker.request.shape
    cells = callers_array(engine, numbers, len(shape.bits), np.int8, "The numbers")
    make_boards(
        order.maker, order.maker.request.asked.index, order.layout, order.start, order.givens
    )
    write_numbers(shape, order.maker.layout, order.scratch, cells)
    engine.maker, engine.numbers = address_of(order), numbers
    return OK


@entry_point
def order_for(engine: Engine, address: int) -> Order:
    """Begin a call for boards. The call puts the order back in the engine only if it succeeds."""
    begin(engine)
    order: Order = record_at(engine.maker, Order)
    engine.maker = engine.numbers = 0
    given = callers_struct(engine, address, REQUEST, "The request")
    words = array_at(address, _WORDS_BUT_NUMBERING, np.int64)
    is_same = address_of(order) != 0 and not (given.holes or given.edges)  # Those may have changed.
    for at in range(len(words) * is_same):
        is_same &= words[at] == order.words[at]
    if not is_same:
        order = _new_order(read_request(engine, address), words)
    check_numbering(engine, given)
    asked = order.maker.request.asked
    if not is_same or asked.seed != given.seed:
        use_seed(order.maker, given.seed)
    asked.seed, asked.index = given.seed, given.index
    return order


@inlined
def _new_order(request: Request, words: NDArray[np.int64]) -> Order:
    choose_method(request)
    shape, engine = request.shape, request.shape.engine
    order = Order(
        new_maker(request),
        empty(engine, len(words), np.int64),
        layout=matrix(engine, 1, len(shape.cells), np.uint64, False),
        start=empty(engine, 1, np.int32),
        givens=matrix(engine, 1, len(shape.cells), np.uint64, False),
        scratch=zeros(engine, scratch_size(shape.width, shape.height), np.uint8),
    )
    placed = new(engine, order)
    copy(words, placed.words, len(words))
    return placed


@exported
def describe(engine: Engine, address: Address, givens: Address) -> int:
    begin(engine)
    if not (engine.maker and engine.numbers):
        refuse(engine, "There is no board to describe. Call this straight after noguess_generate.")
    order: Order = record_at(engine.maker, Order)
    shape, asked = order.maker.request.shape, order.maker.request.asked
    callers_array(engine, address, 1, BOARD, "The board")
    board_init(address, shape.width, shape.height, engine.numbers)
    board = array_at(address, 1, BOARD)[0]
    board.lattice, board.holes = asked.lattice, asked.holes
    board.edges, board.edge_count = asked.edges, asked.edge_count
    if asked.puzzle:
        is_given = callers_array(engine, givens, len(shape.bits), np.uint8, "A puzzle's givens")
        for cell, bit in enumerate(shape.bits):
            is_given[cell] = has_bit(order.givens[0], bit)
        board.givens = givens
        board.paper = asked.puzzle == PAPER_PUZZLE
        board.tells_total = not asked.no_total
    else:
        board.start_row, board.start_column = divmod(np.int64(order.start[0]), shape.width)
    return OK
