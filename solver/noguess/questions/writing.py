"""A task in words: its question, and its worked answer."""

import hashlib
import math
from functools import lru_cache
from typing import Any

import numpy as np

from noguess.engine.interface import COVERED
from noguess.explaining.found import Move, way_in_layout, ways_to_goals
from noguess.explaining.phrasebook import neighbours_and_names, texts_of
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape
from noguess.model.wording import counted
from noguess.questions.candidates import Candidates
from noguess.questions.kinds import MINES, SAFE_CELL, SOLVE

# In Parquet.
TYPES = {"id": "string", "question": "string", "answer": "string"} | {
    "metadata": {"kind": "string", "view": ["string"], "mines": "int32", "depth": "int32"}
    | {"chance": "double", "reasoning": "string"}
}

_SYMBOLS = b"012345678".ljust(256, b"H")
_RULES = (
    "This is a Minesweeper {noun} with {rows} and {columns}. A digit is an open cell. It holds no "
    "mine, and tells how many mines are in the up to eight cells that touch it, diagonals "
    "included. H is a covered cell, which may or may not hold a mine. {total} A cell is written "
    "(row, column). Rows are counted from 0 at the top, and columns from 0 at the left."
)
# The forms have no digits, so that a reply which echoes the question names no cell.
_ASKED = {
    SAFE_CELL: "Name one covered cell that is certainly safe: it holds no mine in any arrangement "
    "of mines that fits all of the above. There is at least one. A lucky guess does not count.\n"
    "End your reply with that cell, in the form [(row, column)].",
    MINES: "List every covered cell that is certainly a mine: it holds one in every arrangement of "
    "mines that fits all of the above. There is at least one. No more cells can be opened. Leave "
    "out any cell that could be safe.\n"
    "End your reply with the whole list, in the form [(row, column), (row, column), ...].",
    SOLVE: "Exactly one arrangement of mines fits all of the above. Find it. No more cells can be "
    "opened.\n"
    "End your reply with a list of all the mines, in the form [(row, column), (row, column), ...].",
}


class Task(dict[str, Any]):
    """A task's record, as the command writes it. Its keys are attributes too.

    `answer` is a reply that scores 1. `metadata` has `kind`, `view`, `mines`, `depth`, `chance` and
    `reasoning`. The `id` is a hash of what is asked, so a task has the same one in any set.
    """

    id: str
    question: str
    answer: str
    metadata: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def write_task(
    kind: str, depth: int, shape: Shape, mines: int | None, one: Candidates, deadline: Deadline
) -> Task | None:
    """From one candidate. None if it turns out to have no worked answer of just this depth."""
    faces, layout, key = one.faces, one.layouts, one.keys
    symbols, width = faces.tobytes().translate(_SYMBOLS).decode(), shape.width
    view = [symbols[at : at + width] for at in range(0, len(symbols), width)]
    covered, cells = symbols.count("H"), np.flatnonzero(key).tolist()
    if kind == SAFE_CELL:
        moves = list(way_in_layout(shape, mines, faces[0], layout[0], deadline).moves)
        chance, cells, ending = len(cells) / covered, moves[-1].safe[:1], ""
        moves[-1] = moves[-1]._replace(safe=cells, mines=[])
    else:
        # With no total, a puzzle is not solved until the other cells are proved safe.
        goals = faces == COVERED if kind == SOLVE and mines is None else key
        _, found = ways_to_goals(shape, mines, faces, layout, goals, depth, deadline)
        if not found.is_success:
            return None
        moves = _needed(list(found.moves), set(np.flatnonzero(goals).tolist()), shape)
        chance, ending = 1 / math.comb(covered, len(cells)), _ending(kind, len(cells), mines)
    if max(move.size for move in moves) != depth:
        return None
    texts = texts_of(moves, shape, faces[0].tolist(), mines, kind != SAFE_CELL)
    steps = "".join(f"{number}. {text}\n" for number, text in enumerate(texts, 1))
    if "No short argument" in steps:
        return None
    answer = str([divmod(cell, width) for cell in cells])
    digest = hashlib.sha256(f"{kind} {mines} {width} {symbols}".encode()).hexdigest()[:16]
    metadata: dict[str, Any] = {"kind": kind, "view": view, "mines": mines, "depth": depth}
    metadata |= {"chance": chance, "reasoning": f"{steps}{ending}Answer: {answer}"}
    question = _question(kind, shape, mines).format(*symbols)
    return Task(id=f"{kind}-{digest}", question=question, answer=answer, metadata=metadata)


def hash_of(task: Task) -> int:
    return int(task["id"].rpartition("-")[2], 16)


def _needed(moves: list[Move], wanted: set[int], shape: Shape) -> list[Move]:
    """Those that prove a wanted cell, or one that a later of them sees. Long ones prove no more."""
    around, _ = neighbours_and_names(shape)
    needed = []
    for move in reversed(moves):
        if not wanted.isdisjoint(move.safe + move.mines):
            if move.size > 2:
                move = move._replace(safe=[cell for cell in move.safe if cell in wanted])
            needed.append(move)
            for clue in move.clues:
                wanted.update(around[clue])
            if move.uses_total:
                wanted.update(range(shape.size))
    return needed[::-1]


def _ending(kind: str, found: int, mines: int | None) -> str:
    if found == mines:
        return f"The board has only {counted(found, 'mine')}, so every other cell is safe.\n"
    if kind == SOLVE:
        return "Every cell is decided.\n"
    return "Each other covered cell is safe in some arrangement that fits.\n"


@lru_cache(maxsize=8)
def _question(kind: str, shape: Shape, mines: int | None) -> str:
    """It has a place for each cell's symbol."""
    rules = _RULES.format(
        noun="puzzle" if kind == SOLVE else "position",
        rows=counted(shape.height, "row"),
        columns=counted(shape.width, "column"),
        total="The total number of mines is not known."
        if mines is None
        else f"The board has exactly {counted(mines, 'mine')} in all.",
    )
    margin, wide = len(f"row {shape.height - 1}:"), len(str(shape.width - 1))
    lines = ["column".ljust(margin) + "".join(f" {at:{wide}}" for at in range(shape.width))]
    cells = (" " * wide + "{}") * shape.width
    lines += [f"row {row}:".ljust(margin) + cells for row in range(shape.height)]
    return "\n\n".join([rules, "\n".join(lines), _ASKED[kind]])
