"""The calls about a board."""

import numpy as np

from noguess.engine.arrays import copy, fill
from noguess.engine.board import has_beginning, read_board, read_givens
from noguess.engine.calls.opening import init
from noguess.engine.interface import EASIEST_START, FIRST_START, NO, OK, RATING, UNSET, Engine
from noguess.engine.marks import exported
from noguess.engine.memory import address_of, array_at, bytes_in
from noguess.engine.native.blocks import Address
from noguess.engine.player import judge
from noguess.engine.players import new_table_player
from noguess.engine.rating import effort
from noguess.engine.rating.assessing import (
    find_easiest,
    find_effort,
    measure_layout,
    new_examiner,
    rate_play,
)
from noguess.engine.rating.effort import EVERY_STEP
from noguess.engine.rating.scores import (
    BBBV,
    DEPTH,
    HARD_STALLS,
    ISLANDS,
    LEAST_DEPTHS,
    NEEDS_TOTAL,
    OPENINGS,
    SCORES,
    STALLS,
    STATUS,
    ZINI,
)
from noguess.engine.referee import BY_VECTORS, new_referee, play_further
from noguess.engine.starts import find_starts, new_start_finder
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED
from noguess.engine.steps.explain import explain_board
from noguess.engine.table import state
from noguess.engine.table.play import lay_mines
from noguess.engine.table.state import is_undecided
from noguess.engine.workspace import callers_struct, empty, optional_array, refuse, zeros


@exported
def verify(engine: Engine, address: Address, undecided: Address) -> int:
    board = read_board(engine, address)
    shape, givens = board.shape, read_givens(board)
    referee = new_referee(shape, board.layout, board.tells_total, board.paper)
    if not undecided:
        return OK if judge(referee, givens)[0] == NO_GUESS else NO
    is_left = array_at(undecided, len(shape.bits), np.uint8)
    # Only the table kernel says where it got stuck, but most boards that are verified do not.
    if referee.kind == BY_VECTORS and judge(referee.quick, givens)[0] == NO_GUESS:
        fill(is_left, 0)
        return OK
    player, status = referee.by_table, PAUSED
    lay_mines(player)
    state.begin(player.table, givens)
    while True:
        for cell in range(len(is_left)):  # Each time, since the host may stop the next share.
            is_left[cell] = status != NO_GUESS and is_undecided(player.table, cell)
        if status in (NO_GUESS, NEEDS_GUESS):
            return OK if status == NO_GUESS else NO
        status = play_further(shape, player, status)


@exported
def find_start(
    engine: Engine, address: Address, which: int, undecided: Address, works: Address
) -> int:
    board = read_board(engine, address)
    shape, cells = board.shape, len(board.shape.bits)
    if board.paper:
        refuse(engine, "On paper the givens are all the clues, so there is no start to choose.")
    if which not in (FIRST_START, EASIEST_START):
        refuse(engine, "There is no way {} to choose a start.", which)
    board.given.givens = 0
    found = array_at(works or address_of(empty(engine, cells, np.bool_)), cells, np.bool_)
    top = engine.top
    player = new_table_player(shape, board.layout, engine.table_budget, board.tells_total, False)
    finder = new_start_finder(shape, player, found)
    finds_all = works != 0 or which == EASIEST_START
    if not find_starts(finder, board.given, optional_array(undecided, cells, np.uint8), finds_all):
        return NO
    if which == EASIEST_START:
        engine.top = top
        board.given.start_row, board.given.start_column = divmod(
            find_easiest(new_examiner(board), found), shape.width
        )
    return OK


@exported
def rate(engine: Engine, address: Address, result: Address) -> int:
    board = read_board(engine, address)
    rating = callers_struct(engine, result, RATING, "The rating")
    init(result, bytes_in(RATING))
    rating.difficulty = rating.score = UNSET
    examiner, scores = new_examiner(board), zeros(engine, SCORES, np.int32)
    measure_layout(examiner, scores)
    rating.bbbv, rating.zini = scores[BBBV], scores[ZINI]
    rating.openings, rating.islands = scores[OPENINGS], scores[ISLANDS]
    if not has_beginning(board):
        return NO
    givens = read_givens(board)
    rate_play(examiner, givens, scores)
    if scores[STATUS] != NO_GUESS:
        return NO
    rating.depth, rating.needs_total = scores[DEPTH], scores[NEEDS_TOTAL]
    rating.stalls, rating.hard_stalls = scores[STALLS], scores[HARD_STALLS]
    while LEAST_DEPTHS[rating.difficulty + 1] <= rating.depth:
        rating.difficulty += 1
    find_effort(examiner.assessor, givens, EVERY_STEP)
    found = examiner.assessor.scorer.effort
    copy(found, rating.patterns, len(rating.patterns))
    rating.score = found[effort.SCORE]
    return OK


@exported
def explain(engine: Engine, address: Address, steps: Address) -> int:
    return OK if explain_board(read_board(engine, address), steps) else NO
