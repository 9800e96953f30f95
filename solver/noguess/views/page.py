"""One HTML page on which boards are played, proofs read and positions analysed. It stands alone.

The page's scripts know the rules of play, and deduce nothing. New boards, hints, chances and the
reading of screenshots come from `assets/engine.js`, which `make js` builds from
`solver/js/src/page`. It runs in a worker.
"""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib import resources
from string import Template, ascii_uppercase
from typing import Literal
from urllib.parse import quote

import numpy as np

from noguess.engine import interface
from noguess.explaining.explanation import Explanation
from noguess.generation.request import PRESETS
from noguess.model.board import rules_of
from noguess.model.characters import DIGITS
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.model.shape import KINDS, Cell, Shape, shape_of
from noguess.views import palette, svg
from noguess.views.canvas import Canvas
from noguess.views.figures import Figure, Form
from noguess.views.geometry import form_of, geometry_of
from noguess.views.limits import LONGEST_EDITED_SIDE, MOST_PAGE_CELLS
from noguess.views.page_data import (
    Data,
    board_data,
    position_data,
    proof_data,
    shape_data,
    waiting_board_data,
)
from noguess.views.scene import WRITTEN_ZERO, Look, Mark, percent_label
from noguess.views.tiles import SIDE, height_of, tile

_SCRIPTS = (
    *("game.js", "proof.js", "store.js", "progress.js", "draft.js", "searches.js"),  # What is kept.
    *("outlines.js", "grid.js", "scenes.js", "verdicts.js", "note.js", "panel.js"),  # What is seen.
    *("chooser.js", "confirmer.js", "importer.js"),  # The dialogs.
    *("waiting.js", "links.js", "play.js", "editor.js", "controls.js", "app.js"),  # What is done.
)
_STYLES = ("page.css", "dialogs.css")


def draw(proofs: Sequence[Explanation], view: Literal["play", "proof"], name: str = "") -> str:
    """A page that opens on `view`. Several proofs make a puzzle pack."""
    shapes = list(dict.fromkeys(shape_of(proof.board) for proof in proofs))
    puzzles = [_puzzle_data(proof, shapes) for proof in proofs]
    key = _storage_key([puzzle["id"] for puzzle in puzzles])
    return _page({"id": key, "view": view, "puzzles": puzzles}, shapes, name)


def draw_position(position: Position, cell: Cell | None, name: str = "") -> str:
    """A page that opens on the editor, with the reasons for any `cell`. Play has a new game."""
    shape = shape_of(position)
    if shape.graph or max(shape.width, shape.height) > LONGEST_EDITED_SIDE:
        raise InputError(
            f"The page's editor holds no graph, and at most {LONGEST_EDITED_SIDE} rows and "
            "columns. Choose another format, such as text."
        )
    seen, asked = position_data(position), cell and {"cell": shape.number(cell), "page": 0}
    width, height, mines = interface.PRESETS["beginner"]
    game = waiting_board_data("beginner", beginner := Shape(width, height), mines) | {"shape": 0}
    data = {"id": _storage_key([seen, asked]), "view": "analyse", "puzzles": [game]}
    return _page(data | {"position": seen, "asked": asked}, [beginner], name)


def _page(data: Data, shapes: list[Shape], name: str) -> str:
    choices = {"presets": PRESETS, "difficulties": interface.DIFFICULTIES, "shapes": KINDS}
    data = data | {"shapes": list(map(_shape_data, shapes)), "choices": choices}
    script = "\n".join(map(_asset, _SCRIPTS))
    # The page's security policy lets only the script with this digest run.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(_asset("page.html")).substitute(
        title=svg.as_text(name or "Minesweeper"),
        icon=_tile_url(Look("F"), Form.SQUARE),
        style="\n".join([*map(_asset, _STYLES), *_colour_styles(), *_tile_styles(shapes)]),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        engine=_asset("engine.js"),
        script=script,
        script_hash=f"sha256-{digest}",
    )


def _asset(name: str) -> str:
    return (resources.files("noguess.views") / "assets" / name).read_text(encoding="utf-8")


def _storage_key(value: object) -> str:
    """A name under which the browser saves progress. Equal values get the same one on any page."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def _puzzle_data(proof: Explanation, shapes: list[Shape]) -> Data:
    board, shape = proof.board, shape_of(proof.board)
    return board_data(board, proof.outcome) | {
        "id": _storage_key([shape.fields(), board.rows, board.start, board.given, rules_of(board)]),
        "shape": shapes.index(shape),
        "proof": proof_data(proof),
    }


def _shape_data(shape: Shape) -> Data:
    if shape.size > MOST_PAGE_CELLS:
        raise InputError(
            f"A page holds boards of at most {MOST_PAGE_CELLS:,} cells, and {shape} is "
            f"{shape.size:,}. Choose another format, such as text."
        )
    geometry = geometry_of(shape, np.arange(shape.size))
    data = shape_data(shape, geometry)
    if geometry.backdrop:
        data["backdrop"] = _svg_url(geometry.width, geometry.height, geometry.backdrop)
    return data


def _colour_styles() -> Iterator[str]:
    """CSS with the pictures' colours: those of marks, of groups, and of each chance of a mine."""
    marks = {
        "safe": palette.SAFE,
        "mine": palette.MINE,
        "clue": palette.CLUE,
        "start": palette.START,
    }
    yield f":root {{ {' '.join(f'--{name}: {colour};' for name, colour in marks.items())} }}"
    for letter in ascii_uppercase:
        yield f'[data-group^="{letter}"] {{ --group: {palette.of_group(letter)}; }}'
    for percent in range(101):
        colours = f"--heat: {palette.heat(percent)}; color: {palette.ink_on_heat(percent)};"
        yield f'[data-percent="{percent}"] {{ {colours} --label: "{percent_label(percent)}"; }}'


def _tile_styles(shapes: list[Shape]) -> Iterator[str]:
    """CSS that draws each look a cell can have, with the same tiles as the pictures."""
    numbers = DIGITS[: max(shape.highest_number for shape in shapes) + 1] + WRITTEN_ZERO
    looks = [
        *(Look(face, mark) for face in numbers for mark in (Mark.NONE, Mark.START, Mark.CLUE)),
        *(Look("H", mark) for mark in Mark if mark is not Mark.CLUE),
        *(Look("F", mark) for mark in (Mark.NONE, Mark.SAFE, Mark.MINE)),
        *(Look("S", mark) for mark in (Mark.NONE, Mark.SAFE, Mark.MINE)),
        Look("*", Mark.MINE),
    ]
    for form in sorted({Form.SQUARE, Form.HEXAGON, *map(form_of, shapes)}):  # New boards need two.
        for look in looks:
            name = f"{look.face} {look.mark.name.lower()}" if look.mark else look.face
            image = f'background-image: url("{_tile_url(look, form)}")'
            yield f'[data-form="{form}"] [data-look="{name}"] {{ {image}; }}'


def _tile_url(look: Look, form: Form) -> str:
    return _svg_url(SIDE, height_of(form), tile(look, form))


def _svg_url(width: int, height: int, figures: list[Figure]) -> str:
    picture = svg.draw(Canvas(width, height, figures)).replace("\n", "").replace('"', "'")
    return "data:image/svg+xml," + quote(picture, safe=" '=/:,()")
