"""The `reject` method: draw layouts, and keep the first that is no-guess.

Every layout is equally likely to be drawn, and one is dropped only when it is proved to need a
guess, so every no-guess layout is equally likely to be kept.
"""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.fast import Tuning
from noguess.generation.acceptance import acceptor_for
from noguess.generation.request import Request
from noguess.engine import batches, players
from noguess.engine.batches import BOARDS_MADE, CANDIDATE, DRAWN
from noguess.engine.generating.stream import Sampler
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words


class Rejector:
    """The `Maker` for this method."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        self._acceptor = acceptor_for(request, tuning)
        self._sampler = make_sampler(request, seed)
        self.candidates = 0

    def fill(
        self,
        first_index: int,
        layouts: Words,
        starts: NDArray[np.int32],
        deadline: Deadline,
        most_candidates: float = math.inf,
    ) -> int:
        """Fill the arrays with boards, and return how many: fewer if one ran out of time.

        It also stops some time after it has drawn more than `most_candidates`.
        """
        progress = np.zeros(3, np.int64)
        player = self._acceptor.player
        deadline.restart()
        # A candidate that runs out of time ends the run. Skipping it would bias the boards.
        with suppress(GaveUpError):
            while progress[BOARDS_MADE] < len(layouts) and progress[DRAWN] <= most_candidates:
                made = int(progress[BOARDS_MADE])
                deadline.check()
                unsettled = batches.reject(
                    player, self._sampler, first_index, layouts, starts, progress
                )
                if progress[BOARDS_MADE] > made:
                    made = int(progress[BOARDS_MADE])
                    deadline.restart()
                if unsettled and self._acceptor.accepts(layouts[made], starts[made], deadline):
                    progress[BOARDS_MADE], progress[CANDIDATE] = made + 1, 0
                    deadline.restart()
                elif unsettled:
                    progress[CANDIDATE] += 1
        self.candidates += int(progress[DRAWN])
        return int(progress[BOARDS_MADE])


def make_sampler(request: Request, seed: int) -> Sampler:
    shape = request.shape
    return Sampler(
        key=np.uint64(request.key(seed)),
        mines=request.mines,
        pick_bits=(shape.height * packing.stride(shape) - 1).bit_length(),
        cells=packing.all_cells(shape),
        bits=packing.cell_bits(shape),
        starts=request.starts,
        random_start=request.start == "random",
        cleared=request.cleared,
        room=players.padded_layout(packing.word_count(shape)),
    )


def draw_layouts(sampler: Sampler, indices: range) -> tuple[Words, NDArray[np.int32]]:
    """Each index's first candidate, unverified, and its start."""
    layouts = np.empty((len(indices), len(sampler.cells)), np.uint64)
    starts = np.empty(len(indices), np.int32)
    batches.draw_unverified(sampler, indices.start, layouts, starts, np.zeros_like(sampler.room))
    return layouts, starts
