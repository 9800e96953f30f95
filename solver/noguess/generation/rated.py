"""A batch that carries its ratings with it, to be written as further columns."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from noguess.analysis.rating import rate_many
from noguess.model.batch import Batch


@dataclass(frozen=True, eq=False, repr=False)
class RatedBatch(Batch):
    _ratings: dict[str, NDArray[Any]]

    def _part(self, at: Any) -> Self:
        ratings = {key: column[at] for key, column in self._ratings.items()}
        return replace(super()._part(at), _ratings=ratings)


def rated(batch: Batch, timeout: float) -> RatedBatch:
    """The boards with their ratings, up to the first whose rating ran out of time."""
    ratings = rate_many(batch, timeout=timeout)
    columns = ratings.columns()
    del columns["outcome"]
    arrays = batch._packed, batch._starts, batch._indices
    whole = RatedBatch(batch._shape, batch._mines, *arrays, batch._origin, columns)
    return whole._part(slice(int(np.argmax(np.append(ratings.gave_up, True)))))
