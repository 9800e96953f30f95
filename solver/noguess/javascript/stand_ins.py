"""What the translation uses in place of code that needs more than JavaScript has.

Translated code that names one of the originals in `STAND_INS` gets its stand-in. Only this module
and `without_sat` see the originals, so that a stand-in can build on one.
"""

import functools
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

import numpy as np

from noguess.engine.native import blocks
from noguess.deduction import (
    counting,
    engines,
    fast,
    frontier,
    knowledge,
    layouts,
    per_thread,
    prover,
    total,
)
from noguess.deduction.analysis import Analysis
from noguess.deduction.constraints import Constraint
from noguess.formats import template
from noguess.generation import acceptance, boards
from noguess.generation.acceptance import Acceptor
from noguess.generation.filtering import RangeAcceptor
from noguess.generation.request import Request
from noguess.javascript import calls, without_sat
from noguess.javascript.versions import VECTOR_FRAMES
from noguess.engine import cells, frames, players
from noguess.engine.cells import Frame, Words
from noguess.engine.counting.space import Space
from noguess.engine.rating import raters
from noguess.model import neighbours
from noguess.model import shape as shapes
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError
from noguess.model.graph import Graph
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Shape
from noguess.model.starts import Rules
from noguess.parallel import pool

_BY_TABLE, _BY_VECTORS = fast.Tuning(vectors=False), fast.Tuning()
_FIRST_STEPS = 5_000_000


def _tuning(vectors: bool = False) -> fast.Tuning:
    return _BY_VECTORS if vectors else _BY_TABLE


def acceptor_for(request: Request, tuning: fast.Tuning | None = None) -> Acceptor:
    if request.filters.needs_rating:
        return RangeAcceptor(request, _BY_TABLE)
    return _plain_acceptor(request)


@functools.lru_cache(maxsize=4)
def _plain_acceptor(request: Request) -> Acceptor:
    method = "reject" if request.method == "auto" else request.method  # The pilot rejects.
    has_vectors = fast.frame_of(request.shape) in VECTOR_FRAMES.get(method, ())
    return Acceptor(request, _tuning(has_vectors and not request.filters.every_opening))


@functools.lru_cache(maxsize=8)
def _engine_for(kind: Callable[..., Any], shape: Shape, rules: Rules | None = None) -> Any:
    return kind(shape) if rules is None else kind(shape, rules=rules)


def _count_until(deadline: Deadline, space: Space, count: Callable[[], int]) -> int:
    """Nothing can interrupt a count, so while there is time it restarts with twice the steps."""
    steps = _FIRST_STEPS
    while True:
        deadline.check()
        space.used["most_steps"] = steps
        status = count()
        if space.used["steps"][0] <= steps:
            return status
        space.used.view(np.int64).fill(0)
        space.buckets.fill(0)
        steps *= 2


_last_analysis: list[tuple[Analysis, bool]] = []


def _analysis(position: Position, deadline: Deadline, trust_flags: bool = False) -> Analysis:
    """A hint's new steps ask for its analysis again. Here that is within the same call."""
    for last, trusts_flags in _last_analysis:
        if last.position is position and trusts_flags == trust_flags:
            return last
    made = Analysis(position, deadline, trust_flags)
    _last_analysis.clear()
    _last_analysis.append((made, trust_flags))
    return made


def _cleared(request: Request) -> neighbours.Neighbours:
    """The whole table would take longer than a first board, and only the start's row is read."""
    shape, start = request.shape, request.start
    if isinstance(start, str) or request.first_click != "opening" or not shape.is_full_grid:
        return _WHOLE_CLEARED(request)
    around = [(start[0] + down, start[1] + right) for down, right in neighbours.MOVES["grid"]]
    table = np.empty((shape.size + 1, len(around)), np.int32)
    table[shape.number(start)] = [
        shape.number(at) if 0 <= at[0] < shape.height and 0 <= at[1] < shape.width else shape.size
        for at in around
    ]
    return table


_WHOLE_CLEARED: Callable[[Request], neighbours.Neighbours] = vars(Request)["cleared"].fget


class _Ratio(NamedTuple):
    numerator: int
    denominator: int


def _fraction(decimal: str) -> _Ratio:
    whole, _, places = decimal.partition(".")
    return _Ratio(int(whole + places), int("1" + "0" * len(places)))


def _new_constraint(fields: tuple[frozenset[int], int]) -> Constraint:
    return Constraint(*fields)


def _aligned(words: int) -> Words:
    """Every array is aligned as it is copied into the module's memory."""
    return np.empty(words, np.uint64)


def _every_frame() -> tuple[Frame, ...]:
    """`_plain_acceptor` asks which of them were compiled."""
    return frames.FRAMES


def _itself(value: Any) -> Any:
    return value


def _no_graph(shape: object) -> None:
    return None


def _refuse_graph(owner: type, nodes: int, edges: object) -> NoReturn:
    raise InputError("Only noguess for Python takes a graph. Choose grid, torus, hex or knight.")


def _never_called(first: object, *others: object) -> NoReturn:
    raise RuntimeError("noguess has a bug: it called what its JavaScript leaves out.")


STAND_INS: list[tuple[Any, Any]] = [
    # SAT.
    (frontier.ComponentLayouts, without_sat.CountedComponent),
    (layouts.any_layout, without_sat.any_layout),
    (total.prove_by_total, without_sat.prove_by_total),
    (counting.chances, without_sat.chances_by_cases),
    (prover._SatDeadline, _itself),
    # Threads.
    (boards.generate, calls.board_for),
    (counting.count_until, _count_until),
    (per_thread.engine_for, _engine_for),
    # Memory.
    (blocks.laid_out, _itself),
    (players._aligned, _aligned),
    (counting._ROOMS, (1 << 8, 1 << 12, 1 << 16, 1 << 20)),
    # Versions of the kernels.
    (frames.compiled_frames, _every_frame),
    (fast.Tuning, _tuning),
    (acceptance.acceptor_for, acceptor_for),
    # Speed.
    (template._BYTES_AT_A_TIME, 120_000),  # V8 maps new memory for each string over 128 KB.
    (Analysis, _analysis),
    (vars(Request)["cleared"], functools.cached_property(_cleared)),
    # Graphs.
    (shapes.as_graph, _no_graph),
    (vars(Graph)["from_edges"], classmethod(_refuse_graph)),
    # Python's own ways.
    (Fraction, _fraction),
    (knowledge._new_constraint, _new_constraint),
]
# These are named where JavaScript never comes, or only share a name with a method that it uses.
_LEFT_OUT = (
    *(engines._blind_player, layouts.look_alikes, pool.check_workers, neighbours.of_graph),
    *(players.tiled_player, raters._tiled_rater, np.pad, cells.unpack),
    *(vars(Shape)["from_fields"], PackedBoards.with_start),
)
STAND_INS += [(original, _never_called) for original in _LEFT_OUT]

# Where a message says what to type.
PHRASES = {
    "must be (row, column)": "must be [row, column]",
    "must be True or False": "must be true or false",
    "with no_guess=False": "with no_guess: false",
    "a (height, width) array that is": "a list of rows that are",
    "Pass start=[(row, column), ...]": "Pass given: [[row, column], ...]",
    'Pass start=(row, column), or start="any"': 'Pass start: [row, column], or start: "any"',
    "with --mines N (in Python, mines=N), or ask hint or solve, which need": (
        'as "mines", or ask for a hint, which needs'
    ),
    "give that list alone, with --from mask if 1 is a mine": 'give it as "rows" of "*" and "."',
}
