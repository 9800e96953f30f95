"""What a start is: the first click, and the words that may stand in its place.

A board's own start is a cell. `generate` also takes a rule that chooses a cell for each board, and
`verify` and its kin also take "any", which means any start that works.

In place of a start, a board may have *givens*: a list of cells that are open from the beginning. To
the engines, a start is just the shortest such list.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeVar

from noguess.model.errors import InputError, is_iterable, one_of, whole_number
from noguess.model.shape import Cell, Shape, parse_cell

Word = TypeVar("Word", bound=str)

START_RULES: Final = ("random", "each")
ANY: Final[Literal["any"]] = "any"

Beginning = Cell | Sequence[Cell]  # A start, or givens.
StartToMake = Cell | Literal["random", "each"] | None  # None is the centre.
StartToPlay = Beginning | Literal["any"] | None  # None is the board's own.


class Rules(NamedTuple):
    """How a board is played."""

    paper: bool = False  # Whether only the givens show a number. Then mines must be proved too.
    tells_total: bool = True


GAME: Final = Rules()  # The usual ones.


class NoStartError(InputError):
    """A board that is sound, but that cannot be played until it is given a start."""


def parse_start(text: str | None, *words: Word) -> Cell | Word | None:
    """A start as people type it: a cell, or one of the `words` that the command knows."""
    if text is None:
        return None
    for word in words:
        if text.strip().lower() == word:
            return word
    return parse_cell(text, "start", "".join(f", or {word}" for word in words))


def start_text(start: Cell | str) -> str:
    """The form that `parse_start` reads. It is part of the random stream's key, so it must stay."""
    return start if isinstance(start, str) else f"{start[0]},{start[1]}"


def start_in_record(value: Any) -> Cell | str:
    """The cell or the rule that a record's request holds."""
    if value in START_RULES:
        return str(value)
    row, column = value
    return whole_number(row, "row"), whole_number(column, "column")


def check_start_to_make(shape: Shape, start: object) -> Cell | str:
    """A cell of the shape, or one of START_RULES."""
    if isinstance(start, str) and (start in START_RULES or not shape.graph):  # Not a node's name.
        return one_of(start, "rule for the start called", START_RULES)
    return shape.centre if start is None else shape.check(start, "start")


def is_any(start: object) -> bool:
    return isinstance(start, str) and start == ANY  # An array would compare cell by cell.


def is_several(start: object) -> bool:
    """Whether a user's start is a collection of cells, and not one cell."""
    if isinstance(start, str | bytes | Mapping) or not is_iterable(start):
        return False
    is_no_cell = isinstance(start, tuple) and not start  # An empty list is no givens; () is a slip.
    return isinstance(start, Collection) and all(map(is_iterable, start)) and not is_no_cell
