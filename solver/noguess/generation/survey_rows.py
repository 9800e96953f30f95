"""What a survey finds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, NamedTuple, overload

from noguess.generation.request import Request
from noguess.model.errors import yes_or_no
from noguess.model.notebook import view
from noguess.model.shape import Cell

Z_95 = NormalDist().inv_cdf(0.975)


class Counts(NamedTuple):
    """Layouts by the lowest rung of the ladder that finishes them, and those that none does."""

    one_clue: int
    two_clues: int
    frontier: int
    total: int
    needs_guess: int
    gave_up: int


@dataclass(frozen=True)
class Share:
    """One size and number of mines.

    `share` and the `by_` shares are of the samples that have a verdict, and None if none has. Each
    rung's share includes those below it, and `share` is that of the top rung, with the mine total.
    `low` to `high` is a 95% interval that holds whatever the verdicts of the `gave_up` samples are.

    In an `estimated` row, `share`, `low` and `high` do not come from the samples, and the `by_`
    shares are None.
    """

    shape: str
    width: int
    height: int
    mines: int
    density: float
    start: Cell | str
    first_click: str
    seed: int
    samples: int
    no_guess: int
    needs_guess: int
    gave_up: int
    share: float | None
    low: float
    high: float
    by_one_clue: float | None
    by_two_clues: float | None
    by_frontier: float | None
    estimated: bool = False
    holes: tuple[Cell, ...] = ()  # Those of an outline.

    def __repr__(self) -> str:
        """A row need not say that it is no estimate, or that it has no holes."""
        unusual = ("estimated", "holes")
        shown = {key: value for key, value in vars(self).items() if value or key not in unusual}
        return f"Share({', '.join(f'{key}={value!r}' for key, value in shown.items())})"

    @classmethod
    def of(cls, request: Request, seed: int, counts: Counts) -> Share:
        shape, samples, no_guess = request.shape, sum(counts), sum(counts[:4])
        judged = samples - counts.gave_up
        rungs = [sum(counts[:rung]) / judged if judged else None for rung in (1, 2, 3, 4)]
        return cls(
            shape=shape.kind,
            width=shape.width,
            height=shape.height,
            mines=request.mines,
            density=request.mines / shape.cell_count,
            start=request.start,
            first_click=request.first_click,
            seed=seed,
            samples=samples,
            no_guess=no_guess,
            needs_guess=counts.needs_guess,
            gave_up=counts.gave_up,
            share=rungs[3],
            low=lowest_plausible(no_guess, samples),
            high=1 - lowest_plausible(counts.needs_guess, samples),
            by_one_clue=rungs[0],
            by_two_clues=rungs[1],
            by_frontier=rungs[2],
            holes=tuple(shape.cells(shape.hole_numbers)),
        )


def with_estimate(row: Share, share: float, low: float, high: float) -> Share:
    row = replace(row, by_one_clue=None, by_two_clues=None, by_frontier=None)
    return replace(row, share=share, low=low, high=high, estimated=True)


def lowest_plausible(found: float, samples: int) -> float:
    """The low end of Wilson's interval, which stays sensible when few or none are found."""
    spread = Z_95 * math.sqrt(Z_95**2 / 4 + found * (samples - found) / samples)
    return (found + Z_95**2 / 2 - spread) / (samples + Z_95**2) if found else 0.0


@dataclass(frozen=True, repr=False)
class Survey(Sequence[Share]):
    """A sequence of rows, as `survey` returns it. `pandas.DataFrame` takes it as it is."""

    _rows: tuple[Share, ...]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, at: int) -> Share: ...

    @overload
    def __getitem__(self, at: slice) -> Survey: ...

    def __getitem__(self, at: int | slice) -> Share | Survey:
        return Survey(self._rows[at]) if isinstance(at, slice) else self._rows[at]

    def __add__(self, other: Survey) -> Survey:
        return Survey(self._rows + other._rows) if isinstance(other, Survey) else NotImplemented

    def plot(self, axes: Any = None, *, rungs: bool | None = None) -> Any:
        """Draw the shares on matplotlib axes, by default new ones, and return the axes.

        `rungs` adds a line for each lower rung: by default, if only one size was surveyed.
        """
        return view("surveys").plot(
            self, axes, None if rungs is None else yes_or_no(rungs, "rungs")
        )

    def __repr__(self) -> str:
        return str(view("surveys").table(self))
