"""Boards, shapes and proofs as the page's scripts read them. `assets/types.d.ts` describes each.

The page's worker, in `solver/js/src/page`, describes the boards that it makes in the same way.
"""

from collections.abc import Collection, Sequence
from typing import Any

from noguess.deduction.verdict import Outcome
from noguess.engine.interface import BLANK
from noguess.explaining.explanation import Explanation, look_alikes_of
from noguess.explaining.parts import Part
from noguess.explaining.steps import Step
from noguess.model.board import Board
from noguess.model.position import Position
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import Cell, Shape, shape_of
from noguess.views.geometry import Geometry
from noguess.views.parts import diagram_of
from noguess.views.tiles import SIDE, corners_of
from noguess.views.words import rule_of, size_of

Data = dict[str, Any]

# A graph has no rows, so for the arrow keys its picture is cut into bands of this height.
_GRAPH_BAND = 2 * SIDE


def board_data(board: Board, outcome: Outcome) -> Data:
    shape = shape_of(board)
    facts = [size_of(board), *["on paper"] * board.paper, str(outcome)]
    if board.seed is not None:
        # Not "board 2", which would be read as its place in the pack. That counts from 1.
        facts.append(f"seed {board.seed}" + f", index {board.index}" * bool(board.index))
    shown = zip("".join(board.rows), numbers_in_play(board).tolist(), strict=True)
    return {
        "facts": facts,
        "layout": "".join("S" if at == BLANK and face != "~" else face for face, at in shown),
        "mines": board.mines if board.tells_total else None,
        "start": shape.number(board.start) if board.start else None,
        "givens": _numbers(board.given or (), shape),
        "paper": board.paper,
        "noGuess": outcome is Outcome.NO_GUESS,
    }


def waiting_board_data(spec: str, shape: Shape, mines: int) -> Data:
    """A board that is made at its first click, as the worker would describe it."""
    return {
        **{"id": spec, "link": {"size": spec}, "awaitsClick": True, "layout": "?" * shape.size},
        **{"facts": [f"{shape}, {mines} mines", "no-guess"], "mines": mines, "noGuess": True},
        **{"start": None, "givens": [], "paper": False},
    }


def position_data(position: Position) -> Data:
    shape = shape_of(position)
    faces = "".join(position.rows)
    return {"faces": faces, "width": shape.width, "kind": shape.kind, "mines": position.mines}


def proof_data(proof: Explanation) -> Data:
    return {
        "steps": [step_data(step, shape_of(proof.board)) for step in proof],
        "conclusion": proof.conclusion,
        "layouts": look_alikes_of(proof),
    }


def step_data(step: Step, shape: Shape) -> Data:
    return {
        "clues": _numbers(step.clues, shape),
        "total": step.uses_total,
        "safe": _numbers(step.safe_cells, shape),
        "mines": _numbers(step.mine_cells, shape),
        "pattern": step.pattern,
        "parts": [_part_data(step.parts, place, shape) for place in range(len(step.parts))],
    }


def _part_data(parts: Sequence[Part], place: int, shape: Shape) -> Data:
    part = parts[place]
    if len(parts) == 1:  # The step's own picture says it all.
        return {"text": part.text}
    diagram = diagram_of(parts, place)
    mines = {cell for cell, is_mine in diagram.is_mine.items() if is_mine}
    drawn = {
        "title": diagram.title,
        "clues": _numbers(part.clues, shape),
        "cells": _numbers(part.cells, shape),
        "safe": _numbers(set(diagram.is_mine) - mines, shape),
        "mines": _numbers(mines, shape),
        "supposed": _numbers(diagram.supposed, shape),
        "groups": {letter: _numbers(cells, shape) for letter, cells in diagram.groups.items()},
    }
    return {"text": part.text, "group": part.group, "diagram": drawn}


def shape_data(shape: Shape, geometry: Geometry) -> Data:
    offsets: dict[tuple[int, ...], int] = {}  # Most cells share theirs, which keeps the page small.
    which = [
        offsets.setdefault(tuple(other - cell for other in shape.around(cell)), len(offsets))
        for cell in range(shape.size)
    ]
    x, y = geometry.corners.T.tolist()
    heights = y if geometry.rows else [down // _GRAPH_BAND for down in y]
    return {
        "kind": shape.kind,
        "rule": rule_of(shape),
        "width": shape.width,
        "offsets": list(offsets),
        "which": which,
        "form": geometry.form,
        "corners": corners_of(geometry.form),
        "across": geometry.width,
        "down": geometry.height,
        "x": x,
        "y": y,
        "lines": _reading_order(shape, x, heights),
        "columns": list(geometry.columns.values()),
        "rows": list(geometry.rows.values()),
    }


def _reading_order(shape: Shape, x: list[int], heights: list[int]) -> list[list[int]]:
    """The cells line by line, without the holes, for the arrow keys and for screen readers."""
    lines: dict[int, list[int]] = {}
    for cell, is_hole in enumerate(shape.is_hole.tolist()):
        if not is_hole:
            lines.setdefault(heights[cell], []).append(cell)
    return [sorted(lines[height], key=lambda cell: x[cell]) for height in sorted(lines)]


def _numbers(cells: Collection[Cell], shape: Shape) -> list[int]:
    return sorted(map(shape.number, cells))
