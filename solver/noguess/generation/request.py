"""What a user asks for, checked and put in one standard form."""

from __future__ import annotations

import functools
import inspect
import math
import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from numpy.typing import ArrayLike

from noguess.binding.structs import Struct, struct
from noguess.binding.workspace import Engine
from noguess.engine import interface
from noguess.engine.interface import (
    AT_CELL,
    FIRST_CLICKS,
    MAX_INDEX,
    MAX_SEED,
    METHODS,
    NEVER,
    PATTERNS,
    PRUNE,
    PUZZLES,
    REQUEST,
    START_RULES,
    UNSET,
)
from noguess.model.board import as_outline
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError, brief, one_of, whole_number
from noguess.model.filters import FILTER_DEFAULTS, Filters
from noguess.model.origin import NO_CLICK, Origin
from noguess.model.release import RELEASE
from noguess.model.shape import KINDS, Cell, Shape, ShapeLike, as_graph, with_outline
from noguess.model.starts import check_start_to_make

if TYPE_CHECKING:
    from fractions import Fraction

PRESETS = {name: "{}x{}/{}".format(*size) for name, size in interface.PRESETS.items()}

_NO_START = START_RULES[AT_CELL]  # To the engine, a start at a cell that is left unset.

NumberRange = int | str | tuple[int | None, int | None] | None


class RequestKeywords(TypedDict, total=False):
    """What `generate` and its kin take, besides the spec. Its docstring says what they mean."""

    first_click: str
    method: str
    shape: ShapeLike
    outline: ArrayLike | None
    difficulty: str | tuple[str | None, str | None] | None
    bbbv: NumberRange
    score: NumberRange
    opening: NumberRange
    pattern: str | Collection[str] | None
    no_total: bool
    every_opening: bool
    puzzle: str | None
    proposals: int | None


REQUEST_DEFAULTS: dict[str, Any] = {"first_click": "opening", "method": "auto", "shape": "grid"}
REQUEST_DEFAULTS |= {"outline": None, **FILTER_DEFAULTS, "proposals": None}

Function = TypeVar("Function", bound=Callable[..., Any])


def takes_a_request(function: Function) -> Function:
    """Show a function's `**request` as the keywords it stands for, in `help` and notebooks."""
    *own, _ = inspect.signature(function).parameters.values()
    more = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=it)
        for name, it in REQUEST_DEFAULTS.items()
    ]
    vars(function)["__signature__"] = inspect.signature(function).replace(parameters=[*own, *more])
    return function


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
        **keywords: Any,
    ) -> Request:
        """Python reads the values, and the engine checks that they make sense together."""
        if unknown := keywords.keys() - REQUEST_DEFAULTS.keys():
            raise TypeError(f"There is no keyword {min(unknown)!r}.")
        given = REQUEST_DEFAULTS | keywords
        shape, mines = parse_spec(spec, given["shape"], given["outline"])
        filters, proposals = Filters.parse(given), given["proposals"]
        method = one_of(method, "method", METHODS[: PRUNE + bool(filters.puzzle)])
        proposals = (
            None if proposals is None else whole_number(proposals, "proposals", 0, MAX_INDEX)
        )
        start = _NO_START if start is None and filters.puzzle else check_start_to_make(shape, start)
        first_click = one_of(first_click, "first click", FIRST_CLICKS)
        return _standardised(cls(shape, mines, start, first_click, method, filters, proposals))

    def struct(self, seed: int = 0, index: int = 0) -> Struct:
        """As the engine takes it. There a puzzle has no start, and the usual first click."""
        is_puzzle = self.filters.puzzle is not None
        made = _struct(replace(self, start=_NO_START, first_click="opening") if is_puzzle else self)
        fields = made.fields.copy()
        fields["seed"], fields["index"] = seed, index
        return Struct(fields, made.kept)

    def __str__(self) -> str:
        return self.shape.spec(self.mines)

    def origin(self, seed: int) -> Origin:
        """How board 0 of this seed is made. Later boards differ only in their index."""
        click = self.start, self.first_click
        return Origin(seed, 0, self.method, *click, RELEASE, self.filters, self.proposals)


@functools.lru_cache(maxsize=8)  # A game asks again for every first click.
def _standardised(request: Request) -> Request:
    shared = _struct(request)
    with Engine.lent(request.shape, Deadline(math.inf)) as engine:
        engine.call("standardise", made := Struct(shared.fields.copy(), shared.kept))
    if request.start == _NO_START:
        request = replace(request, start=NO_CLICK["start"], first_click=NO_CLICK["first_click"])
    return replace(request, method=METHODS[made("method")])


@functools.lru_cache(maxsize=8)
def _struct(request: Request) -> Struct:
    """Shared: never write."""
    shape, mines, start, filters = request.shape, request.mines, request.start, request.filters
    if mines > NEVER:
        raise InputError(f"Too many mines for {request}: it has {shape.cell_count:,} cells.")
    row, column = start if isinstance(start, tuple) else (UNSET, UNSET)
    made = struct(
        REQUEST,
        shape,
        mines=mines,
        start_row=row,
        start_column=column,
        start_rule=START_RULES.index(start) if isinstance(start, str) else AT_CELL,
        first_click=FIRST_CLICKS.index(request.first_click),
        method=METHODS.index(request.method),
        puzzle=PUZZLES.index(filters.puzzle or ""),
        no_total=filters.no_total,
        every_opening=filters.every_opening,
        patterns=sum(1 << PATTERNS.index(name) for name in filters.pattern or ()),
        proposals=UNSET if request.proposals is None else request.proposals,
        ranges=UNSET,
    )
    for measure, ends in enumerate(filters.ranges):
        made.fields["ranges"][measure] = [min(end, MAX_INDEX) for end in ends] if ends else UNSET
    return made
