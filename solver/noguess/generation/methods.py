"""The ways of making boards, and which of them serves a request."""

from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from noguess.generation.request import Request
from noguess.model.deadline import Deadline
from noguess.model.packing import Words


class Maker(Protocol):
    """Makes one seed's boards. It holds scratch space, so it belongs to one thread."""

    candidates: int  # How many layouts it has drawn so far.

    def fill(
        self, first_index: int, layouts: Words, starts: NDArray[np.int32], deadline: Deadline
    ) -> int:
        """Fill the arrays with boards, and return how many: fewer if one ran out of time."""


def settle(request: Request) -> Request:
    """The request with nothing left to choose: a method in place of `auto`, and a walk's length."""
    return replace(request, method="reject") if request.method == "auto" else request


def maker_for(request: Request, seed: int) -> Maker:
    """A maker for a settled request."""
    from noguess.generation.reject import Rejector

    return Rejector(request, seed)
