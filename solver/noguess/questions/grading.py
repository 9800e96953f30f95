"""`grade`: whether a reply is right. It asks the engine, and never looks at the stored answer."""

import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from noguess.binding import structs
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import FLAG, IS_MINE, IS_SAFE, UNPROVED, UNSET
from noguess.engine.tasks.checking import check_cells
from noguess.generation.survey_rows import lowest_plausible
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, brief, is_iterable, one_of, whole_number
from noguess.model.position import face_table, whole_shape
from noguess.model.shape import Cell, Shape
from noguess.questions.kinds import KINDS, SAFE_CELL
from noguess.questions.replies import cells_in

_VIEW, _FACES = re.compile(r"[0-8H]+"), face_table(FLAG)


class Question(NamedTuple):
    """What a task asks. One that a user wrote may have no depth or chance."""

    kind: str
    shape: Shape
    symbols: str  # The view's rows, end to end.
    mines: int | None
    depth: int | None
    chance: float | None

    @classmethod
    def of(cls, task: object) -> "Question":
        metadata = task.get("metadata") if hasattr(task, "get") else None
        if not (isinstance(metadata, Mapping) and metadata.keys() >= {"kind", "view", "mines"}):
            raise InputError(
                'A task must have "metadata" with "kind", "view" and "mines", as those that '
                f"noguess tasks writes do, not {brief(task)}."
            )
        kind = one_of(metadata["kind"], "kind of task called", KINDS)
        mines, depth, chance = (_plain(metadata.get(key)) for key in ("mines", "depth", "chance"))
        if not (depth is None or isinstance(depth, int)):
            raise InputError(f"A task's depth must be a whole number, not {brief(depth)}.")
        if not (chance is None or (isinstance(chance, int | float) and 0 <= chance <= 1)):
            raise InputError(f"A task's chance must be from 0 to 1, not {brief(chance)}.")
        shape, symbols = _read_view(metadata["view"])
        total = None if mines is None else whole_number(mines, "mine total", 0, shape.size)
        return cls(kind, shape, symbols, total, depth, chance)


def _read_view(view: Any) -> tuple[Shape, str]:
    rows = list(view) if is_iterable(view) and not isinstance(view, str) else []
    is_text = set(map(type, rows)) <= {str, np.str_}
    if not (
        is_text and _VIEW.fullmatch(symbols := "".join(rows)) and len(set(map(len, rows))) == 1
    ):
        raise InputError(
            f"A task's view must be rows of one length, of digits and H, not {brief(view)}."
        )
    return whole_shape(len(rows[0]), len(rows), "grid"), symbols


class Fault(NamedTuple):
    name: str
    cell: Cell | None = None  # The first that is wrong in this way, or that was left out.


def grade(
    task: Mapping[str, Any],
    reply: str | Iterable[Cell] | None,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> float:
    """1.0 if the reply's last answer is right, and otherwise 0.0. A lucky guess is not right.

    `task` is a record from `tasks`, of which only the `metadata` is read. `reply` is text, a list
    of cells, or None for no reply.
    """
    return float(not fault_of(Question.of(task), reply, check_timeout(timeout)))


def fault_of(question: Question, reply: object, seconds: float) -> Fault | None:
    shape = question.shape
    if (cells := cells_in(reply) if isinstance(reply, str) else _as_cells(reply)) is None:
        return Fault("unreadable")
    for row, column in cells:
        if not (0 <= row < shape.height and 0 <= column < shape.width):
            return Fault("off the board")
    named = list(dict.fromkeys(map(shape.number, cells)))
    for cell in named:
        if question.symbols[cell] != "H":
            return Fault("already open", shape.cell(cell))

    proved, wants_mines = bytearray(question.symbols, "ascii"), question.kind != SAFE_CELL
    for cell in named:
        proved[cell] = ord("F")
    proved, total = proved.translate(_FACES), UNSET if question.mines is None else question.mines
    with engine_for(shape, Deadline(seconds)) as engine:
        faces = np.frombuffer(proved, np.int8)
        engine.call(check_cells, structs.of_game(shape), total, wants_mines, faces)
    opposite = (IS_SAFE, "not a mine") if wants_mines else (IS_MINE, "a mine")
    for state, fault in (opposite, (UNPROVED, "not provable")):
        for cell in named:
            if proved[cell] == state:
                return Fault(fault, shape.cell(cell))
    if proved.count(IS_MINE) > len(named):
        faces[named] = UNPROVED
        return Fault("incomplete", shape.cell(proved.index(IS_MINE)))
    return None if named or wants_mines else Fault("incomplete")


def _as_cells(reply: Any) -> list[Cell] | None:
    try:
        pairs = None if reply is None else list(reply)
        if pairs and len(pairs) == 2 and not np.iterable(pairs[0]):
            pairs = [pairs]
        return pairs and [(operator.index(row), operator.index(column)) for row, column in pairs]
    except (TypeError, ValueError):
        raise InputError(f"A reply must be text or a list of cells, not {brief(reply)}.") from None


def _plain(number: Any) -> Any:
    """A table with a gap in a column of whole numbers hands them back as floats."""
    if isinstance(number, float) and (number.is_integer() or number != number):
        return int(number) if number == number else None
    return int(number) if isinstance(number, np.integer) else number


class Score(NamedTuple):
    """The mean over some tasks, with Wilson's 95% interval. A kind or depth of None is all."""

    kind: str | None
    depth: int | None
    tasks: int
    score: float
    low: float
    high: float
    chance: float | None


def scores_of(graded: list[tuple[Question, float]]) -> Iterator[Score]:
    """For each kind and depth, and then for all together if there are several."""
    groups: dict[tuple[str | None, int | None], list[tuple[Question, float]]] = {}
    for each in sorted(graded, key=lambda it: (KINDS.index(it[0].kind), it[0].depth or 0)):
        groups.setdefault((each[0].kind, each[0].depth), []).append(each)
    if len(groups) > 1:
        groups[None, None] = graded
    for (kind, depth), group in groups.items():
        count, right = len(group), sum(score for _, score in group)
        chances = [question.chance for question, _ in group if question.chance is not None]
        low, high = lowest_plausible(right, count), 1 - lowest_plausible(count - right, count)
        chance = sum(chances) / count if len(chances) == count else None
        yield Score(kind, depth, count, right / count, low, high, chance)
