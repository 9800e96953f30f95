"""A component as a SAT formula. Only this module knows of literals: it speaks cells to the rest."""

from collections.abc import Iterable, Iterator, Set

from pysat.solvers import Minicard

from noguess.deduction.constraints import Component, Constraint, cells_of
from noguess.model.deadline import Deadline

Layout = frozenset[int]  # Its mines.

# The solver hears neither Ctrl-C nor the clock, so it runs for only this many conflicts at a time.
_CONFLICTS_PER_CALL = 1000


def varied_layouts(
    constraints: Component,
    can_be_mine: Set[int],
    can_be_safe: Set[int],
    deadline: Deadline,
) -> Iterator[Layout]:
    """Layouts that fit `constraints`, until they have shown every cell in every way that it can be.

    No search is made for what the two sets already show.
    """
    cells = sorted(cells_of(constraints))
    variables = {cell: variable for variable, cell in enumerate(cells, 1)}
    unseen = {variables[cell] for cell in cells if cell not in can_be_mine}
    unseen |= {-variables[cell] for cell in cells if cell not in can_be_safe}

    with Minicard() as solver:
        for constraint in constraints:
            _add_exactly(solver, constraint, variables)
        if not _solve(solver, (), deadline):
            return
        while True:
            model = solver.get_model()
            yield frozenset(cells[literal - 1] for literal in model if literal > 0)
            unseen.difference_update(model)
            solver.set_phases(list(unseen))  # So that the next layout shows as much as it can.
            while True:
                if not unseen:
                    return
                literal = unseen.pop()
                if _solve(solver, (literal,), deadline):
                    break


def layout_of(
    component: Component, deadline: Deadline, wanted: Set[int] | None = None
) -> Layout | None:
    """A layout that fits a component, if there is one.

    Without `wanted` it is whichever the solver finds. With it, it is the one that gives each wanted
    cell in turn a mine if it can, and then each other cell in turn none.
    """
    cells = sorted(cells_of(component))
    variables = {cell: variable for variable, cell in enumerate(cells, 1)}
    wishes = []
    if wanted is not None:
        wishes = [variables[cell] for cell in cells if cell in wanted]
        wishes += [-variables[cell] for cell in cells if cell not in wanted]
    with Minicard() as solver:
        for constraint in component:
            _add_exactly(solver, constraint, variables)
        solver.set_phases(wishes)
        if not _solve(solver, (), deadline):
            return None
        model = solver.get_model()
        for wish in wishes:
            if model[abs(wish) - 1] != wish and _solve(solver, (wish,), deadline):
                model = solver.get_model()
            solver.add_clause([model[abs(wish) - 1]])
    return frozenset(cells[literal - 1] for literal in model if literal > 0)


def _add_exactly(solver: Minicard, constraint: Constraint, variables: dict[int, int]) -> None:
    literals = [variables[cell] for cell in constraint.cells]
    solver.add_atmost(literals, constraint.mines)
    solver.add_atmost([-literal for literal in literals], len(literals) - constraint.mines)


def _solve(solver: Minicard, assumptions: Iterable[int], deadline: Deadline) -> bool:
    answer: bool | None = None
    while answer is None:  # None is a spent budget, and must never be taken for False.
        deadline.check()
        solver.conf_budget(_CONFLICTS_PER_CALL)
        answer = solver.solve_limited(assumptions, expect_interrupt=True)
    return answer
