"""The ladder's upper rungs, asked again and again as play goes on."""

from collections.abc import Callable, Collection
from functools import partial

from noguess.deduction.asking import Asker, proved_by_counting
from noguess.deduction.constraints import Component, Constraint, components
from noguess.deduction.frontier import ComponentLayouts
from noguess.deduction.total import prove_by_total
from noguess.model.deadline import Deadline


class Prover:
    """Proves cells by SAT. It remembers its surveys, since most components outlast a step."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._asker = Asker(deadline)
        self._surveys: dict[Component, ComponentLayouts] = {}

    def prove(
        self,
        constraints: Collection[Constraint],
        undecided: Callable[[], Collection[int]],
        mines: int | None,
    ) -> dict[int, bool]:
        """Some cells that can be proved, and whether each is a mine; empty only if none can.

        `undecided` lists the undecided cells, of which `mines` are mines, if the total is needed.
        A player who is not told the total has None for `mines`.
        """
        known, self._surveys = self._surveys, {}
        proofs: dict[int, bool] = {}
        for component in components(constraints):
            survey = known.get(component) or ComponentLayouts(component, self._deadline)
            self._surveys[component] = survey
            proofs.update(survey.proofs())
        if proofs or mines is None:
            return proofs
        surveys = list(self._surveys.values())
        total = Constraint(frozenset(undecided()), mines)
        return self._asker.ask(
            partial(prove_by_total, surveys, total),
            partial(proved_by_counting, constraints, total, frugal=True),  # Workers run at once.
        )
