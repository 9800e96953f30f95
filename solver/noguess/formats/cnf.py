"""DIMACS CNF, for SAT solvers: a formula whose models are the layouts that fit a position.

The first variables are the covered cells in reading order, true for a mine. A flag is only a claim,
so its cell is one of them. "Exactly 1 of a, b, c" is two bounds: at most 1 of a, b, c, and at most
2 of not a, not b, not c.
"""

import io
import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, count, product

import numpy as np

from noguess.engine.interface import COVERED
from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.position import Position
from noguess.model.shape import Cell, shape_of
from noguess.notation.content import seen

Clauses = list[list[int]]
AtMost = tuple[list[int], int]  # At most so many of these literals are true.

_MOST_DIRECT_CLAUSES = 200
_MOST_CELLS_IN_TOTALIZER = 1000  # It helps a solver more than adders do, but grows faster.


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


def _sum_is(bits: Sequence[int], total: int, fresh: Iterator[int]) -> Iterator[list[int]]:
    """Clauses that add up the bits in binary, with new variables from `fresh`, to give `total`.

    An adder turns three bits of one weight, or the last two, into their sum's low bit and a carry
    of twice the weight. The one bit that is left of each weight is a binary digit of the total.
    """
    column = deque(bits)
    while column:
        carries: deque[int] = deque()
        while len(column) > 1:
            inputs = [column.popleft() for _ in range(min(3, len(column)))]
            low, carry = next(fresh), next(fresh)
            # Each clause is a row of the truth table, in which the negated inputs are the ones.
            for row in product(*((bit, -bit) for bit in inputs)):
                yield [*row, low if sum(literal < 0 for literal in row) % 2 else -low]
            yield from ([-one, -other, carry] for one, other in combinations(inputs, 2))
            yield from ([*zeros, -carry] for zeros in combinations(inputs, len(inputs) - 1))
            column.append(low)
            carries.append(carry)
        yield [column[0] if total % 2 else -column[0]]
        column, total = carries, total // 2
    if total:  # It has more digits than any sum of the bits.
        yield from ([bits[0]], [-bits[0]])


def dimacs(
    title: str,
    cells: Sequence[Cell],
    bounds: list[AtMost],
    encoding: str = "direct",
    total: int | None = None,
) -> str:
    """The formula, with a comment `c cell VARIABLE ROW COLUMN` for each cell.

    `total` is a number of mines in all the cells that `bounds` leaves out, to be stated by adders.
    """
    clauses, variables = encode(bounds, encoding, len(cells))
    fresh, body, written = count(variables + 1), io.StringIO(), 0
    adders = () if total is None else _sum_is(range(1, len(cells) + 1), total, fresh)
    for clause in chain(clauses, adders):
        body.write(" ".join([*map(str, clause), "0\n"]))
        written += 1
    lines = [f"c {title}"]
    lines += [f"c cell {at} {row} {column}" for at, (row, column) in enumerate(cells, 1)]
    return "\n".join([*lines, f"p cnf {next(fresh) - 1} {written}", body.getvalue()])


def _serialise(position: Position) -> bytes:
    shape = shape_of(position)
    total = "no total" if position.mines is None else f"total {position.mines}"
    title = f"Minesweeper, {shape} {shape.kind}, {total}. A true variable is a mine at ROW COLUMN."
    if np.count_nonzero(position.numbers == COVERED) <= _MOST_CELLS_IN_TOTALIZER:
        return dimacs(title, *bounds_of(position)).encode()
    return dimacs(title, *bounds_of(replace(position, mines=None)), total=position.mines).encode()


CNF = Format(
    "cnf",
    each(lambda board: _serialise(seen(board))),
    Holds.ONE,
    Keeps.VIEW,
    (".cnf", ".dimacs"),
    serialise_position=_serialise,
    any_shape=True,
)
