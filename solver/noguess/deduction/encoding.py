"""A component as a SAT formula. Only this module knows of literals: it speaks cells to the rest.

Each cell is a variable, true for a mine. Minicard takes cardinality constraints as they are, so a 1
over three cells is "at most 1 of a, b, c" and "at most 2 of not a, not b, not c".
"""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from noguess.deduction.background import run_in_background
from noguess.deduction.constraints import Component, Layout, cells_of
from noguess.model.deadline import Deadline

# Some tens of milliseconds at most, for which Ctrl-C can wait.
_QUICK_CONFLICTS = 1000
_QUICK_VARIABLES = 5000


def varied_layouts(
    component: Component, can_be_mine: Set[int], can_be_safe: Set[int], deadline: Deadline
) -> Iterator[Layout]:
    """Layouts that fit, until each cell has been seen as a mine and as safe, if it can be either.

    No search is made for what the two sets already show.
    """
    solver, cells = _encode(component, deadline)
    unseen = {at for at, cell in enumerate(cells, 1) if cell not in can_be_mine}
    unseen |= {-at for at, cell in enumerate(cells, 1) if cell not in can_be_safe}
    found = solve(solver, (), deadline)
    while found:
        model = solver.get_model()
        yield _decode(model, cells)
        unseen.difference_update(model)
        solver.set_phases(list(unseen))  # So that the next layout shows as much as it can.
        found = False
        while unseen and not found:
            found = solve(solver, (unseen.pop(),), deadline)


def layout_of(
    component: Component, deadline: Deadline, preferred: Set[int] | None = None
) -> Layout | None:
    """A layout that fits a component, if there is one.

    With `preferred`, the solver has no say in which (it is the lexicographic optimum): each
    preferred cell in turn gets a mine if it can, and then each other cell in turn gets none.
    """
    solver, cells = _encode(component, deadline)
    goals = []
    if preferred is not None:
        goals = [at for at, cell in enumerate(cells, 1) if cell in preferred]
        goals += [-at for at, cell in enumerate(cells, 1) if cell not in preferred]
    solver.set_phases(goals)
    if not solve(solver, (), deadline):
        return None
    model = solver.get_model()
    for goal in deadline.watch(goals):
        if model[abs(goal) - 1] != goal and solve(solver, (goal,), deadline):
            model = solver.get_model()
        solver.add_clause([model[abs(goal) - 1]])
    return _decode(model, cells)


def new_solver() -> Any:
    from pysat.solvers import Minicard  # Many runs never reach SAT.

    return Minicard()


def solve(solver: Any, assumptions: Sequence[int], deadline: Deadline) -> bool:
    """Whether the formula can be satisfied. If this raises, the solver is of no more use.

    A search that is not quick runs unbroken in the background. Cut into slices, it might never end,
    since each slice resets the solver's restarts and its limit on learnt clauses.
    """

    def search(conflicts: int) -> Any:
        solver.conf_budget(conflicts)
        return solver.solve_limited(assumptions, expect_interrupt=True)

    deadline.check()
    answer = search(_QUICK_CONFLICTS) if solver.nof_vars() <= _QUICK_VARIABLES else None
    while answer is None:  # None is a spent budget, and must never be taken for False.
        answer = run_in_background(lambda: search(-1), solver.interrupt, deadline)
    return bool(answer)


def _encode(component: Component, deadline: Deadline) -> tuple[Any, list[int]]:
    """A solver that holds the formula, and the cells that its variables 1, 2, ... stand for."""
    solver, cells = new_solver(), sorted(cells_of(component))
    variables = {cell: variable for variable, cell in enumerate(cells, 1)}
    for constraint in deadline.watch(component):
        literals = [variables[cell] for cell in constraint.cells]
        solver.add_atmost(literals, constraint.mines)
        solver.add_atmost([-literal for literal in literals], len(literals) - constraint.mines)
    return solver, cells


def _decode(model: Sequence[int], cells: Sequence[int]) -> Layout:
    return frozenset(cells[literal - 1] for literal in model if literal > 0)
