"""The versions of the entry points that are compiled to WebAssembly.

Python compiles a version when it first meets its mix of arguments. JavaScript has no compiler, so
each mix that the translation can come to is shown here, by an example.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from noguess.deduction.fast import FastEngine, Tuning
from noguess.generation.reject import make_sampler
from noguess.generation.request import Request
from noguess.generation.walk import Walker
from noguess.javascript.stand_ins import VECTOR_FRAMES, acceptor_for
from noguess.kernels import batches, flood, players
from noguess.kernels.cells import Frame
from noguess.kernels.compiler.arguments import Kind, Kinds, block_of
from noguess.kernels.counting.chances import find_chances
from noguess.kernels.counting.space import new_space
from noguess.kernels.generating import puzzles, repair, walk
from noguess.kernels.rating import batches as rating
from noguess.kernels.table import explore, play
from noguess.kernels.text.printing import Printer, print_boards
from noguess.rating.engine import RatingEngine
from noguess.rating.scoring import ScoringEngine


class Version(NamedTuple):
    function: Callable[..., Any]
    kinds: Kinds

    @property
    def name(self) -> str:
        """Its export. JavaScript works this out from the arguments, so it never calls another."""
        signature = ",".join(map(_in_words, self.kinds))
        return f"{self.function.__name__}_{hashlib.sha256(signature.encode()).hexdigest()[:8]}"


def _in_words(kind: Kind) -> str:
    if isinstance(kind, str):
        return kind
    if isinstance(kind, Frame):
        return f"{kind.lattice}{kind.rows}x{kind.columns}"
    if isinstance(kind[0], np.dtype):
        return f"{'record' if kind[0].names else kind[0].name}[{kind[1]}]"
    return f"({','.join(map(_in_words, kind[1]))})"


def versions() -> list[Version]:
    return [Version(entry.__wrapped__, block_of(given)[1]) for entry, *given in _examples()]


def _examples() -> Iterator[tuple[Any, ...]]:
    request, by_table = Request.parse("9x9/10"), Tuning(vectors=False)
    shape, sampler = request.shape, make_sampler(request, 0)
    table, engine = FastEngine(shape).table_player, RatingEngine(shape, by_table)
    layouts, rows, counts = (np.zeros((1, 1), kind) for kind in (np.uint64, np.int32, np.int64))
    layout, cells, counters = layouts[0], rows[0], counts[0]
    flags, text = np.zeros(1, np.bool_), np.zeros(1, np.uint8)

    def player_for(spec: str, **options: Any) -> Any:
        return acceptor_for(Request.parse(spec, **options)).player

    def filling(method: str) -> list[Any]:
        specs = (f"{frame.columns}x{frame.rows}/1" for frame in VECTOR_FRAMES[method])
        return [player_for(spec, method=method) for spec in specs]

    filtering, every_opening = player_for("9x9/1", bbbv=1), player_for("9x9/1", every_opening=True)
    for player in (*filling("reject"), table, filtering, every_opening):
        yield batches.reject, player, sampler, 0, layouts, cells, counters
    state = Walker(request, 0)._state
    for player in (*map(players.replayer, filling("walk")), table, filtering, every_opening):
        yield walk.walk, player, sampler, state, np.uint64(0), cells, 0, 0
    yield repair.repair, table, sampler, 0, 0, 0, counters
    yield batches.draw_unverified, sampler, 0, layouts, cells, layout
    pruning = puzzles.Pruning(cells, cells, counters)
    yield puzzles.deal, sampler, 0, 0, 0, layout, text, pruning
    for player in (table, filtering):
        yield puzzles.prune, player, pruning, 0

    yield flood.flood, rows, flags, flags, 0, cells
    yield batches.screen, table, layouts, rows, text
    yield play.play_on, table, cells, False
    yield play.cover, table
    yield explore.explore, explore.Explorer(table, flags, counters, counters), 0
    yield rating.score_measures, engine.facts, engine._zini, layouts, rows
    yield rating.score_play, engine.rater, layouts, rows, rows, False
    scorer = ScoringEngine(shape, by_table).scorer
    yield rating.find_efforts, scorer, layouts, rows, 0, counts, False
    yield find_chances, new_space(rows, 1), np.zeros(1, np.int8), 0, np.zeros(1)
    yield print_boards, Printer(0, 0, 0, text, text, text, text), layouts, cells, counters, text
