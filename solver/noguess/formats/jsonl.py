"""JSON Lines: one record a line, with all that it takes to make that board again."""

import json
from collections.abc import Iterator
from typing import Any

from noguess.formats.interface import Format, Holds, Keeps, Parts
from noguess.formats.template import INDEX, MINES, ROWS, START, Template, filled
from noguess.model.board import Board, origin_of
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.notation.records import record_of, record_of_position


def template(board: Board) -> Template:
    text = _compact(record_of(board, [ROWS]) | _gaps(board))
    for gap in (START, INDEX, MINES):
        text = text.replace(_compact(gap), gap)
    return Template(text.replace(_compact(ROWS), f'"{ROWS}"') + "\n", '","')


def _gaps(board: Board) -> dict[str, Any]:
    gaps: dict[str, Any] = {"mines": MINES} | ({"start": [START]} if board.start else {})
    return gaps | ({"index": INDEX} if origin_of(board) else {})


def _serialise_position(position: Position) -> bytes:
    return f"{_compact(record_of_position(position))}\n".encode()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _ratings(batch: PackedBoards) -> Iterator[bytes]:
    """Each board's further keys. A column has few values, so each is serialised only once."""
    columns = []
    for key, column in batch.ratings.items():
        values, names = column.tolist(), column.dtype.names
        serialised = {value: _member(key, value, names) for value in set(values)}
        columns.append(map(serialised.__getitem__, values))
    return map(b",".join, zip(*columns, strict=True))


def _member(key: str, value: Any, names: tuple[str, ...] | None) -> bytes:
    """A column with `names` holds counts by name, of which only those above 0 are written."""
    if names:
        value = {name: count for name, count in zip(names, value, strict=True) if count}
    return f'"{key}":{_compact(value)}'.encode()


def _serialise(parts: Parts) -> Iterator[bytes]:
    for part in parts:
        pieces = filled(template)([part])
        if isinstance(part, PackedBoards) and part.ratings:
            lines = zip(b"".join(pieces).splitlines(), _ratings(part), strict=True)
            yield b"".join(b"%b,%b}\n" % (line[:-1], ratings) for line, ratings in lines)
        else:
            yield from pieces


JSONL = Format(
    "jsonl",
    _serialise,
    Holds.STREAM,
    Keeps.ORIGIN,
    (".jsonl", ".ndjson"),
    serialise_position=_serialise_position,
    any_shape=True,
    holds_ratings=True,
)


def _serialise_array(parts: Parts) -> Iterator[bytes]:
    before = b"[\n"
    for piece in JSONL.serialise(parts):
        yield before + piece[:-1].replace(b"\n", b",\n")
        before = b",\n"
    yield b"\n]\n"


JSON = Format("json", _serialise_array, Holds.WHOLE, Keeps.ORIGIN, (".json",), any_shape=True)
