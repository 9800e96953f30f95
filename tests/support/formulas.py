"""Reading a DIMACS formula back."""

from pysat.formula import CNF
from pysat.solvers import Minisat22


def layouts_of(dimacs):
    """The mines of every model, by the formula's own map."""
    formula = CNF(from_string=dimacs)
    words = [line.split()[2:] for line in formula.comments if line.startswith("c cell")]
    cells = {int(variable): (int(row), int(column)) for variable, row, column in words}
    header = next(line for line in dimacs.splitlines() if line.startswith("p")).split()
    assert (int(header[2]), int(header[3])) == (max(formula.nv, len(cells)), len(formula.clauses))
    with Minisat22(bootstrap_with=formula) as solver:
        solver.append_formula([variable, -variable] for variable in cells)  # Some are in no clause.
        while solver.solve():
            model = solver.get_model()[: len(cells)]
            yield frozenset(cells[literal] for literal in model if literal > 0)
            solver.add_clause([-literal for literal in model])
