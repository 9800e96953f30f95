"""A position's solutions as a record, in words and as a picture."""

from dataclasses import replace
from typing import Any

from noguess.explaining.solutions import Solution
from noguess.model.position import cells_where
from noguess.model.shape import Cell
from noguess.model.wording import CLUES_ALONE
from noguess.views.depict import of_position
from noguess.views.scene import Mark, Scene
from noguess.views.words import counted, some_named


def fields_of(found: Solution) -> dict[str, Any]:
    fields = {"solutions": found.solutions, "rows": found.rows, "tells_total": found.tells_total}
    return fields | {"layouts": [board.rows for board in found.layouts]}


def describe(found: Solution, name: str) -> str:
    lines = [f"{name}: {'one solution' if found else 'more than one solution'}"]
    lines += [] if found.tells_total else [CLUES_ALONE]
    if found:
        return "\n".join([*lines, str(found.layouts[0])])
    lines.append(f"These two differ at {some_named(_differences(found))}")
    for board in found.layouts:
        lines += [f"With {counted(board.mines, 'mine')}:", str(board)]
    return "\n".join(lines)


def of_solution(found: Solution) -> Scene:
    """The first layout's mines on the position, and the cells where the second differs."""
    mines = cells_where(found.position, found.layouts[0].layout)
    scene = of_position(found.position).marking(mines, Mark.MINE, face="H")
    title = "The only solution" if found else "One of several solutions"
    words = [
        scene.caption,
        "" if found else "Another differs at the undecided cells.",
        "" if found.tells_total else CLUES_ALONE,
    ]
    scene = replace(scene, title=title, caption=" ".join(filter(None, words)))
    return scene.marking(_differences(found), Mark.UNDECIDED, face="H")


def _differences(found: Solution) -> frozenset[Cell]:
    return cells_where(found.position, found.layouts[0].layout != found.layouts[-1].layout)
