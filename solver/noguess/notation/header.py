"""Reading the line above a grid that holds the rest of its record: `# 5x4/3 start=0,1`."""

import re
from typing import Any

from noguess.model.errors import InputError
from noguess.model.shape import parse_cell

_SIZE = re.compile(r"#\s*(\d{1,9})x(\d{1,9})/(\d{1,9})\b(?![.%])", re.ASCII | re.IGNORECASE)
_FIELD = re.compile(r"\b([a-z3-]{1,20})\s?[=:]\s?([(\[]?\d{1,18} ?, \d+[)\]]?|\S+)", re.ASCII)
_STATED = re.compile(
    r"\b(start|shape)\s?=|\bstart:\s?[(\[]?\d+ ?, ?\d|\bmines\s?[=:]\s?\d", re.IGNORECASE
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
    fields = dict(_FIELD.findall(header))
    record: dict[str, Any] = {}
    if size := _SIZE.match(header):
        record.update(zip(("width", "height", "mines"), map(int, size.groups()), strict=True))
    if "start" in fields:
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
        "difficulty": fields.get("difficulty"),
        "bbbv": fields.get("3bv"),
        "no_total": " no-total" in header,
    }
    return record


def _edges(text: str) -> list[list[int]]:
    if not re.fullmatch(r"(\d{1,7}-\d{1,7}(,|$))*+", text, re.ASCII):
        raise InputError("Cannot read the edges. Write them as in edges=0-1,1-2.")
    return [[int(one), int(other)] for one, other in re.findall(r"(\d+)-(\d+)", text)]
