"""A component as a SAT formula. Only this module knows of literals: it speaks cells to the rest.

Each cell is a variable, true for a mine. Minicard takes cardinality constraints as they are, so a 1
over three cells is "at most 1 of a, b, c" and "at most 2 of not a, not b, not c".
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import Any

from noguess.deduction.background import run_in_background
from noguess.deduction.constraints import Component, Constraint, Layout, cells_of
from noguess.model.deadline import Deadline

# Some tens of milliseconds at most, for which Ctrl-C can wait.
_QUICK_CONFLICTS = 1000
_QUICK_VARIABLES = 5000

_MOST_CELLS_COUNTED_UNAIDED = 48


def varied_layouts(
    component: Component, can_be_mine: Set[int], can_be_safe: Set[int], deadline: Deadline
) -> Iterator[Layout]:
    """Layouts that fit, until each cell has been seen as a mine and as safe, if it can be either.

    No search is made for what the two sets already show.
    """
    solver, cells, leaning = _encode(component, deadline)
    solver.set_phases(leaning)
    unseen = {at for at, cell in enumerate(cells, 1) if cell not in can_be_mine}
    unseen |= {-at for at, cell in enumerate(cells, 1) if cell not in can_be_safe}
    found = solve(solver, (), deadline)
    while found:
        model = solver.get_model()
        yield _decode(model, cells)
        unseen.difference_update(model)
        solver.set_phases([*unseen, *leaning])  # So that the next layout shows much that is new.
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
    solver, cells, leaning = _encode(component, deadline)
    goals = []
    if preferred is not None:
        goals = [at for at, cell in enumerate(cells, 1) if cell in preferred]
        goals += [-at for at, cell in enumerate(cells, 1) if cell not in preferred]
    solver.set_phases(goals or leaning)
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


def _encode(component: Component, deadline: Deadline) -> tuple[Any, list[int], list[int]]:
    """A solver with the formula, the cells of variables 1, 2, ..., and literals to try first."""
    leaning: list[int] = []
    solver, cells = new_solver(), sorted(cells_of(component))
    variables = {cell: variable for variable, cell in enumerate(cells, 1)}
    for constraint in deadline.watch(component):
        _add_exactly(solver, [variables[cell] for cell in constraint.cells], constraint.mines)
        if len(constraint.cells) == len(cells) > _MOST_CELLS_COUNTED_UNAIDED:
            leaning = _add_balance(
                solver, constraint, component - {constraint}, variables, deadline
            )
    return solver, cells, leaning


def _add_exactly(solver: Any, literals: list[int], count: int) -> None:
    solver.add_atmost(literals, count)
    solver.add_atmost([-literal for literal in literals], len(literals) - count)


def _add_balance(
    solver: Any, count: Constraint, clues: Component, variables: dict[int, int], deadline: Deadline
) -> list[int]:
    """Add a redundant constraint that SAT could never learn: the clues' sum, less the count.

    The sum of all the clues counts each mine once for every clue that it touches. If most cells
    touch two, take away twice the count, and they cancel. Far fewer cells are left, so a count
    near the least or the most that the clues allow now fails early. With x for the mines among the
    cells that touch one clue, y two and z four:

        x + 2y + 4z = 241     the clues
        x +  y +  z = 111     the count
           2z - x   =  19     the first, less twice the second

    If that leaves little slack, this returns the literals that a layout is likely to have: many
    mines fit only where each is counted by few clues, and the other way round.
    """
    touches = Counter(cell for clue in deadline.watch(clues) for cell in clue.cells)
    usual = sorted(touches[cell] for cell in variables)[len(variables) // 2]
    weights = {variable: touches[cell] - usual for cell, variable in variables.items()}
    if sum(map(abs, weights.values())) >= len(variables):
        return []
    balance = sum(clue.mines for clue in clues) - usual * count.mines
    literals, copy = [], len(variables)
    for variable, weight in deadline.watch(weights.items()):
        if weight:
            literal = variable if weight > 0 else -variable  # Since -x is (not x) - 1.
            balance += max(0, -weight)
            literals.append(literal)
            for _ in range(abs(weight) - 1):  # Minicard has no weights, so it is given copies.
                copy += 1
                solver.append_formula([[-copy, literal], [copy, -literal]])
                literals.append(copy)
    if 0 <= balance <= len(literals):
        _add_exactly(solver, literals, balance)
    else:
        solver.append_formula([[1], [-1]])
    if len(literals) <= 3 * balance <= 2 * len(literals):
        return []
    if 2 * balance < len(literals):
        return [variable if weight <= 0 else -variable for variable, weight in weights.items()]
    return [variable if weight > 0 else -variable for variable, weight in weights.items()]


def _decode(model: Sequence[int], cells: Sequence[int]) -> Layout:
    return frozenset(cells[literal - 1] for literal in model[: len(cells)] if literal > 0)
