"""DIMACS CNF, for SAT solvers: a formula whose models are the layouts that fit a position.

The first variables are the covered cells in reading order, true for a mine. A flag is only a claim,
so its cell is one of them. "Exactly 1 of a, b, c" is two bounds: at most 1 of a, b, c, and at most
2 of not a, not b, not c.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.characters import COVERED
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.notation.content import seen

Clauses = list[list[int]]
AtMost = tuple[list[int], int]  # At most so many of these literals are true.

_MOST_DIRECT_CLAUSES = 200
_MOST_CELLS_IN_TOTAL = 10_000  # A total over so many takes millions of clauses.


def bounds_of(position: Position) -> tuple[list[Cell], list[AtMost]]:
    """The cell of each variable from 1, and what the clues and any total say of them."""
    shape, shown = shape_of(position), position.numbers.ravel()
    covered = np.flatnonzero(shown == COVERED)
    variables = {cell: variable for variable, cell in enumerate(covered.tolist(), 1)}
    counts = [
        (sorted(variables[cell] for cell in shape.around(clue) if cell in variables), number)
        for clue, number in enumerate(shown.tolist())
        if number >= 0
    ]
    if position.mines is not None:
        counts.append((list(variables.values()), position.mines))
    bounds = []
    for literals, mines in counts:
        if literals or mines:
            negated = [-literal for literal in literals]
            bounds += [(literals, mines), (negated, len(literals) - mines)]
    return list(shape.cells(covered)), bounds


def encode(bounds: list[AtMost], encoding: str, variables: int) -> tuple[Clauses, int]:
    """The clauses, and the count of variables with those that the encoding added.

    `encoding` is one of python-sat's, or "direct", which forbids each set of one literal too many
    and needs no variables of its own. Where that would take too many clauses, as for the total, it
    uses the k-modulo totalizer.
    """
    from pysat.card import CardEnc, EncType

    clauses: Clauses = []
    for literals, most in bounds:
        if most < 0:
            clauses += [[1], [-1]]  # Not every solver reads an empty clause.
            variables = max(variables, 1)
        elif encoding == "direct" and math.comb(len(literals), most + 1) <= _MOST_DIRECT_CLAUSES:
            clauses += [[-one for one in chosen] for chosen in combinations(literals, most + 1)]
        elif most < len(literals):
            kind = getattr(EncType, "kmtotalizer" if encoding == "direct" else encoding)
            encoded = CardEnc.atmost(literals, most, top_id=variables, encoding=kind)
            clauses += encoded.clauses
            variables = max(variables, encoded.nv)
    return clauses, variables


def dimacs(
    title: str, cells: Sequence[Cell], bounds: list[AtMost], encoding: str = "direct"
) -> str:
    """The formula, with a comment `c cell VARIABLE ROW COLUMN` for each cell."""
    clauses, variables = encode(bounds, encoding, len(cells))
    lines = [f"c {title}"]
    lines += [f"c cell {at} {row} {column}" for at, (row, column) in enumerate(cells, 1)]
    lines += [f"p cnf {variables} {len(clauses)}"]
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join(lines) + "\n"


def _serialise(position: Position) -> bytes:
    shape = shape_of(position)
    total = "no total" if position.mines is None else f"total {position.mines}"
    title = f"Minesweeper, {shape} {shape.kind}, {total}. A true variable is a mine at ROW COLUMN."
    cells, bounds = bounds_of(position)
    if position.mines is not None and len(cells) > _MOST_CELLS_IN_TOTAL:
        raise InputError(
            f"cnf can state a total over at most {_MOST_CELLS_IN_TOTAL:,} covered cells, and this "
            f"has {len(cells):,}. A position without its total may be of any size."
        )
    return dimacs(title, cells, bounds).encode()


CNF = Format(
    "cnf",
    each(lambda board: _serialise(seen(board))),
    Holds.ONE,
    Keeps.VIEW,
    (".cnf", ".dimacs"),
    serialise_position=_serialise,
    any_shape=True,
)
