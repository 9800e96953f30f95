"""RAWVF, the text form of a replay: its layout, and its first click."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from noguess.formats.interface import Reader
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.shape import Cell, Shape
from noguess.notation import symbols
from noguess.notation.content import Found, LineError, attempt
from noguess.notation.lines import Line

# A column and a row may come before the pixels. Some writers count those from 0, some from 1.
_MOUSE = re.compile(
    r"-?[\d.,:]+\s+([lr][cr])\s+(?:-?\d+\s+-?\d+\s*)?\((\d{1,9})\s+(\d{1,9})\)", re.ASCII
)
_NUMBERS = ("width", "height", "mines", "squaresize")


def _recognises(source: Source) -> bool:
    keys = {line.partition(":")[0].strip().lower() for line in source.first_lines if ":" in line}
    return "rawvf_version" in keys or {"width", "height", "board"} <= keys


def _read(source: Source) -> Iterator[Found]:
    yield attempt(0, _parse, (line for line in source.lines() if line.text))


def _parse(lines: Iterator[Line]) -> Board:
    numbers: dict[str, int] = {}
    marks = False
    for number, text, _ in lines:
        key, _, value = (part.strip() for part in text.lower().partition(":"))
        if key == "board":
            break
        marks |= (key, value) == ("marks", "on")
        if key in _NUMBERS:
            if not re.fullmatch("[0-9]{1,9}", value):
                raise LineError.at(number, f"The {key} must be a whole number, not {brief(value)}.")
            numbers[key] = int(value)
    else:
        raise InputError("RAWVF needs a 'Board:' line, and this has none.")
    if not {"width", "height"} <= numbers.keys():
        raise LineError.at(number, "RAWVF needs 'Width:' and 'Height:' before 'Board:'.")

    shape = Shape(numbers["width"], numbers["height"])
    rows = [_row(line, shape) for _, line in zip(range(shape.height), lines, strict=False)]
    if len(rows) < shape.height:
        raise LineError.at(number, f"The board has {len(rows)} rows, not {shape.height}.")
    layout = np.frombuffer("".join(rows).encode(), np.uint8).reshape(shape.height, -1) == ord("*")
    if numbers.get("mines", mines := int(layout.sum())) != mines:
        raise LineError.at(number, f"It states {numbers['mines']} mines, but has {mines}.")
    start = _first_click(lines, shape, numbers.get("squaresize") or 16, marks)
    return Board.from_array(layout, None if start is None or layout[start] else start)


def _row(line: Line, shape: Shape) -> str:
    row = symbols.without_separators(line.text)
    if len(row) != shape.width or row.strip("*.012345678"):
        raise LineError.at(
            line.number, f"Expected a row of {shape.width} * or 0, not {brief(line.text)}."
        )
    return row


def _first_click(events: Iterable[Line], shape: Shape, pixels: int, marks: bool) -> Cell | None:
    """Where the left button was first let go, but not on a flag or in a chord."""
    right_clicks: Counter[Cell] = Counter()
    held: set[str] = set()
    is_chord = False
    for line in events:
        if not (event := _MOUSE.match(line.text.lower())):
            continue
        kind, x, y = event.groups()
        cell = int(y) // pixels, int(x) // pixels
        if kind[1] == "c":
            is_chord = bool(held - {kind[0]})
            right_clicks[cell] += kind == "rc" and not is_chord
            held.add(kind[0])
            continue
        held.discard(kind[0])
        is_flag = right_clicks[cell] % (3 if marks else 2) == 1
        is_inside = 0 <= cell[0] < shape.height and 0 <= cell[1] < shape.width
        if kind == "lr" and is_inside and not (is_flag or is_chord):
            return cell
    return None


READER = Reader(_recognises, _read)
