"""What a user asks for, checked and spelled one way."""

from __future__ import annotations

import hashlib
import re
import secrets
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError, brief, one_of, whole_number
from noguess.model.shape import Cell, Shape

PRESETS = {
    "beginner": "9x9/10",
    "intermediate": "16x16/40",
    "expert": "30x16/99",
    "evil": "30x20/130",
}
FIRST_CLICKS = ("opening", "safe")
METHODS = ("auto", "reject")
START_RULES = ("random", "each")
MAX_SEED = MAX_INDEX = 2**53 - 1  # JavaScript reads every whole number up to here exactly.

_SPEC = re.compile(
    r"(?P<width>\d{1,18}) ?[x\N{MULTIPLICATION SIGN}] ?(?P<height>\d{1,18}) ?/ ?"
    r"(?:(?P<mines>\d{1,18})|(?P<percent>\d{1,18}(?:\.\d{1,18})?) ?%)"
)


def parse_spec(spec: object) -> tuple[Shape, int]:
    """The shape and the number of mines. A percentage is rounded to the nearest mine, half up."""
    text = spec.strip().lower() if isinstance(spec, str) else ""
    found = _SPEC.fullmatch(PRESETS.get(text, text))
    if not found:
        raise InputError(
            f"Cannot read the size {brief(spec)}. Write WIDTHxHEIGHT/MINES, as in 30x16/99 or "
            f"30x16/20%, or name a preset: {', '.join(PRESETS)}."
        )
    shape = Shape(int(found["width"]), int(found["height"]))
    if found["mines"]:
        return shape, int(found["mines"])
    return shape, int(shape.size * Fraction(found["percent"]) / 100 + Fraction(1, 2))


def choose_seed(seed: object) -> int:
    """The user's seed, or a fresh one if there is none."""
    if seed is None:
        return secrets.randbelow(MAX_SEED + 1)
    return whole_number(seed, "seed", 0, MAX_SEED)


def check_indices(first_index: object, count: object) -> range:
    first = whole_number(first_index, "index", 0, MAX_INDEX)
    return range(first, first + whole_number(count, "count", 0, MAX_INDEX + 1 - first))


@dataclass(frozen=True)
class Request:
    """All that decides a sequence of boards, besides the seed."""

    shape: Shape
    mines: int
    start: Cell | str  # A cell, or one of START_RULES.
    first_click: str
    method: str

    @classmethod
    def parse(cls, spec: object, start: object, first_click: object, method: object) -> Request:
        shape, mines = parse_spec(spec)
        checked_start: Cell | str
        if isinstance(start, str):
            checked_start = one_of(start, "rule for the start called", START_RULES)
        else:
            checked_start = shape.centre if start is None else shape.check(start, "start")
        one_of(method, "method", METHODS)
        request = cls(
            shape, mines, checked_start, one_of(first_click, "first click", FIRST_CLICKS), "reject"
        )
        if not len(request.starts):
            raise InputError(request._why_no_room())
        return request

    def __str__(self) -> str:
        return f"{self.shape}/{self.mines}"

    @cached_property
    def starts(self) -> NDArray[np.int32]:
        """The cell numbers of the starts that were asked for and that leave room for the mines."""
        cells, room = self._room()
        return cells[room >= self.mines]

    @cached_property
    def cleared(self) -> NDArray[np.int32]:
        """For each cell number, the neighbours that are kept clear when it is the start."""
        if self.first_click == "opening":
            return self.shape.neighbours
        return np.empty((self.shape.size + 1, 0), np.int32)

    def key(self, seed: int) -> int:
        """The key of the random stream. A new option may add to the text only when it is set."""
        start = self.start if isinstance(self.start, str) else f"{self.start[0]},{self.start[1]}"
        text = f"{self} start={start} first-click={self.first_click} seed={seed}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")

    def _room(self) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """The starts that were asked for, and how many mines fit with each."""
        shape = self.shape
        if isinstance(self.start, str):
            cells = np.arange(shape.size, dtype=np.int32)
        else:
            cells = np.array([shape.number(self.start)], np.int32)
        return cells, shape.size - 1 - (self.cleared[cells] != shape.size).sum(axis=1)

    def _why_no_room(self) -> str:
        where = "the start"
        if not isinstance(self.start, str):
            where += f" at {self.start[0]},{self.start[1]}"
        fit = int(self._room()[1].max())
        if self.first_click == "safe":
            return f"Too many mines for {self}: with {where} clear, at most {fit} fit."
        message = f"Too many mines for {self}: with {where} and its neighbours clear, "
        message += f"at most {fit} fit."
        if self.mines < self.shape.size:
            message += f" With the first click only 'safe', {self.shape.size - 1} do."
        return message
