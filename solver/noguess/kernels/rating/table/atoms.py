"""The search for a witness that fits just a few constraints.

Cells of one kind that lie in the same constraints are alike: they make an *atom*. The search counts
the flips in each atom, so its time does not grow with the number of neighbours that a cell has.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.rating.scores import LARGEST_STEP
from noguess.kernels.table.state import MINE, SAFE

# An atom is numbered `2 * signature + kind`. A signature has a bit for each constraint.
ATOMS: Final = 2 << LARGEST_STEP
_NO_ATOM: Final = -1
_FLIP: Final = -1


class Atoms(NamedTuple):
    free: NDArray[np.int64]  # For each atom, the cells that may yet be flipped,
    flips: NDArray[np.int64]  # and those that have been.
    excess: NDArray[np.int64]  # How many mines too many each constraint has.
    trail: NDArray[np.int64]  # Rows of an atom and _FLIP, or the free cells that it gave up.


@kernel
def find_flips(atoms: Atoms, flipped: int) -> bool:
    """Whether flips of `free` cells make up for one more in the atom `flipped`. Fills `flips`."""
    for atom in range(ATOMS):
        atoms.flips[atom] = 0
    for constraint in range(LARGEST_STEP):
        atoms.excess[constraint] = 0
    _add_excess(atoms, flipped, 1)
    depth = 0
    while True:
        broken = LARGEST_STEP - 1
        while broken >= 0 and not atoms.excess[broken]:
            broken -= 1
        if broken < 0:
            return True
        atom = _mender(atoms, broken)
        if atom != _NO_ATOM:
            atoms.trail[depth, 0], atoms.trail[depth, 1] = atom, _FLIP
            depth += 1
            _flip(atoms, atom, 1)
            continue

        # Take back the last flip, and go on with no more flips in its atom.
        while depth and atoms.trail[depth - 1, 1] != _FLIP:
            depth -= 1
            atoms.free[atoms.trail[depth, 0]] = atoms.trail[depth, 1]
        if not depth:
            return False
        atom = atoms.trail[depth - 1, 0]
        _flip(atoms, atom, -1)
        atoms.trail[depth - 1, 1], atoms.free[atom] = atoms.free[atom], 0


@inlined
def _mender(atoms: Atoms, broken: int) -> int:
    kind = MINE if atoms.excess[broken] > 0 else SAFE
    for signature in range(1 << broken, ATOMS // 2):
        atom = 2 * signature + kind
        # Flips of both kinds under one signature would only cancel.
        if signature >> broken & 1 and atoms.free[atom] and not atoms.flips[atom ^ 1]:
            return atom
    return _NO_ATOM


@inlined
def _flip(atoms: Atoms, atom: int, count: int) -> None:
    atoms.free[atom] -= count
    atoms.flips[atom] += count
    _add_excess(atoms, atom, count)


@inlined
def _add_excess(atoms: Atoms, atom: int, count: int) -> None:
    gained = count if atom & 1 == SAFE else -count
    for constraint in range(LARGEST_STEP):
        atoms.excess[constraint] += gained * (atom >> (constraint + 1) & 1)
