"""What a picture shows, whatever it is drawn with."""

import enum
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from noguess.model.shape import Cell, Shape

Numbers = NDArray[np.intp]  # Cell numbers.

NO_PERCENT = 255
HOLE = "~"
WRITTEN_ZERO = "O"  # A picture leaves the face "0" blank, as games do. This one is drawn as 0.


class Mark(enum.IntEnum):
    """Why a cell is picked out."""

    NONE = 0
    START = enum.auto()
    CLUE = enum.auto()
    SAFE = enum.auto()
    MINE = enum.auto()
    UNDECIDED = enum.auto()


class Look(NamedTuple):
    """All that decides how one cell is drawn."""

    face: str  # As in the rows of boards and positions: one of `DIGITS`, or of `*HFS~`.
    mark: Mark = Mark.NONE
    percent: int = NO_PERCENT  # The chance of a mine. 0 is "under 1", and 100 is "over 99".


@dataclass(frozen=True, eq=False)
class Scene:
    """Cells, and the words that go with them. The arrays are by cell number."""

    shape: Shape
    faces: NDArray[np.uint8]
    marks: NDArray[np.uint8]
    percents: NDArray[np.uint8]
    shown: Numbers  # In order. Unless the shape is a graph, they make a rectangle.
    title: str
    caption: str = ""
    flags_are_proved: bool = False
    writes_zeros: bool = False  # On paper a blank cell would not read as a clue.
    start_word: str = "start"  # What the key calls the cells that are marked START.
    groups: Mapping[str, list[int]] = field(default_factory=dict)  # Outlined cells, by letter.

    @classmethod
    def of(cls, shape: Shape, rows: Iterable[str], title: str, caption: str = "") -> Self:
        faces = np.frombuffer("".join(rows).encode(), np.uint8)
        marks, percents = np.zeros_like(faces), np.full_like(faces, NO_PERCENT)
        return cls(shape, faces, marks, percents, np.arange(shape.size), title, caption)

    @property
    def is_whole(self) -> bool:
        return len(self.shown) == self.shape.size

    def marking(self, cells: Iterable[Cell], mark: Mark, face: str = "") -> Self:
        numbers = list(map(self.shape.number, cells))
        faces, marks = self.faces.copy(), self.marks.copy()
        marks[numbers] = mark
        if face:
            faces[numbers] = ord(face)
        return replace(self, faces=faces, marks=marks)

    def outlining(self, groups: Mapping[str, Iterable[Cell]]) -> Self:
        """The scene with just these groups. That whose letter is "" has an outline alone."""
        number = self.shape.number
        return replace(self, groups={key: sorted(map(number, groups[key])) for key in groups})

    def letters(self) -> dict[int, str]:
        """The letters of the groups that each cell is in, by its place in `shown`."""
        letters: dict[int, str] = {}
        for letter, cells in sorted(self.groups.items()):
            for place in np.flatnonzero(np.isin(self.shown, cells)).tolist() if letter else ():
                letters[place] = letters.get(place, "") + letter
        return letters

    def looks(self) -> tuple[list[Look], NDArray[np.intp]]:
        """The distinct looks, and which of them each cell that is shown has."""
        faces, marks, percents = (
            part[self.shown].astype(np.int32) for part in (self.faces, self.marks, self.percents)
        )
        distinct, which = np.unique(faces << 16 | marks << 8 | percents, return_inverse=True)
        looks = [Look(chr(key >> 16), Mark(key >> 8 & 255), key & 255) for key in distinct.tolist()]
        return looks, which

    def key(self) -> dict[Look, str]:
        """A sample of each kind of look that needs explaining, and what it means."""
        samples = set(map(_sample, self.looks()[0]))
        if not self.flags_are_proved:
            samples.discard(Look("F"))
        key = KEY | {Look("0", Mark.START): self.start_word}
        return {look: meaning for look, meaning in key.items() if look in samples}


KEY = {
    Look("0", Mark.START): "start",
    Look("1", Mark.CLUE): "clue",
    Look("H", Mark.SAFE): "safe",
    Look("H", Mark.MINE): "mine",
    Look("F"): "known mine",
    Look("S"): "known safe",
    Look("H", Mark.UNDECIDED): "undecided",
    Look("F", Mark.SAFE): "wrong flag",
    Look("F", Mark.UNDECIDED): "unproved flag",
    Look("H", percent=25): "% chance of a mine",
}


def _sample(look: Look) -> Look:
    if look.percent != NO_PERCENT:
        return Look("H", percent=25)
    if look in KEY:
        return look
    return Look({Mark.START: "0", Mark.CLUE: "1"}.get(look.mark, "H"), look.mark)


def percent_label(percent: int) -> str:
    """Only a proof may say 0 or 100, so rounding never does."""
    return {0: "<1", 100: ">99"}.get(percent, str(percent))
