"""Asking "what if?" of a position that has been counted, without counting it again.

The products that the count noted are a recipe for drawing a random layout. Start at the root. Each
*node* picks one of its *terms*, by their shares, and goes on to both of that term's nodes. A *leaf*
says how many mines one group holds. The interior is the last group. Such a recipe is known as a
probabilistic circuit:

    root = 0.8 (frontier holds 1) (interior holds 9) + 0.2 (frontier holds 2) (interior holds 8)

To ask a question, mark some cells as safe, as mines or as *watched*. One pass up from the leaves
gives the chance that the marks hold, split by the number of mines in the watched cells. One pass
down gives every group's chances for each of those numbers. So watching the neighbours of a cell
that is marked safe foresees all that opening it could show. Nothing is subtracted, so a chance of
zero is still a proof.
"""

from typing import Annotated, Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Cube, Matrix
from noguess.engine.counting.chances import runs_of
from noguess.engine.counting.space import MINE, UNDECIDED, Records, Space, record
from noguess.engine.counting.wide import ZERO, load, plus, ratio, times
from noguess.engine.interface import Engine
from noguess.engine.marks import inlined, kernel
from noguess.engine.memory import address_of, array_at
from noguess.engine.workspace import empty, matrix, new, zeros

NUMBERS: Final = 9  # At most eight cells are watched.

_NODES: Final = 1 << 13
_TERMS: Final = 1 << 14
_VAST: Final = 1e30  # Layouts are counted no further.

_GROUP = record(int32="size safe mines watched")
_LEAF = record(int32="node group mines")
_TERM = record(int32="first second result", float64="share")
_NODE = record(int32="is_marked watched")
_USED = record(int64="interior leaves terms root", float64="layouts")


class Circuit(NamedTuple):
    group_of: NDArray[np.int32]  # By cell number. Decided cells share the last group, an empty one.
    groups: Annotated[Records, _GROUP]  # Each one's size, and how many of its cells have each mark.
    leaves: Annotated[Records, _LEAF]
    terms: Annotated[Records, _TERM]  # A node's terms come before any term that uses the node.
    nodes: Annotated[Records, _NODE]  # Whether each covers a marked cell, and how many watched.
    inside: Matrix[np.float64]  # (nodes, NUMBERS): by the watched mines that the node covers,
    outside: Matrix[np.float64]  # and by those that it does not.
    chances: Cube[np.float64]  # (NUMBERS, groups, 2): for a cell that is not watched, or is.
    used: Annotated[Records, _USED]  # One record.


@kernel
def new_circuit(engine: Engine, cells: int) -> Circuit:
    groups = min(cells + 2, _NODES)
    chances = empty(engine, NUMBERS * groups * 2, np.float64)
    circuit = Circuit(
        group_of=empty(engine, cells + 1, np.int32),
        groups=zeros(engine, _NODES, _GROUP),
        leaves=empty(engine, _NODES, _LEAF),
        terms=empty(engine, _TERMS, _TERM),
        nodes=empty(engine, _NODES, _NODE),
        inside=matrix(engine, _NODES, NUMBERS, np.float64, False),
        outside=matrix(engine, _NODES, NUMBERS, np.float64, False),
        chances=array_at(address_of(chances), (NUMBERS, groups, 2), np.float64),
        used=zeros(engine, 1, _USED),
    )
    return new(engine, circuit)


@kernel
def build(circuit: Circuit, space: Space, mines: int) -> bool:
    """Take over a count. False if there is too much of it."""
    used, counted = circuit.used[0], space.used[0]
    frontier = space.entries[counted.entries - 1]
    totals = frontier.high - frontier.low + 1
    used.interior, used.root = counted.groups, frontier.at + 2 * totals
    used.leaves = used.terms = 0
    if used.root + 2 >= _NODES:
        return False

    for group in range(used.interior + 2):
        circuit.groups[group].size = 0
    for cell in range(len(circuit.group_of)):
        group = space.cells[cell].table
        mines -= group == MINE
        if group < 0:
            group = used.interior + (group != UNDECIDED)
        circuit.group_of[cell] = group
        circuit.groups[group].size += group <= used.interior
    for group in range(used.interior):
        table = space.tables[group]
        for entry in space.entries[table.entry : table.entry + table.entries]:
            if space.outside[entry.at].digits:
                _add_leaf(circuit, entry.at, group, entry.low)

    weights = space.weights
    for product in space.products[: counted.products]:
        firsts, seconds, offset = runs_of(space, product)
        if used.terms + len(firsts) * len(seconds) + totals > _TERMS:
            return False
        for second in seconds:
            for first in firsts:
                result = first + second + offset
                layouts = times(load(weights[first]), load(weights[second]))
                if layouts[0] and space.outside[result].digits:
                    _add_term(circuit, first, second, result, ratio(layouts, load(weights[result])))

    everything, used.layouts = ZERO, 0.0
    for node in range(frontier.at, frontier.at + totals):
        everything = plus(everything, times(load(weights[node]), load(space.outside[node])))
    for node in range(frontier.at, frontier.at + totals):
        layouts = times(load(weights[node]), load(space.outside[node]))
        if layouts[0]:
            rest = mines - (frontier.low + node - frontier.at)
            inside = circuit.groups[used.interior].size
            used.layouts += _roughly(weights[node]) * _ways(inside, rest)
            _add_leaf(circuit, node + totals, used.interior, rest)
            _add_term(circuit, node, node + totals, used.root, ratio(layouts, everything))
    return True


@inlined
def _roughly(count: Any) -> float:
    return float(count.digits) if count.scale == 0 else _VAST


@inlined
def _ways(cells: int, mines: int) -> float:
    """The binomial coefficient, unless that is vast."""
    ways = 1.0
    for placed in range(min(mines, cells - mines)):
        ways *= (cells - placed) / (placed + 1)
        if ways > _VAST:
            break
    return ways


@inlined
def _add_leaf(circuit: Circuit, node: int, group: int, mines: int) -> None:
    leaf = circuit.leaves[circuit.used[0].leaves]
    leaf.node, leaf.group, leaf.mines = node, group, mines
    circuit.used[0].leaves += 1


@inlined
def _add_term(circuit: Circuit, first: int, second: int, result: int, share: float) -> None:
    term = circuit.terms[circuit.used[0].terms]
    term.first, term.second, term.result, term.share = first, second, result, share
    circuit.used[0].terms += 1


@inlined
def group_at(circuit: Circuit, cell: int) -> Any:
    """The group to mark a cell in, by adding one to its `safe`, its `mines` or its `watched`."""
    return circuit.groups[circuit.group_of[cell]]


@inlined
def clear_marks(circuit: Circuit) -> None:
    for group in circuit.groups[: circuit.used[0].interior + 2]:
        group.safe = group.mines = group.watched = 0


@kernel
def foresee(circuit: Circuit, neighbours: NDArray[np.int32], cell: int) -> bool:
    """Find the odds of each number that a cell may show, and the chances that would follow it.

    Returns False, and finds only the odds, for a *dead* cell: one that can show only one number.
    """
    clear_marks(circuit)
    group_at(circuit, cell).safe = 1
    for other in neighbours[cell]:
        group_at(circuit, other).watched += 1
    pass_up(circuit)
    possible = 0
    for number in range(NUMBERS):
        possible += chance_of(circuit, number) > 0
    if possible > 1:
        pass_down(circuit)
    return possible > 1


@kernel
def pass_up(circuit: Circuit) -> None:
    """Work out `chance_of` for the marks that have been made."""
    nodes, inside, used = circuit.nodes, circuit.inside, circuit.used[0]
    for node in range(used.root + 1):
        nodes[node].is_marked = nodes[node].watched = 0
        inside[node, 0] = 1.0
    for leaf in circuit.leaves[: used.leaves]:
        group = circuit.groups[leaf.group]
        if group.safe or group.mines or group.watched:
            nodes[leaf.node].is_marked, nodes[leaf.node].watched = True, group.watched
            for seen in range(group.watched + 1):
                inside[leaf.node, seen] = _chance_of_marks(group, leaf.mines, seen)

    for term in circuit.terms[: used.terms]:
        first, second, result = nodes[term.first], nodes[term.second], nodes[term.result]
        if not first.is_marked | second.is_marked:
            continue
        if not result.is_marked:
            result.is_marked, result.watched = True, first.watched + second.watched
            for seen in range(NUMBERS):
                inside[term.result, seen] = 0.0
        for other in range(second.watched + 1):
            factor = term.share * inside[term.second, other]
            for seen in range(first.watched + 1):
                inside[term.result, seen + other] += factor * inside[term.first, seen]


@inlined
def chance_of(circuit: Circuit, number: int) -> float:
    """After `pass_up`: the chance that the marks hold, with so many mines in the watched cells."""
    root = circuit.used[0].root
    return float(circuit.inside[root, number]) if number <= circuit.nodes[root].watched else 0.0


@inlined
def _chance_of_marks(group: Any, mines: int, seen: int) -> float:
    """That a group with so many mines fits its marks, with `seen` mines in its watched cells."""
    ways, of, cells, safe = 1.0, 1.0, group.size, group.size - mines
    for drawn in range(group.mines + seen):
        ways *= max(mines - drawn, 0)
        of *= cells
        cells -= 1
    for drawn in range(group.safe + group.watched - seen):
        ways *= max(safe - drawn, 0)
        of *= cells
        cells -= 1
    for drawn in range(seen):  # Any of the watched cells may be the mines.
        ways *= group.watched - drawn
        of *= drawn + 1
    return ways / of


@kernel
def pass_down(circuit: Circuit) -> None:
    """After `pass_up` with no cell marked as a mine, fill `chances` for each possible number."""
    nodes, inside, outside, used = circuit.nodes, circuit.inside, circuit.outside, circuit.used[0]
    watched, chances = nodes[used.root].watched, circuit.chances
    for node in range(used.root + 1):
        for seen in range(NUMBERS):
            outside[node, seen] = 0.0
    outside[used.root, 0] = 1.0
    for term in circuit.terms[: used.terms][::-1]:
        beyond = watched - nodes[term.result].watched
        for node, partner in ((term.first, term.second), (term.second, term.first)):
            for other in range(nodes[partner].watched + 1):
                factor = term.share * inside[partner, other]
                for seen in range(beyond + 1):
                    outside[node, seen + other] += factor * outside[term.result, seen]

    for number in range(watched + 1):
        for at in range(used.interior + 2):
            chances[number, at, 0] = chances[number, at, 1] = 0.0
    for leaf in circuit.leaves[: used.leaves]:
        within = nodes[leaf.node].watched
        for seen in range(within + 1):
            for elsewhere in range(watched - within + 1):
                chance = inside[leaf.node, seen] * outside[leaf.node, elsewhere]
                chances[seen + elsewhere, leaf.group, 0] += chance * (leaf.mines - seen)
                chances[seen + elsewhere, leaf.group, 1] += chance * seen
    for number in range(watched + 1):
        if inside[used.root, number]:
            given = 1 / inside[used.root, number]
            for at in range(used.interior + 1):
                group = circuit.groups[at]
                chances[number, at, 0] *= given / max(group.size - group.safe - group.watched, 1)
                chances[number, at, 1] *= given / max(group.watched, 1)
