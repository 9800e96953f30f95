"""Positions that could be tasks of one kind and depth. `engine.tasks` says how most are found."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.batches import judge_many
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import COVERED, RATINGS, UNPROVED, UNSET
from noguess.engine.rating.scores import DEPTH
from noguess.engine.table.state import MINE, SAFE
from noguess.engine.tasks.habits import HABITS, score_habits
from noguess.engine.tasks.scattering import Scattered, scatter_clues
from noguess.explaining.found import ways_to_goals
from noguess.generation.unique import hashes_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packed import PackedBoards
from noguess.model.packing import pack, unpack
from noguess.model.shape import Mask
from noguess.questions.kinds import MINES, SAFE_CELL, SOLVE
from noguess.rating.table import empty_table

_Rows = tuple[NDArray[np.intp], NDArray[np.int8], Mask]  # Each one's board, faces and key.

# A habit is held to this percentage of luck. Asking for 100 only favours the smallest keys, which
# lowers luck as much as the habits.
_PAR = 130
# By depth, how many candidates a board may give. The deepest mines are too rare to seek twice.
_ROOM = {SAFE_CELL: (6, 3, 8, 4, 3), MINES: (2, 2, 2, 2, 1)}


class Candidates(NamedTuple):
    """Each array has a row for each position, and those of one board are together."""

    boards: NDArray[np.int64]  # Its board's index.
    faces: NDArray[np.int8]
    layouts: Mask
    keys: Mask  # The cells that can be proved safe, or else the mines that can be proved.
    leads: NDArray[np.int32]  # Of each habit and fixed cell, at naming a cell of the key.

    def taking(self, some: Any) -> "Candidates":
        return Candidates(*[values[some] for values in self])

    def followed_by(self, others: "Candidates") -> "Candidates":
        pairs: Any = zip(self, others, strict=True)
        return Candidates(*[np.concatenate(pair) for pair in pairs])


def candidates_in(
    boards: PackedBoards, kind: str, depth: int, mines: int | None, deadline: Deadline
) -> Candidates:
    """What a board gives does not depend on the others that come with it."""
    shape = boards.shape
    places, faces, keys = (
        _puzzles(boards, depth, deadline)
        if kind == SOLVE
        else _scattered(boards, kind, depth, mines, deadline)
    )
    leads = np.empty((len(places), 2 * HABITS + shape.size), np.int32)
    stands_out = np.empty(len(places), bool)
    with engine_for(shape, deadline) as engine:
        engine.call(score_habits, structs.of_game(shape), faces, keys, _PAR, leads, stands_out)
    # A task that luck would mostly answer measures little.
    is_easy = 2 * keys.sum(axis=1) > (faces == COVERED).sum(axis=1)
    layouts = unpack(shape, boards.words[places]).reshape(faces.shape)
    found = Candidates(boards.index_array[places], faces, layouts, keys, leads)
    found = found.taking(~(is_easy if kind == SAFE_CELL else stands_out))
    if kind == MINES and depth == 1 and len(found.boards):  # Most of these have deeper mines too.
        depths, _ = ways_to_goals(shape, mines, *found[1:4], depth, deadline)
        return found.taking(depths == depth)
    return found


def _scattered(
    boards: PackedBoards, kind: str, depth: int, mines: int | None, deadline: Deadline
) -> _Rows:
    shape, seeds = boards.shape, hashes_of(boards.words, boards.starts)
    sought, room = SAFE if kind == SAFE_CELL else MINE, _ROOM[kind][depth - 1]
    size = room * len(boards), shape.size
    found = Scattered(np.zeros(size[0], bool), np.empty(size, np.int8), np.empty(size, np.int8))
    rules, total = structs.of_game(shape), UNSET if mines is None else mines
    with engine_for(shape, deadline) as engine:
        engine.call(scatter_clues, rules, total, boards.words, seeds, sought, depth, found)
    rows = np.flatnonzero(found.is_filled)
    return rows // room, np.maximum(found.faces[rows], COVERED), found.keys[rows] != UNPROVED


def _puzzles(boards: PackedBoards, depth: int, deadline: Deadline) -> _Rows:
    """These are of depth 2 at most, with no given to spare. With one fewer, some are deeper."""
    shape, places = boards.shape, np.arange(len(boards))
    if depth > 2:
        places, rows, columns = np.nonzero(boards.is_given)
        is_given = boards.is_given[places]
        is_given[np.arange(len(places)), rows, columns] = False
        boards = replace(boards[places], givens=pack(shape, is_given))
    if judge_many(boards, RATINGS, table := empty_table(len(boards)), deadline):
        raise GaveUpError
    # Those of one board are shuffled, or the given that is dropped would tend to be near the top.
    order = np.lexsort((hashes_of(boards.words, boards.beginnings), places))
    order = order[table[order, DEPTH] == depth]
    layouts, is_given = unpack(shape, boards.words[order]), boards.is_given[order]
    numbers = np.array(list(map(shape.count_around, layouts)), np.int8).reshape(layouts.shape)
    faces = np.where(is_given, numbers, np.int8(COVERED))
    return places[order], faces.reshape(-1, shape.size), layouts.reshape(-1, shape.size)
