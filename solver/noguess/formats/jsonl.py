"""JSON Lines: one record a line, with all that it takes to make that board again."""

import json
from collections.abc import Iterable, Iterator

from noguess.formats.records import VERSION, board_from
from noguess.formats.source import Found, Line
from noguess.formats.template import INDEX, ROWS, START, Template
from noguess.model.board import Board
from noguess.model.errors import InputError


def template(board: Board) -> Template:
    start = f"[{START}]" if board.start else "null"
    text = (
        f'{{"version":{VERSION},"shape":"grid","width":{board.width},"height":{board.height},'
        f'"mines":{board.mines},"start":{start},"rows":["{ROWS}"]'
    )
    if origin := board._origin:
        request = {"start": origin.start, "first_click": origin.first_click}
        text += (
            f',"seed":{origin.seed},"index":{INDEX},"method":"{origin.method}",'
            f'"request":{json.dumps(request, separators=(",", ":"))},"release":"{origin.release}"'
        )
    return Template(text + "}\n", '","')


def read(lines: Iterable[Line]) -> Iterator[Found]:
    for line in lines:
        if line.text:
            try:
                yield Found(line.number, _parse(line.text))
            except InputError as error:
                yield Found(line.number, error)


def _parse(text: str) -> Board:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Not valid JSON at column {error.colno} ({error.msg}). "
            "Each line must be one whole record."
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The JSON is nested too deeply, or holds too long a number.") from None
    if not isinstance(record, dict):
        raise InputError('A record must be a JSON object with "rows".')
    return board_from(record)
