"""The library's values as the engine's calls take them, and some of their answers back."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import BOARD, CHECK_FLAGS, FLAG, LATTICES, POSITION, UNSET
from noguess.engine.native.blocks import address_in
from noguess.model.board import Board, givens_of, rules_of
from noguess.model.position import Position, codes_of
from noguess.model.shape import Shape, shape_of
from noguess.model.starts import Rules


class Struct(NamedTuple):
    fields: NDArray[Any]  # It has no axes.
    kept: list[NDArray[Any]]  # What its pointers point to.

    def __call__(self, name: str) -> Any:
        return self.fields[name].tolist()


def struct(dtype: np.dtype[Any], shape: Shape | None = None, **fields: Any) -> Struct:
    """An array stands for its address, and a field that is left out is 0."""
    made = Struct(np.zeros((), dtype), [])
    fields["size"] = dtype.itemsize
    if shape:
        fields |= {
            "width": shape.width,
            "height": shape.height,
            "lattice": LATTICES.index(shape.kind),
        }
        if shape.holes:
            fields["holes"] = shape.is_hole
        if shape.graph:
            fields |= {"edges": shape.graph.edges, "edge_count": len(shape.graph.edges)}
    for name, value in fields.items():
        if isinstance(value, np.ndarray):
            made.kept.append(value := np.ascontiguousarray(value))
            value = address_in(value)
        made.fields[name] = value
    return made


def of_rules(shape: Shape, rules: Rules, **fields: Any) -> Struct:
    """A board with no mines, for the calls that take many packed ones."""
    fields = {"start_row": UNSET, "start_column": UNSET, **fields}
    return struct(BOARD, shape, paper=rules.paper, tells_total=rules.tells_total, **fields)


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
    view = position.numbers
    view[codes_of(position) == ord("F")] = FLAG
    return view.ravel()


def of_position(
    position: Position, flags: int = CHECK_FLAGS, view: NDArray[np.int8] | None = None
) -> Struct:
    mines = UNSET if position.mines is None else position.mines
    view = view_of(position) if view is None else view
    return struct(POSITION, shape_of(position), mines=mines, flags=flags, view=view)
