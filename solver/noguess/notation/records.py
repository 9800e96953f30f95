"""A board's record: the fields that every format with room for them shares.

Version 2 added givens, their rules, holes, and safe cells that show no number. A record is of
version 1 unless it uses one of those, so that an older release refuses only what it would misread.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from noguess.model.board import Board, origin_of, with_origin
from noguess.model.errors import InputError, brief, whole_number
from noguess.model.origin import Origin
from noguess.model.position import Position
from noguess.model.shape import ShapeLike, shape_argument, shape_of
from noguess.model.starts import is_several
from noguess.notation.content import View

VERSION = 2  # The latest.

RECORD_KEYS = (
    *("version", "shape", "width", "height", "edges", "mines", "rows", "view"),
    *("start", "given", "paper", "tells_total"),
    *("seed", "index", "method", "proposals", "request", "release"),
)
# The keys of a board with givens, and the type of each.
PUZZLE_KEYS = {"given": list, "paper": bool, "tells_total": bool}


def version_of(value: Board | Position) -> int:
    """The earliest version whose records can hold it."""
    is_new = value.given is not None if isinstance(value, Board) else "S" in "".join(value.rows)
    return 2 if is_new or shape_of(value).holes else 1


def record_of(board: Board, rows: Sequence[str] = ()) -> dict[str, Any]:
    """The rows take the longest, so a caller that has them, or a gap for them, may give them."""
    record = {"version": version_of(board), **shape_of(board).fields(), "mines": board.mines}
    record |= {"start": board.start} if board.given is None else {"given": board.given}
    record |= {"paper": True} if board.paper else {}
    record |= {} if board.tells_total else {"tells_total": False}
    record |= {"rows": rows or board.rows}
    origin = origin_of(board)
    return record | origin.fields() if origin else record


def record_of_position(position: Position) -> dict[str, Any]:
    record = {"version": version_of(position), **shape_of(position).fields()}
    return record | {"mines": position.mines, "view": position.rows}


def content_of(record: Mapping[str, Any]) -> Board | View:
    """Only `rows` or `view` is needed and unknown keys are ignored, but what is stated is true."""
    record = {key: _whole(value) for key, value in record.items() if value is not None}
    version = whole_number(record.get("version", 1), "record's version", 1)
    if version > VERSION:
        raise InputError(
            f"The record is of version {record['version']}, and this release reads up to "
            f"{VERSION}. Upgrade noguess."
        )
    for key, kind in PUZZLE_KEYS.items():
        if key in record and not isinstance(record[key], kind):
            if version > 1 or isinstance(record.get("given"), list):
                wanted = "a list of cells" if kind is list else "true or false"
                raise InputError(f'"{key}" must be {wanted}, not {brief(record[key])}.')
            del record[key]  # Another program's key: "paper" may be a citation.
    if "view" not in record:
        return _board(record)
    total = None if record.get("tells_total") is False else record.get("mines")
    view = View.of(record["view"], total, _shape(record, "view"))
    _check(record, "view", width=view.position.width, height=view.position.height)
    return view._replace(board=_board(record)) if "rows" in record else view


def _board(record: Mapping[str, Any]) -> Board:
    if "rows" not in record:
        raise InputError('The record has no "rows".')
    beginning = _beginning(record)
    board = Board.from_rows(
        record["rows"],
        beginning,
        shape=_shape(record, "rows"),
        paper=record.get("paper", False),
        tells_total=record.get("tells_total", True),
    )
    _check(record, "rows", width=board.width, height=board.height, mines=board.mines)
    origin = Origin.from_fields(record)
    is_sampled = origin and origin.derivation and origin.derivation.by == "sample"
    return board if beginning is None and not is_sampled else with_origin(board, origin)


def _beginning(record: Mapping[str, Any]) -> Any:
    if "given" not in record:
        return record.get("start")
    if "start" in record:
        raise InputError('The record has both "start" and "given". Keep one of them.')
    if not is_several(record["given"]):
        raise InputError(
            f'"given" must be a list of cells, as in [[0, 1]], not {brief(record["given"])}.'
        )
    return record["given"]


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
