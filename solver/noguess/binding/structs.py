"""The library's values as the engine's calls take them, and some of their answers back."""

from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import BOARD, CHECK_FLAGS, FLAG, LATTICES, POSITION, UNSET
from noguess.engine.native.blocks import address_in
from noguess.model.board import Board, givens_of, rules_of
from noguess.model.position import Position, face_table, faces_of
from noguess.model.shape import Shape, shape_of
from noguess.model.starts import GAME, Rules

_VIEW = face_table(FLAG)


class Struct(NamedTuple):
    fields: NDArray[Any]  # It has no axes.
    kept: list[NDArray[Any]]  # What its pointers point to.

    def __call__(self, name: str) -> Any:
        return self.fields[name].tolist()


def struct(dtype: np.dtype[Any], shape: Shape | None = None, **fields: Any) -> Struct:
    """An array stands for its address, and a field that is left out is 0."""
    fields["size"], kept = dtype.itemsize, []
    if shape:
        fields["width"], fields["height"] = shape.width, shape.height
        fields["lattice"] = LATTICES.index(shape.kind)
        if shape.holes:
            fields["holes"] = shape.is_hole
        if shape.graph:
            fields |= {"edges": shape.graph.edges, "edge_count": len(shape.graph.edges)}
    for name, value in fields.items():
        if isinstance(value, np.ndarray):
            kept.append(np.ascontiguousarray(value))
            fields[name] = address_in(kept[-1])
    return Struct(np.array(tuple(map(fields.get, dtype.names or (), repeat(0))), dtype), kept)


def of_rules(shape: Shape, rules: Rules, **fields: Any) -> Struct:
    """A board with no mines, for the calls that take many packed ones."""
    fields = {"start_row": UNSET, "start_column": UNSET, **fields}
    return struct(BOARD, shape, paper=rules.paper, tells_total=rules.tells_total, **fields)


@lru_cache(maxsize=8)
def of_game(shape: Shape) -> Struct:
    """The usual rules. Shared: never write."""
    return of_rules(shape, GAME)


def of_board(board: Board) -> Struct:
    shape, fields = shape_of(board), dict[str, Any](numbers=-board.layout.view(np.int8))
    if board.given is not None:
        fields["givens"] = np.zeros(shape.size, np.bool_)
        fields["givens"][givens_of(board)] = True
    elif board.start:
        fields["start_row"], fields["start_column"] = board.start
    return of_rules(shape, rules_of(board), **fields)


def view_of(position: Position) -> NDArray[np.int8]:
    """By cell number."""
    return faces_of(position, _VIEW)


def of_position(
    position: Position, flags: int = CHECK_FLAGS, view: NDArray[np.int8] | None = None
) -> Struct:
    mines = UNSET if position.mines is None else position.mines
    view = view_of(position) if view is None else view
    return struct(POSITION, shape_of(position), mines=mines, flags=flags, view=view)
