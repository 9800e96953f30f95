"""Reading the line above a grid that holds the rest of its record: `# 5x4/3 start=0,1`.

Givens are written `start=given:0,1;2,3`. Under a key of their own, an older release would pass them
by and misread the board. As a start, it refuses them. A total that is not known is a question mark.
"""

import re
from typing import Any

from noguess.engine.measures import MEASURES
from noguess.model.errors import InputError, one_of
from noguess.model.shape import parse_cell

GIVEN = "given:"

_SIZE = re.compile(r"#\s*(\d{1,9})x(\d{1,9})/(?:(\d{1,9})\b(?![.%])|\?)", re.ASCII | re.IGNORECASE)
_FIELD = re.compile(r"\b([a-z3-]{1,20})\s?[=:]\s?([(\[]?\d{1,18} ?, \d+[)\]]?|\S+)", re.ASCII)
_STATED = re.compile(
    r"\b(start|shape)\s?=|\bstart:\s?[(\[]?\d+ ?, ?\d|\bmines\s?[=:]\s?\d", re.IGNORECASE
)
# A game's counter is not the total, and taken for it would give wrong verdicts.
_COUNTER = re.compile(
    r"\b(remaining|(un)?flagged) mines\s?[=:]|\bmines\s?[=:]\s?\d+ (left|remain|(un)?flagged|of )"
)


def is_header(text: str) -> bool:
    """Whether a line that is no row says something of the board. If not, it is a comment."""
    return bool(_SIZE.match(text)) or states_more(text)


def states_more(text: str) -> bool:
    """Whether it gives a start, a shape or a mine total by name."""
    return _STATED.search(text) is not None


def height_in(header: str) -> int | None:
    return int(size[2]) if (size := _SIZE.match(header)) else None


def record_in(header: str) -> dict[str, Any]:
    header = header.lower()
    fields = dict(_FIELD.findall(_COUNTER.sub("", header)))
    record: dict[str, Any] = {}
    if size := _SIZE.match(header):
        stated = zip(("width", "height", "mines"), size.groups(), strict=True)
        record |= {key: int(value) for key, value in stated if value}
    if fields.get("start", "").startswith(GIVEN):
        cells = filter(None, fields["start"].removeprefix(GIVEN).split(";"))
        record["given"] = [parse_cell(cell, "given cell") for cell in cells]
        record["paper"] = _flag(fields, "paper", False)
        record["tells_total"] = _flag(fields, "tells-total", True)
    elif "start" in fields:
        record["start"] = parse_cell(fields["start"].rstrip(",;."), "start")
    for key in ("shape", "mines", "seed", "index", "method", "proposals", "release"):
        if (value := fields.get(key)) is not None:
            value = value.rstrip(",;.)")
            record[key] = int(value) if value.isdecimal() and len(value) < 20 else value
    if record.get("shape") == "graph":
        record["edges"] = _edges(fields.get("edges", ""))
    record["request"] = {
        "start": fields.get("start-rule", record.get("start")),
        "first_click": fields.get("first-click"),
        **{measure.keyword: fields.get(measure.word) for measure in MEASURES},
        "pattern": fields.get("pattern"),
        "no_total": " no-total" in header,
        "every_opening": " every-opening" in header,
        "puzzle": fields.get("puzzle"),
        "by": fields.get("by"),
        "added": _cells_in(fields.get("added", "")),
        "moved": [_cells_in(move) for move in fields.get("moved", "").split(";") if move],
    }
    return record


def _cells_in(text: str) -> list[list[int]]:
    return [list(map(int, cell)) for cell in re.findall(r"(\d{1,9}),(\d{1,9})", text, re.ASCII)]


def _flag(fields: dict[str, str], key: str, default: bool) -> bool:
    word = fields.get(key, str(default).lower())
    return one_of(word, f"value of {key} called", ("true", "false")) == "true"


def _edges(text: str) -> list[list[int]]:
    if not re.fullmatch(r"(\d{1,7}-\d{1,7}(,|$))*+", text, re.ASCII):
        raise InputError("Cannot read the edges. Write them as in edges=0-1,1-2.")
    return [[int(one), int(other)] for one, other in re.findall(r"(\d+)-(\d+)", text)]
