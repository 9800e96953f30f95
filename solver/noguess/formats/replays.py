"""What the formats of replays share: they record the mouse, and leave its meaning to the reader."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from noguess.formats.interface import Reader
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.replay import Click, Replay, first_click, position_before
from noguess.model.shape import Cell, Mask, Shape
from noguess.notation.content import Content, Found, ReadOptions, View, attempt, seen

_MARKS = ("none", "flag", "question")  # What right clicks lead a cell through.


class MouseEvent(NamedTuple):
    """`kind` is as in RAWVF: a button (left, right, middle), then c if pressed or r if released.

    "sc" presses the left button with Shift, and "mt" turns question marks on or off.
    """

    seconds: float
    kind: str
    cell: Cell  # It may lie outside the board.


def clicks_of(events: Iterable[MouseEvent], shape: Shape, questions: bool) -> Iterator[Click]:
    """Read the mouse as Windows Minesweeper does. `questions` says if question marks are on.

    The right button marks a cell when it is pressed, and the left opens one when it is released.
    With both down, or the middle one, the first release is a chord and the second does nothing:

        rc lc lr rr     a flag, then a chord (players call it the 1.5 click)
        lc rc rr lr     only a chord
    """
    marks: dict[Cell, int] = {}
    held: set[str] = set()
    is_chord = is_spent = False
    for seconds, kind, cell in events:
        is_inside = 0 <= cell[0] < shape.height and 0 <= cell[1] < shape.width
        button = "l" if kind == "sc" else kind[0]
        if kind == "mt":
            questions = not questions
        elif kind[1] == "c":
            held.add(button)
            is_chord, is_spent = len(held) > 1 or kind in ("mc", "sc"), False
            if button == "r" and is_inside and not is_chord:
                mark = marks.get(cell, 0) + 1
                marks[cell] = mark if mark < (3 if questions else 2) else 0
                yield Click(seconds, "flag" if _MARKS[marks[cell]] == "flag" else "unflag", cell)
        else:
            held.discard(button)
            if is_inside and not is_spent and (is_chord or button == "l"):
                yield Click(seconds, "chord" if is_chord else "open", cell)
            is_chord, is_spent = False, bool(held) and (is_chord or is_spent)


def board_of(layout: Mask, clicks: tuple[Click, ...]) -> Board:
    """The board, whose start is the first click unless that hit a mine."""
    start = first_click(clicks)
    return Board.from_array(layout, None if start is None or layout[start] else start)


def reader_of(
    recognises: Callable[[Source], bool], replays: Callable[[Source], Iterable[Replay | InputError]]
) -> Reader:
    """A reader that gives each replay's board or, to a command that wants one, a moment of it."""

    def read(source: Source) -> Iterator[Found]:
        return (attempt(0, _content, replay, source.options) for replay in replays(source))

    return Reader(recognises, read, replays)


def _content(replay: Replay | InputError, options: ReadOptions) -> Content:
    if isinstance(replay, InputError):
        raise replay
    move = options.move
    if move is None or (move == "opening" and replay.board.start is None):
        return replay.board
    if move == "opening":
        return View(seen(replay.board), board=replay.board, move=2)
    number, position = position_before(replay, move)
    return View(position, board=replay.board, move=number)
