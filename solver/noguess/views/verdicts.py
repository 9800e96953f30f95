"""A verdict in words, with a picture of where play got stuck."""

from collections.abc import Iterable

import numpy as np

from noguess.deduction.verdict import Outcome, Verdict
from noguess.model.position import Position
from noguess.model.shape import Cell

_MOST_CELLS_NAMED = 40
_MOST_ROWS, _MOST_COLUMNS = 40, 48


def describe(verdict: Verdict) -> str:
    start = _named([verdict.start] if verdict.start else [])
    starts = verdict.starts
    if verdict.outcome is Outcome.GAVE_UP:
        found = f"\n  These starts work, and others may: {_named(starts)}" if starts else ""
        return f"gave-up: time ran out, so there is no verdict. Try a longer --timeout.{found}"
    if verdict.outcome is Outcome.NO_GUESS:
        if starts is None:
            return f"no-guess from {start}"
        return f"no-guess from {counted(len(starts), 'start')}: {_named(starts)}"

    undecided = sorted(verdict.undecided)
    named = _named(undecided[:_MOST_CELLS_NAMED])
    if len(undecided) > _MOST_CELLS_NAMED:
        named += f" and {len(undecided) - _MOST_CELLS_NAMED:,} more (--json lists them all)"
    where = start if starts is None else f"every start; the best opening is at {start}"
    lines = [f"needs-guess from {where}", f"{len(undecided):,} cells are undecided: {named}"]
    return "\n  ".join([*lines, *_stuck(verdict.position)])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _named(cells: Iterable[Cell]) -> str:
    return " ".join(f"{row},{column}" for row, column in cells)


def _stuck(position: Position) -> list[str]:
    """The position with rulers or, if it is too big for a screen, a part where play stopped."""
    numbers = position.numbers
    undecided = position._codes == ord("H")
    on_frontier = undecided & (position._shape.count_around(numbers >= 0) > 0)
    row, column = position._shape.cell(
        int(np.argmax(on_frontier if on_frontier.any() else undecided))
    )
    rows = _window(row, position.height, _MOST_ROWS)
    columns = _window(column, position.width, _MOST_COLUMNS)

    caption = "Play stops here (? is undecided, F is a proved mine)"
    if len(rows) * len(columns) < numbers.size:
        caption += f", in rows {rows[0]} to {rows[-1]} and columns {columns[0]} to {columns[-1]}"
    margin, digits = len(str(rows[-1])), len(str(columns[-1]))
    labels = [f"{column:>{digits}}" for column in columns]
    rulers = [f"{'':{margin}}   {' '.join(line)}" for line in zip(*labels, strict=True)]
    picture = [
        f"{row:>{margin}} | {' '.join(position.rows[row][columns.start : columns.stop])}"
        for row in rows
    ]
    return [f"{caption}:", *rulers, *(line.replace("H", "?") for line in picture)]


def _window(middle: int, length: int, most: int) -> range:
    first = max(0, min(middle - most // 2, length - most))
    return range(first, min(length, first + most))
