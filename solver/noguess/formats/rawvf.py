"""RAWVF, the text form of a replay: a header, the layout, and what the mouse did.

A file may hold several games, end to end. From revision 7, a game may move its mines as it goes.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from noguess.formats.replays import MouseEvent, board_of, clicks_of, reader_of
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.replay import Click, Ending, Playback, Replay
from noguess.model.shape import Mask, Shape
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
_NUMBER = re.compile("[0-9]{1,9}")
_MUST_BE_NUMBERS = ("width", "height", "mines", "squaresize")
_ENDINGS: dict[str, Ending] = {"won": "won", "win": "won"}
_ENDINGS |= {"lost": "lost", "loss": "lost", "boom": "lost", "blast": "lost"}
_CHEATS = ("superflag", "autoflag")  # They set flags that no event records.


def _recognises(source: Source) -> bool:
    keys = {line.partition(":")[0].strip().lower() for line in source.first_lines if ":" in line}
    return "rawvf_version" in keys or {"width", "height", "board"} <= keys


def _replays(source: Source) -> Iterator[Replay | InputError]:
    for lines in _games(line for line in source.lines() if line.text):
        try:
            yield _parse(lines)
        except InputError as error:
            yield error


def _games(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each game's lines. One that states a size or a version, after a board, begins another."""
    game: list[Line] = []
    has_board = False
    for line in lines:
        key = _key_of(line)
        if has_board and key in ("rawvf_version", "width", "height"):
            # Its header may begin with other keys. Rows and timed events begin with no letter.
            end = len(game)
            while game[end - 1].text[0].isalpha() and _key_of(game[end - 1]) != "board":
                end -= 1
            yield game[:end]
            game, has_board = game[end:], False
        has_board |= key == "board"
        game.append(line)
    yield game


def _key_of(line: Line) -> str:
    return line.text.partition(":")[0].strip().lower()


def _parse(game: list[Line]) -> Replay:
    lines = iter(game)
    header = _Header(lines)
    layout = header.layout_after(header.end, lines)
    log = _Log(header, layout)
    clicks = tuple(clicks_of(log.read(lines), header.shape, header.is_on("marks")))
    board = board_of(log.layout, clicks)
    if header.is_on("superclick"):
        clicks = tuple(map(_as_superclick, clicks))
    endings = (log.ending,) if log.ending else Replay.endings
    replay = Replay(board, clicks, endings, header.bbbv, next(iter(log.faults), None))
    if log.changes:
        _check_changes(replay, log.changes)
    return replay


class _Header:
    """The keys before a game's first `Board:`, which is its `end`."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self.values: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        for line in lines:
            key, value = _key_of(line), line.text.partition(":")[2].strip().lower()
            if key == "board":
                break
            self.values[key] = value
            if _NUMBER.fullmatch(value):
                self._numbers[key] = int(value)
            elif key in _MUST_BE_NUMBERS:
                raise LineError.at(
                    line.number, f"The {key} must be a whole number, not {brief(value)}."
                )
        else:
            raise InputError("RAWVF needs a 'Board:' line, and this has none.")
        if not {"width", "height"} <= self._numbers.keys():
            raise LineError.at(line.number, "RAWVF needs 'Width:' and 'Height:' before 'Board:'.")
        self.end = line
        self.shape = Shape(self._numbers["width"], self._numbers["height"])
        self.pixels = self._numbers.get("squaresize") or 16
        self.bbbv = self._numbers.get("bbbv") or None

    def is_on(self, key: str) -> bool:
        return self.values.get(key) == "on"

    def layout_after(self, title: Line, lines: Iterator[Line]) -> Mask:
        """Take the rows that follow a `Board:` line."""
        height = self.shape.height
        rows = [_row(line, self.shape) for line in islice(lines, height)]
        if len(rows) < height:
            raise LineError.at(title.number, f"The board has {len(rows)} rows, not {height}.")
        layout: Mask = np.frombuffer("".join(rows).encode(), np.uint8) == ord("*")
        if (stated := self._numbers.get("mines")) not in (None, mines := int(layout.sum())):
            raise LineError.at(title.number, f"It states {stated} mines, but has {mines}.")
        return layout.reshape(height, -1)


class _Change(NamedTuple):
    """A `Board:` among the events. Games move mines to spare a first click, or a forced guess."""

    line: int
    seconds: float
    layout_before: Mask


def _check_changes(replay: Replay, changes: list[_Change]) -> None:
    """The last layout stands for the whole game, so it must show all that the player saw before.

    A move in the same instant as a change is its cause, and only ever showed the new layout.
    """
    playback = Playback(replay)
    moves = playback.moves()
    move = next(moves, None)
    for line, seconds, layout_before in changes:
        while move and move[0].seconds < seconds:
            move = next(moves, None)
        is_seen = ~playback.covered.reshape(layout_before.shape)
        before = Board.from_array(layout_before)
        if (
            before.mines != replay.board.mines
            or (before.numbers != replay.board.numbers)[is_seen].any()
        ):
            raise LineError.at(
                line,
                "The mines are moved here, and the game's last board does not agree with the "
                "total or the numbers that were showing, so no one board fits the game.",
            )
    for _ in moves:  # The rest is played too, since it may be another game's with no header.
        pass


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

    def __init__(self, header: _Header, layout: Mask) -> None:
        self.layout = layout  # The latest.
        self.changes: list[_Change] = []
        self.ending = _ENDINGS.get(header.values.get("status", ""))
        self.faults = [
            InputError(f"The game was played with {cheat}, whose flags cannot be followed.")
            for cheat in _CHEATS
            if header.is_on(cheat)
        ]
        self._header = header
        self._seconds = 0.0

    def read(self, lines: Iterator[Line]) -> Iterator[MouseEvent]:
        for line in lines:
            if _key_of(line) == "board":
                self.changes.append(_Change(line.number, self._seconds, self.layout))
                self.layout = self._header.layout_after(line, lines)
            else:
                yield from self._events_in(line)

    def _events_in(self, line: Line) -> Iterator[MouseEvent]:
        text = line.text.lower()
        if mouse := _MOUSE.match(text):
            time, kind, x, y = mouse.groups()
            self._advance(time, line)
            pixels = self._header.pixels
            yield MouseEvent(self._seconds, kind, (int(y) // pixels, int(x) // pixels))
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


READER = reader_of(_recognises, _replays)
