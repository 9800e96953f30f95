"""One HTML page on which boards are played, and their proofs read. It needs no other file.

The page is told each board's shape, layout and proof. It knows the rules of play, and looks hints
up in the proof, but it deduces nothing. `assets/types.d.ts` describes the data that it is given.
"""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib import resources
from string import Template
from typing import Any, Literal
from urllib.parse import quote

import numpy as np

from noguess.deduction.verdict import Outcome
from noguess.explaining.explanation import Explanation, look_alikes_of
from noguess.model.characters import DIGITS
from noguess.model.errors import InputError
from noguess.model.shape import Shape, shape_of
from noguess.model.starts import rules_of
from noguess.views import palette, svg
from noguess.views.canvas import Canvas
from noguess.views.depict import of_board
from noguess.views.figures import Figure, Form
from noguess.views.geometry import Geometry, form_of, geometry_of
from noguess.views.limits import MOST_PAGE_CELLS
from noguess.views.scene import WRITTEN_ZERO, Look, Mark
from noguess.views.tiles import SIDE, height_of, tile
from noguess.views.words import rule_of, size_of

_SCRIPTS = ("game.js", "proof.js", "progress.js", "grid.js", "scenes.js", "app.js")
# A graph has no rows, so for the arrow keys its picture is cut into bands of this height.
_GRAPH_BAND = 2 * SIDE


def draw(proofs: Sequence[Explanation], view: Literal["play", "proof"], name: str = "") -> str:
    """A page that opens on `view`. Several proofs make a puzzle pack."""
    shapes = list(dict.fromkeys(shape_of(proof.board) for proof in proofs))
    puzzles = [_puzzle_data(proof, shapes) for proof in proofs]
    data = {
        "id": _storage_key([puzzle["id"] for puzzle in puzzles]),
        "view": view,
        "shapes": list(map(_shape_data, shapes)),
        "puzzles": puzzles,
    }
    script = "\n".join(map(_asset, _SCRIPTS))
    # The page's security policy lets only the script with this digest run.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(_asset("page.html")).substitute(
        title=svg.as_text(name or "Minesweeper"),
        icon=_tile_url(Look("F"), Form.SQUARE),
        style="\n".join([_asset("page.css"), *_tile_styles(shapes)]),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        script=script,
        script_hash=f"sha256-{digest}",
    )


def _asset(name: str) -> str:
    return (resources.files("noguess.views") / "assets" / name).read_text(encoding="utf-8")


def _storage_key(value: object) -> str:
    """A name under which the browser saves progress. Equal values get the same one on any page."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def _puzzle_data(proof: Explanation, shapes: list[Shape]) -> dict[str, Any]:
    board, shape = proof.board, shape_of(proof.board)
    facts = [size_of(board), *["on paper"] * board.paper, proof.outcome.value]
    if board.seed is not None:
        # Not "board 2", which would be read as its place in the pack. That counts from 1.
        facts.append(f"seed {board.seed}, index {board.index}")
    steps = [
        {
            "clues": sorted(map(shape.number, step.clues)),
            "total": step.uses_total,
            "safe": sorted(map(shape.number, step.safe_cells)),
            "mines": sorted(map(shape.number, step.mine_cells)),
            "pattern": step.pattern,
            "parts": [
                {"text": part.text, "cells": sorted(map(shape.number, part.cells))}
                | ({"group": part.group} if part.group else {})
                for part in step.parts
            ],
        }
        for step in proof
    ]
    return {
        "id": _storage_key([shape.fields(), board.rows, board.start, board.given, rules_of(board)]),
        "facts": facts,
        "shape": shapes.index(shape),
        "layout": of_board(board).faces.tobytes().decode(),
        "mines": board.mines if board.tells_total else None,
        "start": shape.number(board.start) if board.start else None,
        "givens": list(map(shape.number, board.given or ())),
        "paper": board.paper,
        "noGuess": proof.outcome is Outcome.NO_GUESS,
        "steps": steps,
        "conclusion": proof.conclusion,
        "layouts": look_alikes_of(proof),
    }


def _shape_data(shape: Shape) -> dict[str, Any]:
    if shape.size > MOST_PAGE_CELLS:
        raise InputError(
            f"A page holds boards of at most {MOST_PAGE_CELLS:,} cells, and {shape} is "
            f"{shape.size:,}. Choose another format, such as text."
        )
    geometry = geometry_of(shape, np.arange(shape.size))
    offsets: dict[tuple[int, ...], int] = {}  # Most cells share theirs, which keeps the page small.
    which = [
        offsets.setdefault(tuple(other - cell for other in shape.around(cell)), len(offsets))
        for cell in range(shape.size)
    ]
    x, y = geometry.corners.T.tolist()
    return {
        "kind": shape.kind,
        "rule": rule_of(shape),
        "width": shape.width,
        "offsets": list(offsets),
        "which": which,
        "form": geometry.form,
        "across": geometry.width,
        "down": geometry.height,
        "x": x,
        "y": y,
        "lines": _reading_order(shape, geometry),
        "columns": list(geometry.columns.values()),
        "rows": list(geometry.rows.values()),
        "backdrop": _svg_url(geometry.width, geometry.height, geometry.backdrop)
        if geometry.backdrop
        else None,
    }


def _reading_order(shape: Shape, geometry: Geometry) -> list[list[int]]:
    """The cells line by line, without the holes, for the arrow keys and for screen readers."""
    x, y = geometry.corners.T
    heights = y if geometry.rows else y // _GRAPH_BAND
    order = np.lexsort((x, heights))
    order = order[~shape.is_hole[order]]
    return [line.tolist() for line in np.split(order, np.flatnonzero(np.diff(heights[order])) + 1)]


def _tile_styles(shapes: list[Shape]) -> Iterator[str]:
    """CSS that draws each look a cell can have, with the same tiles as the pictures."""
    marks = {
        "safe": palette.SAFE,
        "mine": palette.MINE,
        "clue": palette.CLUE,
        "start": palette.START,
    }
    yield f":root {{ {' '.join(f'--{name}: {colour};' for name, colour in marks.items())} }}"
    numbers = DIGITS[: max(shape.highest_number for shape in shapes) + 1] + WRITTEN_ZERO
    looks = [
        *(Look(face, mark) for face in numbers for mark in (Mark.NONE, Mark.START, Mark.CLUE)),
        *(Look("H", mark) for mark in Mark if mark is not Mark.CLUE),
        *(Look("F", mark) for mark in (Mark.NONE, Mark.SAFE, Mark.MINE)),
        *(Look("S", mark) for mark in (Mark.NONE, Mark.MINE)),
        Look("*", Mark.MINE),
    ]
    for form in sorted(set(map(form_of, shapes))):
        for look in looks:
            name = f"{look.face} {look.mark.name.lower()}" if look.mark else look.face
            image = f'background-image: url("{_tile_url(look, form)}")'
            yield f'[data-form="{form}"] [data-look="{name}"] {{ {image}; }}'


def _tile_url(look: Look, form: Form) -> str:
    return _svg_url(SIDE, height_of(form), tile(look, form))


def _svg_url(width: int, height: int, figures: list[Figure]) -> str:
    picture = svg.draw(Canvas(width, height, figures)).replace("\n", "").replace('"', "'")
    return "data:image/svg+xml," + quote(picture, safe=" '=/:,()")
