"""RAWVF, the text form of a replay: a header, the layout, and what the mouse did."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from noguess.formats.replays import MouseEvent, board_of, clicks_of, reader_of
from noguess.formats.source import Source
from noguess.model.errors import InputError, brief
from noguess.model.replay import Click, Ending, Replay
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import LineError
from noguess.notation.lines import Line

# A column and a row may come before the pixels. Some writers count those from 0, some from 1.
_MOUSE = re.compile(
    r"(-?[\d.,:]+)\s+([lrm][cr]|sc)\s+(?:-?\d+\s+-?\d+\s*)?\((-?\d{1,9})\s+(-?\d{1,9})\)", re.ASCII
)
_BUTTON = re.compile(r"\b([lrm][cr]|sc)\b")
_TIME = re.compile(r"(-?)(?:(\d{1,9}):)?(\d{1,9}(?:[.,]\d*)?)", re.ASCII)
# The other lines that have a time. Those without one tell what the board showed.
_OTHER_EVENT = re.compile(r"-?[\d.,:]+\s+([a-z]+)")
_NUMBERS = ("width", "height", "mines", "squaresize")
_ENDINGS: dict[str, Ending] = {"won": "won", "win": "won"}
_ENDINGS |= {"lost": "lost", "loss": "lost", "boom": "lost", "blast": "lost"}
_CHEATS = ("superflag", "autoflag")  # They set flags that no event records.


def _recognises(source: Source) -> bool:
    keys = {line.partition(":")[0].strip().lower() for line in source.first_lines if ":" in line}
    return "rawvf_version" in keys or {"width", "height", "board"} <= keys


def _parse(source: Source) -> Replay:
    lines = (line for line in source.lines() if line.text)
    header: dict[str, str] = {}
    numbers: dict[str, int] = {}
    for number, text, _ in lines:
        key, _, value = (part.strip() for part in text.lower().partition(":"))
        if key == "board":
            break
        header[key] = value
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

    log = _Log(header, numbers.get("squaresize") or 16)
    clicks = tuple(clicks_of(log.read(lines), shape, header.get("marks") == "on"))
    board = board_of(layout, clicks)
    if header.get("superclick") == "on":
        clicks = tuple(map(_as_superclick, clicks))
    bbbv = int(header["bbbv"]) if re.fullmatch("[0-9]{1,9}", header.get("bbbv", "")) else None
    endings = (log.ending,) if log.ending else Replay.endings
    return Replay(board, clicks, endings, bbbv or None, next(iter(log.faults), None))


def _row(line: Line, shape: Shape) -> str:
    row = symbols.without_separators(line.text)
    if len(row) != shape.width or row.strip("*.012345678"):
        raise LineError.at(
            line.number, f"Expected a row of {shape.width} * or 0, not {brief(line.text)}."
        )
    return row


def _as_superclick(click: Click) -> Click:
    return click._replace(action="open-or-chord") if click.action == "open" else click


class _Log:
    """Reads the events. Faults are kept, not raised, since the board is good without them."""

    def __init__(self, header: dict[str, str], pixels: int) -> None:
        self.ending = _ENDINGS.get(header.get("status", ""))
        self.faults = [
            InputError(f"The game was played with {cheat}, whose flags cannot be followed.")
            for cheat in _CHEATS
            if header.get(cheat) == "on"
        ]
        self._pixels = pixels
        self._seconds = 0.0

    def read(self, lines: Iterable[Line]) -> Iterator[MouseEvent]:
        try:
            for line in lines:
                yield from self._events_in(line)
        except InputError as error:
            self.faults.append(error)

    def _events_in(self, line: Line) -> Iterator[MouseEvent]:
        text = line.text.lower()
        if mouse := _MOUSE.match(text):
            time, kind, x, y = mouse.groups()
            self._advance(time, line)
            yield MouseEvent(self._seconds, kind, (int(y) // self._pixels, int(x) // self._pixels))
        if len(_BUTTON.findall(text)) > bool(mouse):
            self._refuse(line, "Expected one event such as '1.25 lr (40 8)'")
        elif other := _OTHER_EVENT.match(text):
            self.ending = _ENDINGS.get(other[1], self.ending)
            if other[1] == "mt":
                yield MouseEvent(self._seconds, "mt", (0, 0))

    def _advance(self, time: str, line: Line) -> None:
        if not (parts := _TIME.fullmatch(time)):
            self._refuse(line, "Expected a time in seconds")
            return
        sign, minutes, rest = parts.groups()
        seconds = (60 * int(minutes or 0) + float(rest.replace(",", "."))) * (-1 if sign else 1)
        if seconds < self._seconds > 0:  # Before the clock starts, writers count as they please.
            self._refuse(line, f"Expected a time of {self._seconds:g} or later")
        self._seconds = seconds

    def _refuse(self, line: Line, expected: str) -> None:
        if not self.faults:
            self.faults.append(LineError.at(line.number, f"{expected}, not {brief(line.text)}."))


READER = reader_of(_recognises, _parse)
