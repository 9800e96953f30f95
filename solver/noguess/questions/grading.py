"""`grade`: whether a reply is right. It asks the engine, and never looks at the stored answer."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from noguess.binding import structs
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import COVERED, FLAG, IS_MINE, IS_SAFE, UNPROVED
from noguess.engine.tasks.checking import check_cells
from noguess.generation.survey_rows import lowest_plausible
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, brief, one_of
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.questions.kinds import KINDS, SAFE_CELL
from noguess.questions.replies import cells_in


class Question(NamedTuple):
    """What a task asks. One that a user wrote may have no depth or chance."""

    kind: str
    position: Position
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
        return cls(kind, Position(metadata["view"], mines), depth, chance)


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
    position, shape = question.position, shape_of(question.position)
    if (cells := cells_in(reply) if isinstance(reply, str) else _as_cells(reply)) is None:
        return Fault("unreadable")
    for row, column in cells:
        if not (0 <= row < shape.height and 0 <= column < shape.width):
            return Fault("off the board")
    view, named = position.numbers.ravel(), list(dict.fromkeys(map(shape.number, cells)))
    for cell in named:
        if view[cell] != COVERED:
            return Fault("already open", shape.cell(cell))

    view[named], wants_mines = FLAG, question.kind != SAFE_CELL
    given, found = structs.of_position(position, view=view), np.empty(shape.size, np.int8)
    with engine_for(shape, Deadline(seconds)) as engine:
        engine.call(check_cells, given, wants_mines, found)
    proved = found.tolist()
    opposite = (IS_SAFE, "not a mine") if wants_mines else (IS_MINE, "a mine")
    for state, fault in (opposite, (UNPROVED, "not provable")):
        for cell in named:
            if proved[cell] == state:
                return Fault(fault, shape.cell(cell))
    if proved.count(IS_MINE) > len(named):
        found[named] = UNPROVED
        return Fault("incomplete", shape.cell(found.tolist().index(IS_MINE)))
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
