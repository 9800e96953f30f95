"""A board's record: the fields that every format with room for them shares."""

from collections.abc import Mapping
from typing import Any

from noguess.model.board import Board, origin_of, with_origin
from noguess.model.errors import InputError, brief, whole_number
from noguess.model.origin import Origin
from noguess.model.shape import ShapeLike, shape_argument, shape_of
from noguess.notation.content import View

VERSION = 1


def record_of(board: Board) -> dict[str, Any]:
    record = {"version": VERSION, **shape_of(board).fields(), "mines": board.mines}
    record |= {"start": board.start, "rows": board.rows}
    origin = origin_of(board)
    return record | origin.fields() if origin else record


def content_of(record: Mapping[str, Any]) -> Board | View:
    """Only `rows` or `view` is needed and unknown keys are ignored, but what is stated is true."""
    record = {key: _whole(value) for key, value in record.items() if value is not None}
    if whole_number(record.get("version", VERSION), "record's version", 1) > VERSION:
        raise InputError(
            f"The record is of version {record['version']}, and this release reads up to "
            f"{VERSION}. Upgrade noguess."
        )
    if "view" not in record:
        return _board(record)
    view = View.of(record["view"], record.get("mines"), _shape(record, "view"))
    _check(record, "view", width=view.position.width, height=view.position.height)
    return view._replace(board=_board(record)) if "rows" in record else view


def _board(record: Mapping[str, Any]) -> Board:
    if "rows" not in record:
        grid = next((key for key, value in record.items() if _is_grid(value)), None)
        advice = (
            f" If {brief(grid)} is the grid, give that list alone, with --from mask if 1 is a mine."
        )
        raise InputError(f'The record has no "rows".{advice if grid else ""}')
    board = Board.from_rows(record["rows"], record.get("start"), shape=_shape(record, "rows"))
    _check(record, "rows", width=board.width, height=board.height, mines=board.mines)
    return with_origin(board, Origin.from_fields(record)) if board.start else board


def _is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | str)


def _shape(record: Mapping[str, Any], key: str) -> ShapeLike:
    rows = record[key]
    is_text = isinstance(rows, list | tuple) and rows and isinstance(rows[0], str)
    # If they are not, the board itself will say what is wrong with them.
    return shape_argument(record, len(rows[0])) if is_text and rows[0] else "grid"


def _check(record: Mapping[str, Any], grid: str, **actual: int) -> None:
    for key, value in actual.items():
        if record.get(key) not in (None, value):
            raise InputError(
                f"It states {brief(record[key])} for {key}, but its {grid} "
                f"{'make' if grid == 'rows' else 'makes'} that {value}."
            )


def _whole(value: Any, depth: int = 2) -> Any:
    """8.0 as 8. Spreadsheets and data frames turn whole numbers into floats."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if depth and isinstance(value, dict):
        return {key: _whole(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list) and value and not isinstance(value[0], str):
        return [_whole(item, depth - 1) for item in value]
    return value
