"""The calls on many packed boards at once, which only Python has.

They trust their arrays. Each counts the boards that it has finished in the engine's `done`, so that
a host which stops one can go on from the next.
"""

import numpy as np

from noguess.engine.arrays import Givens, Layouts, copy
from noguess.engine.board import read_rules
from noguess.engine.calls.generate import hand_back, order_for
from noguess.engine.counting.settling import count_or_give_up
from noguess.engine.generating.makers import make_boards, walk_from
from noguess.engine.interface import EFFORTS, NO, OK, RATINGS, RUNGS, VERDICTS, Engine
from noguess.engine.marks import exported, inlined
from noguess.engine.memory import address_of, array_at, record_at
from noguess.engine.native.blocks import Address
from noguess.engine.player import judge
from noguess.engine.rating.assessing import (
    Examiner,
    find_effort,
    measure_layout,
    new_examiner,
    rate_play,
)
from noguess.engine.rating.effort import EFFORT, EVERY_STEP
from noguess.engine.rating.rater import lowest_rung
from noguess.engine.rating.scores import SCORES
from noguess.engine.referee import BY_TILES, BY_VECTORS, Referee, new_referee
from noguess.engine.requests.request import read_request
from noguess.engine.shape import Shape
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.vector.undecided import find_undecided
from noguess.engine.workspace import begin_afresh, poll, spend


@inlined
def _layouts_at(shape: Shape, address: int, count: int) -> Layouts:
    return array_at(address, (count, len(shape.cells)), np.uint64)


@exported
def standardise(engine: Engine, request: Address) -> int:
    """As `check`, but it lets a request pass that only no-guess boards cannot meet."""
    return hand_back(read_request(engine, request), request)


@exported
def request_key(engine: Engine, request: Address, key: Address) -> int:
    array_at(key, 1, np.uint64)[0] = order_for(engine, request).maker.sampler.key[0]
    return OK


@exported
def generate_many(
    engine: Engine, request: Address, count: int, layouts: Address, beginnings: Address
) -> int:
    """A board's beginning is its start or, for a puzzle, its packed givens."""
    order = order_for(engine, request)
    shape, starts = order.maker.request.shape, array_at(beginnings, count, np.int32)
    made, givens = _layouts_at(shape, layouts, count), _layouts_at(shape, beginnings, count)
    make_boards(order.maker, order.maker.request.asked.index, made, starts, givens)
    engine.maker = address_of(order)
    return OK


@exported
def walk_many(
    engine: Engine, request: Address, count: int, layouts: Address, starts: Address, keys: Address
) -> int:
    """Walk on from boards that meet the request, each by the random stream of its own key."""
    maker = order_for(engine, request).maker
    walked = _layouts_at(maker.request.shape, layouts, count)
    for at in range(count):
        copy(walked[at], maker.layout, walked.shape[1])
        start = array_at(starts, count, np.int32)[at : at + 1]
        key = array_at(keys, count, np.uint64)[at]
        walk_from(maker, start, key, maker.request.asked.proposals)
        copy(maker.layout, walked[at], walked.shape[1])
        engine.done += 1
    return OK


@exported
def judge_many(
    engine: Engine,
    rules: Address,
    wanted: int,
    count: int,
    layouts: Address,
    givens: Address,
    most_givens: int,
    results: Address,
) -> int:
    board = read_rules(engine, rules)
    shape, referee, examiner = board.shape, record_at(0, Referee), record_at(0, Examiner)
    if wanted == VERDICTS:
        referee = new_referee(shape, board.layout, board.tells_total, board.paper)
    else:
        examiner = new_examiner(board)
    beginnings = array_at(givens, (count, most_givens), np.int32)
    rows = array_at(results, (count, SCORES), np.int32)
    for at, layout in enumerate(_layouts_at(shape, layouts, count)):
        copy(layout, board.layout, len(layout))
        steps = 0
        if wanted == VERDICTS:
            array_at(results, count, np.uint8)[at], steps = judge(referee, beginnings[at])
        elif wanted == RUNGS:
            array_at(results, count, np.uint8)[at] = _lowest_rung(examiner, beginnings[at])
            steps = len(shape.bits)
        elif wanted == EFFORTS:
            find_effort(examiner.assessor, beginnings[at], EVERY_STEP)
            copy(
                examiner.assessor.scorer.effort,
                array_at(results, (count, EFFORT), np.int64)[at],
                EFFORT,
            )
        else:
            measure_layout(examiner, rows[at])
        if wanted == RATINGS:
            rate_play(examiner, beginnings[at], rows[at])
        engine.done += 1
        spend(engine, steps)
    return OK


@inlined
def _lowest_rung(examiner: Examiner, givens: Givens) -> int:
    """Few large layouts are no-guess, so the table kernel will do for them."""
    if examiner.assessor.referee.kind == BY_TILES:
        return lowest_rung(examiner.assessor.by_table.rater, givens)
    return lowest_rung(examiner.assessor.rater, givens)


@exported
def undecided_in_many(
    engine: Engine,
    rules: Address,
    count: int,
    layouts: Address,
    givens: Address,
    most_givens: int,
    found: Address,
) -> int:
    """Pack the cells that each layout leaves undecided, where the vector kernel can tell."""
    board = read_rules(engine, rules)
    shape = board.shape
    referee = new_referee(board.shape, board.layout, board.tells_total, board.paper)
    rows = array_at(givens, (count, most_givens), np.int32)
    while referee.kind == BY_VECTORS and engine.done < count:
        player, rest = record_at(address_of(referee.quick), VectorPlayer), slice(engine.done, count)
        engine.done += find_undecided(
            player,
            _layouts_at(shape, layouts, count)[rest],
            rows[rest],
            _layouts_at(shape, found, count)[rest],
        )
        poll(engine)
    return OK


@exported
def count_table(
    engine: Engine,
    cells: int,
    most: int,
    neighbours: Address,
    shown: Address,
    mines: int,
    chances: Address,
    layout: Address,
) -> int:
    """Count a view on any table of neighbours, for the SAT ladder. NO if no layout fits."""
    begin_afresh(engine)
    table, view = array_at(neighbours, (cells + 1, most), np.int32), array_at(shown, cells, np.int8)
    found = array_at(chances, cells, np.float64), array_at(layout, cells, np.int8)
    return OK if count_or_give_up(engine, table, view, mines, found[0], found[1]) else NO
