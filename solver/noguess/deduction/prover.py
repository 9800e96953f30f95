"""The ladder's upper rungs, for callers that ask many questions about much the same clues.

SAT answers most questions at once. But it is hopeless at counting, so a total near the least or the
most that a tangled frontier can hold goes to the counting kernel.
"""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import TypeVar

from noguess.deduction.constraints import Component, Constraint, Layout, components
from noguess.deduction.counting import Clues, layout_by_counting, proved_by_counting
from noguess.deduction.frontier import ComponentLayouts
from noguess.deduction.layouts import any_layout
from noguess.deduction.total import prove_by_total
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError

T = TypeVar("T")

PATIENCE = 0.5  # Seconds for which SAT may work on a question before counting is tried.


class _SatTooSlowError(Exception):
    pass


class _SatDeadline(Deadline):
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._began = time.monotonic(), time.process_time()

    def check(self) -> None:
        self._deadline.check()
        # The clock runs fast on a busy machine, and processor time beside other threads.
        if min(time.monotonic() - self._began[0], time.process_time() - self._began[1]) > PATIENCE:
            raise _SatTooSlowError


class Prover:
    """Caches SAT's results by component, since most components outlast a step of play."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._cache: dict[Component, ComponentLayouts] = {}
        self._prefers_counting: bool | None = None

    def prove(
        self, clues: Clues, undecided: Callable[[], Collection[int]], mines: int | None
    ) -> dict[int, bool]:
        """For play: some cells that can be proved, and whether each is a mine. Empty if none can.

        `mines` of the `undecided` cells are mines. It is None for a player who is not told.
        """
        parts = self._layouts_of(clues)
        proved = {cell: kind for part in parts.values() for cell, kind in part.proved.items()}
        if proved or mines is None:
            return proved
        total = Constraint(frozenset(undecided()), mines)
        return self.all_proved(clues, total, frugal=True)  # Many workers may play at once.

    def all_proved(
        self, clues: Clues, total: Constraint | None = None, frugal: bool = False
    ) -> dict[int, bool]:
        """Every cell that the constraints prove, and whether it is a mine."""
        parts = list(self._layouts_of(clues).values())
        if total is None:
            return {cell: kind for part in parts for cell, kind in part.proved.items()}
        by_counting = partial(proved_by_counting, clues, total, frugal=frugal)
        return self._ask(partial(prove_by_total, parts, total), by_counting)

    def layout(self, clues: Clues, total: Constraint | None) -> Layout | None:
        """Any layout that fits, if there is one."""
        if total is None:
            return any_layout(clues, None, self._deadline)
        by_counting = partial(layout_by_counting, clues, total)
        return self._ask(partial(any_layout, clues, total), by_counting)

    def _layouts_of(self, clues: Clues) -> dict[Component, ComponentLayouts]:
        self._deadline.check()
        parts, old = components(clues, self._deadline), self._cache
        self._cache = {
            part: old.get(part) or ComponentLayouts(part, self._deadline) for part in parts
        }
        return self._cache

    def _ask(self, by_sat: Callable[[Deadline], T], by_counting: Callable[[Deadline], T]) -> T:
        """Ask SAT until it is slow, then counting until it runs out of memory, then SAT for good.

        Both are exact. The choice carries over, as the next question will be much like this one.
        """
        if self._prefers_counting is None:
            with suppress(_SatTooSlowError):
                return by_sat(_SatDeadline(self._deadline))
            self._prefers_counting = True
        if self._prefers_counting:
            with suppress(GaveUpError):  # If it ran out of time, SAT will say so too.
                return by_counting(self._deadline)
            self._prefers_counting = False
        return by_sat(self._deadline)
