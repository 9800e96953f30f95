"""One HTML page on which boards are played, and their proofs read. It needs no other file.

The page is told each board's shape, layout and proof. It knows the rules of play, and looks hints
up in the proof, but it deduces nothing.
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
from noguess.views import palette, svg
from noguess.views.canvas import Canvas
from noguess.views.figures import Figure, Form
from noguess.views.geometry import Geometry, form_of, geometry_of
from noguess.views.limits import MOST_PAGE_CELLS
from noguess.views.scene import Look, Mark
from noguess.views.tiles import SIDE, height_of, tile
from noguess.views.words import rule_of, size_of

_SCRIPTS = ("game.js", "proof.js", "grid.js", "app.js")
_GRAPH_LINE = 2 * SIDE  # The arrow keys take nodes this near in height to be in one line.


def draw(proofs: Sequence[Explanation], view: Literal["play", "proof"], name: str = "") -> str:
    """A page that opens on `view`. Several proofs make a puzzle pack."""
    shapes = list(dict.fromkeys(shape_of(proof.board) for proof in proofs))
    puzzles = [_puzzle(proof, shapes) for proof in proofs]
    data = {"view": view, "shapes": list(map(_shape, shapes)), "puzzles": puzzles}
    script = "\n".join(map(_asset, _SCRIPTS))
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


def _puzzle(proof: Explanation, shapes: list[Shape]) -> dict[str, Any]:
    board, shape = proof.board, shape_of(proof.board)
    assert board.start is not None  # It could not have been explained.
    facts = [size_of(board), proof.outcome.value]
    if board.seed is not None:
        facts.append(f"seed {board.seed}, board {board.index}")
    steps = [
        {
            "clues": sorted(map(shape.number, step.clues)),
            "total": step.uses_total,
            "safe": sorted(map(shape.number, step.safe_cells)),
            "mines": sorted(map(shape.number, step.mine_cells)),
            "pattern": step.pattern,
            "text": step.text,
        }
        for step in proof
    ]
    return {
        "facts": facts,
        "shape": shapes.index(shape),
        "layout": "".join(board.rows),
        "mines": board.mines,
        "start": shape.number(board.start),
        "noGuess": proof.outcome is Outcome.NO_GUESS,
        "steps": steps,
        "layouts": look_alikes_of(proof),
    }


def _shape(shape: Shape) -> dict[str, Any]:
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
        "lines": _lines(geometry),
        "columns": list(geometry.columns.values()),
        "rows": list(geometry.rows.values()),
        "backdrop": _url(geometry.width, geometry.height, geometry.backdrop)
        if geometry.backdrop
        else None,
    }


def _lines(geometry: Geometry) -> list[list[int]]:
    """The cells in reading order, for the arrow keys and for screen readers."""
    x, y = geometry.corners.T
    heights = y if geometry.rows else y // _GRAPH_LINE
    order = np.lexsort((x, heights))
    return [line.tolist() for line in np.split(order, np.flatnonzero(np.diff(heights[order])) + 1)]


def _tile_styles(shapes: list[Shape]) -> Iterator[str]:
    marks = {
        "safe": palette.SAFE,
        "mine": palette.MINE,
        "clue": palette.CLUE,
        "start": palette.START,
    }
    yield f":root {{ {' '.join(f'--{name}: {colour};' for name, colour in marks.items())} }}"
    numbers = DIGITS[: max(shape.highest_number for shape in shapes) + 1]
    looks = [
        *(Look(face, mark) for face in numbers for mark in (Mark.NONE, Mark.START, Mark.CLUE)),
        *(Look("H", mark) for mark in Mark if mark is not Mark.CLUE),
        *(Look("F", mark) for mark in (Mark.NONE, Mark.SAFE, Mark.MINE)),
        Look("*", Mark.MINE),
    ]
    for form in sorted(set(map(form_of, shapes))):
        for look in looks:
            name = f"{look.face} {look.mark.name.lower()}" if look.mark else look.face
            image = f'background-image: url("{_tile_url(look, form)}")'
            yield f'[data-form="{form}"] [data-look="{name}"] {{ {image}; }}'


def _tile_url(look: Look, form: Form) -> str:
    return _url(SIDE, height_of(form), tile(look, form))


def _url(width: int, height: int, figures: list[Figure]) -> str:
    picture = svg.draw(Canvas(width, height, figures)).replace("\n", "").replace('"', "'")
    return "data:image/svg+xml," + quote(picture, safe=" '=/:,()")
