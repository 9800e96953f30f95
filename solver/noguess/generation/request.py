"""What a user asks for, checked and put in one standard form."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.board import as_outline
from noguess.model.errors import InputError, brief, one_of, whole_number
from noguess.model.filters import FILTER_KEYWORDS, Filters
from noguess.model.origin import MAX_INDEX, MAX_SEED, NO_CLICK, Origin
from noguess.model.release import RELEASE
from noguess.model.shape import KINDS, Cell, Shape, ShapeLike, as_graph, with_outline
from noguess.model.starts import check_start_to_make, start_text

if TYPE_CHECKING:
    from fractions import Fraction

PRESETS = {
    "beginner": "9x9/10",
    "intermediate": "16x16/40",
    "expert": "30x16/99",
    "evil": "30x20/130",
}
FIRST_CLICKS = ("opening", "safe")
METHODS = ("auto", "reject", "repair", "walk")
PRUNE = "prune"  # The one method for puzzles.
# What `Request.parse` takes besides the spec and the start.
REQUEST_KEYWORDS = ("first_click", "method", "shape", "outline", "proposals", *FILTER_KEYWORDS)

_SPEC = re.compile(
    r"(?P<width>\d{1,18}) ?[x\N{MULTIPLICATION SIGN}] ?(?P<height>\d{1,18}) ?/ ?"
    r"(?:(?P<mines>\d{1,18})|(?P<percent>\d{1,18}(?:\.\d{1,18})?) ?%)"
)


def parse_spec(
    spec: object, kind: ShapeLike = "grid", outline: ArrayLike | None = None
) -> tuple[Shape, int]:
    """The shape and the number of mines."""
    is_count = isinstance(spec, Integral) and abs(int(spec)) <= MAX_INDEX
    text = str(spec).strip().lower() if is_count or isinstance(spec, str) else ""
    graph = as_graph(kind)
    if graph is None:
        one_of(kind, "shape", KINDS)
    elif "/" not in text:  # A graph has its own size.
        text = f"{graph.nodes}x1/{text}"
    found = _SPEC.fullmatch(PRESETS.get(text, text))
    if graph and not found:
        raise InputError(f'With a graph, give only the mines, as "10" or "20%", not {brief(spec)}.')
    if not found:
        raise InputError(
            f"Cannot read the size {brief(spec)}. Write WIDTHxHEIGHT/MINES, as in 30x16/99 or "
            f"30x16/20%, or name a preset: {', '.join(PRESETS)}."
        )
    shape = Shape.of(int(found["width"]), int(found["height"]), graph or kind)
    shape = with_outline(shape, as_outline(outline))
    if found["mines"]:
        return shape, int(found["mines"])
    from fractions import Fraction

    return shape, mines_at(Fraction(found["percent"]), shape.cell_count)


def mines_at(percent: Fraction, cells: int) -> int:
    """How many mines make this percentage of the cells, with a half rounded up."""
    return (cells * percent.numerator + 50 * percent.denominator) // (100 * percent.denominator)


def choose_seed(seed: object) -> int:
    """The user's seed, or a fresh one if there is none."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % (MAX_SEED + 1)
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
    method: str  # `methods.resolve` puts another in place of "auto".
    filters: Filters
    proposals: int | None  # The length of a walk. `methods.resolve` chooses one if there is none.

    @classmethod
    def parse(
        cls,
        spec: object,
        start: object = None,
        first_click: object = "opening",
        method: object = "auto",
        *,
        shape: ShapeLike = "grid",
        outline: ArrayLike | None = None,
        proposals: object = None,
        **filters: object,
    ) -> Request:
        checked_shape, mines = parse_spec(spec, shape, outline)
        checked_filters = Filters.parse(**filters)
        if checked_filters.puzzle:
            _check_no_click(start, first_click, method, proposals)
            start, first_click, method = NO_CLICK["start"], NO_CLICK["first_click"], PRUNE
        else:
            method = one_of(method, "method", METHODS)
        if proposals is not None and method not in ("auto", "walk"):
            raise InputError(f"Only a walk makes proposals, and the method is {brief(method)}.")
        request = cls(
            checked_shape,
            mines,
            check_start_to_make(checked_shape, start),
            one_of(first_click, "first click", FIRST_CLICKS),
            method if proposals is None else "walk",
            checked_filters,
            None if proposals is None else whole_number(proposals, "proposals", 0, MAX_INDEX),
        )
        if not len(request.starts):
            raise InputError(request._why_no_room())
        return request

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Request:
        """The request among a public function's arguments, which it passes as `locals()`."""
        keywords = {name: arguments[name] for name in REQUEST_KEYWORDS}
        return cls.parse(arguments["spec"], arguments["start"], **keywords)

    def __str__(self) -> str:
        return self.shape.spec(self.mines)

    def origin(self, seed: int) -> Origin:
        """How board 0 of this seed is made. Later boards differ only in their index."""
        return Origin(
            seed,
            0,
            self.method,
            self.start,
            self.first_click,
            RELEASE,
            self.filters,
            self.proposals,
        )

    @cached_property
    def starts(self) -> NDArray[np.int32]:
        """The cell numbers of the starts that were asked for and that leave room for the mines."""
        cells, room = self._room()
        return cells[room >= self.mines]

    @property
    def cleared(self) -> NDArray[np.int32]:
        """For each cell number, the neighbours that are kept clear when it is the start."""
        if self.first_click == "opening":
            return self.shape.neighbours
        return np.empty((self.shape.size + 1, 0), np.int32)

    def key(self, seed: int) -> int:
        """The key of the random stream."""
        text = f"{self._in_words} seed={seed}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")

    @cached_property
    def _in_words(self) -> str:
        """It decides the boards, so a new option may add to it only when that is set."""
        words = [str(self)]
        if not self.filters.puzzle:
            words.append(f"start={start_text(self.start)} first-click={self.first_click}")
        if self.shape.holes:
            words.append(f"holes={hashlib.sha256(self.shape.holes).hexdigest()}")
        if self.shape.graph:
            words.append(f"edges={hashlib.sha256(self.shape.graph.edges.tobytes()).hexdigest()}")
        if self.filters:
            words.append(str(self.filters))
        if self.method not in ("auto", "reject"):
            words.append(f"method={self.method}")
        if self.proposals is not None:
            words.append(f"proposals={self.proposals}")
        return " ".join(words)

    def _room(self) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """The starts that were asked for, and how many mines fit with each."""
        shape = self.shape
        if isinstance(self.start, str):
            cells = np.flatnonzero(~shape.is_hole).astype(np.int32)
        else:
            cells = np.array([shape.number(self.start)], np.int32)
        return cells, shape.cell_count - 1 - (self.cleared[cells] != shape.size).sum(axis=1)

    def _why_no_room(self) -> str:
        cells = self.shape.cell_count
        if self.filters.puzzle:
            return f"Too many mines for {self}: with one cell safe, at most {cells - 1} fit."
        where = "the start"
        if not isinstance(self.start, str):
            where += f" at {start_text(self.start)}"
        fit = int(self._room()[1].max())
        if self.first_click == "safe":
            return f"Too many mines for {self}: with {where} clear, at most {fit} fit."
        message = f"Too many mines for {self}: with {where} and its neighbours clear, "
        message += f"at most {fit} fit."
        if self.mines < cells:
            message += f" With the first click only 'safe', {cells - 1} do."
        return message


def _check_no_click(start: object, first_click: object, method: object, proposals: object) -> None:
    """Refuse the options that make no sense for a puzzle."""
    if start is not None or one_of(first_click, "first click", FIRST_CLICKS) != "opening":
        raise InputError(
            "A puzzle begins from the givens that are found for it, so it has no start and no "
            "first click. Leave those options out."
        )
    method = one_of(method, "method", (*METHODS, PRUNE))
    if method not in ("auto", PRUNE) or proposals is not None:
        raise InputError(
            "A puzzle is made by pruning the givens of a random layout. reject, repair and walk "
            "look for a layout that suits a first click, so leave out the method and proposals."
        )
