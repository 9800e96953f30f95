"""JSON Lines: one record a line, with all that it takes to make that board again."""

import json
from collections.abc import Iterator
from typing import Any

from noguess.formats.content import Content, Found, attempt
from noguess.formats.kinds import Format, Holds, Keeps, Parts, Reader
from noguess.formats.records import VERSION, content_of, record_of
from noguess.formats.source import Source
from noguess.formats.template import INDEX, ROWS, START, Template, filled
from noguess.generation.rated import RatedBatch
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.position import Position


def template(board: Board) -> Template:
    text = _compact(record_of(board) | {"rows": [ROWS]} | _gaps(board))
    text = text.replace(_compact(INDEX), INDEX).replace(_compact(START), START)
    return Template(text.replace(_compact(ROWS), f'"{ROWS}"') + "\n", '","')


def _gaps(board: Board) -> dict[str, Any]:
    return {"start": board.start and [START]} | ({"index": INDEX} if board._origin else {})


def _spell_position(position: Position) -> bytes:
    record = {"version": VERSION, **position._shape.fields(), "mines": position.mines}
    return f"{_compact(record | {'view': position.rows})}\n".encode()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _ratings(batch: RatedBatch) -> Iterator[bytes]:
    """Each board's further keys. A column has few values, so each is spelled only once."""
    columns = []
    for key, column in batch._ratings.items():
        values = column.tolist()
        spelled = {value: f'"{key}":{_compact(value)}'.encode() for value in set(values)}
        columns.append(map(spelled.__getitem__, values))
    return map(b",".join, zip(*columns, strict=True))


def _spell(parts: Parts) -> Iterator[bytes]:
    for part in parts:
        pieces = filled(template)([part])
        if isinstance(part, RatedBatch):
            lines = zip(b"".join(pieces).splitlines(), _ratings(part), strict=True)
            yield b"".join(b"%b,%b}\n" % (line[:-1], ratings) for line, ratings in lines)
        else:
            yield from pieces


JSONL = Format(
    "jsonl",
    _spell,
    Holds.STREAM,
    Keeps.ORIGIN,
    (".jsonl", ".ndjson"),
    spell_position=_spell_position,
    any_shape=True,
    holds_ratings=True,
)


def _read(source: Source) -> Iterator[Found]:
    return (attempt(line.number, _parse, line.text) for line in source.lines() if line.text)


READER = Reader("jsonl", lambda source: source.first_line.startswith(("{", "[")), _read)


def _parse(text: str) -> Content:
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
    return content_of(record)
